import type { OutputReading } from '../output/types.ts'
import type { Command } from './command.ts'

const CLOSING_CHARS = 2400
const DID_SOMETHING =
  /\b(?:creat(?:ed|ing)|generat(?:ed|ing)|wrote|written|installed|added [1-9]|(?:re)?started|applied|migrat(?:ed|ing)|downloaded|seeded|initiali[sz]ed|reformatted|Packages: \+)|已(?:生成|创建|安装|启动|写入)/i
const DID_NOTHING =
  /^(?:already )?up.to.date|is up to date\.$|^nothing to |: Nothing to be done|already satisfied|\(no changes\)|^No (?:pending )?migrations|No fixes applied|^\d+ files? left unchanged|^ ?(?:✔ )?Container \S+ +Running|^Audited \d+|^No dependencies to install|All projects are up-to-date for restore/im

/** Whether a set-up, a build or a fixer had something to do. */
export function changedState({ purpose }: Command, reading: OutputReading, output: string): boolean {
  if (reading.rewroteFiles !== undefined) return reading.rewroteFiles
  if (purpose !== 'setup' && purpose !== 'fix' && purpose !== 'build') return false
  const closing = output.slice(-CLOSING_CHARS)
  return (
    !DID_NOTHING.test(closing) || closing.split('\n').some(line => DID_SOMETHING.test(line) && !DID_NOTHING.test(line))
  )
}
