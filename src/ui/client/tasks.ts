import type { ReportTask } from '../data.ts'
import { expandable, h, sized } from './dom.ts'
import { count, day, number } from './format.ts'
import { badge, code, fields, lines, meta, path, roleLegend, roleMark, stepList } from './parts.ts'
import { paged, type Section, section } from './section.ts'

/** Past this many dropped steps, a tick stands for several. */
const MOST_TICKS = 70

export function tasksSection(items: ReportTask[]): Section {
  return section({
    id: 'tasks',
    title: 'Tasks',
    about: 'Each task’s tool calls in order, newest task first. Open one to read the steps that were kept.',
    whenEmpty: 'No tasks yet. “tmem capture --all” reads this repository’s past sessions.',
    legend: [...roleLegend(), h('span', '', dropped(3), 'not kept')],
    items,
    textOf: ({ id, intent, sessionId, files, steps }) => [
      id,
      intent,
      sessionId,
      ...files,
      ...steps.map(step => step.text),
    ],
    show: tasks => paged(tasks, 12, 'rows', taskRow),
  })
}

function taskRow(task: ReportTask): HTMLElement {
  const summary = [
    h('span', 'intent', task.intent || 'Untitled task'),
    task.verified ? badge('good', 'verified') : badge('plain', 'not verified'),
    strip(task),
    meta(`${number(task.steps.length)} of ${count(task.stepCount, 'step')} kept`, day(task.time)),
  ]
  return expandable(summary, () => [
    fields(
      ['Steps', task.steps.length > 0 && stepList(task.steps)],
      ['Changed', lines(task.files.map(path))],
      ['Session', code(task.sessionId)],
      ['Id', code(task.id)],
    ),
  ])
}

/** A run of dropped steps is one element, so a task of thousands of steps costs no more than its kept ones. */
function strip({ steps, stepCount }: ReportTask): HTMLElement {
  const cells: (HTMLElement | false)[] = []
  const scale = Math.min(1, MOST_TICKS / Math.max(1, stepCount - steps.length))
  let previous = 0
  for (const { position, role, text } of steps.toSorted((a, b) => a.position - b.position)) {
    cells.push(dropped(position - previous - 1, scale), roleMark(role, `${position}. ${role}: ${text}`))
    previous = position
  }
  return h('span', 'strip', ...cells, dropped(stepCount - previous, scale))
}

function dropped(steps: number, scale = 1): HTMLElement | false {
  return (
    steps > 0 &&
    sized(h('span', { class: 'dropped', title: `${count(steps, 'step')} not kept` }), Math.ceil(steps * scale))
  )
}
