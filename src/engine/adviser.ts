import type { AnalysedStep } from '../analysis/effects.ts'
import { isScratchName } from '../analysis/scripts.ts'
import type { Config } from './config.ts'
import type { CompactedStep } from '../memories/compacted-steps/in-sight.ts'
import { type HintKind, spelled } from '../memories/repairs/followed.ts'
import { analyseTask } from '../analysis/task/analyse.ts'
import type { Task } from '../analysis/task/tasks.ts'
import { type CheckRun, type PlacedEffect, runsOf, timelineOf } from '../analysis/task/timeline.ts'
import type { KnownFact } from '../memories/facts/known.ts'
import { ranked } from '../memories/repairs/known.ts'
import { pairId } from '../store/telemetry.ts'
import { compactedIndexWording } from '../memories/compacted-steps/hint.ts'
import { HintsInSight } from './hints-in-sight.ts'
import { factsThatMatter } from '../memories/facts/hint.ts'
import { block, type Hint, type Wording } from '../memories/wording.ts'
import { reviewTests } from '../memories/known-failures/hint.ts'
import { partnersOf } from '../memories/partners/partners.ts'
import { tracesFor } from '../memories/playbooks/match.ts'
import { type Offer, offersFor } from '../memories/repairs/offers.ts'
import type { Sources } from '../recall/sources.ts'
import { cochangeWording, factsWording, knownFailureWording, recallWording, repairWording } from '../recall/wording.ts'

/** Decides what one session is told, and when. */
export class Adviser {
  readonly inSight: HintsInSight
  readonly #config: Config
  #facts: KnownFact[] | undefined
  /** Edited files whose partners have not been looked up. */
  #edited: string[] = []

  constructor(config: Config) {
    this.#config = config
    this.inSight = new HintsInSight(config)
  }

