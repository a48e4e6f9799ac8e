import { exitedWell } from '../sessions/exits.ts'
import type { OtherStep, ReadStep, ShellStep } from '../sessions/types.ts'
import type { Program } from './command/plan.ts'
import { programName, READERS } from './command/tools.ts'
import type { Lookups } from './effects.ts'
import type { RepoPaths } from './paths.ts'

const NOT_THERE = /not found|no such file|does not exist|cannot find|ENOENT/i
const THERE_AFTER_ALL = /is a directory|permission denied|binary file|是一?个?目录|权限不够/i
const SEARCHERS = ['grep', 'egrep', 'fgrep', 'rg', 'ag', 'fd']
const PATTERN_FIRST = new Set([...SEARCHERS, 'sed', 'awk', 'jq', 'yq'])
const PATHS_ONLY = 'ls tree find cd pushd wc stat file du diff cmp get-childitem'.split(' ')
const TAKES_PATHS = new Set([...READERS, ...PATTERN_FIRST, ...PATHS_ONLY])
const LISTS_PATHS = new Set([...SEARCHERS, 'ls', 'find'])
/** Options of these programs whose value is no path. */
const TAKES_VALUE = /^(?:-[ABCegtmLI]|--(?:include|exclude|exclude-dir|glob|type|regexp|max-count))$/
const MOST_LINES = 300

export function lookupsOfRead({ failed, output }: ReadStep, path: string): Lookups {
  return { missing: failed && NOT_THERE.test(output) ? [path] : [], found: failed ? [] : [path], shown: [] }
}

export function lookupsOfSearch({ path, failed, output, cwd }: OtherStep, paths: RepoPaths): Lookups {
  const given = path ? [paths.of(cwd, path)] : []
  if (failed) return { missing: NOT_THERE.test(output) ? given : [], found: [], shown: [] }
  return {
    missing: [],
    found: given,
    get shown() {
      return pathsIn(output).map(shown => paths.of(cwd, shown))
    },
  }
}

export function lookupsOfShell(programs: Program[], { output, end }: ShellStep, paths: RepoPaths): Lookups | undefined {
  const seekers = programs.filter(program => TAKES_PATHS.has(nameOf(program)))
  if (seekers.length === 0 || end.status === 'unfinished') return undefined
  const [missing, found]: [string[], string[]] = [[], []]
  for (const program of seekers) {
    const isProven = exitedWell(end) && program.vouched
    const complaints = isProven ? [] : complaintsOf(nameOf(program), output)
    for (const operand of operandsOf(program)) {
      const path = paths.of(program.cwd, operand)
      if (complaints.some(line => names(line, operand))) missing.push(path)
      else if (isProven || (program === programs[0] && !program.hidesErrors && output.trim())) found.push(path)
    }
  }
  return {
    missing,
    found,
    get shown() {
      const lister = seekers.find(program => LISTS_PATHS.has(nameOf(program)) && !program.fedBy)
      if (!lister) return []
      // `ls` names the entries of a folder without the folder.
      const [folder = '.', ...more] = nameOf(lister) === 'ls' ? operandsOf(lister) : []
      const isBare = (path: string): boolean => more.length === 0 && !path.includes('/') && path !== folder
      return pathsIn(output).map(path => paths.of(lister.cwd, isBare(path) ? `${folder}/${path}` : path))
    },
  }
}

/** PowerShell names the whole path. */
function names(complaint: string, operand: string): boolean {
  const isWhole = complaint.replaceAll('\\', '/').includes(`/${operand}' because`)
  return isWhole || complaint.split(/[\s'"‘’]+|[:：](?= |$)/).includes(operand)
}

function nameOf({ words, start }: Program): string {
  return programName(words[start] ?? '')
}

function operandsOf(program: Program): string[] {
  const [name, args] = [nameOf(program), program.words.slice(program.start + 1)]
  const firstOption = args.findIndex(arg => /^[-(!]/.test(arg))
  const operands =
    name === 'find'
      ? args.slice(0, firstOption < 0 ? undefined : firstOption)
      : args.filter((arg, i) => !/^-|^\+?\d+$/.test(arg) && !TAKES_VALUE.test(args[i - 1] ?? ''))
  const hasPattern = PATTERN_FIRST.has(name) && !args.includes('-e')
  return operands.slice(hasPattern ? 1 : 0).filter(operand => operand && !/[*?$`{]/.test(operand))
}

/** A program signs its complaints in any language; for `cd`, the shell does. */
function complaintsOf(name: string, output: string): string[] {
  if (name.includes('-')) return output.split('\n').filter(line => /^[\w-]+ ?: Cannot find path /.test(line))
  if (!output.includes(`${name}:`)) return []
  const isSigned = (line: string): boolean => line.startsWith(`${name}: `) || (name === 'cd' && /[: ]cd:/.test(line))
  return output.split('\n').filter(line => isSigned(line) && !THERE_AFTER_ALL.test(line))
}

/** Each line of a search or a listing starts with a path, or in a long listing ends with it. */
function pathsIn(output: string): string[] {
  const named = output.split('\n', MOST_LINES).flatMap(line => {
    const entry = /^[-dl][-r][-w]\S{7}/.test(line) ? line.slice(line.lastIndexOf(' ') + 1) : line
    const path = /^((?:[A-Za-z]:(?=[\\/]))?[^\s:]{1,400})(?::|\s*$)/.exec(entry)?.[1] ?? ''
    return /\/\w|\.[A-Za-z]\w*$/.test(path) && !/\.\w+-\d+-/.test(path) ? [path] : []
  })
  return [...new Set(named)]
}
