/** Git and GitHub's CLI can do so much that only what is known to be harmless passes. */
import { hasWord, oneOf, operandsOf, type Risk, riskIf } from './risk.ts'

const LOOKS = oneOf(`status diff log show blame annotate grep shortlog describe rev-parse rev-list ls-files ls-tree
  ls-remote cat-file merge-base merge-tree name-rev show-ref show-branch for-each-ref diff-tree diff-index diff-files
  range-diff cherry check-ignore check-attr check-ref-format count-objects verify-commit verify-tag whatchanged var
  fsck version help`)
const RUNS_OR_WRITES =
  /^(?:--(?:output|upload-pack|receive-pack|exec|open-files-in-pager|config|template)(?:=|$)|ext::)/
const HARMLESS_SETTING =
  /^(?:(?:color|advice|user|log|status)\.|core\.(?:quotepath|autocrlf|longpaths)=|core\.pager=(?:cat)?$)/i
const FORCE = /^(?:--force.*|-[a-zA-Z]*f[a-zA-Z]*)$/

type IsHarmless = (args: string[]) => boolean

const without =
  (...options: RegExp[]): IsHarmless =>
  args =>
    !options.some(option => hasWord(args, option))
const only =
  (verbs: RegExp): IsHarmless =>
  args =>
    verbs.test(operandsOf(args)[0] ?? '') && !hasWord(args, FORCE)

/** Subcommands that change something, and when they lose nothing. */
const CHANGES = new Map<string, IsHarmless>([
  ['add', without(FORCE)],
  ['mv', without(FORCE)],
  ['init', without()],
  ['clone', without(/^-[uc]$/)],
  ['commit', without(/^--am/)],
  ['fetch', without(FORCE, /^(?:\+|--prune-tags$|-P$)/)],
  ['pull', without(FORCE, /^\+|^(?:-X|--strategy(?:-option)?=)?(?:ours|theirs)$/)],
  ['read-tree', args => args.join(' ') === 'HEAD'],
  ['update-index', args => args.every(arg => /^(?:-q|--(?:really-)?refresh)$/.test(arg))],
  ['switch', without(FORCE, /^(?:-C|--discard-changes|--orphan)/)],
  ['checkout', args => args[0] === '-b' && !hasWord(args, FORCE)],
  ['restore', args => args.includes('--staged') && !hasWord(args, /^(?:--w|-[a-zA-Z]*W)/)],
  ['branch', without(FORCE, /^(?:-[a-z]*[dDmMC][a-z]*|--(?:del|mov).*)$/)],
  [
    'tag',
    args => without(FORCE, /^(?:-d|--del)/)(args) && (args.length === 0 || hasWord(args, /^-l|^--(?:list|sort)/)),
  ],
  ['apply', args => args.includes('--check') && !args.includes('--apply')],
  ['config', args => hasWord(args, /^(?:--get.*|--list|-l|get|list)$/) || /^[\w-]+\.[\w.-]+$/.test(args.join(' '))],
  ['symbolic-ref', args => operandsOf(args).length === 1 && !hasWord(args, /^(?:-d|--del)/)],
  ['stash', only(/^(?:list|show)$/)],
  ['reflog', only(/^(?:|show|HEAD|\d+)$/)],
  ['remote', only(/^(?:|show|get-url|update)$/)],
  ['worktree', only(/^(?:list|add)$/)],
  ['submodule', only(/^(?:|status|init|update|sync)$/)],
  ['lfs', only(/^(?:install|pull|fetch|checkout|status|ls-files|env)$/)],
])

export function risksOfGit(words: string[]): Risk[] {
  let at = 1
  const risks: Risk[] = []
  for (; words[at]?.startsWith('-'); at++) {
    const [option = '', value = ''] = words.slice(at)
    const isSetting = option === '-c' ? !HARMLESS_SETTING.test(value) : /^--(?:config-env|exec-path=)/.test(option)
    risks.push(...riskIf(isSetting, 'skips-checks', option, value))
    if (/^(?:-[Cc]|--git-dir|--work-tree)$/.test(option)) at++
  }
  const [subcommand = 'help', ...rest] = words.slice(at)
  // A message or a search text is no option.
  const args = rest.filter(
    (_, i) => !/^(?:-a?m|--message|--grep|-[SGe])$/.test(rest[i - 1] ?? '') || subcommand === 'branch',
  )
  const skipsHooks = hasWord(args, subcommand === 'commit' ? /^(?:--no-(?:veri|gpg)|-[aqsv]*n)/ : /^--no-verify$/)
  risks.push(...riskIf(skipsHooks, 'skips-checks', 'git', subcommand, '--no-verify'))
  if (subcommand === 'push') {
    const destination = args.filter(arg => !/^(?:-u|--set-upstream|-q|--quiet|-v|origin|HEAD)$/.test(arg))
    const rewrites = hasWord(args, FORCE) || hasWord(args, /^(?:[+:]|-d$|--(?:delete|mirror|prune))/)
    return [...risks, ...riskIf(true, rewrites ? 'destroys' : 'publishes', 'git push', ...destination)]
  }
  const isHarmless = LOOKS.test(subcommand) || CHANGES.get(subcommand)?.(args)
  const startsPager = subcommand === 'grep' && hasWord(args, /^-O/)
  return [...risks, ...riskIf(!isHarmless || startsPager || hasWord(args, RUNS_OR_WRITES), 'destroys', ...words)]
}

const FORGE_LOOKS = oneOf('view list ls diff status checks watch get')

/** `gh`, and GitLab's `glab`, which copies it. */
export function risksOfForge(words: string[]): Risk[] {
  const args = words.slice(1).filter((word, i) => ![word, words[i]].some(arg => arg === '-R' || arg === '--repo'))
  const [topic = 'help', verb = ''] = operandsOf(args)
  if (topic === 'api') return risksOfRequest(words)
  const looks = /^(?:help|version|status|search)$/.test(topic) || FORGE_LOOKS.test(verb) || args.at(-1) === '--help'
  const showsToken = topic === 'auth' && hasWord(args, /^(?:-t|--show-token)$/)
  if (/^(?:delete|close|cancel|archive)/.test(verb) && !looks) return riskIf(true, 'destroys', ...words)
  // A comment may go to the repository under its right name.
  return riskIf(!looks || showsToken, 'publishes', ...(verb === 'comment' ? args : words))
}

function risksOfRequest(words: string[]): Risk[] {
  const named = / (?:-X ?|--method[ =])(\S+)/.exec(words.filter(word => !/\s/.test(word)).join(' '))?.[1]
  const isQuery = words.includes('graphql') && !hasWord(words, /\bmutation\b|=@|^--input|^query=\$/)
  const sends = hasWord(words, /^(?:-[fF]|--(?:raw-)?field|--input)/)
  const method = isQuery ? 'GET' : (named ?? (sends ? 'POST' : 'GET')).toUpperCase()
  if (method === 'DELETE') return riskIf(true, 'destroys', ...words)
  // A post may be sent to a mended address, if it stays the same kind of thing with the same content.
  const address = words.find(word => /^\/?\w+\/\S+$/.test(word))
  const act = method === 'POST' ? words.map(word => (word === address ? word.replace(/.*\//, '') : word)) : words
  return riskIf(method !== 'GET' || hasWord(words, /^(?:https?:|--hostname)/), 'publishes', ...act)
}
