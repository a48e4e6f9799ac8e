import type { Diagnostic } from '../../analysis/output/types.ts'
import { bare } from '../../analysis/patch.ts'
import type { Hunk } from '../../sessions/types.ts'
import type { Block } from './blocks.ts'
import type { Mend } from './record.ts'
import { isSilencing, silencersIn } from './silencing.ts'

/** How far from a finding's line a change still counts as made there. A comment goes above, a mend into the body. */
const LINES_ABOVE = 2
const LINES_BELOW = 12

const IS_ABOUT_UNUSED_CODE = /unused|dead.?code|^F(?:401|841)$/i
const IMPORT = /^\s*(?:import|from|use|using|require|#include)\b/

/**
 * The change that mended a finding. `others` are those of other rules in its file. `isByHand` is whether nothing but
 * these changes could have mended it.
 */
export function mendAmong(
  blocks: Block[],
  finding: Diagnostic,
  others: Diagnostic[],
  isByHand: boolean,
): Pick<Mend, 'hunk' | 'isAtLine' | 'silences'> | undefined {
  const source = finding.source ?? ''
  const own = blocks.filter(block => !silencesAnother(block, finding) && !isFragment(block, blocks))
  const [nearest] = own
    .map(block => ({ block, distance: distanceOf(block, bare(source)) }))
    .filter(({ distance }) => distance <= LINES_BELOW)
    .sort((a, b) => a.distance - b.distance)
  const atLine = nearest?.distance === 0 ? nearest.block : own.find(block => answers(block, finding))
  const isOthers = (block: Block): boolean => others.some(other => distanceOf(block, bare(other.source ?? '')) === 0)
  const isOnlyCause = isByHand && others.length === 0 && own.length === blocks.length
  const nearby = nearest && !atLine && !isOthers(nearest.block) ? nearest.block : undefined
  const block = atLine ?? nearby ?? (isOnlyCause ? onlyChange(own, finding) : undefined)
  // Deleting the code teaches nothing that the message does not say. Nor is it to lose to a comment that keeps dead code.
  if (!block || !bare(block.newText)) return undefined
  const silences = isSilencing(block) && (changesOnlyComments(block) || namesRule(block.newText, finding))
  return silences && IS_ABOUT_UNUSED_CODE.test(finding.rule)
    ? undefined
    : { hunk: hunkOf(block, source), isAtLine: !!atLine, silences }
}

/** Code that one edit added for the sake of its other changes, such as a variable, means nothing alone. */
function isFragment(block: Block, blocks: Block[]): boolean {
  return (
    block.oldText === '' &&
    !isSilencing(block) &&
    blocks.some(other => other.around === block.around && other.oldText !== '')
  )
}

/** 0 for a change of the line itself, and for what is put right beside it. */
function distanceOf(block: Block, source: string): number {
  const { around, start, length } = block
  const isAdded = block.oldText === '' || changesOnlyComments(block)
  return around.reduce((least, text, at) => {
    if (!isSameLine(bare(text), source, around.length === 1)) return least
    const above = at - (start + length - 1)
    // A change of the code above belongs to another finding.
    if (above > 0) return isAdded && above <= LINES_ABOVE ? 0 : least
    return Math.min(least, Math.max(0, start - at - Number(isAdded)))
  }, Number.POSITIVE_INFINITY)
}

/** An edit may replace only a part of the line, and a tool may show only a part. */
function isSameLine(text: string, source: string, isAllOfEdit: boolean): boolean {
  if (text === '' || source === '') return false
  const shortest = isAllOfEdit ? 4 : 12
  return (
    text === source ||
    (text.length >= shortest && source.includes(text)) ||
    (source.length >= 12 && text.includes(source))
  )
}

/** Whether it silences this very rule, or takes out what the message quotes. */
function answers(block: Block, finding: Diagnostic): boolean {
  if (isSilencing(block)) return namesRule(block.newText, finding) && !namesRule(block.oldText, finding)
  const quoted = [...finding.message.matchAll(/[`'"]([^`'"]{4,60})[`'"]/g)].map(([, name = '']) => name)
  return quoted.some(name => block.oldText.includes(name) && !block.newText.includes(name))
}

function silencesAnother(block: Block, finding: Diagnostic): boolean {
  const namesSome = /^(?:nolint|noqa|rubocop:disable):? ?\w|^biome-ignore /.test(silencersIn(block.newText))
  return isSilencing(block) && changesOnlyComments(block) && namesSome && !namesRule(block.newText, finding)
}

function changesOnlyComments({ oldText, newText }: Block): boolean {
  const code = (text: string): string => bare(text.replace(/(?:\/[/*]|#|<!--|@Suppress).*/g, ''))
  return code(oldText) === code(newText)
}

function namesRule(text: string, { rule }: Diagnostic): boolean {
  const parts = rule.split('/')
  const ids = parts.length === 2 ? parts : parts.slice(-1)
  return ids.some(id => silencersIn(text).includes(id))
}

/**
 * The one change that was made, at however many places. Where the finding's line is known and lies elsewhere, the
 * change must bring in a name from the message, as a hook's missing dependency does.
 */
function onlyChange(blocks: Block[], { source, message }: Diagnostic): Block | undefined {
  const [first] = blocks
  if (!first || IMPORT.test(first.newText) || blocks.some(block => bare(block.newText) !== bare(first.newText)))
    return undefined
  const names = (text: string): Set<string> => new Set(text.match(/[A-Za-z_]\w{3,}/g))
  const changed = names(first.newText).symmetricDifference(names(first.oldText))
  return !source || !changed.isDisjointFrom(names(message)) ? first : undefined
}

/** A change of a part of the line is shown as the whole line. One that only adds lines keeps the next for context. */
function hunkOf({ oldText, newText, around, start, length }: Block, source: string): Hunk {
  const isPart = oldText !== '' && !newText.includes('\n') && source.includes(oldText.trim())
  if (isPart && source !== oldText.trim())
    return { oldText: source, newText: source.replace(oldText.trim(), () => newText.trim()) }
  const next = oldText === '' ? around[start + length] : undefined
  return next?.trim() ? { oldText: next, newText: `${newText}\n${next}` } : { oldText, newText }
}
