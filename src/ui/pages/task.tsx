import type { VNode } from 'preact'
import type { Summary } from '../../evidence/summaries/record.ts'
import { useUi } from '../context.ts'
import { Badge, List, Part } from '../parts/basics.tsx'
import { Diff } from '../parts/diff.tsx'
import { Folded, Path, Prose } from '../parts/text.tsx'

const CHECK_TONES = { green: 'good', red: 'bad', stale: 'warn' } as const

export function TaskParts({ task, correction }: { task: Summary; correction: string | undefined }): VNode {
  const { t } = useUi()
  const { conclusion, files: changed, diff, checks, commits, openTodos } = task
  const steps = task.steps.toSorted((a, b) => a.position - b.position)
  const kept = { n: new Set(steps.map(step => step.position)).size, total: task.stepCount }
  const asked = [task.prompt, ...task.followUps].filter(Boolean)
  const said = (name: 'correction' | 'conclusion', text = ''): VNode | false =>
    text !== '' && (
      <Part title={t(name)} aside={t('agentsWords')}>
        <div class="card">
          <Folded name={name} text={text}>
            {shown => <Prose text={shown} />}
          </Folded>
        </div>
      </Part>
    )
  return (
    <>
      <List title={t('asked')} of={[...asked.entries()]}>
        {([i, text]) => (
          <Folded name={`asked ${i}`} text={text} lines={8}>
            {shown => <blockquote class="verbatim">{shown}</blockquote>}
          </Folded>
        )}
      </List>
      {said('correction', correction)}
      {said('conclusion', conclusion)}
      <List title={t('todos')} aside={t('agentsWords')} look="bullets" of={openTodos}>
        {todo => todo}
      </List>
      <List title={t('stepsTitle')} aside={t('keptOf', kept)} look="card steps" of={withoutRepeats(steps)}>
        {step => <Step step={step} />}
      </List>
      <List title={t('changes')} of={changed}>
        {({ path, op, symbols }) => [
          <Path path={path} />,
          <span class="soft"> {op === 'update' ? symbols.join(', ') : t(`op.${op}`)}</span>,
        ]}
      </List>
      {diff && (
        <Folded name="diff" text={diff} lines={40}>
          {shown => <Diff text={shown} files={changed.map(({ path }) => path)} />}
        </Folded>
      )}
      {diff.endsWith('…') && <p class="soft">{t('diffCut')}</p>}
      <List title={t('finalChecks')} look="rows" of={checks}>
        {({ command, state, error }) => (
          <div class="spread">
            <span class="mono verbatim">{`${command}\n${error}`.trim()}</span>
            <Badge tone={CHECK_TONES[state]}>{t(`check.${state}`)}</Badge>
          </div>
        )}
      </List>
      <List title={t('commits')} of={commits}>
        {({ id, subject }) => [<code>{id.slice(0, 9)}</code>, ` ${subject}`]}
      </List>
    </>
  )
}

type ShownStep = Summary['steps'][number] & { times: number }

/** Edits of one file that follow each other are one row. */
function withoutRepeats(steps: Summary['steps']): ShownStep[] {
  const shown: ShownStep[] = []
  for (const step of steps) {
    const last = shown.at(-1)
    if (last?.role === step.role && !last.text && !step.text && `${last.files}` === `${step.files}`) last.times++
    else shown.push({ ...step, times: 1 })
  }
  return shown
}

function Step({ step: { position, role, text, files, fix, times } }: { step: ShownStep }): VNode {
  const { t } = useUi()
  const paths = (some: string[]): VNode[] => some.map(path => <Path path={path} />)
  return (
    <>
      <span class="meta">{position}</span>
      <b class={`role ${role}`}>{t(`role.${role}`) + (times > 1 ? ` ×${times}` : '')}</b>
      <span class="lines">
        {text ? <span class="mono">{text}</span> : paths(files)}
        {fix && (fix.command || fix.files.length > 0) && (
          <span class="fix">
            <span class="soft">{t('fixedBy')}</span>
            {fix.command && <code>{fix.command}</code>}
            {paths(fix.files)}
          </span>
        )}
      </span>
    </>
  )
}
