/// <reference lib="dom" />

export type Child = Node | string | false | undefined
type Attributes = Record<string, string | number>

function fill<E extends Element>(element: E, attributes: Attributes | string, children: Child[]): E {
  const entries = typeof attributes === 'string' ? { class: attributes } : attributes
  for (const [name, value] of Object.entries(entries)) if (value !== '') element.setAttribute(name, String(value))
  for (const child of children) if (child) element.append(child)
  return element
}

/** An element, from its class or its attributes. Strings become text nodes, never markup. */
export function h<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  attributes: Attributes | string = '',
  ...children: Child[]
): HTMLElementTagNameMap[Tag] {
  return fill(document.createElement(tag), attributes, children)
}

export function svg(tag: string, attributes: Attributes, ...children: Child[]): SVGElement {
  return fill(document.createElementNS('http://www.w3.org/2000/svg', tag), attributes, children)
}

export function button(attributes: Attributes | string, label: Child, onClick: () => void): HTMLButtonElement {
  const element = h('button', attributes, label)
  element.addEventListener('click', onClick)
  return element
}

/** A number for the style sheet to lay out by. The page's policy allows no style attributes. */
export function sized<E extends HTMLElement>(element: E, size: number): E {
  element.style.setProperty('--size', String(size))
  return element
}

/** A row that opens. Its content is built when it first does. */
export function expandable(summary: Child[], content: () => Child[]): HTMLDetailsElement {
  const details = h('details', '', h('summary', '', ...summary))
  details.addEventListener('toggle', () => details.append(h('div', 'opened', ...content())), { once: true })
  return details
}
