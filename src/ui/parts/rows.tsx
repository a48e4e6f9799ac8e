import { Fragment, type VNode } from 'preact'
import { useState } from 'preact/hooks'
import { dayAt } from '../../app/browse/clock.ts'
import type { Row } from '../../app/browse/shapes.ts'
import { useUi } from '../context.ts'
import { Badge, Button, Go, Meta } from './basics.tsx'
import { NoteForm } from './forms.tsx'
import { LessonFields } from './lesson.tsx'
import { Gist, Marked } from './text.tsx'
import { Weeding } from './weeding.tsx'

interface RowsProps {
  rows: Row[]
  /** Where each row matches a search. */
  passages?: string[]
  isByDay?: boolean
}

/** In the tab, each row has its own buttons, and the rows that are ticked share a bar of them. */
export function Rows({ rows, passages, isByDay }: RowsProps): VNode {
  const { t, live } = useUi()
  const [ticked, setTicked] = useState<string[]>([])
  const chosen = rows.filter(({ id }) => ticked.includes(id))
  const tick = (id: string): void => setTicked(ticked.includes(id) ? ticked.filter(one => one !== id) : [...ticked, id])
  const startsDay = (i: number): boolean => i === 0 || dayAt(rows[i]?.time ?? 0) !== dayAt(rows[i - 1]?.time ?? 0)
  return (
    <div>
      <div class="floating">
        {chosen.length > 0 && (
          <div class="selection card buttons" role="toolbar" aria-label={t('selected', { n: chosen.length })}>
            <b>{t('selected', { n: chosen.length })}</b>
            <Weeding rows={chosen} onDone={() => setTicked([])} />
            <Button
              label={t('selectAll', { n: rows.length })}
              class="quiet"
              onClick={() => setTicked(rows.map(({ id }) => id))}
            />
            <Button label={t('cancel')} class="quiet" onClick={() => setTicked([])} />
          </div>
        )}
      </div>
      <ul class="rows">
        {rows.map((row, i) => (
          <Fragment key={row.id}>
            {isByDay && startsDay(i) && (
              <li class="day">
                <h2>{t.day(row.time, 'full')}</h2>
              </li>
            )}
            <li class="row">
              {live && (
                <input
                  type="checkbox"
                  aria-label={t('select', { title: row.title })}
                  checked={ticked.includes(row.id)}
                  onChange={() => tick(row.id)}
                />
              )}
              <RowBody row={row} passage={passages?.[i]} isUnderDay={isByDay} />
            </li>
          </Fragment>
        ))}
      </ul>
    </div>
  )
}

interface RowProps {
  row: Row
  passage?: string | undefined
  isUnderDay?: boolean | undefined
  /** For the head of its own page, which is left once the memory is gone. */
  onGone?(): void
}

export function RowBody({ row, passage, isUnderDay, onGone }: RowProps): VNode {
  const { t, live } = useUi()
  const [work, lesson] = 'branch' in row ? [row, undefined] : [undefined, row]
  const title = <Marked text={row.title || t('untitled')} />
  const look = row.kind === 'fact' ? 'title mono' : 'title'
  const excerpt = passage ? <Marked text={passage} /> : work?.gist && <Gist text={work.gist} />
  const day = onGone ? t.moment(row.time) : t.day(row.time)
  const isTask = work && work.kind !== 'step' && work.kind !== 'record'
  return (
    <div class="lines">
      <div class="spread">
        {onGone ? (
          <h1 tabIndex={-1}>{title}</h1>
        ) : (
          <Go to={{ view: 'item', id: row.id }} class={look}>
            {title}
          </Go>
        )}
        {row.state !== 'active' && (
          <Badge tone={row.state === 'wrong' ? 'bad' : 'plain'}>{t(`state.${row.state}`)}</Badge>
        )}
        {lesson?.fact?.isPinned && <Badge>{t('pinned')}</Badge>}
        {work?.checks && <Badge tone={work.checks === 'red' ? 'bad' : 'good'}>{t(`checks.${work.checks}`)}</Badge>}
      </div>
      {lesson ? <LessonFields lesson={lesson} /> : !onGone && excerpt && <p class="excerpt">{excerpt}</p>}
      <div class="spread">
        <Meta
          parts={[
            row.kind !== 'task' && <b>{t(`kind.${row.kind}`)}</b>,
            lesson?.fact && t.named('purpose', lesson.fact.purpose),
            work?.branch && <code title={t('branch')}>{work.branch}</code>,
            isTask && (work.fileCount > 0 ? t('filesChanged', { n: work.fileCount }) : t('noFileChanged')),
            row.steps > 0 && t('steps', { n: row.steps }),
            !!lesson?.sessions && t('sessions', { n: lesson.sessions }),
            row.time > 0 && !isUnderDay && (lesson?.sessions ? t('lastOn', { day }) : day),
            lesson?.told && t('sinceTold', lesson.told),
          ]}
        />
        {live && (
          <div class="actions">
            {row.kind === 'note' && <NoteForm note={row} onSaved={() => onGone?.()} />}
            <Weeding rows={[row]} onDone={isGone => isGone && onGone?.()} />
          </div>
        )}
      </div>
    </div>
  )
}
