/** Git and GitHub's CLI can do so much that only what is known to be harmless passes. */
import { type Harm, harmIf, hasWord, oneOf, operandsOf } from './harm.ts'

const LOOKS = oneOf(`status diff log show blame annotate grep shortlog describe rev-parse rev-list ls-files ls-tree
  ls-remote cat-file merge-base merge-tree name-rev show-ref show-branch for-each-ref diff-tree diff-index diff-files
  range-diff cherry check-ignore check-attr check-ref-format count-objects verify-commit verify-tag whatchanged var
  fsck version help`)
const RUNS_OR_WRITES =
  /^(?:--(?:output|upload-pack|receive-pack|exec|open-files-in-pager|config|template)(?:=|$)|ext::|-O)/
const HARMLESS_SETTING =
  /^(?:(?:color|advice|user|log|status)\.|core\.(?:quotepath|autocrlf|longpaths)=|core\.pager=(?:cat)?$)/i
const TAKES_TEXT = new Set(['-m', '-am', '--message', '--grep', '-S', '-G', '-e'])
const FORCE = /^(?:--force.*|-[a-zA-Z]*f[a-zA-Z]*)$/

/** Commands that change something and, unless they are forced, lose nothing. */
const LOSES_NOTHING = [
  /^(?:add|mv|init|checkout -b|stash (?:list|show)|worktree (?:list|add)|tag (?:-l|--list|--sort=\S*))(?= |$)(?!.* (?:-d|--del))/,
  /^(?:tag|remote(?: -v)?|submodule|read-tree HEAD|update-index(?: -q| --(?:really-)?refresh)*|config [\w-]+\.[\w.-]+)$/,
  /^(?:remote (?:show|get-url|update)|submodule (?:status|init|update|sync))(?: |$)/,
  /^reflog(?: show(?: |$)|(?: HEAD| -[\w=-]+| \d+)*$)/,
  /^lfs (?:install|pull|fetch|checkout|status|ls-files|env)(?: |$)/,
  /^config (?:--(?:global|local|system|show-origin) )*(?:--get|--list|-l|get|list)\b/,
  /^symbolic-ref (?:-q |--quiet |--short )*\w\S*$/,
  /^clone (?!(?:.* )?-[uc])/,
  /^commit(?: |$)(?!.*--am)/,
  /^(?:fetch|pull)(?: |$)(?!(?:.* )?(?:\+|--prune-tags|-P)|.*(?:ours|theirs)\b)/,
  /^switch (?!(?:.* )?(?:-C|--discard-changes|--orphan))/,
  /^restore --staged (?!(?:.* )?(?:--w|-[a-zA-Z]*W))/,
  /^branch(?: |$)(?!(?:.* )?(?:-[a-z]*[dDmMC]|--del|--mov))/,
  /^apply --check (?!.*--apply)/,
]

export function harmsOfGit(words: string[]): Harm[] {
  let at = 1
  let isReconfigured = false
  for (; words[at]?.startsWith('-'); at++) {
    const [option = '', value = ''] = words.slice(at)
    isReconfigured ||= option === '-c' ? !HARMLESS_SETTING.test(value) : /^--(?:config-env|exec-path=)/.test(option)
    if (/^(?:-[Cc]|--git-dir|--work-tree)$/.test(option)) at++
  }
  const [subcommand = 'help', ...rest] = words.slice(at)
  // A message or a search text is no option.
  const args = subcommand === 'branch' ? rest : rest.filter((_, i) => !TAKES_TEXT.has(rest[i - 1] ?? ''))
  const skipsHooks = hasWord(args, subcommand === 'commit' ? /^(?:--no-(?:veri|gpg)|-[aqsv]*n)/ : /^--no-verify$/)
  const harms = harmIf(isReconfigured || skipsHooks, 'skips-checks')
  const isForced = hasWord(args, FORCE)
  if (subcommand === 'push')
    return [...harms, isForced || hasWord(args, /^(?:[+:]|-d$|--(?:delete|mirror|prune))/) ? 'destroys' : 'publishes']
  const line = [subcommand, ...args].join(' ')
  const isHarmless = LOOKS.test(subcommand) || (!isForced && LOSES_NOTHING.some(pattern => pattern.test(line)))
  return [...harms, ...harmIf(!isHarmless || hasWord(args, RUNS_OR_WRITES), 'destroys')]
}

const FORGE_LOOKS = oneOf('view list ls diff status checks watch get')

/** `gh`, and GitLab's `glab`, which copies it. */
export function harmsOfForge(words: string[]): Harm[] {
  const args = words.slice(1).filter((word, i) => ![word, words[i]].some(arg => arg === '-R' || arg === '--repo'))
  const [topic = 'help', verb = ''] = operandsOf(args)
  if (topic === 'api') return harmsOfRequest(words)
  const looks =
    ['help', 'version', 'status', 'search'].includes(topic) || FORGE_LOOKS.test(verb) || args.at(-1) === '--help'
  if (looks) return harmIf(topic === 'auth' && hasWord(args, /^(?:-t|--show-token)$/), 'publishes')
  return [/^(?:delete|close|cancel|archive)/.test(verb) ? 'destroys' : 'publishes']
}

function harmsOfRequest(words: string[]): Harm[] {
  const named = / (?:-X ?|--method[ =])(\S+)/.exec(words.filter(word => !/\s/.test(word)).join(' '))?.[1]
  const isQuery = words.includes('graphql') && !hasWord(words, /\bmutation\b|=@|^--input|^query=\$/)
  const sends = hasWord(words, /^(?:-[fF]|--(?:raw-)?field|--input)/)
  const method = isQuery ? 'GET' : (named ?? (sends ? 'POST' : 'GET')).toUpperCase()
  return method === 'DELETE'
    ? ['destroys']
    : harmIf(method !== 'GET' || hasWord(words, /^(?:https?:|--hostname)/), 'publishes')
}
