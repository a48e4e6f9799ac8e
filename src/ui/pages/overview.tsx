import type { VNode } from 'preact'
import type { Front, OpenWork, Overview } from '../../app/browse/shapes.ts'
import { useAnswer, useUi } from '../context.ts'
import { Badge, Empty, Fields, Go, Heading, Loaded, Meta, Part, Some } from '../parts/basics.tsx'
import { CostChart, sumOf } from '../parts/chart.tsx'
import { Command } from '../parts/command.tsx'
import { Said } from '../parts/hint.tsx'
import { Rows } from '../parts/rows.tsx'
import { VERDICTS } from './hints.tsx'

const MOST_SHOWN = 4

export function OverviewPage({ overview: { repository, counts } }: { overview: Overview }): VNode {
  const { t, live } = useUi()
  const isEmpty = counts.lessons + counts.tasks === 0
  return (
    <Loaded asked={useAnswer('front')}>
      {front => (
        <>
          <Heading about={helpOf(front)}>{repository}</Heading>
          {isEmpty ? (
            <div class="card stack">
              <h2>{t('nothingLearned')}</h2>
              <p>{t('howItLearns')}</p>
              <Command text={live ? 'tmem capture --all' : 'tmem init'} />
            </div>
          ) : (
            <Questions {...front} />
          )}
        </>
      )}
    </Loaded>
  )

  function helpOf({ hints }: Front): string {
    if (hints.length === 0) return t('noHints')
    const [worked = 0, followed = 0, inVain = 0, ignored = 0] = VERDICTS.map(verdict => sumOf(hints, verdict))
    return t('hintsHelped', { n: sumOf(hints), worked, followed, inVain, ignored })
  }
}

function Questions({ costliest, costs, lines, open, told }: Front): VNode {
  const { t } = useUi()
  const isRecurring = costliest.some(({ sessions }) => sessions > 1)
  return (
    <>
      <Part title={t('costs')} aside={<Go to={{ view: 'lessons' }}>{t('allLessons')}</Go>}>
        <CostChart points={costs} />
        {!isRecurring && <p class="soft">{t('nothingRecurs')}</p>}
        {costliest.length > 0 && <Rows rows={costliest} />}
        {lines.length > 0 && [<h3>{t('agentsLines')}</h3>, <Command text={lines.join('\n')} />]}
      </Part>
      <Part title={t('open')} aside={<Go to={{ view: 'tasks' }}>{t('allWork')}</Go>}>
        {open.length === 0 ? (
          <Empty>{t('nothingOpen')}</Empty>
        ) : (
          <ul class="rows">
            {open.map(work => (
              <Open work={work} />
            ))}
          </ul>
        )}
      </Part>
      <Part title={t('told')} aside={t('toldOnContinue')}>
        {told.length === 0 ? <Empty>{t('nothingTold')}</Empty> : told.map(text => <Said text={text} />)}
      </Part>
    </>
  )
}

function Open({ work: { id, title, time, branch, uncommitted, red, todos, isCutShort } }: { work: OpenWork }): VNode {
  const { t } = useUi()
  const listed = (items: string[], look = 'mono'): VNode | false =>
    items.length > 0 && <Some of={items} most={MOST_SHOWN} look={look} />
  return (
    <li class="lines">
      <div class="spread">
        <Go to={{ view: 'item', id }} class="title">
          {title || t('untitled')}
        </Go>
        {isCutShort && <Badge tone="warn">{t('cutShort')}</Badge>}
      </div>
      <Fields
        rows={[
          [t('check.red'), listed(red.map(({ command, error }) => (error ? `${command} → ${error}` : command)))],
          [t('uncommitted'), listed(uncommitted)],
          [t('todos'), listed(todos, '')],
        ]}
      />
      <Meta parts={[time > 0 && t.day(time), branch && <code title={t('branch')}>{branch}</code>]} />
    </li>
  )
}
