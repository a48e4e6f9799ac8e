import { setOf } from '../../base/strings.ts'
import type { Effect, TreeMove } from '../effects.ts'
import { changeBy } from './file-effects.ts'

const SHIFTING = setOf('switch, pull, merge, rebase, cherry-pick, revert, clean, bisect, am, apply')

/** Git's subcommand and arguments, past its own options. */
export function gitArguments(words: string[], start: number): { folder: string; args: string[] } {
  let at = start + 1
  let folder = '.'
  while (words[at]?.startsWith('-')) {
    if (words[at] === '-C') folder = words[at + 1] ?? folder
    at += /^-[Cc]$/.test(words[at] ?? '') ? 2 : 1
  }
  return { folder, args: words.slice(at) }
}

/** What a Git command does to the working tree. */
export function gitEffects([subcommand = '', ...args]: string[], locate: (path: string) => string): Effect[] {
  const operands = args.filter(arg => !arg.startsWith('-'))
  const afterDashes = args.includes('--') ? args.slice(args.indexOf('--') + 1) : undefined
  const tree = (op: TreeMove['op'], paths: string[] = []): Effect[] => [{ is: 'tree', op, paths }]
  switch (subcommand) {
    case 'stash':
      if (args[0] === 'pop' || args[0] === 'apply') return tree('unstash')
      return ['list', 'show', 'drop', 'clear'].includes(args[0] ?? '')
        ? []
        : tree('stash', stashedPaths(args)?.map(locate) ?? [''])
    case 'checkout': {
      if (args.some(arg => /^-[bB]$/.test(arg)) && operands.length === 1) return []
      const files = afterDashes ?? operands.filter(arg => /^\.$|\.[a-z]\w*$|\/$/i.test(arg))
      return files.length > 0 ? tree('restore', files.map(locate)) : tree('shift')
    }
    case 'restore':
      return args.includes('--staged') && !args.includes('--worktree') ? [] : tree('restore', operands.map(locate))
    case 'reset':
      return args.includes('--hard') ? tree('restore', ['']) : []
    case 'commit':
      return tree('commit')
    case 'rm':
      return args.includes('--cached') ? [] : operands.map(path => changeBy(locate)(path, 'delete', { tracked: true }))
    case 'mv':
      return [{ is: 'copy', from: locate(operands[0] ?? ''), to: locate(operands[1] ?? ''), move: true }]
    default:
      return SHIFTING.has(subcommand) ? tree('shift') : []
  }
}

function stashedPaths(args: string[]): string[] | undefined {
  if (args[0] !== 'push' && !args.includes('--')) return undefined
  const paths = args.filter(
    (arg, i) => arg !== 'push' && !arg.startsWith('-') && !/^(?:-\w*m|--message)$/.test(args[i - 1] ?? ''),
  )
  return paths.length > 0 ? paths : undefined
}
