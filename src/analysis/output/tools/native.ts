import { cannotLaunch, closingOutOf, compiled, failed, gaveUp, type Row } from '../row.ts'

export const NATIVE: Row[] = [
  {
    // clang words its diagnostics as gcc does.
    tool: 'gcc',
    cue: /error|错误：|警告：|warning: |undefined reference|multiple definition|cannot find -l/,
    rules: [
      [
        /^((?:[A-Za-z]:)?[^:]+\.\w{1,5}):(\d+)(?::\d+)?: (?:fatal |致命)?(error|warning|错误|警告)(?:: |：)(.*?)(?: \[(?:-Werror[=,])?(?:-W)?([\w+=.-]+)\])?$/,
        ([message, file, line, word, text, flag], lines, at) => {
          const symbol = / In (?:member )?function [‘'](?:[^(’']* )?([\w:~]+)/.exec(
            lines.text(at - 1).slice(0, 300),
          )?.[1]
          const remark = { level: word === '错误' ? 'error' : word, message, text, file, line, symbol }
          return compiled({ ...remark, rule: flag || 'compile' })
        },
      ],
      [
        /^(?:\S*ld: )?(?:([^\s:]+):\S* )?(undefined reference to .*|multiple definition of [^;]*|cannot find -l.*)/,
        ([message, file, text]) => ({ says: 'failed', error: { category: 'link', message, text, files: [file] } }),
      ],
      [/^(?:collect2|clang\S*): error: (?:ld returned|linker command failed).*$/, gaveUp],
      [
        /^(?:gcc|g\+\+|cc|cc1|cc1plus|c\+\+|clang|clang\+\+): (?:fatal )?error: (.*)$/,
        ([message, text]) => ({ says: 'failed', error: { category: 'error', message, text } }),
      ],
      [/^(?:\d+ warnings? and )?\d+ errors? generated\.$/, failed],
    ],
  },
  {
    tool: 'ctest',
    rules: [
      [
        /^\d+ - (\S.*) \((?:Failed|SEGFAULT|Timeout|Subprocess aborted)\)/,
        ([, id]) => ({ says: 'failed', failedTest: id }),
      ],
      [
        /^\d+% tests passed, (\d{1,9}) tests? failed out of (\d{1,9})$/,
        ([, bad, run]) => closingOutOf(run, Number(bad), 0),
      ],
    ],
  },
  {
    tool: 'gtest',
    rules: [
      [/^\[ {2}FAILED {2}\] ([\w/]+\.[\w/]+)/, ([, id]) => ({ says: 'failed', failedTest: id })],
      [/^\[ {2}PASSED {2}\] [1-9]/, () => ({ says: 'tests-passed' })],
    ],
  },
  {
    tool: 'make',
    rules: [
      [
        /^g?make(?:\[\d+\])?: \*\*\* No rule to make target [`']([^']+)'(, needed by)?.*$/,
        ([message, missing, needed]) =>
          needed
            ? { says: 'failed', error: { category: 'no-rule', message, text: missing, missing, nature: 'environment' } }
            : cannotLaunch('missing-script', message, missing),
      ],
      [/^g?make(?:\[\d+\])?: \*\*\* No targets.*$/, ([line]) => cannotLaunch('no-such-file', line, 'Makefile')],
      [
        /^g?make(?:\[\d+\])?: ([^\s:]+): (?:No such file or directory|Command not found)$/,
        ([line, name]) => cannotLaunch('command-not-found', line, name),
      ],
      [
        /^([^\s:]+):\d+: \*\*\* (.*)$/,
        ([message, file, text]) => ({ says: 'failed', error: { category: 'parse', message, text, files: [file] } }),
      ],
      [/^(?:g?make(?:\[\d+\])?: \*\*\* |ninja: build stopped).*$/, gaveUp],
    ],
  },
]
