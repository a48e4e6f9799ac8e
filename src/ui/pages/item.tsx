import type { VNode } from 'preact'
import type { Item } from '../../app/browse/shapes.ts'
import type { HintResult } from '../../store/telemetry.ts'
import { useAnswer, useUi } from '../context.ts'
import { Badge, Empty, Fields, Heading, ItemLink, Loaded, Part } from '../parts/basics.tsx'
import { Chart } from '../parts/chart.tsx'
import { Command } from '../parts/command.tsx'
import { NoteForm } from '../parts/forms.tsx'
import { ResultBadge } from '../parts/hint.tsx'
import { LessonFields, LessonMeta } from '../parts/lesson.tsx'
import { Badges, WorkMeta } from '../parts/rows.tsx'
import { Code, Folded } from '../parts/text.tsx'
import { Weeding } from '../parts/weeding.tsx'
import { TaskParts } from './task.tsx'

const PLAYBOOK_TONES = { L0: 'good', L1: 'warn', L2: 'warn', dead: 'plain' } as const

export function ItemPage({ id }: { id: string }): VNode {
  const { t } = useUi()
  const missing = [<Heading>{t('notFound')}</Heading>, <Empty>{t('noSuchId')}</Empty>]
  return <Loaded asked={useAnswer('item', { id })}>{item => (item ? <Shown {...item} /> : missing)}</Loaded>
}

function Shown({ row, summary, correction, isCut, description, playbook, related, results }: Item): VNode {
  const { t, live, navigation } = useUi()
  const isWork = 'branch' in row
  const sessionId = (summary ?? description)?.sessionId
  const output = description?.details.map(({ text }) => text).join('\n')
  const leave = (): void =>
    navigation.depth > 0 ? navigation.back() : navigation.go(isWork ? '#/tasks' : '#/lessons', { replace: true })
  return (
    <>
      <div class="heading">
        {isWork ? <WorkMeta work={row} when={row.time > 0 && t.moment(row.time)} /> : <LessonMeta lesson={row} />}
        <h1 tabIndex={-1} class={row.kind === 'fact' ? 'mono' : ''}>
          {row.title || t('untitled')}
        </h1>
        <Badges row={row} />
      </div>
      {live && (
        <div class="buttons">
          {row.kind === 'note' && <NoteForm note={row} onSaved={leave} />}
          <Weeding rows={[row]} onDone={isGone => isGone && leave()} />
        </div>
      )}
      {isCut && <p class="notice">{t('cutInReport', { id: row.id })}</p>}
      <Related name="continues" related={related} />
      {summary && <TaskParts task={summary} correction={correction?.text} />}
      {output && (
        <Folded name="output" text={output} lines={40}>
          {shown => <Code text={shown} />}
        </Folded>
      )}
      {!isWork && (
        <>
          <p class="soft">{t(row.state === 'ended' ? 'about.ended' : `about.${row.kind}`)}</p>
          <LessonFields lesson={row} />
          {row.costs.length > 1 && (
            <Chart
              points={row.costs.map(({ time, steps }) => ({ time, series: row.kind, amount: steps }))}
              unit="stepsChart"
              nameOf={kind => t(`kind.${kind}`)}
            />
          )}
        </>
      )}
      {playbook && (
        <Part
          title={t('asPlaybook')}
          aside={<Badge tone={PLAYBOOK_TONES[playbook.status]}>{t(`code.${playbook.status}`)}</Badge>}
        >
          <p class="soft">{t(`code.${playbook.status}.about`)}</p>
          <ul class="bullets">
            {playbook.reasons.map(reason => (
              <li>{t.said(reason)}</li>
            ))}
          </ul>
        </Part>
      )}
      {Object.keys(results).length > 0 && (
        <Part title={t('whenTold')}>
          <p class="badges">
            {Object.entries(results).map(([result, times]) => (
              <ResultBadge result={result as HintResult} times={times} />
            ))}
          </p>
        </Part>
      )}
      {(['sameWork', 'learnedIn', 'taught'] as const).map(name => (
        <Related name={name} related={related} />
      ))}
      {!live && <Commands row={row} />}
      <Fields
        rows={[
          [t('id'), <span class="mono">{row.id}</span>],
          [t('session'), sessionId && <span class="mono">{sessionId}</span>],
        ]}
      />
    </>
  )
}

function Related({ name, related }: Pick<Item, 'related'> & { name: keyof Item['related'] }): VNode | null {
  const { t } = useUi()
  const { links = [], total = 0 } = related[name] ?? {}
  if (links.length === 0) return null
  return (
    <Part title={t(`related.${name}`)} aside={total > links.length && t('newestOf', { n: links.length, total })}>
      <ul class="rows">
        {links.map(link => (
          <li>
            <ItemLink link={link} />
          </li>
        ))}
      </ul>
    </Part>
  )
}

/** The report cannot change the memory, so it gives the commands that do. */
function Commands({ row }: Pick<Item, 'row'>): VNode {
  const { t } = useUi()
  const isWrong = row.state === 'wrong'
  return (
    <Part title={t('putRight')} aside={t('runInRepository')}>
      <Fields
        rows={[
          [t(isWrong ? 'unmark' : 'mark'), <Command text={`tmem wrong ${row.id}${isWrong ? ' --undo' : ''}`} />],
          [t('unpin'), 'fact' in row && row.fact?.isPinned && <Command text={`tmem fact unpin ${row.id}`} />],
          [t('forget'), <Command text={`tmem forget ${row.id}`} />],
        ]}
      />
    </Part>
  )
}
