import type { ReportPlaybook } from '../data.ts'
import { expandable, h } from './dom.ts'
import { count, day, percent } from './format.ts'
import { badge, code, fields, lines, meta, path, stepList } from './parts.ts'
import { paged, type Section, section } from './section.ts'

const STATES = {
  L0: ['good', 'L0 · steps hold'],
  L1: ['warn', 'L1 · shape holds'],
  L2: ['warn', 'L2 · repairs only'],
  dead: ['bad', 'dead'],
} as const

export function playbooksSection(items: ReportPlaybook[]): Section {
  return section({
    id: 'playbooks',
    title: 'Playbooks',
    about:
      'Work worth repeating, held against today’s code. As the code drifts, a playbook steps down from its steps to its files and symbols, and then to its repairs.',
    whenEmpty: 'No playbooks yet. One is kept when a task’s edits are verified by a check.',
    items,
    textOf: ({ id, intent, status, reasons, sessionIds, files, steps }) => [
      ...[id, intent, STATES[status][1], ...reasons, ...sessionIds],
      ...files.flatMap(file => [file.path, ...file.symbols]),
      ...steps.map(step => step.text),
    ],
    show: playbooks => paged(playbooks, 8, 'rows', playbookRow),
  })
}

function playbookRow({
  id,
  intent,
  status,
  reasons,
  mergeCount,
  confidence,
  sessionIds,
  time,
  files,
  steps,
}: ReportPlaybook): HTMLElement {
  const [tone, state] = STATES[status]
  const summary = [
    h('span', 'intent', intent || 'Untitled task'),
    badge(tone, state),
    meta(
      count(files.length, 'file'),
      mergeCount > 1 && `seen ${mergeCount} times`,
      `${percent(confidence)} confidence`,
      day(time),
    ),
    reasons[0] && h('span', 'reason', reasons[0], reasons.length > 1 && ` (and ${reasons.length - 1} more)`),
  ]
  const fileLine = (file: ReportPlaybook['files'][number]): HTMLElement =>
    h('span', '', path(file.path), ...file.symbols.flatMap(symbol => [' ', h('code', 'symbol', symbol)]))
  return expandable(summary, () => [
    fields(
      ['Guards', lines(reasons)],
      ['Steps', steps.length > 0 && stepList(steps)],
      ['Files', lines(files.map(fileLine))],
      ['Sessions', lines(sessionIds.map(code))],
      ['Id', code(id)],
    ),
  ])
}
