import { resolve } from 'node:path'
import { diffText } from '../../analysis/diff-text.ts'
import type { AnalysedStep } from '../../analysis/effects.ts'
import { isLibrary } from '../../analysis/output/signature.ts'
import { baseName } from '../../analysis/paths.ts'
import { withoutSecretsOf } from '../../analysis/redact/session.ts'
import type { Task } from '../../analysis/task/tasks.ts'
import { digest, printable } from '../../base/text.ts'
import type { Step } from '../../sessions/types.ts'
import type { QuotingEntry } from '../quoting.ts'
import { COMPACTED_STEP, type CompactedStep } from './record.ts'

const MOST_CHARS = 16 * 1024 * 1024
const WITHHELD = '(not kept: it involves a file of secrets, or one that Git ignores)'

/** Holds a session's steps whole for as long as the model can still see them. */
export class StepsInSight {
  readonly #held = new Map<string, { step: Step; analysed: AnalysedStep; task: Task }>()
  #chars = 0

  add(step: Step, analysed: AnalysedStep, task: Task): void {
    this.#release(step.callId)
    this.#held.set(step.callId, { step, analysed, task })
    this.#chars += analysed.size
    for (const callId of this.#held.keys()) {
      if (this.#chars <= MOST_CHARS) break
      this.#release(callId)
    }
  }

  /** A pruned step stays in sight in part, and a later summary drops it again. */
  drop(callIds: string[], wholly: boolean): QuotingEntry<CompactedStep>[] {
    return callIds.flatMap(callId => {
      const held = this.#held.get(callId)
      if (wholly) this.#release(callId)
      if (!held || held.step.tool.startsWith('tmem_')) return []
      const { step, analysed, task } = held
      const { id: taskId, sessionId } = task
      const changes = analysed.effects.filter(effect => effect.is === 'change')
      // Colours could split a secret, or a file's name, so that neither is seen.
      const output = printable(step.kind === 'edit' ? diffText(changes) || step.output : step.output)
      const record = {
        id: digest(sessionId, callId, String(step.n)).slice(0, 10),
        taskId,
        sessionId,
        time: Date.now(),
        n: step.n,
        label: analysed.label,
        failed: analysed.effects.some(effect => effect.is === 'run' && effect.outcome === 'failed'),
        output,
      }
      const paths = analysed.effects.flatMap(effect =>
        effect.is === 'read' || effect.is === 'change' ? effect.path : [],
      )
      const otherwise = { ...record, label: step.tool, output: WITHHELD }
      const quotes = { paths, words: namesIn(step, analysed, output), otherwise }
      return { type: COMPACTED_STEP, record: withoutSecretsOf(task, record), quotes }
    })
  }

  #release(callId: string): void {
    this.#chars -= this.#held.get(callId)?.analysed.size ?? 0
    this.#held.delete(callId)
  }
}

/** The words of a call, other than what it runs, and the names that start the lines of its output, as a search's do. */
function namesIn({ cwd }: Step, { label, shell, effects }: AnalysedStep, output: string): string[] {
  const programs = shell?.programs ?? []
  const scripts = effects.flatMap(effect => (effect.is === 'run' && effect.command.script) || [])
  const ran = new Set([...programs.flatMap(program => program.words[program.start] ?? []), ...scripts].map(baseName))
  const names = new Set([
    ...(label.match(/[^\s'"=<>|;&(),:\\]+/g) ?? []).filter(name => !ran.has(baseName(name))),
    ...Array.from(output.matchAll(/^(?:\+\+\+ |==> )?([^\s:]+)/gm), ([, name = '']) => name)
      // Most stack traces pass through an installed library, whose name alone is no reason to lose them.
      .filter(name => !isLibrary(name)),
  ])
  const folders = new Set([cwd, ...programs.map(program => program.cwd)])
  return [...folders].flatMap(folder => [...names].map(name => resolve(folder, name)))
}
