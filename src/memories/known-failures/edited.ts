import type { AnalysedStep, Change } from '../../analysis/effects.ts'
import type { Diagnostic } from '../../analysis/output/types.ts'
import { bare, changedLines } from '../../analysis/patch.ts'
import type { HintContext } from '../kind.ts'
import { diagnosticFailure, type Failure } from './failures.ts'

/** What a session changed by hand, in this task or an earlier one. */
export class Edited {
  readonly #changes = new Map<string, Set<Change>>()

  get paths(): string[] {
    return [...this.#changes.keys()]
  }

  note(steps: AnalysedStep[]): void {
    for (const { effects } of steps)
      for (const effect of effects)
        if (effect.is === 'change' && effect.by !== 'command')
          this.#changes.set(effect.path, (this.#changes.get(effect.path) ?? new Set()).add(effect))
  }

  /** How often a finding in an edited file is seen to stand at a line that the session did not write. */
  async countOnOtherLines({ id, file }: Failure, diagnostics: Diagnostic[], { memory }: HintContext): Promise<number> {
    const changes = [...(this.#changes.get(file) ?? [])]
    if (changes.length === 0 || changes.some(({ hunks, approximate }) => hunks.length === 0 || approximate)) return 0
    const written = changedLines(changes.flatMap(({ hunks }) => hunks)).added.filter(text => /\w/.test(text))
    const lines = (await memory.tree()?.textOf(file))?.split('\n')
    return diagnostics
      .filter(diagnostic => diagnostic.file === file && diagnosticFailure(diagnostic).id === id)
      .map(({ source, line = 0 }) => bare(source ?? lines?.[line - 1] ?? ''))
      .filter(code => code !== '' && !written.some(text => code.includes(text) || text.includes(code))).length
  }
}
