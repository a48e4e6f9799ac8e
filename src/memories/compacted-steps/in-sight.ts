import { diffText } from '../../analysis/diff-text.ts'
import type { AnalysedStep } from '../../analysis/effects.ts'
import { isSecretFile } from '../../analysis/redact/index.ts'
import type { Task } from '../../analysis/task/tasks.ts'
import { digest, printable } from '../../base/text.ts'
import type { Step } from '../../sessions/types.ts'
import type { CompactedStep } from './record.ts'

const MOST_CHARS = 16 * 1024 * 1024
const WITHHELD = '(not kept: it involves a file of secrets)'

/** Holds a session's steps whole for as long as the model can still see them. */
export class StepsInSight {
  readonly #held = new Map<string, { step: Step; analysed: AnalysedStep; taskId: string; sessionId: string }>()
  #chars = 0

  add(step: Step, analysed: AnalysedStep, { id, sessionId }: Task): void {
    this.#release(step.callId)
    this.#held.set(step.callId, { step, analysed, taskId: id, sessionId })
    this.#chars += analysed.size
    for (const callId of this.#held.keys()) {
      if (this.#chars <= MOST_CHARS) break
      this.#release(callId)
    }
  }

  /** A pruned step stays in sight in part, and a later summary drops it again. */
  drop(callIds: string[], wholly: boolean): CompactedStep[] {
    return callIds.flatMap(callId => {
      const held = this.#held.get(callId)
      if (wholly) this.#release(callId)
      if (!held || held.step.tool.startsWith('tmem_')) return []
      const { step, analysed, taskId, sessionId } = held
      const changes = analysed.effects.filter(effect => effect.is === 'change')
      // Colours could split a secret, or a file's name, so that neither is seen.
      const output = printable(step.kind === 'edit' ? diffText(changes) || step.output : step.output)
      const isSecret =
        namesSecretFile(analysed.label, /[^\s'"=<>|;&(),:\\]+/g) ||
        namesSecretFile(output, /^(?:\+\+\+ |==> )?[^\s:]+/gm)
      return {
        id: digest(sessionId, callId, String(step.n)).slice(0, 10),
        taskId,
        sessionId,
        time: Date.now(),
        n: step.n,
        label: isSecret ? step.tool : analysed.label,
        failed: analysed.effects.some(effect => effect.is === 'run' && effect.outcome === 'failed'),
        output: isSecret ? WITHHELD : output,
      }
    })
  }

  #release(callId: string): void {
    this.#chars -= this.#held.get(callId)?.analysed.size ?? 0
    this.#held.delete(callId)
  }
}

function namesSecretFile(text: string, names: RegExp): boolean {
  return text.matchAll(names).some(([name]) => isSecretFile(name.replace(/^\S+ /, '')))
}
