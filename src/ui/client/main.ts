import type { ReportData } from '../data.ts'
import { cochangeSection } from './cochange.ts'
import { h } from './dom.ts'
import { factsSection } from './facts.ts'
import { count, day, isDated, sum } from './format.ts'
import { highlighter } from './highlight.ts'
import { hintsSection } from './hints.ts'
import { listenForKeys, navigation } from './navigation.ts'
import { gettingStarted, overview } from './overview.ts'
import { meta } from './parts.ts'
import { playbooksSection } from './playbooks.ts'
import { repairsSection } from './repairs.ts'
import { tasksSection } from './tasks.ts'
import { themeToggle } from './theme.ts'

const data: ReportData = JSON.parse(document.getElementById('data')?.textContent ?? '')
const sections = [
  factsSection(data.facts),
  repairsSection(data.repairs),
  playbooksSection(data.playbooks),
  tasksSection(data.tasks),
  cochangeSection(data.cochange),
  hintsSection(data.hints),
]

// Co-change comes from Git alone, so it is no sign that anything was learned.
const isEmpty = [data.facts, data.repairs, data.playbooks, data.tasks].every(items => items.length === 0)
const sessions = new Set(data.tasks.map(task => task.sessionId)).size
const intro = h(
  'div',
  'intro',
  h('h1', '', data.repository),
  meta(
    sessions > 0 && `What the agent learned in ${count(sessions, 'session')}`,
    isDated(data.generatedAt) && `Written ${day(data.generatedAt)}`,
  ),
  isEmpty ? gettingStarted() : overview(data),
)
const search = h('input', {
  type: 'search',
  placeholder: 'Search everything',
  'aria-label': 'Search',
  spellcheck: 'false',
})
const status = h('p', { id: 'status', role: 'status' })
const main = h('main', '', intro, status, ...sections.map(section => section.element))
const nav = navigation(sections)
const highlight = highlighter(main)

function show(): void {
  const query = search.value.trim()
  const words = query.toLowerCase().split(/\s+/).filter(Boolean)
  const counts = sections.map(section => section.filter(words))
  const total = sum(counts)
  intro.hidden = query !== ''
  status.textContent = query && `${total > 0 ? count(total, 'result') : 'No results'} for “${query}”`
  nav.setCounts(counts)
  highlight(words)
}

const key = (name: string): HTMLElement => h('kbd', '', name)
document.title = `${data.repository} · tmem report`
document.body.append(
  h(
    'header',
    'top',
    h('div', '', h('span', 'brand', 'tmem'), nav.element, h('search', '', search, key('/')), themeToggle()),
  ),
  main,
  h(
    'footer',
    'keys',
    meta(
      h('span', '', key('/'), ' search'),
      h('span', '', key('Esc'), ' clear'),
      h('span', '', key('1'), '–', key('6'), ' sections'),
      h('span', '', key('Enter'), ' open a row'),
    ),
  ),
)
search.addEventListener('input', () => {
  show()
  scrollTo(0, 0)
})
listenForKeys(search, sections)
show()
