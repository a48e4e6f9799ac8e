import type { VNode } from 'preact'
import type { TaskView } from '../../app/browse/shapes.ts'
import { useUi } from '../context.ts'
import { Badge, Part } from '../parts/basics.tsx'
import { Diff } from '../parts/diff.tsx'
import { Folded, Path, Prose } from '../parts/text.tsx'

export function TaskParts({ task, title }: { task: TaskView; title: string }): VNode {
  const { t } = useUi()
  const { conclusion, steps, changed, diff, checks, commits, openTodos } = task
  const asked = [task.prompt, ...task.followUps].filter(Boolean).join('\n\n---\n\n')
  const message = (text: string, lines?: number): VNode => (
    <div class="card">
      <Folded text={text} {...(lines && { lines })}>
        {shown => <Prose text={shown} />}
      </Folded>
    </div>
  )
  const states = {
    green: ['good', t('Passed')],
    red: ['bad', t('Failing')],
    stale: ['warn', t('Edited since')],
  } as const
  const operations = { create: t('new'), delete: t('deleted'), update: '' }
  return (
    <>
      {asked && asked.trim() !== title && <Part title={t('What was asked')}>{message(asked, 8)}</Part>}
      {conclusion && (
        <Part title={t('Conclusion')} aside={<span class="soft">{t('in the agent’s own words')}</span>}>
          {message(conclusion)}
        </Part>
      )}
      {openTodos.length > 0 && (
        <Part title={t('Left to do')}>
          <ul class="bullets">
            {openTodos.map(todo => (
              <li>{todo}</li>
            ))}
          </ul>
        </Part>
      )}
      {steps.length > 0 && (
        <Part
          title={t('Steps')}
          aside={
            <span class="soft">
              {t('{n} kept of {total}', {
                n: new Set(steps.map(step => step.position)).size,
                total: task.stepCount,
              })}
            </span>
          }
        >
          <ol class="card steps">
            {withoutRepeats(steps).map(step => (
              <Step step={step} />
            ))}
          </ol>
        </Part>
      )}
      {changed.length > 0 && (
        <Part title={t('Changes')}>
          <ul class="lines">
            {changed.map(({ path, op, symbols }) => (
              <li>
                <Path path={path} /> <span class="soft">{operations[op] || symbols.join(', ')}</span>
              </li>
            ))}
          </ul>
          {diff && (
            <Folded text={diff} lines={40}>
              {shown => <Diff text={shown} files={changed.map(({ path }) => path)} />}
            </Folded>
          )}
          {diff.endsWith('…') && <p class="soft">{t('Only the start of this diff was kept.')}</p>}
        </Part>
      )}
      {checks.length > 0 && (
        <Part title={t('Checks at the end')}>
          <ul class="rows">
            {checks.map(({ command, state, error }) => (
              <li class="choice">
                <span class="mono">
                  {command}
                  {error && <span class="under soft">{error}</span>}
                </span>
                <Badge tone={states[state][0]}>{states[state][1]}</Badge>
              </li>
            ))}
          </ul>
        </Part>
      )}
      {commits.length > 0 && (
        <Part title={t('Commits')}>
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

type ShownStep = TaskView['steps'][number] & { times: number }

/** Edits of one file that follow each other are one row. */
function withoutRepeats(steps: TaskView['steps']): ShownStep[] {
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
  const roles = { read: t('Read'), edit: t('Edited'), repair: t('Failed'), verify: t('Passed') }
  const paths = (some: string[]): VNode[] => some.map(path => <Path path={path} />)
  return (
    <li class={role}>
      <span class="soft number">{position}</span>
      <b class="role">{roles[role]}</b>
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
            <span class="soft">{t('Fixed by')}</span>
            {fix.command && <code>{fix.command}</code>}
            {paths(fix.files)}
          </span>
        )}
      </span>
    </li>
  )
}
