import { Fragment, type VNode } from 'preact'
import { useState } from 'preact/hooks'
import { dayAt } from '../../app/browse/clock.ts'
import type { Lesson, Work } from '../../app/browse/shapes.ts'
import { useUi } from '../context.ts'
import { Badge, Go, Meta } from './basics.tsx'
import { NoteForm } from './forms.tsx'
import { LessonFields, LessonMeta } from './lesson.tsx'
import { Gist, Marked } from './text.tsx'
import { Weeding } from './weeding.tsx'

type AnyRow = Lesson | Work

interface RowsProps {
  rows: AnyRow[]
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
            <button type="button" class="quiet" onClick={() => setTicked(rows.map(({ id }) => id))}>
              {t('selectAll', { n: rows.length })}
            </button>
            <button type="button" class="quiet" onClick={() => setTicked([])}>
              {t('cancel')}
            </button>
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
              <Row row={row} passage={passages?.[i]} showsDay={!isByDay} />
            </li>
          </Fragment>
        ))}
      </ul>
    </div>
  )
}

function Row({ row, passage, showsDay }: { row: AnyRow; passage: string | undefined; showsDay: boolean }): VNode {
  const { t, live } = useUi()
  const isWork = 'branch' in row
  const title = <Marked text={row.title || t('untitled')} />
  return (
    <div class="lines">
      <div class="spread">
        <Go to={{ view: 'item', id: row.id }} class={row.kind === 'fact' ? 'title mono' : 'title'}>
          {title}
        </Go>
        <Badges row={row} />
      </div>
      {isWork && (passage || row.gist) && (
        <p class="excerpt">{passage ? <Marked text={passage} /> : <Gist text={row.gist} />}</p>
      )}
      {!isWork && <LessonFields lesson={row} />}
      <div class="spread">
        {isWork ? (
          <WorkMeta work={row} when={showsDay && row.time > 0 && t.day(row.time)} />
        ) : (
          <LessonMeta lesson={row} />
        )}
        {live && (
          <div class="actions">
            {row.kind === 'note' && <NoteForm note={row} />}
            <Weeding rows={[row]} />
          </div>
        )}
      </div>
    </div>
  )
}

export function WorkMeta({
  work: { kind, branch, fileCount, steps },
  when,
}: {
  work: Work
  when: string | false
}): VNode {
  const { t } = useUi()
  return (
    <Meta
      parts={[
        kind !== 'task' && <b>{t(`kind.${kind}`)}</b>,
        when,
        branch && <code title={t('branch')}>{branch}</code>,
        kind !== 'step' &&
          kind !== 'record' &&
          (fileCount > 0 ? t('filesChanged', { n: fileCount }) : t('noFileChanged')),
        steps > 0 && t('steps', { n: steps }),
      ]}
    />
  )
}

export function Badges({ row }: { row: AnyRow }): VNode {
  const { t } = useUi()
  return (
    <span class="badges">
      {row.state !== 'active' && (
        <Badge tone={row.state === 'wrong' ? 'bad' : 'plain'}>{t(`state.${row.state}`)}</Badge>
      )}
      {'fact' in row && row.fact?.isPinned && <Badge>{t('pinned')}</Badge>}
      {'checks' in row && row.checks !== 'none' && (
        <Badge tone={row.checks === 'red' ? 'bad' : 'good'}>{t(`checks.${row.checks}`)}</Badge>
      )}
    </span>
  )
}
