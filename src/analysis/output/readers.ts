/** Readers for the commonest rules. The first group is the test, the counts, the file, what is missing or the text. */
import { cannotLaunch, counted, failure, lacking, tally, unformatted } from './findings.ts'
import type { Finding, Groups } from './row.ts'

type Reader = (groups: Groups) => Finding

export const passed = (): Finding => ({ says: 'passed' })
export const failed = (): Finding => ({ says: 'failed' })
export const ranNothing = (): Finding => ({ says: 'ran-nothing' })
export const testFailed: Reader = ([, id]) => failure(id)
export const tallied: Reader = ([, counts]) => tally(counts)
export const problemsCounted: Reader = ([, errors, warnings]) => counted(errors, warnings)
export const fileUnformatted: Reader = ([message, file = '']) => unformatted(message, file)

export function launch(category: string): Reader {
  return ([message, missing]) => cannotLaunch(category, message, missing)
}

export function lacks(category: string, wording?: string): Reader {
  return ([message, text]) => lacking(category, message, wording ?? text)
}

export function stated(says: 'failed' | 'crashed', category: string): Reader {
  return ([message, text]) => ({ says, error: { category, message, text } })
}

export function gaveUp([message]: [string, ...string[]]): Finding {
  return { says: 'gave-up', error: { category: 'wrapper', message, text: message, weight: 'wrapper' } }
}
