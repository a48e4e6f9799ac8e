import { closingOutOf, failure } from '../findings.ts'
import { gaveUp, passed } from '../readers.ts'
import { type Finding, type Groups, type Row, row } from '../row.ts'

/** macOS writes `-[Module.Suite test]` for Linux's `Suite.test`. */
function idOf(name: string): string {
  return name.replace(/^-\[(?:\w+\.)?(\w+) (\w+)\]$/, '$1.$2')
}

function testFailure([, name]: Groups): Finding {
  return failure(idOf(name))
}

export const SWIFT: Row[] = [
  row('xctest', [
    [/^Test [Cc]ase '([^']+)' failed/, testFailure],
    [
      /^(\S+\.swift):\d+: error: (-\[[^\]]+\]|\w+\.\w+) : (.*)$/,
      ([message, file, name, text]) =>
        failure(idOf(name), {
          category: 'AssertionError',
          message,
          text: text.startsWith('XCT') ? '' : text,
          files: [file],
        }),
    ],
    // Each suite has such a line, and the outermost counts them all.
    [
      /^Executed (\d{1,9}) tests?, with (?:(\d{1,9}) tests? skipped and )?(\d{1,9}) failures? /,
      ([, run, skipped, bad], lines, at) =>
        /^Test Suite '(?!(?:All|Selected) tests')/.test(lines.text(at - 1))
          ? {}
          : closingOutOf(run, Number(bad), Number(skipped)),
    ],
  ]),
  row('swift', [
    [
      /^[^\w\s]{1,2} +Test run with (\d{1,9}) tests? (?:in \d+ suites? )?(passed|failed) after /,
      ([, run, word]) => (word === 'passed' ? closingOutOf(run, 0, 0) : { says: 'failed' }),
    ],
    [/^[^\w\s]{1,2} +Test ("[^"]*"|\S+) (?:with \d+ test cases )?failed after /, testFailure],
    [/^\*\* (TEST|BUILD) SUCCEEDED \*\*/, passed],
    [/^(?:\*\* (?:TEST|BUILD) FAILED \*\*|error: fatalError$|The following build commands failed:).*$/, gaveUp],
  ]),
]
