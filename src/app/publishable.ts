/** Sharing's rule, for a text that is to be published: a value that the repository does not show is left out. */

import { valuesOfCommand } from '../analysis/values/command.ts'
import { mapErrorParts } from '../analysis/values/error.ts'
import { mapProseValues } from '../analysis/values/prose.ts'
import type { Check, Summary } from '../evidence/summaries/record.ts'
import type { Shown } from '../store/shared/shown.ts'
import { withoutMachinePaths } from './machine-paths.ts'

export const LEFT_OUT = '[…]'
/** A name from code or a path, as in `Cart.total`, of which no file need hold the whole. A host is none. */
const JOINED = /^[\w./:-]+$(?<!\.(?:com|org|net|io|dev|cn|co|local|internal|corp|lan)\b.*|\d\.\d.*|:\/\/.*)/

export class Publishable {
  readonly #shown: Shown
  readonly #own: string

  /** `own` is what the branch shows besides: its commits' ids, and the names of the files and symbols that it changes. */
  constructor(shown: Shown, own: string[]) {
    this.#shown = shown
    this.#own = `\n${own.join('\n')}\n`
  }

  /** With no more than a description tells of it. */
  task(task: Summary): Summary {
    return {
      ...task,
      ...{ prompt: '', followUps: [], otherClosings: [], reports: [], diff: '' },
      intent: this.#prose(task.intent),
      conclusion: this.#prose(task.conclusion),
      openTodos: task.openTodos.map(todo => this.#prose(todo)),
      checks: task.checks.map(check => this.check(check)),
      steps: task.steps.map(({ fix, ...step }) => ({
        ...step,
        text: step.role === 'verify' ? this.#command(step.text) : this.#error(step.text),
        ...(fix && { fix: { ...fix, command: this.#command(fix.command) } }),
      })),
    }
  }

  check({ failures: _, ...check }: Check): Check {
    return { ...check, command: this.#command(check.command), error: this.#error(check.error) }
  }

  #prose(text: string): string {
    return mapProseValues(withoutMachinePaths(text), value => this.#kept(value))
  }

  #error(text: string): string {
    return mapErrorParts(withoutMachinePaths(text), part => this.#kept(part.text))
  }

  #command(typed: string): string {
    const text = withoutMachinePaths(typed)
    const longestFirst = valuesOfCommand(text).sort((a, b) => b.length - a.length)
    const rest = longestFirst.reduce((rest, value) => rest.replaceAll(value, () => this.#kept(value)), text)
    // Quotes within a value make it differ from what was typed.
    return this.#prose(rest)
  }

  #kept(value: string): string {
    const name = value.replace(/^[.…~]*\/|\/(?:\.{3})?$/g, '')
    if (this.#own.includes(`\n${name}${/^[\da-f]{7,}$/.test(name) ? '' : '\n'}`) || name === 'redacted') return value
    const parts = JOINED.test(name) ? name.split(/[./:]+/).filter(Boolean) : [name]
    // Each is asked, so that one reading answers all.
    return parts.map(part => this.#shown.hasText(part)).includes(false) ? LEFT_OUT : value
  }
}
