import { cannotLaunch, closingOutOf, compiled } from '../findings.ts'
import { failed, gaveUp, launch, stated, testFailed } from '../readers.ts'
import { cuedRow, type Row, row } from '../row.ts'

export const NATIVE: Row[] = [
  // clang words its diagnostics as gcc does.
  cuedRow('gcc', /error|错误：|警告：|warning: |undefined reference|multiple definition|cannot find -l/, [
    [
      /^((?:[A-Za-z]:)?[^:]+\.\w{1,5}):(\d+)(?::\d+)?: (?:fatal |致命)?(error|warning|错误|警告)(?:: |：)(.*?)(?: \[(?:-Werror[=,])?(?:-W)?([\w+=.-]+)\])?$/,
      ([message, file, line, level, text, rule], lines, at) => {
        const symbol = / In (?:member )?function [‘'](?:[^(’']* )?([\w:~]+)/.exec(lines.text(at - 1).slice(0, 300))?.[1]
        return compiled({ level, rule, message, text, file, line, symbol })
      },
    ],
    [
      /^(?:\S*ld: )?(?:([^\s:]+):\S* )?(undefined reference to .*|multiple definition of [^;]*|cannot find -l.*)/,
      ([message, file, text]) => ({ says: 'failed', error: { category: 'link', message, text, files: [file] } }),
    ],
    [/^(?:collect2|clang\S*): error: (?:ld returned|linker command failed).*$/, gaveUp],
    [/^(?:gcc|g\+\+|cc|cc1|cc1plus|c\+\+|clang|clang\+\+): (?:fatal )?error: (.*)$/, stated('failed', 'error')],
    [/^(?:\d+ warnings? and )?\d+ errors? generated\.$/, failed],
  ]),
  row('ctest', [
    [/^\d+ - (\S.*) \((?:Failed|SEGFAULT|Timeout|Subprocess aborted)\)/, testFailed],
    [
      /^\d+% tests passed, (\d{1,9}) tests? failed out of (\d{1,9})$/,
      ([, bad, run]) => closingOutOf(run, Number(bad), 0),
    ],
  ]),
  row('gtest', [
    [/^\[ {2}FAILED {2}\] ([\w/]+\.[\w/]+)/, testFailed],
    [/^\[ {2}PASSED {2}\] [1-9]/, () => ({ says: 'tests-passed' })],
  ]),
  row('make', [
    [
      /^g?make(?:\[\d+\])?: \*\*\* No rule to make target [`']([^']+)'(, needed by)?.*$/,
      ([message, missing, needed]) =>
        needed
          ? { says: 'failed', error: { category: 'no-rule', message, text: missing, missing, nature: 'environment' } }
          : cannotLaunch('missing-script', message, missing),
    ],
    [/^g?make(?:\[\d+\])?: \*\*\* No targets.*$/, ([line]) => cannotLaunch('no-such-file', line, 'Makefile')],
    [/^g?make(?:\[\d+\])?: ([^\s:]+): (?:No such file or directory|Command not found)$/, launch('command-not-found')],
    [
      /^([^\s:]+):\d+: \*\*\* (.*)$/,
      ([message, file, text]) => ({ says: 'failed', error: { category: 'parse', message, text, files: [file] } }),
    ],
    [/^(?:g?make(?:\[\d+\])?: \*\*\* |ninja: build stopped).*$/, gaveUp],
  ]),
]
