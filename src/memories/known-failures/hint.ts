import { numberOf, passesOf } from '../../analysis/attempts/passes.ts'
import { ranIn } from '../../analysis/attempts/ran.ts'
import { symptomsOf } from '../../analysis/attempts/scan.ts'
import { isListed, listedSymptoms, type Symptom } from '../../analysis/attempts/symptoms.ts'
import { type AnalysedStep, pathsChangedBy } from '../../analysis/effects.ts'
import { readOutput } from '../../analysis/output/read.ts'
import { phrase } from '../../base/phrases.ts'
import { lessonsFor } from '../../evidence/attempts/lessons.ts'
import { canStand, type Standing, standingOf } from '../../evidence/attempts/standing.ts'
import type { Adviser, HintContext } from '../kind.ts'
import { answered } from '../repair-hint.ts'
import { isOfThisTree, isPassedOver, mayBeOwnDoing } from './evidence.ts'
import { knownFailureWording } from './wording.ts'

/** These fetch what a check printed in CI. */
const FETCHES = new Set(['gh', 'glab', 'curl'])

export function knownFailuresAdviser(): Adviser {
  const edited = new Set<string>()
  /** A session knows that what failed before its first edit is not its doing. */
  const metUnedited = new Set<string>()
  /** What this session has seen work. */
  const passes = new Set<number>()
  const review = async (context: HintContext, shown: Symptom[], onlyFlaky: boolean): Promise<void> => {
    const { memory, task, isWrong } = context
    const known: Standing[] = []
    for (const symptom of shown) {
      if (edited.size === 0 && !onlyFlaky) metUnedited.add(symptom.key)
      const standing = standingOf(memory.db, symptom, task.lastTime, task.sessionId)
      if (!standing || standing.sightings.some(({ id }) => isWrong(id)) || mayBeOwnDoing(symptom, standing, edited))
        continue
      const hasPassedHere = standing.sightings.some(({ endedBy }) => endedBy.some(pass => passes.has(pass)))
      const isNeedless = onlyFlaky || metUnedited.has(symptom.key) || isPassedOver(standing)
      if (standing.is === 'old' && (isNeedless || hasPassedHere || !(await isOfThisTree(standing, memory.repo))))
        continue
      known.push({ ...standing, latest: { ...standing.latest, symptom } })
    }
    tell(context, known, shown.length)
  }
  return {
    async onPrompt(context, prompt) {
      if (prompt.includes('\n') && /fail|error/i.test(prompt))
        await review(context, listedSymptoms(readOutput(prompt)), true)
    },
    async onStep(context, step) {
      for (const effect of step.effects) if (effect.is === 'change' && effect.by !== 'command') edited.add(effect.path)
      const all = ranIn(step)
      // Where a remedy is known, that is given alone.
      const isOpen = (symptom: Symptom): boolean =>
        !context.hasTold(`mended ${(symptom.cause ?? symptom).key}`) &&
        (isListed(symptom) || lessonsFor(context.memory.db, symptom).every(({ remedy }) => remedy.is === 'edit'))
      for (const ran of context.hasTold(answered(step.callId)) ? [] : all) {
        const symptoms = symptomsOf(ran).filter(canStand)
        // To call one of several errors old would suggest that the others are new.
        const isAlone = ran.errors.filter(({ category }) => category === ran.errors[0]?.category).length === 1
        const shown = symptoms.some(isListed) ? symptoms.filter(isListed) : symptoms.slice(0, Number(isAlone))
        if (shown.length > 0) await review(context, shown.filter(isOpen), ran.run?.outcome !== 'failed')
      }
      if (fetchesLog(step) && step.shell) await review(context, listedSymptoms(step.shell.reading), true)
      for (const ran of all)
        if (ran.run && ran.end === 'worked') for (const pass of passesOf(ran)) passes.add(numberOf(pass))
    },
  }
}

function tell({ hasTold, say }: HintContext, known: Standing[], shown: number): void {
  const topics = known.map(({ latest: { symptom } }) => `known ${symptom.key}`)
  if (topics.every(hasTold)) return
  const files = known.flatMap(({ latest }) => latest.symptom.files.slice(0, 1))
  say({
    wording: knownFailureWording(known, shown),
    why: phrase('whyOldFailure'),
    memories: known.map(({ latest }) => latest.id),
    topics,
    // The hint is followed when the task leaves those failures alone.
    expectations: known.slice(0, 1).map(({ latest }) => ({
      memory: latest.id,
      resultOf: (later, steps) =>
        later.some(effect =>
          effect.is === 'tree' ? effect.op === 'stash' : effect.is === 'read' && files.includes(effect.path),
        ) || steps.flatMap(pathsChangedBy).some(path => files.includes(path))
          ? 'ignored'
          : 'adopted',
    })),
  })
}

function fetchesLog({ shell, effects }: AnalysedStep): boolean {
  const fetches = !!shell?.programs.some(({ words, start }) => FETCHES.has(words[start] ?? ''))
  return (
    fetches &&
    /fail|error/i.test(shell?.output ?? '') &&
    !effects.some(effect => effect.is === 'run' && effect.outcome === 'failed')
  )
}
