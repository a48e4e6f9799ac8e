import { diffText } from '../../analysis/diff-text.ts'
import { playbookSteps } from '../../memories/summaries/steps-by-role.ts'
import type { Fix, Playbook, Repair, Role, Summary } from '../../memories/summaries/record.ts'
import type { KnownRepair } from '../../memories/repairs/known.ts'
import { clip, plural } from '../../base/text.ts'

const MOST_A_ROLE = 6
const LONGEST_ENTRY = 140

/** A task as Markdown that takes ten seconds to read. */
export function summaryLines(task: Summary | Playbook): string[] {
  const steps = 'verified' in task ? playbookSteps(task) : task.steps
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

export function repairLines({ id, fix, failed, error, provenBy, proofs, sessionId }: KnownRepair): string[] {
  return [
    `Repair ${id} (${fix.kind}): ${asCode(failed.command)} failed with ${asCode(error.message)}`,
    ...fixText(fix)
      .split('\n')
      .map(line => `    ${line}`),
    `Proven by ${asCode(provenBy)}, ${plural(proofs, 'time')}, last in session ${sessionId}.`,
  ]
}

export function fixText(fix: Repair['fix']): string {
  if (fix.kind === 'edit') return diffText(fix.changes)
  return 'stray' in fix ? `The cause was the stray untracked folder ${fix.stray}.` : commandOf(fix)
}

function commandOf(fix: Exclude<Fix, { kind: 'edit' } | { stray: string }>): string {
  const { folder } = fix.kind === 'substitute' ? fix.to : fix
  const words =
    fix.kind === 'substitute'
      ? [...fix.to.launcher, ...fix.to.options]
      : [fix.command, ...(fix.onFiles ? ['<files>'] : [])]
  return `${words.join(' ')}${folder ? ` (in ${folder})` : ''}`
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
