import { baseName, isTestPath } from '../paths.ts'
import { namedTask } from './named-task.ts'
import { purposeNamed, purposeOfSubcommand } from './names.ts'
import { takesValue } from './options.ts'
import { nextOperand, phraseAt } from './phrases.ts'
import {
  INTERPRETERS,
  isUnknown,
  OBSERVERS,
  PACKAGE_MANAGERS,
  type Purpose,
  programName,
  TASK_RUNNERS,
  TOOLS,
  WRAPPERS,
} from './tools.ts'

/** What a list of words runs. */
export interface Runner {
  purpose: Purpose
  /** The same for every spelling: `npx jest` and `node_modules/.bin/jest` are `jest`. */
  name: string
  /** The index of the first word that is an argument. */
  argsFrom: number
  /** The program that reads those arguments, where it is known. */
  readBy?: string
  /** The script that it runs, as typed. */
  script?: string
  /** Code given on the command line; empty where it comes from standard input. */
  inline?: string
  /** The name of the task or package script that it runs. */
  task?: string | undefined
  /** The file that defines that task. */
  definedIn?: string | undefined
}

export function isObserver(words: string[], start: number): boolean {
  // A project's `bin/test` is not the shell's `test`.
  const isSystemProgram = /^(?:(?:\/usr)?\/bin\/)?[^/]+$/.test(words[start] ?? '')
  const asksOnly = words.length - start <= 4 && /^--(?:version|help)$/.test(words.at(-1) ?? '')
  const isCmdlet = /^(?:get|select|test|write|where|format|measure|sort)-/i.test(words[start] ?? '')
  return asksOnly || isCmdlet || words[start] === 'env' || (isSystemProgram && !!phraseAt(words, start, OBSERVERS))
}

export function recognise(words: string[], start: number): Runner {
  const word = words[start] ?? ''
  const program = programName(word)
  if (word.startsWith('$env:')) return { purpose: 'setup', name: 'export', argsFrom: start + 1 }
  const tool = phraseAt(words, start, TOOLS)
  const purpose = tool && TOOLS.get(tool.name)
  // With a filter, Bun runs each package's `test` script and not its own test runner.
  const isFiltered = program === 'bun' && words.slice(start, tool?.end).some(word => /^(?:--filter|-F)/.test(word))
  if (purpose && (purpose === 'setup' || !isFiltered))
    return { purpose, name: tool.name, argsFrom: tool.end, readBy: program }
  const isFileRun =
    program === 'bun' && /\.[cm]?[jt]sx?$|^-e$/.test(words[start + (words[start + 1] === 'run' ? 2 : 1)] ?? '')
  if (PACKAGE_MANAGERS.has(program) && !isFileRun) return packageScript(words, start, program)
  const taskRunner = phraseAt(words, start, TASK_RUNNERS)
  if (taskRunner) return namedTask(words, start, taskRunner)
  const quoted = quotedCheck(words, start)
  if (quoted) return quoted
  if (INTERPRETERS.has(program)) return interpreted(words, start, program)
  return word.includes('/') ? ownScript(words, start) : unlisted(words, start, program)
}

function packageScript(words: string[], start: number, program: string): Runner {
  let at = nextOperand(words, start + 1, program)
  const isExplicit = /^run(?:-script)?$/.test(words[at] ?? '')
  if (isExplicit) at = nextOperand(words, at + 1, program)
  const task = words[at] === 't' ? 'test' : words[at]
  if (task === undefined)
    return { purpose: program === 'yarn' && !isExplicit ? 'setup' : 'other', name: 'install', argsFrom: at }
  // pnpm, Yarn and Bun also start an installed program by its name.
  const startsProgram = (!isExplicit || program === 'yarn') && !PACKAGE_MANAGERS.has(programName(task))
  if (startsProgram && (phraseAt(words, at, TOOLS) || ['turbo', 'nx', 'lerna'].includes(task)))
    return recognise(words, at)
  return {
    purpose: purposeNamed(task) ?? 'other',
    name: `script ${task}`,
    argsFrom: at + 1,
    task,
    ...(program === 'npm' && { readBy: program }),
    ...((isExplicit || purposeNamed(task)) && { definedIn: 'package.json' }),
  }
}

