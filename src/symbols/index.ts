import { LIMITS } from '../base/limits.ts'
import { languageOf } from './languages.ts'
import { type CodeSymbol, type Outline, outlineIn } from './outline.ts'

export type { CodeSymbol, Outline }

/** A file's functions, methods and types; undefined for an unknown language or a file too large. */
export async function outlineOf(path: string, source: string): Promise<Outline | undefined> {
  const language = languageOf(path)
  if (!language || !isSmallEnough(source)) return undefined
  const text = source.replace(/^\uFEFF/, '').replaceAll('\r\n', '\n')
  const { parse } = await import('./parse.ts')
  const root = await parse(language, text)
  return root && outlineIn(root, language, text)
}

/** A parse takes about a second and 200 MB of memory for each megabyte. */
export function isSmallEnough(source: string): boolean {
  return source.length <= LIMITS.parsedFileChars
}

/** The innermost symbol of each line, each once. */
export function symbolsAt(outline: Outline, lines: number[]): CodeSymbol[] {
  const innermost = lines.flatMap(
    line => outline.findLast(({ startLine, endLine }) => startLine <= line && line <= endLine) ?? [],
  )
  return [...new Set(innermost)]
}
