import { setOf } from '../base/strings.ts'
import { digest } from '../base/text.ts'
import { type Definition, definitionAt, variantOf } from './definitions.ts'
import type { Language } from './languages.ts'
import { fieldOf, type Syntax, tokensOf } from './syntax.ts'

export interface CodeSymbol {
  /** Qualified, as in `Class.method`. Overloads add their parameters, as in `Class.add(int, int)`. */
  name: string
  kind: 'function' | 'method' | 'class'
  /** From 1, inclusive, with decorators. */
  startLine: number
  endLine: number
  /** A digest of all but the name and the body. Formatting and comments do not count. */
  signature: string
  /** A digest likewise. A class's leaves out the symbols inside it. */
  body: string
}

/** In source order, a class before its methods. */
export type Outline = CodeSymbol[]

interface Found extends Definition {
  kind: CodeSymbol['kind']
  /** The definition with its decorators and wrappers. */
  nodes: Syntax[]
}

/** Nodes around a definition, and just before it, that belong to it. */
const WRAPPERS = setOf(`decorated_definition, template_declaration, export_statement, lexical_declaration,
  variable_declaration, ambient_declaration`)
const DECORATORS = setOf('decorator, attribute_item')

export function outlineIn(root: Syntax, language: Language, source: string): Outline {
  const found = findAll(root, language)
  const names = distinctNames(found)
  const lineAt = lineFinder(source)
  const omit = new Set(found.flatMap(({ nodes, nameNode, value }) => [...nodes, nameNode, bodyOf(value)]))
  const digestOf = (nodes: Syntax[]): string => digest(tokensOf(nodes, omit).join('\0'))
  return found.map(({ kind, name, nodes, value }, index) => ({
    name: names[index] ?? name,
    kind,
    startLine: lineAt(nodes[0]?.start ?? 0),
    endLine: lineAt((nodes.at(-1)?.end ?? 0) - 1),
    signature: digestOf(nodes),
    body: digestOf([bodyOf(value) ?? []].flat()),
  }))
}

function bodyOf(value: Syntax): Syntax | undefined {
  const isType = /type|alias/.test(value.type)
  return fieldOf(value, 'body', 'value', ...(isType ? ['type'] : []))
}

function findAll(root: Syntax, language: Language): Found[] {
  const found: Found[] = []
  const stack = [{ node: root, scope: '', inClass: false }]
  for (let next = stack.pop(); next; next = stack.pop()) {
    let { node, scope, inClass } = next
    const definition = definitionAt(node, language)
    if (definition) {
      const name = [scope, definition.name].filter(Boolean).join('.')
      const kind = definition.kind === 'function' && inClass ? 'method' : definition.kind
      if (kind !== 'scope') found.push({ ...definition, kind, name, nodes: extentOf(node) })
      if (kind === 'function' || kind === 'method') continue
      scope = name
      inClass = kind === 'class' || node.type === 'impl_item' || (definition.value.type === 'object' && name !== '')
    }
    for (const child of node.children.toReversed()) stack.push({ node: child, scope, inClass })
  }
  return found
}

function extentOf(definition: Syntax): Syntax[] {
  let node = definition
  while (node.parent && WRAPPERS.has(node.parent.type) && !node.parent.children.some(({ type }) => type === ',')) {
    node = node.parent
  }
  const siblings = node.parent?.children ?? [node]
  const last = siblings.indexOf(node)
  let first = last
  while (DECORATORS.has(siblings[first - 1]?.type ?? '')) first--
  return siblings.slice(first, last + 1)
}

/** Overloads go by their parameters, which outlast a reordering, and only then by their order. */
function distinctNames(found: Found[]): string[] {
  const namesakes = Map.groupBy(found, ({ name }) => name)
  const seen = new Map<string, number>()
  return found.map(symbol => {
    const isOverload = symbol.kind !== 'class' && namesakes.get(symbol.name)?.length !== 1
    const name = isOverload ? `${symbol.name}(${variantOf(symbol)})` : symbol.name
    const count = (seen.get(name) ?? 0) + 1
    seen.set(name, count)
    return count === 1 ? name : `${name}#${count}`
  })
}

function lineFinder(source: string): (offset: number) => number {
  const lines = new Uint32Array(source.length + 1)
  for (let at = 0, line = 1; at < lines.length; at++) lines[at] = source[at] === '\n' ? line++ : line
  return offset => lines[offset] ?? 1
}
