import type { VNode } from 'preact'
import type { Summary } from '../../evidence/summaries/record.ts'
import { useUi } from '../context.ts'
import { Badge, Part } from '../parts/basics.tsx'
import { Diff } from '../parts/diff.tsx'
import { Folded, Path, Prose } from '../parts/text.tsx'

const CHECK_TONES = { green: 'good', red: 'bad', stale: 'warn' } as const

export function TaskParts({ task, correction }: { task: Summary; correction: string | undefined }): VNode {
  const { t } = useUi()
  const { conclusion, files: changed, diff, checks, commits, openTodos } = task
  const steps = task.steps.toSorted((a, b) => a.position - b.position)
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
      {asked.length > 0 && (
        <Part title={t('asked')}>
          {asked.map((text, i) => (
            <Folded name={`asked ${i}`} text={text} lines={8}>
              {shown => <blockquote class="verbatim">{shown}</blockquote>}
            </Folded>
          ))}
        </Part>
      )}
      {said('correction', correction)}
      {said('conclusion', conclusion)}
      {openTodos.length > 0 && (
        <Part title={t('todos')} aside={t('agentsWords')}>
          <ul class="bullets">
            {openTodos.map(todo => (
              <li>{todo}</li>
            ))}
          </ul>
        </Part>
      )}
      {steps.length > 0 && (
        <Part
          title={t('stepsTitle')}
          aside={t('keptOf', { n: new Set(steps.map(step => step.position)).size, total: task.stepCount })}
        >
          <ol class="card steps">
            {withoutRepeats(steps).map(step => (
              <Step step={step} />
            ))}
          </ol>
        </Part>
      )}
      {changed.length > 0 && (
        <Part title={t('changes')}>
          <ul class="lines">
            {changed.map(({ path, op, symbols }) => (
              <li>
                <Path path={path} /> <span class="soft">{op === 'update' ? symbols.join(', ') : t(`op.${op}`)}</span>
              </li>
            ))}
          </ul>
          {diff && (
            <Folded name="diff" text={diff} lines={40}>
              {shown => <Diff text={shown} files={changed.map(({ path }) => path)} />}
            </Folded>
          )}
          {diff.endsWith('…') && <p class="soft">{t('diffCut')}</p>}
        </Part>
      )}
      {checks.length > 0 && (
        <Part title={t('finalChecks')}>
          <ul class="rows">
            {checks.map(({ command, state, error }) => (
              <li class="spread">
                <span class="mono lines">
                  {command}
                  {error && <span class="soft">{error}</span>}
                </span>
                <Badge tone={CHECK_TONES[state]}>{t(`check.${state}`)}</Badge>
              </li>
            ))}
          </ul>
        </Part>
      )}
      {commits.length > 0 && (
        <Part title={t('commits')}>
          <ul class="lines">
            {commits.map(({ id, subject }) => (
              <li>
                <code>{id.slice(0, 9)}</code> {subject}
              </li>
            ))}
          </ul>
        </Part>
      )}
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
    <li class={role}>
      <span class="meta">{position}</span>
      <b class="role">{t(`role.${role}`)}</b>
      <span class="lines">
        {text ? <span class="mono">{text}</span> : paths(files.slice(0, -1))}
        {!text && (
          <span>
            {paths(files.slice(-1))}
            {times > 1 && <span class="soft">{` × ${times}`}</span>}
          </span>
        )}
        {fix && (fix.command || fix.files.length > 0) && (
          <span class="fix">
            <span class="soft">{t('fixedBy')}</span>
            {fix.command && <code>{fix.command}</code>}
            {paths(fix.files)}
          </span>
        )}
      </span>
    </li>
  )
}
