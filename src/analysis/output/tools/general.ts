import { closing, failed, passed, type Row, tally } from '../row.ts'

/** Closing lines that many tools word alike. */
export const GENERAL: Row[] = [
  {
    tool: 'unknown',
    rules: [
      [
        /^(?:=+ )?(?:[A-Za-z ]{1,24}: +)?(\d+ (?:tests? )?(?:passed|failed)(?:[,;] ?\d+ [a-z].*|,(?: in [\d.]+ ?s.*| =*)?| =+|\.)?)$/,
        ([, counts], lines, at) => tally(/,(?: =*)?$/.test(counts) ? `${counts} ${lines.text(at + 1)}` : counts),
      ],
      [
        /^(\d+ passing) \(\d\w+\)$/,
        ([, counts], lines, at) =>
          tally([counts, ...[1, 2].map(n => /^\d+ (?:pending|failing)$/.exec(lines.text(at + n)) ?? '')].join()),
      ],
      [
        /^(\d{1,9}) (?:examples?|tests?|runs?), (?:\d+ assertions, )?(\d{1,9}) failures?(?:, (\d{1,9}) errors?)?(?:, (\d{1,9}) (?:pending|skip))?/,
        ([, run, failures, errors, skipped]) => {
          const bad = Number(failures) + Number(errors)
          return closing(Math.max(0, Number(run) - bad - Number(skipped)), bad, Number(skipped))
        },
      ],
      [/^Found (\d+) errors?(?:\.| in )/, ([, count]) => (count === '0' ? passed() : failed())],
      [/^(?:error during build:|Build FAILED\.|Failed to compile\.)$/, failed],
      [/^(?:✓ built in \d|Build succeeded\.$|(?:✓ )?Compiled successfully)/, passed],
    ],
  },
]
