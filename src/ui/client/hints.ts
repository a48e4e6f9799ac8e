import type { ReportHint } from '../data.ts'
import { expandable, h, sized } from './dom.ts'
import { count, day, isDated, number, sum } from './format.ts'
import { table } from './parts.ts'
import { type Period, periodsOf } from './periods.ts'
import { type Section, section } from './section.ts'

const OUTCOMES = ['helped', 'did-not-help', 'ignored', 'unknown'] as const
const COLUMNS = ['Given', 'Helped', 'Did not help', 'Ignored', 'Unknown', 'Characters']

const spoken = (name: string): string => name.replaceAll('-', ' ')
const countOf = (hints: ReportHint[], outcome: ReportHint['outcome']): number =>
  hints.filter(hint => hint.outcome === outcome).length

export function hintsSection(items: ReportHint[]): Section {
  return section({
    id: 'hints',
    title: 'Hints',
    about:
      'What tmem told the agent, and what the log shows next. Only repair and co-change hints have an outcome that can be seen; the rest stay unknown.',
    whenEmpty: 'No hints yet. They are given in live DSH sessions, when a memory applies.',
    legend: OUTCOMES.map(outcome => h('span', '', h('span', `swatch ${outcome}`), spoken(outcome))),
    items,
    textOf: hint => [hint.kind, spoken(hint.outcome)],
    show: hintsView,
  })
}

function hintsView(hints: ReportHint[]): HTMLElement {
  const { days, periods } = periodsOf(hints)
  const undated = hints.filter(hint => !isDated(hint.time)).length
  const byKind = [...Map.groupBy(hints, hint => hint.kind)].sort((a, b) => b[1].length - a[1].length)
  const busy = periods.filter(period => period.hints.length > 0)
  const byPeriod = (): HTMLElement[] => [
    table(
      'Hints by date',
      [days === 1 ? 'Day' : 'From', ...COLUMNS],
      busy.map(period => tally(day(period.start), period.hints)),
    ),
  ]
  return h(
    'div',
    'panel',
    periods.length > 0 && chart(periods, days),
    undated > 0 && h('p', 'aside', `Not charted: ${count(undated, 'hint')} without a date.`),
    table(
      'Hints by kind',
      ['Kind', ...COLUMNS],
      byKind.map(([kind, group]) => tally(spoken(kind), group)),
    ),
    periods.length > 0 && expandable(['The chart as a table'], byPeriod),
  )
}

function tally(label: string, hints: ReportHint[]): string[] {
  const figures = [
    hints.length,
    ...OUTCOMES.map(outcome => countOf(hints, outcome)),
    sum(hints.map(hint => hint.chars)),
  ]
  return [label, ...figures.map(figure => (figure === 0 ? '–' : number(figure)))]
}

function chart(periods: Period[], days: number): HTMLElement {
  const most = Math.max(...periods.map(period => period.hints.length))
  const bars = periods.map(({ start, hints }) => {
    const parts = OUTCOMES.map(outcome => ({ outcome, size: countOf(hints, outcome) })).filter(part => part.size > 0)
    const title = `${day(start)}: ${parts.map(({ outcome, size }) => `${size} ${spoken(outcome)}`).join(', ') || 'no hints'}`
    return h(
      'div',
      { class: 'bar', title },
      ...parts.map(({ outcome, size }) => sized(h('span', outcome), size / most)),
    )
  })
  const unit = `Hints ${days === 1 ? 'a day' : days === 7 ? 'a week' : `every ${days / 7} weeks`}`
  const ticks = [0, Math.floor(periods.length / 2), -1].map(index => h('span', '', day(periods.at(index)?.start ?? 0)))
  return h(
    'figure',
    'chart',
    h('figcaption', '', h('span', '', unit), h('span', '', `peak ${number(most)}`)),
    h('div', { class: 'bars', role: 'img', 'aria-label': `${unit}, by outcome` }, ...bars),
    h('div', 'axis', ...ticks),
  )
}
