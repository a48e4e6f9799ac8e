import type { Effect, TreeMove } from '../effects.ts'

const SHIFTING = /^(?:switch|pull|merge|rebase|cherry-pick|revert|clean|bisect|am|apply)$/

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
      if (/^(?:pop|apply)$/.test(args[0] ?? '')) return tree('unstash')
      return /^(?:list|show|drop|clear)$/.test(args[0] ?? '')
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
      if (args.includes('--cached')) return []
      return operands.map(path => ({
        is: 'change',
        path: locate(path),
        op: 'delete',
        by: 'shell',
        hunks: [],
        tracked: true,
      }))
    case 'mv':
      return [{ is: 'copy', from: locate(operands[0] ?? ''), to: locate(operands[1] ?? ''), move: true }]
    default:
      return SHIFTING.test(subcommand) ? tree('shift') : []
  }
}

function stashedPaths(args: string[]): string[] | undefined {
  if (args[0] !== 'push' && !args.includes('--')) return undefined
  const paths = args.filter(
    (arg, i) => arg !== 'push' && !arg.startsWith('-') && !/^(?:-\w*m|--message)$/.test(args[i - 1] ?? ''),
  )
  return paths.length > 0 ? paths : undefined
}
