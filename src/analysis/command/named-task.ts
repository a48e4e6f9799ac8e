import { purposeNamed } from './names.ts'
import { nextOperand, type Phrase } from './phrases.ts'
import type { Runner } from './recognise.ts'
import { type Purpose, TASK_RUNNERS } from './tools.ts'

/** What a task runner is asked to run. */
export function namedTask(words: string[], start: number, { name, end: afterName }: Phrase): Runner {
  const { file, runsSeveral, taskOptions = [], byDefault = 'other' } = TASK_RUNNERS.get(name) ?? {}
  let first = nextOperand(words, afterName, name)
  const isExplicit =
    name !== 'make' && name !== 'just' && ['run', 'r', 'run-many', 'affected'].includes(words[first] ?? '')
  if (isExplicit) first = nextOperand(words, first + 1, name)
  while (/^\w+=/.test(words[first] ?? '')) first = nextOperand(words, first + 1, name)
  let end = first
  while (/^\w[\w:./#@-]*$|^[:@/][\w:./#@-]+$/.test(words[end] ?? '') && (runsSeveral || end === first)) end++
  const byOption = optionValue(words.slice(afterName), taskOptions)
  const tasks = byOption?.split(',') ?? (byDefault === 'test' ? [] : words.slice(first, end))
  const purposeOf = (task: string): Purpose | undefined =>
    task === 'install' && name === 'mvn' ? 'build' : purposeNamed(task.replace(/^.*#/, ''))
  const purpose = tasks.map(purposeOf).findLast(Boolean)
  // Without `run`, the word may be one of mise's own subcommands, and `//api:test` is defined elsewhere.
  const isDefined = name !== 'mise' || (isExplicit && /^\w/.test(tasks[0] ?? ''))
  return {
    purpose: purpose ?? (tasks.length === 0 || byDefault === 'test' ? byDefault : 'other'),
    name: [name, ...tasks.filter(task => task !== 'clean')].join(' '),
    argsFrom: byOption === undefined && tasks.length > 0 ? end : first,
    task: tasks.at(-1),
    ...((runsSeveral || !file) && { readBy: name }),
    ...(words[start]?.includes('/') && { script: words[start] }),
    ...(isDefined && tasks.length > 0 && { definedIn: file }),
  }
}

function optionValue(args: string[], names: string[]): string | undefined {
  const at = args.findIndex(arg => names.includes(arg.split('=', 1)[0] ?? ''))
  return at < 0 ? undefined : (args[at]?.split('=')[1] ?? args[at + 1])
}
