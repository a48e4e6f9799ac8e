import type { VNode } from 'preact'
import type { HintTally, Verdict } from '../../app/browse/shapes.ts'
import { useAnswer, useUi } from '../context.ts'
import { Scrolling } from '../parts/text.tsx'
import { hintName, verdictWords } from '../words/names.ts'
import { periodsOf } from './periods.ts'

const VERDICTS: Verdict[] = ['worked', 'followed', 'in-vain', 'ignored', 'unknown']

function sum(counts: HintTally['counts'], verdict?: Verdict): number {
  return counts.reduce((total, count) => total + (!verdict || count.verdict === verdict ? count.hints : 0), 0)
}

export function HintChart(): VNode | null {
  const { t } = useUi()
  const counts = useAnswer('hintTally').value?.counts ?? []
  if (counts.length === 0) return null
  const seen = VERDICTS.filter(verdict => sum(counts, verdict) > 0)
  const words = verdictWords(t)
  const { days, periods } = periodsOf(counts)
  const most = Math.max(...periods.map(({ hints }) => sum(hints)))
  const unit = t('Hints a day, at most {most}|Hints in each {n} days, at most {most}', { n: days, most })
  const kinds = [...Map.groupBy(counts, ({ kind }) => kind)].sort((a, b) => sum(b[1]) - sum(a[1]))
  return (
    <div class="card stack">
      {periods.length > 0 && (
        <figure>
          <figcaption class="soft">{unit}</figcaption>
          <div class="bars" role="img" aria-label={unit}>
            {periods.map(({ start, hints }) => (
              <div title={`${t.day(start)}: ${t.number(sum(hints))}`}>
                {seen.map(verdict => (
                  <span class={verdict} style={{ height: `${(100 * sum(hints, verdict)) / most}%` }} />
                ))}
              </div>
            ))}
          </div>
          <div class="axis soft">
            {[0, -1].map(at => (
              <span>{t.day(periods.at(at)?.start ?? 0)}</span>
            ))}
          </div>
        </figure>
      )}
      <Scrolling>
        <table class="tally">
          <tr>
            <td />
            <th scope="col">{t('Given')}</th>
            {seen.map(verdict => (
              <th scope="col">
                <span class={`swatch ${verdict}`} />
                {words[verdict]}
              </th>
            ))}
          </tr>
          {kinds.map(([kind, own]) => (
            <tr>
              <th scope="row">{hintName(t, kind)}</th>
              {[undefined, ...seen].map(verdict => (
                <td>{sum(own, verdict) > 0 ? t.number(sum(own, verdict)) : '–'}</td>
              ))}
            </tr>
          ))}
        </table>
      </Scrolling>
    </div>
  )
}
