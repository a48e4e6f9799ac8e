import type { ReportFact } from '../data.ts'
import { h } from './dom.ts'
import { count } from './format.ts'
import { badge, code, meta } from './parts.ts'
import { paged, type Section, section } from './section.ts'

export function factsSection(items: ReportFact[]): Section {
  return section({
    id: 'facts',
    title: 'Facts',
    about: 'Commands known to work here. A session is told the main ones on its first turn.',
    whenEmpty: 'No facts yet. They come from checks that pass, or from “tmem fact add”.',
    items,
    textOf: fact => [fact.purpose, fact.command, fact.folder, ...fact.insteadOf],
    show: facts => paged(facts, 8, 'rows', factRow),
  })
}

function factRow({ purpose, command, folder, insteadOf, sessions, pinned }: ReportFact): HTMLElement {
  const commands = h(
    'div',
    '',
    h('code', 'command', command),
    folder !== '' && h('span', 'aside', ' in ', code(folder)),
    ...insteadOf.map(other => h('p', 'aside', 'not ', code(other))),
  )
  return h(
    'div',
    'fact',
    h('h3', '', purpose),
    commands,
    meta(pinned && badge('plain', 'pinned'), sessions > 0 && count(sessions, 'session')),
  )
}
