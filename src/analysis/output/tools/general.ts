import { closingOutOf, counted, tally } from '../findings.ts'
import { failed, passed, problemsCounted } from '../readers.ts'
import { type Row, row } from '../row.ts'

/** Closing lines that many tools word alike. */
export const GENERAL: Row[] = [
  row('unknown', [
    [
      /^(?:=+ )?(?:(?!Test Suites)[A-Za-z ]{1,24}: +)?(\d+ (?:tests? )?(?:passed|failed)(?:[,;] ?\d+ [a-z].*|,(?: in [\d.]+ ?s.*| =*)?| =+|\.| \([\d.]+m?[sm]\))?)$/,
      ([, counts], lines, at) => tally(/,(?: =*)?$/.test(counts) ? `${counts} ${lines.text(at + 1)}` : counts),
    ],
    [
      /^(\d+ passing) \(\d\w+\)$/,
      ([, counts], lines, at) =>
        tally([counts, ...[1, 2].map(n => /^\d+ (?:pending|failing)$/.exec(lines.text(at + n)) ?? '')].join()),
    ],
    [
      /^(?:\d+ (?:doctests?|propert(?:y|ies)), ){0,2}(\d{1,9}) (?:examples?|tests?|runs?), (?:\d+ assertions, )?(\d{1,9}) failures?(?:, (\d{1,9}) errors?)?(?:, (\d{1,9}) (?:pending|skip))?(?:, (\d{1,9}) errors? occurred)?/,
      ([, run, failures, errors, skipped, unloaded]) =>
        closingOutOf(run, Number(failures) + Number(errors) + Number(unloaded), Number(skipped)),
    ],
    [/^Found (\d+) errors?(?:\.| in )/, problemsCounted],
    [/^Found (\d{1,9}) warnings?(?: and (\d{1,9}) errors?)?\.$/, ([, warnings, errors]) => counted(errors, warnings)],
    [/^(\d{1,9}) errors?, (\d{1,9}) warnings?, \d+ (?:informations?|notes?)$/, problemsCounted],
    [/^(?:error during build:|Build FAILED\.|Failed to compile\.)$/, failed],
    [/^(?:✓ built in \d|Build succeeded\.$|(?:✓ )?Compiled successfully)/, passed],
  ]),
]
