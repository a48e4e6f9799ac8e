/** A node of a syntax tree, copied out of tree-sitter's memory. */
export interface Syntax {
  type: string
  /** Its role in its parent, such as `name` or `body`. */
  field: string | undefined
  parent: Syntax | undefined
  children: Syntax[]
  /** A token's text in its normal form; empty for a node with children. */
  text: string
  start: number
  end: number
}

/** The child in the first of the given roles that the node has. */
export function fieldOf(node: Syntax | undefined, ...fields: string[]): Syntax | undefined {
  return fields.map(field => node?.children.find(child => child.field === field)).find(Boolean)
}

/** The tokens under the nodes, in order. A node with several parts is bracketed by `marks`, which keeps the structure. */
export function tokensOf(
  nodes: Syntax[],
  omit = new Set<Syntax | undefined>(),
  marks = ['\u0001', '\u0002'],
): string[] {
  const [open = '', close = ''] = marks
  const tokens: string[] = []
  // A stack, not recursion: a long chain of operators is as deep as it is long.
  const stack: (Syntax | string)[] = nodes.toReversed()
  for (let next = stack.pop(); next !== undefined; next = stack.pop()) {
    if (typeof next === 'string') tokens.push(next)
    else if (next.text) tokens.push(next.text)
    else {
      const parts = next.children.filter(child => !omit.has(child))
      if (parts.length > 1) stack.push(close)
      for (const part of parts.toReversed()) stack.push(part)
      if (parts.length > 1) stack.push(open)
    }
  }
  return tokens
}

export function textOf(node: Syntax | undefined): string {
  return node ? tokensOf([node], undefined, []).join('') : ''
}
