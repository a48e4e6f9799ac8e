import type { VNode } from 'preact'
import type { Front, Verdict } from '../../app/browse/shapes.ts'
import type { Place } from '../address.ts'
import { useAnswer, useUi } from '../context.ts'
import { Empty, Heading, Loaded, Paged } from '../parts/basics.tsx'
import { Chart, sumOf } from '../parts/chart.tsx'
import { Hints } from '../parts/hint.tsx'

export const VERDICTS: Verdict[] = ['worked', 'followed', 'in-vain', 'ignored', 'unknown']

export function SessionPage(): VNode {
  const { t } = useUi()
  return (
    <>
      <Heading about={t('about.session')}>{t('page.session')}</Heading>
      <Loaded asked={useAnswer('sessionHints')}>
        {({ hints }) => (hints.length > 0 ? <Hints hints={hints} /> : <Empty>{t('noSessionHints')}</Empty>)}
      </Loaded>
    </>
  )
}

export function HintsPage({ at }: { at: Place }): VNode {
  const { t } = useUi()
  return (
    <>
      <Heading about={t('about.hints')}>{t('page.hints')}</Heading>
      <Loaded asked={useAnswer('front')}>{({ hints }) => at.page === 1 && <Tally hints={hints} />}</Loaded>
      <Loaded asked={useAnswer('hints', { page: at.page })}>
        {page => (
          <Paged page={page} none={t('noHints')}>
            {rows => <Hints hints={rows} />}
          </Paged>
        )}
      </Loaded>
    </>
  )
}

function Tally({ hints }: Pick<Front, 'hints'>): VNode | null {
  const { t } = useUi()
  if (hints.length === 0) return null
  const seen = VERDICTS.filter(verdict => sumOf(hints, verdict) > 0)
  const kinds = [...Map.groupBy(hints, ({ kind }) => kind)].sort((a, b) => sumOf(b[1]) - sumOf(a[1]))
  return (
    <>
      <Chart points={hints} unit="hintsChart" nameOf={verdict => t(`verdict.${verdict}`)} />
      <table class="tally scrolling">
        <tr>
          <td />
          {[t('given'), ...seen.map(verdict => t(`verdict.${verdict}`))].map(name => (
            <th scope="col">{name}</th>
          ))}
        </tr>
        {kinds.map(([kind, own]) => (
          <tr>
            <th scope="row">{t.named('hint', kind)}</th>
            {[undefined, ...seen].map(verdict => (
              <td>{sumOf(own, verdict) > 0 ? t.number(sumOf(own, verdict)) : '–'}</td>
            ))}
          </tr>
        ))}
      </table>
    </>
  )
}
