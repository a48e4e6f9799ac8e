import type { Diagnostic } from '../../analysis/output/types.ts'
import { bare } from '../../analysis/patch.ts'
import type { Hunk } from '../../sessions/types.ts'
import type { Block } from './blocks.ts'
import type { Mend } from './record.ts'
import { isSilencing, silencersIn } from './silencing.ts'

/** How far from a finding's line a change still counts as made there. A comment goes above, a mend into the body. */
const LINES_ABOVE = 2
const LINES_BELOW = 12

const IMPORT = /^\s*(?:import|from|use|using|require|#include)\b/

/**
 * The change that mended a finding. `isOnlyCause` is whether no other rule fired in the file, and nothing but these
 * changes could have mended it.
 */
export function mendAmong(
  blocks: Block[],
  finding: Diagnostic,
  isOnlyCause: boolean,
): Pick<Mend, 'hunk' | 'isAtLine'> | undefined {
  const source = finding.source ?? ''
  const [nearest] = blocks
    .filter(block => !silencesAnother(block, finding))
    .map(block => ({ block, distance: distanceOf(block, bare(source)) }))
    .filter(({ distance }) => distance <= LINES_BELOW)
    .sort((a, b) => a.distance - b.distance)
  const atLine = nearest && nearest.distance <= 1 ? nearest.block : blocks.find(block => answers(block, finding))
  const block = atLine ?? nearest?.block ?? (isOnlyCause ? onlyChange(blocks) : undefined)
  // Deleting the code teaches nothing that the message does not say.
  return block && bare(block.newText) ? { hunk: hunkOf(block, source), isAtLine: !!atLine } : undefined
}

function distanceOf({ around, start, length }: Block, source: string): number {
  return around.reduce((least, text, at) => {
    if (!isSameLine(bare(text), source)) return least
    const above = at - (start + length - 1)
    return above > LINES_ABOVE ? least : Math.min(least, above > 0 ? above : Math.max(0, start - at))
  }, Number.POSITIVE_INFINITY)
}

/** An edit may replace only a part of the line, and a tool may show only a part. */
function isSameLine(a: string, b: string): boolean {
  const [shorter, longer] = a.length < b.length ? [a, b] : [b, a]
  return shorter !== '' && (shorter === longer || (shorter.length >= 12 && longer.includes(shorter)))
}

/** Whether it silences this very rule, or takes out what the message quotes. */
function answers(block: Block, finding: Diagnostic): boolean {
  if (isSilencing(block)) return namesRule(block.newText, finding) && !namesRule(block.oldText, finding)
  const quoted = [...finding.message.matchAll(/[`'"]([^`'"]{4,60})[`'"]/g)].map(([, name = '']) => name)
  return quoted.some(name => block.oldText.includes(name) && !block.newText.includes(name))
}

function silencesAnother(block: Block, finding: Diagnostic): boolean {
  const namesSome = /^(?:nolint|noqa|rubocop:disable):? ?\w|^biome-ignore /.test(silencersIn(block.newText))
  const onlyComments =
    bare(block.newText.replace(/(?:\/\/|#).*/g, '')) === bare(block.oldText.replace(/(?:\/\/|#).*/g, ''))
  return isSilencing(block) && onlyComments && namesSome && !namesRule(block.newText, finding)
}

function namesRule(text: string, { rule }: Diagnostic): boolean {
  const parts = rule.split('/')
  const ids = parts.length === 2 ? parts : parts.slice(-1)
  return ids.some(id => silencersIn(text).includes(id))
}

/** The one change that was made, at however many places. */
function onlyChange(blocks: Block[]): Block | undefined {
  const [first] = blocks
  const isOnly = first && blocks.every(block => bare(block.newText) === bare(first.newText))
  return isOnly && !IMPORT.test(first.newText) ? first : undefined
}

/** A change of a part of the line is shown as the whole line. One that only adds lines keeps the next for context. */
function hunkOf({ oldText, newText, around, start, length }: Block, source: string): Hunk {
  const isPart = oldText !== '' && !newText.includes('\n') && source.includes(oldText.trim())
  if (isPart && source !== oldText.trim())
    return { oldText: source, newText: source.replace(oldText.trim(), () => newText.trim()) }
  const next = oldText === '' ? around[start + length] : undefined
  return next?.trim() ? { oldText: next, newText: `${newText}\n${next}` } : { oldText, newText }
}
