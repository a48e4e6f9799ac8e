import { h } from './dom.ts'
import { number } from './format.ts'
import type { Section } from './section.ts'

/** Links to the sections, with their counts. The link of the section being read is marked. */
export function navigation(sections: Section[]): { element: HTMLElement; setCounts(counts: number[]): void } {
  const entries = sections.map(({ id, title, element }, index) => {
    const total = h('small')
    return { element, total, link: h('a', { href: `#${id}`, 'aria-keyshortcuts': index + 1 }, title, total) }
  })
  const markCurrent = (): void => {
    const atEnd = scrollY > 0 && scrollY + innerHeight >= document.documentElement.scrollHeight - 1
    const line = atEnd ? innerHeight : innerHeight / 3
    const current = entries.findLast(({ element }) => !element.hidden && element.getBoundingClientRect().top < line)
    for (const entry of entries) entry.link.ariaCurrent = String(entry === current)
  }
  addEventListener('scroll', markCurrent, { passive: true })
  const setCounts = (counts: number[]): void => {
    for (const [index, { element, total, link }] of entries.entries()) {
      total.textContent = number(counts[index] ?? 0)
      link.inert = Boolean(element.hidden)
    }
    markCurrent()
  }
  return { element: h('nav', { 'aria-label': 'Sections' }, ...entries.map(entry => entry.link)), setCounts }
}

/** `/` goes to the search, Escape clears it, and a digit goes to that section. */
export function listenForKeys(search: HTMLInputElement, sections: Section[]): void {
  addEventListener('keydown', event => {
    if (event.ctrlKey || event.metaKey || event.altKey || event.isComposing) return
    if (event.key === 'Escape' && search.value !== '') {
      search.value = ''
      search.dispatchEvent(new Event('input'))
    }
    if (event.target === search) return
    if (event.key === '/') {
      event.preventDefault()
      search.focus()
      search.select()
    }
    const target = sections[Number(event.key) - 1]?.element
    target?.focus({ preventScroll: true })
    target?.scrollIntoView()
  })
}
