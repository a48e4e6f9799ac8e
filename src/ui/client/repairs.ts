import type { ReportRepair } from '../data.ts'
import { h, sized } from './dom.ts'
import { count, number, percent } from './format.ts'
import { badge, code, fields, meta } from './parts.ts'
import { paged, type Section, section } from './section.ts'

const KINDS: Record<ReportRepair['kind'], string> = {
  substitute: 'Run instead',
  prerequisite: 'Run first',
  edit: 'Edit',
}

export function repairsSection(items: ReportRepair[]): Section {
  return section({
    id: 'repairs',
    title: 'Repairs',
    about: 'A failure, and what the log proved to mend it. Given when the same failure comes back.',
    whenEmpty: 'No repairs yet. One is kept when a command fails, something is done, and the failure is gone.',
    items,
    textOf: ({ id, kind, failedCommand, error, fix, provenBy, sessionId }) => [
      id,
      kind,
      failedCommand,
      error,
      provenBy,
      sessionId,
      ...Object.values(fix),
    ],
    show: repairs => paged(repairs, 4, 'grid', repairCard),
  })
}

function repairCard(repair: ReportRepair): HTMLElement {
  const { fix } = repair
  return h(
    'article',
    'repair-card',
    h(
      'header',
      '',
      badge('plain', repair.kind),
      meta(count(repair.proofs, 'proof'), `${percent(repair.confidence)} confidence`),
    ),
    h('h3', 'error', repair.error),
    fields(
      ['Failed', code(repair.failedCommand)],
      [KINDS[repair.kind], 'command' in fix && h('code', 'command', fix.command)],
      ['Cause', 'cause' in fix && fix.cause],
      ['Proven by', code(repair.provenBy)],
      ['Session', h('code', 'aside', repair.sessionId)],
    ),
    'diff' in fix && diffView(fix.diff),
    trackRecord(repair),
  )
}

function diffView(diff: string): HTMLElement {
  const rows = diff.trimEnd().split('\n')
  const toneOf = (line: string, index: number): string => {
    // A removed SQL comment starts with "--- " too; a header comes as a pair.
    const isHeader = (at: number): boolean => Boolean(rows[at]?.startsWith('--- ') && rows[at + 1]?.startsWith('+++ '))
    if (isHeader(index) || isHeader(index - 1) || /^(?:@@|diff |index )/.test(line)) return 'head'
    return line.startsWith('+') ? 'added' : line.startsWith('-') ? 'removed' : ''
  }
  const spans = rows.map((line, index) => h('span', toneOf(line, index), `${line}\n`))
  return h('pre', { class: 'diff', role: 'group', 'aria-label': 'Diff', tabindex: 0 }, h('code', '', ...spans))
}

function trackRecord({ given, followed, turnedGreen }: ReportRepair): HTMLElement {
  if (given === 0) return h('footer', 'record aside', 'Not given as a hint yet')
  const stage = (value: number, label: string): HTMLElement =>
    h('span', '', h('b', '', number(value)), ` ${label}`, sized(h('span', 'meter'), Math.min(1, value / given)))
  return h('footer', 'record', stage(given, 'given'), stage(followed, 'followed'), stage(turnedGreen, 'turned green'))
}