  async onPrompt(sources: Sources, task: Task, prompt: string): Promise<Hint[]> {
    const isFirst = this.#facts === undefined
    this.#facts = this.#config.hints.facts ? await factsThatMatter(sources.db, sources.prober()) : []
    this.#edited = []
    return [...(isFirst ? this.#factsHint() : []), ...(await this.#recallHint(sources, task, prompt))]
  }

  async onStep(sources: Sources, task: Task, step: AnalysedStep): Promise<Hint[]> {
    const timeline = timelineOf(task.steps)
    const runs = runsOf(timeline).filter(run => run.step === step)
    const failed = runs.find(run => run.outcome === 'failed')
    const hints = failed ? await this.#repairHint(sources, task, failed, timeline) : []
    for (const run of runs.filter(({ outcome }) => outcome !== 'none')) {
      if (run.outcome === 'passed') this.inSight.reopen(`${task.id} ${run.command.runner}`)
      if (run.command.purpose === 'test') hints.push(...(await this.#knownFailureHint(sources, task, run, timeline)))
    }
    return [...hints, ...(await this.#cochangeHint(sources, task, step, timeline))]
  }

  /** From what is already in memory: this runs inside a turn, where no I/O is done. */
  afterCompaction(task: Task, dropped: CompactedStep[]): Hint[] {
    const wording = compactedIndexWording(analyseTask(task), dropped, this.#config.tools)
    return [
      ...(wording.body?.length ? this.#say('compacted-index', wording, { topics: [] }) : []),
      ...this.#factsHint(),
    ]
  }

  #factsHint(): Hint[] {
    if (!this.#facts?.length || this.inSight.has('facts')) return []
    return this.#say('facts', factsWording(this.#facts), { topics: ['facts'] })
  }

  async #recallHint(sources: Sources, task: Task, prompt: string): Promise<Hint[]> {
    if (this.inSight.roomFor('recall') === 0) return []
    const prober = sources.prober()
    for (const { trace, byError } of await tracesFor(sources.db, prompt, sources.countNamesakes)) {
      if (this.inSight.has(trace.id) || trace.playbook.sessionId === task.sessionId) continue
      const probe = (await prober?.probe(trace.playbook)) ?? { status: 'L0', reasons: [], renamed: {} }
      const more = { topics: [trace.id], files: trace.playbook.files.map(({ path }) => probe.renamed[path] ?? path) }
      if (probe.status === 'L0' || probe.status === 'L1') return this.#say('recall', recallWording(trace, probe), more)
      if (probe.status !== 'L2' || !byError) continue
      for (const repair of ranked(
        sources.db,
        trace.playbook.repairs.map(({ id }) => id),
      )) {
        if (repair.fix.kind !== 'edit' || !(await prober?.isAlive(repair))) continue
        const wording = repairWording({ repair, changes: repair.fix.changes, oldTextIsThere: false }, '')
        const why = `Of an earlier task only this repair still holds (L2): ${probe.reasons[0]}.`
        return this.#say('recall', { ...wording, head: [why, ...wording.head] }, more)
      }
    }
    return []
  }

  async #repairHint(sources: Sources, task: Task, run: CheckRun, timeline: PlacedEffect[]): Promise<Hint[]> {
    if (this.inSight.roomFor('repair') === 0) return []
    for await (const offer of offersFor(sources.db, sources.prober(), run, timeline)) {
      const { repair } = offer
      const [topic, check] = [
        `${task.id} ${repair.id} ${'command' in offer ? offer.command : ''}`,
        `${task.id} ${run.command.runner}`,
      ]
      // The best repair is said once for as long as its check stays red.
      if (this.inSight.has(topic) && this.inSight.has(check)) return []
      const { command, files } = targetOf(offer)
      const commands = command?.split(' && ').map(text => spelled({ text })) ?? []
      const standsIn = repair.fix.kind === 'substitute'
      const hints = this.#say('repair', repairWording(offer, run.command.folder), {
        topics: [topic, check],
        ...(command ? { command } : { files }),
        expectations: [{ memory: repair.id, trigger: repair.trigger, failed: run, standsIn, commands, files }],
      })
      if (hints.length > 0) return hints
    }
    return []
  }

  async #knownFailureHint({ db, repo }: Sources, task: Task, run: CheckRun, timeline: PlacedEffect[]): Promise<Hint[]> {
    if (!this.#config.hints['known-failure']) return []
    const topicOf = ({ test }: { test: string }): string => `${task.id} red ${test}`
    const known = await reviewTests(db, repo, run, task, timeline)
    const untold = known.filter(red => !this.inSight.has(topicOf(red)))
    if (untold.length === 0) return []
    const wording = knownFailureWording(untold, known.length < run.reading.failedTests.length)
    return this.#say('known-failure', wording, { topics: untold.map(topicOf) })
  }

  async #cochangeHint(sources: Sources, task: Task, step: AnalysedStep, timeline: PlacedEffect[]): Promise<Hint[]> {
    if (this.inSight.roomFor('cochange') === 0) return []
    const changes = timeline.filter(effect => effect.is === 'change')
    const isFirstEdit = (path: string): boolean => changes.find(change => change.path === path)?.step === step
    const edits = changes.filter(
      ({ path, op, by }) => isFirstEdit(path) && op !== 'delete' && by !== 'command' && !isScratchName(path),
    )
    this.#edited.push(...edits.map(edit => edit.path))
    const source = this.#edited.length > 0 ? await sources.partners() : undefined
    // While the first build is under way, the files wait for a later step.
    if (!source) return []
    const topicOf = (path: string): string => `${task.id} partner ${path}`
    const isKnown = (path: string): boolean =>
      changes.some(change => change.path === path) || this.inSight.has(topicOf(path))
    const pairs = partnersOf(sources.db, source, [...new Set(this.#edited.splice(0))], isKnown)
    if (pairs.length === 0) return []
    return this.#say('cochange', cochangeWording(pairs), {
      topics: pairs.map(({ path }) => topicOf(path)),
      files: pairs.map(({ path }) => path),
      expectations: pairs.map(({ from, path }) => ({ memory: pairId(from, path), partner: path })),
    })
  }

  #say(kind: HintKind, wording: Wording, more: Omit<Hint, 'kind' | 'text'>): Hint[] {
    const text = block(kind, wording, this.inSight.roomFor(kind))
    if (!text) return []
    const hint = { kind, text, ...more }
    this.inSight.add(hint)
    return [hint]
  }
}

function targetOf(offer: Offer): { command?: string; files: string[] } {
  if ('command' in offer) return { command: offer.command, files: [] }
  return { files: 'stray' in offer ? [offer.stray] : offer.changes.map(change => change.path) }
}
