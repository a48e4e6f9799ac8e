import { readOutput } from '../../analysis/output/read.ts'
import type { ErrorSignature } from '../../analysis/output/types.ts'
import { digest } from '../../base/text.ts'
import { asLine } from '../wording.ts'
import type { Column } from './known.ts'

/** `pytest: command not found` and `No module named pytest` are one failure. */
export function triggerOf({ nature, missing, key }: ErrorSignature): string {
  return nature === 'launch' && missing ? digest('missing', missing) : digest('error', key)
}

/** A fixer mends a class of diagnostic, whatever the file and the names in it. */
export function classTriggerOf({ tool, category }: ErrorSignature): string {
  return digest('class', tool, category)
}

/** A correction of quoting, of a folder or of a near miss serves the same refusal of any name. */
export function shapeTriggerOf({ category, key, missing }: ErrorSignature): string {
  return digest(
    'shape',
    category,
    missing && category !== 'refused' ? '' : key.replace(/(?<!\w)(['"`])\S+\1| \(.*/g, ''),
  )
}

/** From an error's line alone, so that a line stored long ago and one printed now are read alike. */
export function lineTriggerOf(message: string): string {
  const line = asLine(message)
  return digest('line', readOutput(line).errors[0]?.key ?? line)
}

/** A stock line, such as a bare assertion, turns up with any cause. No command answers to it. */
export function namesItsCause({ distinctive, nature }: ErrorSignature): boolean {
  return distinctive || nature === 'launch' || nature === 'style'
}

/** All that can call up a repair for an error, each with the column that holds it. */
export function triggersOf(error: ErrorSignature): [string, Column][] {
  const wider = error.nature === 'style' ? classTriggerOf(error) : shapeTriggerOf(error)
  return [
    [wider, 'cue'],
    [triggerOf(error), 'cue'],
    [lineTriggerOf(error.message), 'line'],
  ]
}
