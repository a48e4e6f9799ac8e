import type { AnalysedStep } from '../analysis/effects.ts'
import { isOutside, type RepoPaths } from '../analysis/paths.ts'
import type { Task } from '../analysis/task/tasks.ts'
import { timelineOf } from '../analysis/task/timeline.ts'
import { once } from '../base/once.ts'
import { digest } from '../base/text.ts'
import { wrongIdsOf } from '../evidence/standing.ts'
import { KINDS } from '../memories/index.ts'
import type { Advice, Adviser, Hint, HintContext, HintType, PathTest, Sources } from '../memories/kind.ts'
import { block } from '../memories/wording.ts'
import type { SessionHeader } from '../sessions/types.ts'
import type { HintRecord } from '../store/telemetry.ts'
import type { Config } from './config.ts'
import { HintsInSight } from './hints-in-sight.ts'

/** Asks every kind what one session should be told, and holds the answers to the budget. */
export class Advisers {
  readonly inSight: HintsInSight
  readonly #advisers: [HintType, Adviser][]
  readonly #given = new WeakMap<Task, { hint: Hint; after: number; time: number }[]>()
  readonly #retracted = new WeakSet<Hint>()
  /** What each adviser waits for, and which of that the steps have reached since it was last asked. */
  readonly #waiting = new Map<Adviser, { test: PathTest; reached: string[] }>()

  constructor(header: SessionHeader, config: Config) {
    this.inSight = new HintsInSight(config)
    const session = { header, hasTools: config.tools }
    this.#advisers = KINDS.flatMap(({ hint, advise }) => (hint && advise ? [[hint, advise(session)]] : []))
  }

  async lookAhead(memory: Sources): Promise<void> {
    const context = { memory, isWrong: wrongIn(memory) }
    const speaking = this.#advisers.filter(([type]) => this.inSight.roomFor(type) > 0)
    await Promise.all(speaking.map(([, adviser]) => adviser.lookAhead?.(context)))
  }

  get waitsForPaths(): boolean {
    return this.#waiting.size > 0
  }

  get hasReached(): boolean {
    return this.#waiting.values().some(({ reached }) => reached.length > 0)
  }

  askOnPrompt(memory: Sources, task: Task, time: number, prompt: string): Promise<Hint[]> {
    this.#waiting.clear()
    return this.ask(memory, task, time, async (adviser, context) => {
      await adviser.onPrompt?.(context, prompt)
      const test = await adviser.waitsFor?.(context)
      if (test) this.#waiting.set(adviser, { test, reached: [] })
    })
  }

  /** Does no I/O. */
  noteReached(step: AnalysedStep, paths: RepoPaths): void {
    for (const { test, reached } of this.#waiting.values()) reached.push(...pathsReachedBy(step, paths).filter(test))
  }

  takeReached(): Map<Adviser, string[]> {
    const due = [...this.#waiting].filter(([, { reached }]) => reached.length > 0)
    return new Map(due.map(([adviser, waiting]) => [adviser, [...new Set(waiting.reached.splice(0))]]))
  }

  async ask(
    memory: Sources,
    task: Task,
    time: number,
    question: (adviser: Adviser, context: HintContext) => void | Promise<void>,
  ): Promise<Hint[]> {
    const given: Hint[] = []
    const isWrong = wrongIn(memory)
    const hasTold = (topic: string): boolean => this.inSight.has(topic)
    for (const [type, adviser] of this.#advisers) {
      if (this.inSight.roomFor(type) === 0) continue
      const say = ({ wording, ...advice }: Advice): boolean => {
        const text = block(type.tag, wording, this.inSight.roomFor(type))
        if (!text || advice.memories.some(isWrong)) return false
        const hint = { kind: type.name, text, ...advice }
        this.inSight.add(hint)
        given.push(hint)
        return true
      }
      await question(adviser, { memory, task, hasTold, isWrong, say })
    }
    const noted = given.map(hint => ({ hint, after: task.steps.length, time }))
    if (noted.length > 0) this.#given.set(task, [...(this.#given.get(task) ?? []), ...noted])
    return given
  }

  /** For hints that never reached the model. */
  retract(hints: Hint[]): void {
    for (const hint of hints) {
      this.inSight.remove(hint)
      this.#retracted.add(hint)
    }
  }

  /** The hints that a task was given, and what has followed each so far. */
  recordsOf(task: Task): HintRecord[] {
    const timeline = timelineOf(task.steps)
    return (this.#given.get(task) ?? [])
      .filter(({ hint }) => !this.#retracted.has(hint))
      .map(({ hint: { kind, text, why, memories, expectations = [] }, after, time }) => {
        const later = timeline.filter(effect => effect.position > after)
        const steps = task.steps.slice(after)
        return {
          id: digest(task.id, String(after), text),
          time,
          sessionId: task.sessionId,
          kind,
          chars: text.length,
          outcomes: expectations.map(({ memory, resultOf }) => ({
            memory,
            outcome: steps.length > 0 ? resultOf(later, steps) : 'unknown',
          })),
          said: { text, why, taskId: task.id, memories },
        }
      })
  }
}

function pathsReachedBy({ effects, lookups, shell }: AnalysedStep, paths: RepoPaths): string[] {
  const touched = effects.flatMap(effect =>
    effect.is === 'copy' ? [effect.from, effect.to] : 'path' in effect ? [effect.path] : [],
  )
  // `cat db/*.sql` names no file, but its pattern lies where they do.
  const patterns = (shell?.programs ?? []).flatMap(({ words, cwd }) =>
    words.filter(word => /^[\w./-]*\*[\w./*-]*$/.test(word)).map(word => paths.of(cwd, word)),
  )
  return [...touched, ...patterns, ...(lookups?.found ?? [])].filter(path => path !== '' && !isOutside(path))
}

function wrongIn({ db }: Sources): HintContext['isWrong'] {
  const ids = once(() => wrongIdsOf(db))
  return id => ids().has(id)
}
