import { clip, plural } from '../../base/text.ts'
import type { Playbook } from '../../memories/playbooks/record.ts'
import type { Role, Summary } from '../../memories/summaries/record.ts'
import { stepsByRole } from '../../memories/summaries/steps-by-role.ts'
import type { Db } from '../../store/db.ts'
import type { Entry } from '../../store/record-type.ts'

const MOST_A_ROLE = 6
const LONGEST_ENTRY = 140

/** A task as Markdown that takes ten seconds to read. */
export function summaryLines(task: Summary | Playbook): string[] {
  const steps = 'verified' in task ? stepsByRole(task) : task.steps
  const entries = (role: Role): string[] => {
    if (role === 'edit') return task.files.map(fileEntry)
    return steps.filter(step => step.role === role).map(step => asCode(clip(step.text, LONGEST_ENTRY)))
  }
  const line = (label: string, role: Role): string[] => {
    const all = [...new Set(entries(role))]
    const more = all.length > MOST_A_ROLE ? ` and ${all.length - MOST_A_ROLE} more` : ''
    return all.length > 0 ? [`- **${label}:** ${all.slice(0, MOST_A_ROLE).join(', ')}${more}`] : []
  }
  const state =
    'verified' in task ? `, ${task.steps.length} of ${plural(task.stepCount, 'step')} kept${stateOf(task)}` : ''
  return [
    `## ${task.intent.replace(/[\\<[]/g, '\\$&')}`,
    ...line('Read', 'read'),
    ...line('Edit', 'edit'),
    ...line('Repair', 'repair'),
    ...line('Verify', 'verify'),
    `- Session ${task.sessionId}${state}`,
  ]
}

/** A memory of any other kind. */
export function memoryLines(db: Db, { type, record }: Entry): string[] {
  const { title, details, sessionId } = type.describe(record, db)
  return [
    `[${type.identify(record).id}] ${type.name}: ${title}`,
    ...details.flatMap(({ label, text, as }) =>
      text.includes('\n') || as === 'diff'
        ? [`- ${label}:`, ...text.split('\n').map(line => `    ${line}`)]
        : [`- ${label}: ${as === 'code' ? asCode(text) : text}`],
    ),
    ...(sessionId ? [`- Session ${sessionId}`] : []),
  ]
}

function fileEntry({ path, op, symbols }: Summary['files'][number]): string {
  const notes = op === 'update' ? symbols.slice(0, 3) : [op === 'create' ? 'new' : 'deleted']
  return notes.length > 0 ? `${asCode(path)} (${notes.join(', ')})` : asCode(path)
}

function stateOf({ verified, files }: Summary): string {
  return files.length === 0 ? ', nothing changed' : verified ? '' : ', not verified'
}

function asCode(text: string): string {
  return text.includes('`') ? `\`\` ${text.replace(/`{2,}/g, '`')} \`\`` : `\`${text}\``
}
