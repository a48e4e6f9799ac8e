import { isProjectCheck } from '../command/command.ts'
import type { AnalysedStep } from '../effects.ts'
import { signatureOf } from '../output/signature.ts'
import { isOutside } from '../paths.ts'
import { differenceOf } from './difference.ts'
import { isOfLaunch } from './line.ts'
import { listsAll, OF_THE_REST, passesOf, passesOver } from './passes.ts'
import { isRefusal, lacksProgram, type Ran, ranIn } from './ran.ts'
import { isRerun } from './rerun.ts'
import { errorSymptoms, isListed, listedSymptoms, type Symptom } from './symptoms.ts'

/** A program in its place among all that a task ran. */
export interface Placed extends Ran {
  at: number
  /** Its step's place in the task, from 1. Those of the task before are 0 and less. */
  position: number
}

/** One symptom, from the program that first showed it to the one that showed it gone. */
export interface Trail {
  symptom: Symptom
  first: Placed
  last: Placed
  /** The steps that showed it. */
  shown: number[]
  /** The passes of the checks that would show it. */
  covers: string[]
  /** Whether it also showed while the work was stashed. */
  wasSeenAside?: boolean
  rerun?: Placed
}

export interface Scan {
  ran: Placed[]
  trails: Trail[]
  /** With the time at which each was last seen. */
  passes: Map<string, number>
}

/** Further on than this, a command in other words is no longer an answer to the one that failed. */
const FURTHEST = 15

/** Follows every failure of these steps forward. `isAside` tells the steps during which the work was stashed. */
export function scan(steps: AnalysedStep[], firstPosition = 1, isAside = (_: AnalysedStep) => false): Scan {
  const found: Scan = { ran: [], trails: [], passes: new Map() }
  const open = new Map<string, Trail>()
  for (const [i, step] of steps.entries()) {
    const position = firstPosition + i
    const all = ranIn(step).map((ran, n): Placed => Object.assign(ran, { at: found.ran.length + n, position }))
    found.ran.push(...all)
    const shown = all.flatMap(ran => symptomsOf(ran).map(symptom => ({ ran, symptom, name: nameOf(symptom, ran) })))
    const keys = new Set(shown.map(({ symptom }) => symptom.key))
    const names = new Set(shown.map(({ name }) => name))
    // With the work set aside, a pass says nothing of the tree that the task leaves.
    for (const ran of isAside(step) ? [] : all) {
      const passes = passesOf(ran)
      for (const pass of passes) found.passes.set(pass, step.time)
      const reruns = new Map<Placed, boolean>()
      for (const [name, trail] of ran.end === 'unknown' && !ran.run ? [] : open) {
        const { symptom, last, covers } = trail
        if (isListed(symptom) ? names.has(name) : keys.has(symptom.key)) continue
        if (!reruns.has(last)) reruns.set(last, isRerun(ran, last, position - last.position <= FURTHEST))
        if (
          !(reruns.get(last) && showsGone(ran, trail)) &&
          !(isListed(symptom) && passes.some(one => covers.includes(one.replace(OF_THE_REST, ''))))
        )
          continue
        trail.rerun = ran
        open.delete(name)
        if (covers.length > 0) found.passes.set(symptom.key, step.time)
      }
    }
    for (const { ran, symptom, name } of shown) {
      const trail = open.get(name) ?? { symptom, first: ran, last: ran, shown: [], covers: [] }
      if (trail.shown.push(position) === 1) found.trails.push(trail)
      const check = ran.run && isProjectCheck(ran.run.command) ? ran.run : undefined
      const isNewRun = trail.shown.length === 1 || check?.command.text !== trail.last.run?.command.text
      const itsPackage = check?.reading.placeOfTest?.get(symptom.text)?.package
      if (check && isNewRun)
        trail.covers = [...new Set([...trail.covers, ...passesOver(symptom, check.command, itsPackage)])]
      trail.wasSeenAside ||= isAside(step)
      open.set(name, Object.assign(trail, { last: ran, ...(isListed(symptom) && { symptom }) }))
    }
  }
  return found
}

export function symptomsOf(ran: Ran): Symptom[] {
  if (ran.end !== 'failed') return []
  const { run, errors } = ran
  // A path that is not there is a kind of memory of its own.
  const [first] = errors
  const seeksPath = first?.category === 'no-such-file' && first.nature === 'launch' && !lacksProgram(ran, first)
  const isOfRepository = !ran.place && !isOutside(first?.missing ?? '')
  if (seeksPath && isOfRepository && ran.program.words.some(word => word.startsWith(first.missing ?? ''))) return []
  const unread = signatureOf('unknown', { category: 'wrapper', message: '', text: '', weight: 'wrapper' })
  // A runner reports a target that does not exist as a test that failed.
  const missing = first?.missing
  const isMisaimed = !!missing && !!run?.command.targets.some(target => `${target}.`.startsWith(`${missing}.`))
  const listed = run && !run.scratch && !isMisaimed ? listedSymptoms(run.reading) : []
  const own = isMisaimed ? [{ ...first, nature: 'launch' as const }] : errors
  return [...errorSymptoms(own.length > 0 ? own : [unread]), ...listed]
}

/** Whether a rerun that does not show a symptom would have shown it. */
export function showsGone(ran: Ran, { symptom, last }: { symptom: Symptom; last: Ran }): boolean {
  const { end, run, errors } = ran
  if (end === 'worked') return true
  if (end !== 'failed' || !run) return false
  if (isListed(symptom)) return listsAll(run)
  const [error] = errors
  // A pipe can cut the cause off. Tests that ran, and did not before, still show that it got further.
  if (!error || run.reading.errors[0]?.category === 'wrapper')
    return !!run.reading.tests?.passed && !last.run?.reading.tests?.passed
  const failedBefore = last.run?.reading.failedTests ?? []
  if (run.filtered && failedBefore.some(test => run.reading.failedTests.includes(test))) return false
  if (symptom.sort === 'style') return !run.filtered || listsAll(run)
  // Another way to start it may just have failed sooner.
  const gotToWork = !!run.reading.tests || run.reading.diagnostics.length > 0
  if (!gotToWork && differenceOf(last, ran).added.some(isOfLaunch)) return false
  return !isRefusal(error) && !errors.some(({ message }) => message === symptom.text)
}

/** An error is one trail for each program that has it. A test or a finding is the same whichever check lists it. */
function nameOf(symptom: Symptom, { name, run }: Ran): string {
  return `${symptom.key} ${isListed(symptom) ? symptom.files[0] : symptom.isTelling ? `${name} ${run?.command.workspace}` : run?.command.runner}`
}
