import { lintSource } from '@secretlint/core'
import { secretLintProfiler } from '@secretlint/profiler'
import { rules } from '@secretlint/secretlint-rule-preset-recommend'

// The profiler keeps every mark for the life of the process.
secretLintProfiler.setEnabled(false)

// With filter-comments, a `secretlint-disable` in the text would switch the scan off.
const config = {
  rules: rules.filter(rule => !rule.meta.id.endsWith('filter-comments')).map(rule => ({ id: rule.meta.id, rule })),
}

/** secretlint compares each finding with every other, so one scan takes only so much. */
const SCAN_CHARS = 32_768

export async function secretsIn(words: string[]): Promise<string[]> {
  let chars = 0
  const batches = Map.groupBy(words, word => {
    chars += word.length
    return Math.floor(chars / SCAN_CHARS)
  })
  const found: string[] = []
  for (const batch of batches.values()) {
    const content = batch.join('\n')
    const source = { content, filePath: 'memory.txt', contentType: 'text' } as const
    const { messages } = await lintSource({ source, options: { config, noPhysicFilePath: true } })
    found.push(...messages.map(({ range }) => content.slice(...range)))
  }
  return found
}
