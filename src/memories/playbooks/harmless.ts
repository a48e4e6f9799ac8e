import { doesHarm } from '../../analysis/command/safety.ts'
import type { Playbook } from '../../evidence/playbooks/record.ts'

/** A step's text is a path, or a command with its folder and its error. */
export function isHarmlessStep({ role, text }: Playbook['steps'][number]): boolean {
  return role === 'read' || !doesHarm(text.replace(/ → .*| \(in [^()]*\)/g, ''))
}
