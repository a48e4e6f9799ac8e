import { linted } from '../findings.ts'
import type { Lines } from '../lines.ts'
import { gaveUp } from '../readers.ts'
import { type Finding, type Groups, type RawError, type Row, row } from '../row.ts'
import { withSubRule } from './golangci-lint.ts'

/** Tests provoke these too, and log them. */
function refused(message: string, text: string, more: Partial<RawError> = {}): Finding {
  return { says: 'crashed', stray: true, error: { category: 'refused', message, text, nature: 'launch', ...more } }
}

/** Where Git names the argument that it could not use. */
const GIT_ARGUMENT =
  /^(?:pathspec|ambiguous argument|bad revision|[Nn]ot a valid object name:?|invalid (?:object name|reference:|upstream)|couldn't find remote ref|path|路径规格|有歧义的参数) '?([^\s']+)/

function gitError([message, level, text]: Groups): Finding | undefined {
  const missing = GIT_ARGUMENT.exec(text)?.[1]
  if (missing) return refused(message, text, { missing, program: 'git' })
  const misplaced = /^(?:option|bad flag) '(-[^'=]+)[^']*' (?:must come before|used after)/.exec(text)?.[1]
  if (misplaced) return refused(message, 'an option follows a path', { missing: misplaced, program: 'git' })
  if (text.includes(' has no upstream branch'))
    return refused(message, 'the branch has no upstream', { program: 'git' })
  // Any program says `error:`.
  const isGits =
    ['fatal', '致命错误'].includes(level) ||
    /^(?:Your local changes|cannot (?:pull|rebase)|Unable to create '.*\.lock')/.test(text)
  return isGits ? refused(message, text, { nature: undefined }) : undefined
}

function ignoredPaths([message]: Groups, lines: Lines, at: number): Finding {
  const missing = lines.text(at + 1)
  return refused(`${message} ${missing}`, 'path is ignored', { missing, program: 'git' })
}

/** GitHub's API prints the errors of a query as JSON, and `gh` adds them in words at the end of the line. */
function apiError([line, text]: Groups): Finding {
  const missing = /(?:with the name|accept argument|^Field) '([^']+)'/.exec(text)?.[1]
  return refused(line.slice(line.lastIndexOf('}gh: ') + 1), text, { missing, program: 'gh' })
}

/** `gh run view` lists a job's annotations, each above its place. */
function annotation([message, mark, text, rule]: Groups, lines: Lines, at: number): Finding | undefined {
  const [, file, line] = /^.+: (\S+)#(\d+)$/.exec(lines.text(at + 1)) ?? []
  if (!file) return undefined
  return linted({ level: mark === 'X' ? 'error' : 'warning', ...withSubRule(rule, text), message, file, line })
}

export const SERVICES: Row[] = [
  row('git', [
    [
      /^! \[(?:remote )?rejected\] .* \(([^()]+)\)$/,
      ([message, reason]) =>
        refused(message, `push rejected: ${reason.replace('fetch first', 'non-fast-forward')}`, {
          nature: 'environment',
          program: 'git',
        }),
    ],
    [/^(?:error: (?:failed to push some refs|could not apply )|Automatic merge failed).*$/, gaveUp],
    [/^The following paths are ignored by one of your \.gitignore files:$/, ignoredPaths],
    [/^(fatal|error|致命错误|错误)(?:: |：)(.+)$/, gitError],
  ]),
  row('gh', [
    [/^([X!]) (.*) \(([\w/@-]+)\)$/, annotation],
    [/^([^\t]+)\tfail\t\w+\thttp/, ([, check]) => gaveUp([`The check ${check} failed`])],
    [/^(?:(?:\{"(?:errors|data|message)".*\})?gh|(?:[a-z ]+ failed: )?GraphQL): (.+)$/, apiError],
  ]),
  row('http', [
    [/^(HTTP [45]\d\d: .*)$/, ([message, text]) => refused(message, text)],
    [
      /^curl: \(\d+\) (.*)$/,
      ([message, text]) =>
        refused(message, text.replace(/error: (?=\d{3})/, 'HTTP '), { nature: 'environment', program: 'curl' }),
    ],
    [
      /^(?:Cannot connect to the Docker daemon|failed to connect to the docker API) .*$/,
      ([message]) =>
        refused(message, 'cannot connect to the Docker daemon', { nature: 'environment', program: 'docker' }),
    ],
  ]),
]
