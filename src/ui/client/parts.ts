import type { ReportRole } from '../data.ts'
import { type Child, h } from './dom.ts'

const ROLE_MARKS: Record<ReportRole, string> = { read: 'R', edit: 'E', repair: '!', verify: '✓' }

export function roleMark(role: ReportRole, title: string = role): HTMLElement {
  return h('span', { class: `mark ${role}`, title, 'aria-hidden': 'true' }, ROLE_MARKS[role])
}

export function roleLegend(): HTMLElement[] {
  return (Object.keys(ROLE_MARKS) as ReportRole[]).map(role => h('span', '', roleMark(role), role))
}

export function stepList(steps: { role: ReportRole; text: string; position?: number }[]): HTMLElement {
  const rows = steps.map(({ role, text, position }, index) =>
    h(
      'li',
      '',
      h('span', 'position', String(position ?? index + 1)),
      roleMark(role),
      h('span', 'role', role),
      code(text),
    ),
  )
  return h('ol', 'steps', ...rows)
}

export const code = (text: string): HTMLElement => h('code', '', text)

export const badge = (tone: 'good' | 'warn' | 'bad' | 'plain', text: string): HTMLElement =>
  h('span', `badge ${tone}`, text)

/** A path whose folder recedes, so that the file's name stands out. */
export function path(text: string): HTMLElement {
  const cut = text.lastIndexOf('/') + 1
  return h(
    'code',
    { class: 'path', title: text },
    h('span', 'folder', text.slice(0, cut)),
    h('span', '', text.slice(cut)),
  )
}

export function meta(...items: Child[]): HTMLElement {
  return h('span', 'meta', ...items.map(item => item && h('span', '', item)))
}

/** Labelled rows; those without a value are left out. */
export function fields(...rows: [label: string, value: Child][]): HTMLElement {
  return h('dl', 'fields', ...rows.flatMap(([label, value]) => (value ? [h('dt', '', label), h('dd', '', value)] : [])))
}

export function lines(items: Child[]): HTMLElement | false {
  return items.length > 0 && h('ul', 'lines', ...items.map(item => h('li', '', item)))
}

export function table(label: string, head: string[], rows: string[][]): HTMLElement {
  const row = ([first, ...rest]: string[]): HTMLElement =>
    h('tr', '', h('th', { scope: 'row' }, first), ...rest.map(cell => h('td', '', cell)))
  const header = h('thead', '', h('tr', '', ...head.map(cell => h('th', { scope: 'col' }, cell))))
  return h(
    'div',
    { class: 'table', role: 'group', 'aria-label': label, tabindex: 0 },
    h('table', '', header, h('tbody', '', ...rows.map(row))),
  )
}
