import type { ErrorSignature } from '../../analysis/output/types.ts'
import { digest } from '../../base/text.ts'

/** `pytest: command not found` and `No module named pytest` are one failure. */
export function triggerOf({ nature, missing, key }: ErrorSignature): string {
  return nature === 'launch' && missing ? digest('missing', missing) : digest('error', key)
}

/** A fixer mends a class of diagnostic, whatever the file and the names in it. */
export function classTriggerOf({ tool, category }: ErrorSignature): string {
  return digest('class', tool, category)
}
