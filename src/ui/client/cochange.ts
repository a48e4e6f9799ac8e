import type { ReportPair } from '../data.ts'
import { button, h, svg } from './dom.ts'
import { count, percent } from './format.ts'
import { type Group, groupsOf } from './groups.ts'
import { path } from './parts.ts'
import { paged, type Section, section } from './section.ts'

/** The map's measures in pixels. A row is as high as `.map button`. */
const ROW = 32
const WIDTH = 76
const NODE_X = WIDTH - 7

export function cochangeSection(items: ReportPair[]): Section {
  return section({
    id: 'cochange',
    title: 'Co-change',
    about:
      'Groups of files that change together in Git’s history. Pick a file to see its links; a thicker arc is a surer one.',
    whenEmpty: 'No files change together often enough in Git’s history yet.',
    legend: [
      h('span', '', '→ how often it follows the picked file'),
      h('span', '', '← how often the picked file follows it'),
    ],
    items,
    textOf: pair => [pair.from, pair.to],
    show: pairs => paged(groupsOf(pairs), 4, 'grid', groupMap),
  })
}

function groupMap({ files, pairs }: Group): HTMLElement {
  const rowY = (file: string): number => (files.indexOf(file) + 0.5) * ROW
  const drawing = svg('svg', { width: WIDTH, height: files.length * ROW, 'aria-hidden': 'true' })
  const rows = files.map(file => {
    const strength = h('span', 'strength')
    const control = button('', path(file), () => pick(file))
    control.append(strength)
    return { file, strength, control }
  })

  function pick(picked: string): void {
    const touches = (pair: ReportPair): boolean => pair.from === picked || pair.to === picked
    const arcs = pairs
      .toSorted((a, b) => Number(touches(a)) - Number(touches(b)))
      .map(pair => arc(rowY(pair.from), rowY(pair.to), pair.confidence, touches(pair)))
    const nodes = files.map(file =>
      svg('circle', { cx: NODE_X, cy: rowY(file), r: 4.5, class: file === picked ? 'picked' : '' }),
    )
    drawing.replaceChildren(...arcs, ...nodes)
    for (const { file, strength, control } of rows) {
      const out = pairs.find(pair => pair.from === picked && pair.to === file)
      const link = out ?? pairs.find(pair => pair.from === file && pair.to === picked)
      control.ariaPressed = String(file === picked)
      strength.textContent = link ? `${out ? '→' : '←'} ${percent(link.confidence)}` : ''
      if (link) strength.append(h('span', 'support', ` · ${count(Math.round(link.support), 'commit')}`))
    }
  }

  pick(files[0] ?? '')
  return h('div', 'map', drawing, h('div', '', ...rows.map(row => row.control)))
}

function arc(fromY: number, toY: number, confidence: number, isPicked: boolean): SVGElement {
  const reach = NODE_X - 10 - (12 * Math.abs(toY - fromY)) / ROW
  const d = `M${NODE_X} ${fromY}C${reach} ${fromY} ${reach} ${toY} ${NODE_X} ${toY}`
  return svg('path', { d, 'stroke-width': 0.5 + 3 * confidence ** 2, class: isPicked ? 'picked' : '' })
}
