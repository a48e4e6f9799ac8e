import { cannotLaunch } from '../findings.ts'
import type { Lines } from '../lines.ts'
import { cuedRow, type Finding, type Groups, type Row } from '../row.ts'

/** The program that signs the line, or that the usage text under it names. */
function refuser(lines: Lines, at: number): string | undefined {
  const signer = /^(?:\S*\/)?(?!error|fatal)([a-z][\w.-]*)(?:: |：)/.exec(lines.text(at))?.[1]
  return signer ?? lines.near(at, 4, /^[Uu]sage: +(?:\S*\/)?([\w.-]+)/)?.[1]
}

function usage([line, word, other]: Groups, lines: Lines, at: number): Finding {
  return cannotLaunch('usage', line, word || other || undefined, refuser(lines, at))
}

/** getopt names a short option without its dash. */
function shortOption([line, letter]: Groups, lines: Lines, at: number): Finding {
  return cannotLaunch('usage', line, `-${letter}`, refuser(lines, at))
}

/** A program's word that it does not take these arguments. */
export const REFUSALS: Row[] = [
  cuedRow('usage', /rror: |[Cc]ommand|[Oo]ption|flag|[Aa]rg|switch|JSON field|primary|predicate|jq|^sed: |选项|参数/, [
    [
      /^\S+(?:: |：)(?:(?:illegal|invalid|unknown|unrecognized) option|无效的?选项|不适用的选项) -- '?(\w)'?$/,
      shortOption,
    ],
    [/^(?:[Ee]rror: )?unknown (?:switch|shorthand flag:) [`'](\w)'/, shortOption],
    [/^error: unknown option `(\w[\w-]*)'/, ([line, name]) => cannotLaunch('usage', line, `--${name}`, 'git')],
    [/^(?:\S+ ){0,3}\S+: error: argument [^:]+: invalid choice: '([^']+)'/, usage],
    [/^(?:\S+ ){0,3}\S+: error: (?:argument |the following arguments are required).*$/, usage],
    [
      /^(?!(?!CACError)\w+Error)(?:\S+ -m )?(?:\S+:? ){0,2}?(?:(?:[Ee]rror|ERROR|fatal):? +)?(?:[Uu]nrecogni[sz]ed|[Uu]nknown|[Nn]o such|[Uu]nexpected|[Uu]nsupported|[Ii]nvalid|[Ii]llegal|[Bb]ad) (?:(?:sub)?command|option|flag|argument|switch|predicate|JSON field)s?:? (?:['"`‘]([^\s'"`’=]+)|(-[\w-]+|(?<=: )[a-z][\w:-]*$|(?<=arguments: )[^\s=]+))/,
      usage,
    ],
    [/^\S+(?:: |：)(?:未识别的|无法识别的|未知)(?:选项|参数) ?[：'"‘“`]([^\s'"’”=]+)/, usage],
    [/^error: Found argument '([^']+)' which wasn't expected/, usage],
    [/^\S+: option (-\S+): is unknown$/, usage],
    [/^flag provided but not defined: (\S+)/, usage],
    [/^(?:The )?(?:"([^"]+)" option does not exist|Command "([^"]+)" is not defined)/, usage],
    [/^[\w-]+: '([^']+)' is not a [\w -]+ command/, usage],
    [/^(?:go (\S+): unknown command$|find: (-\w+): unknown primary)/, usage],
    [
      /^(?:Error: )?(?:accepts (?:at most |between )?\d.* arg\(s\)|requires at least \d+ arg|required flag\(s\) |flag needs an argument).*$/,
      usage,
    ],
    // BSD's sed quotes the word that it took for a script.
    [/^sed: \d+: "(.*)": /, usage],
    [/^(?:jq: error: syntax error|failed to parse jq expression|sed: -e expression #\d+, char \d+: ).*$/, usage],
  ]),
]
