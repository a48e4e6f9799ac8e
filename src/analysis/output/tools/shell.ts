import { cannotLaunch, type Finding, type Groups, gaveUp, type Row, type Rule } from '../row.ts'

/** How a shell or a script signs its complaint: `bash: line 1: `, `sh: 1: `, `./run.sh: line 3: `, `zsh:1: `. */
const SIGNED =
  /^(?:(?:\S*\/)?-?(?:(?:ba|da|z|k)?sh|env)(?:: line \d+|: ?\d+)?|\S+: (?:line )?\d+|\(eval\):\d+): (?:(?:exec|eval|-c): )?/
    .source

function signed(rest: RegExp, category: string): Rule {
  return [new RegExp(SIGNED + rest.source), ([line, name]) => cannotLaunch(category, line, name)]
}

function usage([line, word]: Groups): Finding {
  return cannotLaunch('usage', line, word)
}

export const SHELL: Row[] = [
  {
    tool: 'shell',
    cue: /sh:|env:|\d: |not found|not recognized|Cannot find path|cannot be loaded|^(?:Segm|Abor|Bus|Illegal)/,
    rules: [
      signed(/command not found: (\S+)$/, 'command-not-found'),
      signed(/([^\s:]+): (?:command )?not found$/, 'command-not-found'),
      signed(/permission denied: (.+)$/, 'permission-denied'),
      signed(/([^:]+): (?:Permission denied|cannot execute.*|Is a directory)$/, 'permission-denied'),
      signed(/(?:cd: )?no such file or directory: (.+)$/, 'no-such-file'),
      signed(/(?:cd: )?['‘]?([^:'’]+)['’]?: No such file or directory$/, 'no-such-file'),
      signed(/(?:cd: can't cd to|cannot open) ([^:]+)/, 'no-such-file'),
      signed(/([^:]+): [^:]+: bad interpreter/, 'bad-interpreter'),
      [/^([^\s:]+): command not found$/, ([line, name]) => cannotLaunch('command-not-found', line, name)],
      [
        /^(?:\S+ ?: )?(?:The term )?'([^']+)' is not recognized as (?:the|an?) (?:name|internal)/,
        ([line, name]) => cannotLaunch('command-not-found', line, name),
      ],
      [/^\S+ ?: Cannot find path '([^']+)' because/, ([line, path]) => cannotLaunch('no-such-file', line, path)],
      [/^\S+ ?: File (.+?) cannot be loaded/, ([line, path]) => cannotLaunch('permission-denied', line, path)],
      [
        /^\S*sh: (?:(?:-c|eval): )?(?:line )?\d+: ([Ss]yntax error.*|unexpected EOF.*)$/,
        ([message, text]) => ({ says: 'crashed', error: { category: 'parse', message, text } }),
      ],
      [
        /^(?:\S+: line \d+: +\d+ )?(Segmentation fault|Aborted|Bus error|Illegal instruction)(?: +\(core dumped\).*| {2}.*)?$/,
        ([message, text]) => ({ says: 'crashed', error: { category: 'signal', message, text } }),
      ],
    ],
  },
  {
    tool: 'git-hook',
    cue: /\.{4}[PF]|^husky|^- files/,
    rules: [
      [/^husky - [\w-]+ (?:script failed|hook exited).*$/, gaveUp],
      [/^[^.]+\.{4,}Passed$/, () => ({ says: 'passed' })],
      [/^[^.]+\.{4,}Failed$/, gaveUp],
      [/^- files were modified by this hook$/, () => ({ rewroteFiles: true })],
    ],
  },
  {
    tool: 'usage',
    cue: /error: |command|option|flag|argument/,
    rules: [
      [/^(?:\S+: )?error: unrecognized arguments: ([^\s=]+)/, usage],
      [/^(?:\S+ ){0,3}\S+: error: argument [^:]+: invalid choice: '([^']+)'/, usage],
      [
        /^(?:\S+ ){0,3}\S+: error: (?:argument |the following arguments are required).*$/,
        ([line]) => cannotLaunch('usage', line),
      ],
      [
        /^(?:\S+: )?(?:(?:[Ee]rror|ERROR): )?(?:[Uu]nrecognized|[Uu]nknown|[Nn]o such|[Uu]nexpected|[Ii]nvalid|bad) (?:sub)?(?:command|option|flag|argument|shorthand flag):? (?:-- )?(?:['"`‘]([^\s'"`’=]+)|(-[\w-]+))/,
        ([line, quoted, flag]) =>
          /^\w*Error: /.test(line) && !line.startsWith('Error')
            ? undefined
            : cannotLaunch('usage', line, quoted || flag),
      ],
      [/^error: Found argument '([^']+)' which wasn't expected/, usage],
      [/^flag provided but not defined: (\S+)/, usage],
      [/^(?:git|docker): '([^']+)' is not a \w+ command/, usage],
      [/^go (\S+): unknown command$/, usage],
    ],
  },
]
