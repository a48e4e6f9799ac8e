import type { VNode } from 'preact'
import { dayAt } from '../../app/browse/clock.ts'
import { DAY } from '../../base/dates.ts'
import { type Address, hashOf, type Place } from '../address.ts'
import { useAnswer, useUi } from '../context.ts'
import { Chip, Heading, Loaded, Paged } from '../parts/basics.tsx'
import { Rows } from '../parts/rows.tsx'

const SPANS = [7, 30]

export function WorkPage({ at, now }: { at: Place; now: number }): VNode {
  const { t, navigation } = useUi()
  const { since, until, only, page } = at
  const filter = (change: Partial<Address>): void =>
    navigation.go(hashOf({ ...at, ...change, page: 1 }), { replace: true })
  function spanChip(n: number): VNode {
    const to = { view: at.view, only, since: dayAt(now - (n - 1) * DAY) }
    return <Chip to={to} isOn={since === to.since && !until} label={t('lastDays', { n })} />
  }
  return (
    <>
      <Heading about={t('about.tasks')}>{t('page.tasks')}</Heading>
      <nav class="filters" aria-label={t('byDate')}>
        <Chip to={{ view: at.view, only }} isOn={!since && !until} label={t('anyTime')} />
        {SPANS.map(spanChip)}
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
          <Paged page={tasks} none={t('noTasks')}>
            {rows => <Rows rows={rows} isByDay />}
          </Paged>
        )}
      </Loaded>
    </>
  )
}
