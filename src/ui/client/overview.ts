import type { ReportData } from '../data.ts'
import { h } from './dom.ts'
import { count, number, percent, sum } from './format.ts'

export function overview({ facts, repairs, playbooks, tasks, cochange, hints }: ReportData): HTMLElement {
  const steps = sum(tasks.map(task => task.stepCount))
  const kept = sum(tasks.map(task => task.steps.length))
  const judged = hints.filter(hint => hint.outcome !== 'unknown')
  const helped = judged.filter(hint => hint.outcome === 'helped').length
  const figures: [id: string, value: number, noun: string, note: string][] = [
    ['facts', facts.length, 'fact', `${count(sum(facts.map(fact => fact.insteadOf.length)), 'command')} to avoid`],
    ['repairs', repairs.length, 'repair', count(sum(repairs.map(repair => repair.proofs)), 'proof')],
    [
      'playbooks',
      playbooks.length,
      'playbook',
      `${number(playbooks.filter(({ status }) => status === 'L0').length)} in full force`,
    ],
    ['tasks', tasks.length, 'task', `${percent(kept / Math.max(1, steps))} of ${count(steps, 'step')} kept`],
    [
      'cochange',
      cochange.length,
      'file link',
      `among ${count(new Set(cochange.flatMap(pair => [pair.from, pair.to])).size, 'file')}`,
    ],
    [
      'hints',
      hints.length,
      'hint',
      judged.length > 0 ? `${number(helped)} of ${number(judged.length)} judged helped` : 'no outcome known',
    ],
  ]
  const tiles = figures.map(([id, value, noun, note]) =>
    h(
      'a',
      { href: `#${id}` },
      h('b', '', number(value)),
      h('span', '', value === 1 ? noun : `${noun}s`),
      h('small', '', value > 0 ? note : 'none yet'),
    ),
  )
  return h('div', { id: 'overview' }, ...tiles)
}

export function gettingStarted(): HTMLElement {
  const step = (command: string, effect: string): HTMLElement =>
    h('li', '', h('code', 'command', command), h('p', '', effect))
  return h(
    'div',
    { id: 'start', class: 'panel' },
    h('h2', '', 'Nothing learned yet'),
    h('p', 'about', 'tmem learns by watching a DSH agent work in this repository. To fill its memory:'),
    h(
      'ol',
      '',
      step('tmem init', 'Installs the plugin, which then learns as each turn ends.'),
      step('tmem capture --all', 'Learns from this repository’s past sessions.'),
      step('tmem report', 'Writes this page again.'),
    ),
  )
}
