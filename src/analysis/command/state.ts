import type { OutputReading } from '../output/types.ts'
import type { Command } from './command.ts'
import { isUnknown } from './tools.ts'

const CLOSING_CHARS = 2400
const DID_SOMETHING =
  /\b(?:creat(?:ed|ing)|generat(?:ed|ing)|wrote|written|installed|added [1-9]|(?:re)?started|applied|migrat(?:ed|ing)|downloaded|seeded|initiali[sz]ed|reformatted|Packages: \+)|已(?:生成|创建|安装|启动|写入)/i
const SAYS_IT_DID =
  /^[\W\d]{0,8}(?:successfully )?(?:created|generated|wrote|installed|(?:re)?started|applied|migrated|downloaded|seeded|initiali[sz]ed) (?!0\b|at\b|on\b|by\b|in\b)[a-z\d./"'`]|已(?:生成|创建|安装|启动|写入)/im
const DID_NOTHING =
  /^(?:already )?up.to.date|is up to date\.$|^nothing to |: Nothing to be done|already satisfied|\(no changes\)|^No (?:pending )?migrations|No fixes applied|^\d+ files? left unchanged|^ ?(?:✔ )?Container \S+ +Running|^Audited \d+|^No dependencies to install|All projects are up-to-date for restore/im
/** Their output is other programs' words. */
const QUOTES_OTHERS = /\b(?:logs?|journalctl|dmesg|status|history|show|inspect|ps|list|ls|info|cat)\b/

/** False for a command that only looks, or that found nothing to do. */
export function changedState({ purpose, text }: Command, reading: OutputReading, output: string): boolean {
  if (reading.rewroteFiles !== undefined) return reading.rewroteFiles
  const closing = output.slice(-CLOSING_CHARS)
  if (purpose === 'setup' || purpose === 'fix' || purpose === 'build')
    return (
      !DID_NOTHING.test(closing) ||
      closing.split('\n').some(line => DID_SOMETHING.test(line) && !DID_NOTHING.test(line))
    )
  return isUnknown(purpose) && !QUOTES_OTHERS.test(text) && SAYS_IT_DID.test(closing)
}
