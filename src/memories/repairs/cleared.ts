import type { AnalysedStep, Run } from '../../analysis/effects.ts'
import { listsEveryFailure } from '../../analysis/output/read.ts'
import type { ErrorSignature } from '../../analysis/output/types.ts'
import { baseName, isTestPath } from '../../analysis/paths.ts'
import type { Fault } from './faults.ts'
import { isSetting } from './words.ts'

/**
 * The error of a test run whose own tests a later run shows green. Where other tests always fail, the suite never
 * passes, and an agent goes back and forth between it and single files.
 */
export function clearedBy(run: Run, { run: failed, step }: Fault, steps: AnalysedStep[]): ErrorSignature | undefined {
  const { command, outcome, reading } = run
  const settings = ({ command }: Run): string => command.launcher.filter(isSetting).join()
  if (!failed || !reading.tests?.passed) return undefined
  const { errors, failedTests } = failed.reading
  const soFar = steps
    .slice(0, steps.indexOf(step) + 1)
    .flatMap(({ effects }) => effects.filter(effect => effect.is === 'run'))
  const isPlainPass = outcome === 'passed' && command.selectors.length === 0 && settings(run) === settings(failed)
  return errors.find((error, i) => {
    const isOnlyOne = failedTests.length === 1 && i === 0
    if (!isOnlyOne && error.nature !== 'environment') return false
    const file = error.files.findLast(isTestPath)
    if (file && isPlainPass && command.scope.includes(file)) return true
    const red = failedTests.filter(test => isOnlyOne || (file && test.includes(baseName(file))))
    const showedThem = (earlier: Run): boolean =>
      earlier.command.text === command.text &&
      earlier.command.folder === command.folder &&
      red.every(test => earlier.reading.failedTests.includes(test))
    const isGone =
      !red.some(test => reading.failedTests.includes(test)) && !reading.errors.some(({ key }) => key === error.key)
    return red.length > 0 && listsEveryFailure(reading) && isGone && soFar.some(showedThem)
  })
}
