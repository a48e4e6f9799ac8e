import type { VNode } from 'preact'
import { dayAt } from '../../app/browse/clock.ts'
import { DAY } from '../../base/dates.ts'
import { type Address, hashOf } from '../address.ts'
import { useAnswer, useUi } from '../context.ts'
import { Chip, Empty, Heading, Loaded, Pager } from '../parts/basics.tsx'
import { Rows } from '../parts/rows.tsx'

const SPANS = [7, 30]

export function WorkPage({ at, now }: { at: Address & { page: number }; now: number }): VNode {
  const { t, navigation } = useUi()
  const { since, until, only, page } = at
  const filter = (change: Partial<Address>): void =>
    navigation.go(hashOf({ ...at, ...change, page: 1 }), { replace: true })
  return (
    <>
      <Heading about={t('about.tasks')}>{t('page.tasks')}</Heading>
      <nav class="filters" aria-label={t('byDate')}>
        <Chip to={{ view: at.view, only }} isOn={!since && !until} label={t('anyTime')} />
        {SPANS.map(n => {
          const start = dayAt(now - (n - 1) * DAY)
          return (
            <Chip
              to={{ view: at.view, only, since: start }}
              isOn={since === start && !until}
              label={t('lastDays', { n })}
            />
          )
        })}
        {(['since', 'until'] as const).map(end => (
          <label>
            {t(end)}
            <input type="date" value={at[end] ?? ''} onChange={event => filter({ [end]: event.currentTarget.value })} />
          </label>
        ))}
        <label>
          <input type="checkbox" checked={!!only} onChange={() => filter({ only: only ? undefined : 'changes' })} />
          {t('hideIdle')}
        </label>
      </nav>
      <Loaded asked={useAnswer('tasks', { since, until, only, page })}>
        {tasks => (
          <>
            {tasks.total > 0 ? <Rows rows={tasks.rows} isByDay /> : <Empty>{t('noTasks')}</Empty>}
            <Pager of={tasks} at={at} />
          </>
        )}
      </Loaded>
    </>
  )
}
