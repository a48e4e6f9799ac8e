import type { Diagnostic } from '../../analysis/output/types.ts'
import { bare, hunksBetween } from '../../analysis/patch.ts'
import type { Hunk } from '../../sessions/types.ts'

/** How far from a finding's line a change still counts as made there. A comment goes above, a mend into the body. */
const LINES_ABOVE = 2
const LINES_BELOW = 12

/** One run of changed lines, within the text that an edit replaced. */
export interface Block extends Hunk {
  /** That text's lines, and where among them the block starts. */
  around: string[]
  start: number
  length: number
}

export interface PlacedMend {
  block: Block
  /** Whether the log shows that the change was at the finding's own line. */
  isAtLine: boolean
}

export function blocksOf({ oldText, newText }: Hunk): Block[] {
  const around = linesOf(oldText)
  let growth = 0
  return hunksBetween(oldText, newText).flatMap(({ line, ...sides }) => {
    const length = linesOf(sides.oldText).length
    const start = line - 1 - growth
    growth += linesOf(sides.newText).length - length
    return bare(sides.oldText) === bare(sides.newText) ? [] : { ...sides, around, start, length }
  })
}

/** The change at the line of code that a finding is about. */
export function blockAt(source: string, blocks: Block[]): PlacedMend | undefined {
  const wanted = bare(source)
  const distances = blocks.map(({ around, start, length }) =>
    around.reduce((least, text, at) => {
      if (!isLine(bare(text), wanted)) return least
      const above = at - (start + length - 1)
      const distance = above > 0 ? (above <= LINES_ABOVE ? above : Infinity) : Math.max(0, start - at)
      return Math.min(least, distance)
    }, Infinity),
  )
  const least = Math.min(...distances)
  const block = least <= LINES_BELOW ? blocks[distances.indexOf(least)] : undefined
  return block && { block, isAtLine: least <= 1 }
}

/** The change that names the rule, as a comment that silences it does, or that touches what the message quotes. */
export function blockNaming({ rule, message }: Diagnostic, blocks: Block[]): PlacedMend | undefined {
  const ids = [rule.split('/').at(-1) ?? rule, rule.replace(/\/.*/, '')].filter(id => id !== 'lint')
  const quoted = [...message.matchAll(/[`'"]([^`'"]{4,60})[`'"]/g)].map(([, name = '']) => name)
  const block =
    blocks.find(
      ({ oldText, newText }) => silences(newText) && ids.some(id => newText.includes(id) && !oldText.includes(id)),
    ) ?? blocks.find(({ oldText, newText }) => quoted.some(name => oldText.includes(name) && !newText.includes(name)))
  return block && { block, isAtLine: true }
}

const SILENCER =
  /\b(?:nolint|noqa|nosec|NOLINT|NOSONAR|(?:eslint|oxlint|stylelint|markdownlint)-disable|biome-ignore|deno-lint-ignore|lint:ignore|(?:rubocop|swiftlint|phpcs|revive):(?:disable|ignore|todo)|(?:pylint|shellcheck|yamllint):? disable|(?:type|pyright): ?ignore|pragma (?:warning|GCC|clang)|SuppressMessage)|@(?:ts-(?:ignore|expect-error|nocheck)|Suppress|phpstan-ignore|psalm-suppress)|#!?\[(?:allow|expect)\(/

export function silences(text: string): boolean {
  return SILENCER.test(text)
}

/** A block as a hunk. One that only adds lines keeps the next for context. */
export function hunkOf({ oldText, newText, around, start }: Block): Hunk {
  const next = oldText === '' ? around[start] : undefined
  return next?.trim() ? { oldText: next, newText: `${newText}\n${next}` } : { oldText, newText }
}

/** An edit may replace only a part of the line, and a tool may show only a part. */
function isLine(text: string, wanted: string): boolean {
  const [shorter, longer] = text.length < wanted.length ? [text, wanted] : [wanted, text]
  return shorter !== '' && (shorter === longer || (shorter.length >= 12 && longer.includes(shorter)))
}

function linesOf(text: string): string[] {
  return text === '' ? [] : text.split('\n')
}