/** A check given as one word, as to a container's `sh -c`. Its arguments stay part of what it is. */
function quotedCheck(words: string[], start: number): Runner | undefined {
  const line = words.at(-1) ?? ''
  const takesLine = /^(?:(?:ba|z)?sh -l?c|nix-shell (?:.* )?--run|sops exec-env \S+)$/
  if (!/^[\w./][\w ./:=@-]* [\w./:=@-]+$/.test(line) || !takesLine.test(words.slice(start, -1).join(' ')))
    return undefined
  const inner = line.split(/ +/)
  const { purpose } = recognise(inner, phraseAt(inner, 0, WRAPPERS)?.end ?? 0)
  return isUnknown(purpose) ? undefined : { purpose, name: line, argsFrom: words.length }
}

function interpreted(words: string[], start: number, program: string): Runner {
  for (let at = start + 1; at < words.length && words[at] !== '-'; at++) {
    const word = words[at] ?? ''
    if (word === '-m' && !INTERPRETERS.has(programName(words[at + 1] ?? ''))) return recognise(words, at + 1)
    if (word === '--test') return { purpose: 'test', name: `${program} --test`, argsFrom: at + 1 }
    if (word === '--run' && program === 'node') return packageScript(words, at, program)
    if (/^(?:-[cep]|--eval)$/.test(word)) {
      return { purpose: 'script', name: program, argsFrom: at + 2, inline: words[at + 1] ?? '' }
    }
    if (/^-[XWIro]$|^--/.test(word) && takesValue(word, words[at + 1])) at++
    else if (!word.startsWith('-') && word !== 'run') return ownScript(words, at)
  }
  return { purpose: 'script', name: program, argsFrom: words.length, inline: '' }
}

/** `./dev test` and `bin/test` say what they do. `test_parser.py` does not: run directly, it may run no test. */
function ownScript(words: string[], at: number): Runner {
  const script = words[at] ?? ''
  const subcommand = /^[a-z:-]+$/.test(words[at + 1] ?? '') ? words[at + 1] : undefined
  const stem = baseName(script).replace(/\.\w+$/, '')
  const isTestFile = isTestPath(baseName(script)) && !/^(?:run[_-]?)?tests?$/.test(stem)
  const ownPurpose = isTestFile ? undefined : purposeNamed(stem)
  const purpose = ownPurpose ?? (subcommand && !subcommand.startsWith('-') ? purposeNamed(subcommand) : undefined)
  const named = purpose && !ownPurpose
  return { purpose: purpose ?? 'script', name: named ? (subcommand ?? '') : '', argsFrom: at + (named ? 2 : 1), script }
}

/** `zig build` and `anything run lint` say what they do, whoever wrote the program. */
function unlisted(words: string[], start: number, program: string): Runner {
  const first = nextOperand(words, start + 1, program)
  const runsTask =
    ['run', 'run-script', 'task'].includes(words[first] ?? '') && !['go', 'cargo', 'docker', 'podman'].includes(program)
  const at = runsTask ? nextOperand(words, first + 1, program) : first
  const task = words[at] ?? ''
  const purpose = runsTask && /^[\w:-]+$/.test(task) ? purposeNamed(task) : purposeOfSubcommand(task)
  if (purpose) return { purpose, name: `${program} ${task}`, argsFrom: at + 1, task }
  const startsService = ['service', 'pg_ctl', 'pg_ctlcluster'].includes(program)
    ? words.some(word => /^(?:re)?start$/.test(word))
    : words.includes('--daemonize') || startsContainer(words, start)
  return { purpose: startsService ? 'setup' : 'other', name: program, argsFrom: start + 1, readBy: program }
}

export function startsContainer(words: string[], at: number): boolean {
  if ((words[at] !== 'docker' && words[at] !== 'podman') || words[at + 1] !== 'run') return false
  return words.slice(at, nextOperand(words, at + 2, 'docker')).some(word => /^(?:-[it]*d[it]*|--detach)$/.test(word))
}
