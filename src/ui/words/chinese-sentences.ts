export const CHINESE_SENTENCES: Record<string, string> = {}
