import { button, type Child, h } from './dom.ts'
import { number } from './format.ts'

export interface Section {
  id: string
  title: string
  element: HTMLElement
  /** Shows the items that hold every word, and says how many there are. */
  filter(words: string[]): number
}

interface Content<Item> {
  id: string
  title: string
  about: string
  whenEmpty: string
  legend?: Child[]
  items: Item[]
  /** What a search looks through. */
  textOf(item: Item): string[]
  show(items: Item[]): HTMLElement
}

export function section<Item>({ id, title, about, whenEmpty, legend, items, textOf, show }: Content<Item>): Section {
  const body = h('div')
  const key = legend && items.length > 0 && h('p', 'legend', ...legend)
  const heading = h('header', '', h('h2', { id: `${id}-title` }, title), h('p', 'about', about), key)
  const element = h('section', { id, 'aria-labelledby': `${id}-title`, tabindex: -1 }, heading, body)
  let texts: string[] | undefined
  const matching = (words: string[]): Item[] => {
    texts ??= items.map(item => textOf(item).join('\n').toLowerCase())
    return items.filter((_, index) => words.every(word => texts?.[index]?.includes(word)))
  }
  const filter = (words: string[]): number => {
    const found = words.length > 0 ? matching(words) : items
    element.hidden = words.length > 0 && found.length === 0
    body.replaceChildren(found.length > 0 ? show(found) : h('p', 'nothing', whenEmpty))
    return found.length
  }
  return { id, title, element, filter }
}

/** A list that holds one page at a time, however many items there are. */
export function paged<Item>(
  items: Item[],
  size: number,
  layout: 'grid' | 'rows',
  render: (item: Item) => HTMLElement,
): HTMLElement {
  const list = h('ul', layout)
  const place = h('span', { 'aria-live': 'polite' })
  const last = Math.ceil(items.length / size) - 1
  let page = 0
  const turns: [label: string, target: () => number][] = [
    ['First', () => 0],
    ['Previous', () => Math.max(0, page - 1)],
    ['Next', () => Math.min(last, page + 1)],
    ['Last', () => last],
  ]
  const buttons = turns.map(([label, target]) => button('', label, () => turnTo(target())))
  const pager = h('div', 'pager', place, ...buttons)
  function turnTo(next: number): void {
    page = next
    const shown = items.slice(page * size, (page + 1) * size)
    list.replaceChildren(...shown.map(item => h('li', 'item', render(item))))
    place.textContent = `${number(page * size + 1)}–${number(page * size + shown.length)} of ${number(items.length)}`
    // A button that is really disabled would drop the keyboard's focus.
    for (const [index, control] of buttons.entries()) control.ariaDisabled = String(turns[index]?.[1]() === page)
  }
  turnTo(0)
  return h('div', '', last > 0 && pager, list)
}
