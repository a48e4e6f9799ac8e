import { phrase } from '../../base/phrases.ts'
import { clip } from '../../base/text.ts'
import { lessonsWith } from '../../evidence/attempts/lessons.ts'
import type { Playbook } from '../../evidence/playbooks/record.ts'
import type { Trace } from '../../evidence/playbooks/traces.ts'
import type { Role } from '../../evidence/summaries/record.ts'
import type { HintContext } from '../kind.ts'
import { isAlive } from '../offering.ts'
import { editWording } from '../repair-hint.ts'
import { LONGEST_LINE, type Wording } from '../wording.ts'
import { recallConclusion } from './conclusion.ts'
import { isHarmlessStep } from './harmless.ts'
import { tracesFor } from './match.ts'
import { type Probe, probe } from './probe.ts'

/** Gives the best playbook that the prompt's files or errors lead to, and that still holds. */
export async function recall(context: HintContext, prompt: string): Promise<void> {
  const { memory, task, hasTold, isWrong, say } = context
  const { db } = memory
  const tree = memory.tree()
  for (const { trace, byError } of await tracesFor(db, prompt, memory.repo)) {
    const { playbook } = trace
    if (hasTold(trace.id) || trace.playbooks.some(({ id }) => isWrong(id))) continue
    if (playbook.sessionId === task.sessionId) continue
    const state: Probe = tree ? await probe(db, tree, playbook) : { status: 'L0', reasons: [], renamed: {} }
    const advice = {
      why: byError ? phrase('whyMet') : phrase('whyNamed'),
      memories: [trace.id, playbook.id],
      topics: [trace.id],
      files: playbook.files.map(({ path }) => state.renamed[path] ?? path),
    }
    const isMendWrong = playbook.repairs.some(({ id }) => isWrong(id))
    const steps = playbook.steps.filter(step => isHarmlessStep(step) && !(isMendWrong && step.role === 'repair'))
    if (state.status === 'L0' || state.status === 'L1')
      return void say({ ...advice, wording: recallWording({ ...trace, playbook: { ...playbook, steps } }, state) })
    if (state.status !== 'L2' || !byError || !tree) continue
    const ids = playbook.repairs.map(({ id }) => id)
    for (const repair of lessonsWith(db, ids)) {
      if (repair.remedy.is !== 'edit' || repair.hasEnded || isWrong(repair.id) || !(await isAlive(tree, repair)))
        continue
      const wording = editWording(repair, repair.remedy.edits, false)
      const note = `Of playbook ${trace.id} only this repair still holds: ${state.reasons[0]}.`
      return void say({ ...advice, wording: { ...wording, head: [note, ...wording.head] } })
    }
  }
  recallConclusion(context, prompt)
}

function recallWording({ id, playbook, mergeCount }: Trace, { status, reasons, renamed }: Probe): Wording {
  const done = mergeCount > 1 ? `, done ${mergeCount} times` : ''
  const foot = [`Playbook ${id}${done}, from session ${playbook.sessionId}.`]
  const shape = `Changed${playbook.files.length > 1 ? ' together' : ''}: ${filesWithSymbols(playbook, renamed)}`
  const head = [`An earlier task here: ${playbook.intent}`]
  if (status !== 'L0') {
    return {
      head,
      body: [clip(shape, 400), clip(`Its code has changed since: ${reasons.join('; ')}.`, LONGEST_LINE)],
      foot,
    }
  }
  const line = (label: string, role: Role, longest: number): string[] => {
    const texts = playbook.steps.filter(step => step.role === role).map(({ text }) => renamed[text] ?? text)
    return texts.length > 0 ? [clip(`${label}: ${texts.join(role === 'read' ? ', ' : '; ')}`, longest)] : []
  }
  const body = [
    clip(shape, 350),
    ...line('Checked with', 'verify', LONGEST_LINE),
    ...line('Mended on the way', 'repair', LONGEST_LINE),
    ...line('Read first', 'read', LONGEST_LINE),
  ]
  return { head: [`${head[0]} (its code is unchanged since)`], body, foot }
}

function filesWithSymbols({ files }: Pick<Playbook, 'files'>, renamed: Probe['renamed'] = {}): string {
  return files
    .map(({ path, op, symbols }) => {
      const names =
        op === 'update'
          ? symbols.slice(0, 3).map(name => renamed[`${path}#${name}`] ?? name)
          : [op === 'create' ? 'new' : 'deleted']
      return `${renamed[path] ?? path}${names.length > 0 ? ` (${names.join(', ')})` : ''}`
    })
    .join(', ')
}
