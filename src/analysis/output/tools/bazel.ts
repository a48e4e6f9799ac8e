import { closing } from '../findings.ts'
import { gaveUp, passed, testFailed } from '../readers.ts'
import { type Row, row } from '../row.ts'

export const BAZEL: Row[] = [
  row('bazel', [
    [/^(@?\/\/\S+) +(?:\(cached\) )?(?:FAILED|TIMEOUT)\b/, testFailed],
    [
      /^Executed \d+ out of (\d{1,9}) tests?: (.*)$/,
      ([, all, counts]) => {
        const good = Number(/\b(\d{1,9}) tests? pass/.exec(counts)?.[1] ?? 0)
        return closing(good, Number(all) - good, 0)
      },
    ],
    [/^INFO: Build completed successfully/, passed],
    [/^(?:(?:ERROR|FAILED): Build did NOT complete|Target \S+ failed to build|Use --verbose_failures).*$/, gaveUp],
  ]),
]
