import type { Diagnostic } from '../../analysis/output/types.ts'
import { bare } from '../../analysis/patch.ts'
import type { Hunk } from '../../sessions/types.ts'
import type { Block } from './blocks.ts'
import type { Mend } from './record.ts'
import { isSilencing, silencersIn } from './silencing.ts'

/** A comment that silences a rule may stand this far above its line. */
const LINES_ABOVE = 2

const IS_ABOUT_UNUSED_CODE = /unused|dead.?code|^F(?:401|841)$/i
const IMPORT = /^\s*(?:import|from|use|using|require|#include)\b/

/** The change that mended a finding. `isOnlyCause` is whether these changes had no other finding to mend, and no help. */
export function mendAmong(
  blocks: Block[],
  finding: Diagnostic,
  isOnlyCause: boolean,
): Pick<Mend, 'hunk' | 'isAtLine' | 'silences'> | undefined {
  const source = finding.source ?? ''
  const own = blocks.filter(block => !silencesAnother(block, finding) && !isFragment(block, blocks))
  const atLine = own.find(block => isAtLine(block, bare(source))) ?? own.find(block => answers(block, finding))
  const block = atLine ?? (isOnlyCause && !source && own.length === blocks.length ? onlyChange(own) : undefined)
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

/** Whether it changes the line itself, or is put right beside it. */
function isAtLine(block: Block, source: string): boolean {
  const { around, start, length } = block
  const isAdded = block.oldText === '' || changesOnlyComments(block)
  const lines = around.slice(isAdded ? Math.max(0, start - 1) : start, start + length + (isAdded ? LINES_ABOVE : 0))
  return lines.some(text => isSameLine(bare(text), source, around.length === 1))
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

/** The one change that was made, at however many places. */
function onlyChange([first, ...others]: Block[]): Block | undefined {
  const isAlike = ({ newText }: Block): boolean => bare(newText) === bare(first?.newText ?? '')
  return first && !IMPORT.test(first.newText) && others.every(isAlike) ? first : undefined
}

/** A change of a part of the line is shown as the whole line. One that only adds lines keeps the next for context. */
function hunkOf({ oldText, newText, around, start, length }: Block, source: string): Hunk {
  const isPart = oldText !== '' && !newText.includes('\n') && source.includes(oldText.trim())
  if (isPart && source !== oldText.trim())
    return { oldText: source, newText: source.replace(oldText.trim(), () => newText.trim()) }
  const next = oldText === '' ? around[start + length] : undefined
  return next?.trim() ? { oldText: next, newText: `${newText}\n${next}` } : { oldText, newText }
}
