import type { Language } from './languages.ts'
import type { Syntax } from './syntax.ts'

const COMMENTS = new Set(['comment', 'line_comment', 'block_comment', 'line_continuation'])
const QUOTE_STYLED = new Set(['string', 'encapsed_string'])
const NUMBERS = new Set(['number', 'integer', 'float'])
/** Their children do not cover all of their text. */
const LITERAL = /^(?:\w*string_literal|char(?:acter)?_literal|heredoc(?:_body)?)$/
const CLOSERS = new Set([')', ']', '}', '>', '|'])
/** The tree already holds the grouping that their parentheses give. */
const GROUPS = new Set([
  'parenthesized_expression',
  'parenthesized_type',
  'parenthesized_statements',
  'tuple',
  'tuple_pattern',
  'with_clause',
  'import_from_statement',
])
/** `(a,)` is not `(a)`. */
const TUPLES = new Set([
  'tuple',
  'tuple_pattern',
  'tuple_expression',
  'tuple_type',
  'expression_list',
  'pattern_list',
  'subscript',
])
const MEMBER_LISTS = new Set(['object_type', 'interface_body'])
const LOOP_HEADS = new Set(['for_statement', 'for_clause'])

/** A node that is read as one token. */
export function isAtom({ type }: Syntax): boolean {
  return COMMENTS.has(type) || QUOTE_STYLED.has(type) || LITERAL.test(type)
}

export function normalText(node: Syntax, text: string, language: Language): string {
  if (COMMENTS.has(node.type)) return ''
  if (QUOTE_STYLED.has(node.type)) return normalString(node, text, language)
  if (NUMBERS.has(node.type)) return text.toLowerCase()
  if (node.type === 'jsx_text') return text.trim().split(/\s+/).join(' ')
  return /string|content/.test(node.type) ? text : text.trim()
}

function normalString(node: Syntax, text: string, language: Language): string {
  const [opening, prefix = '', quote = ''] = /^([A-Za-z]{0,3})("""|'''|"|')/.exec(text) ?? []
  if (!opening) return text
  const content = text
    .slice(opening.length, -quote.length)
    .replace(/\\(.)/g, (all, next) => (`"'`.includes(next) ? next : all))
  const isPropertyName = node.field === 'name' || (node.field === 'key' && node.parent?.parent?.type === 'object')
  const interpolates = quote === '"' && language.interpolation?.test(content)
  return isPropertyName ? content : `${interpolates ? 'f' : prefix.toLowerCase().replace('u', '')}"${content}"`
}

/** A node's children, without those that a formatter adds or drops. */
export function normalParts(node: Syntax, language: Language): Syntax[] {
  const parts = node.children.filter(child => child.text !== '' || child.children.length > 0)
  if (isLayout(node, parts)) return []
  const dropsSemicolons = language.optionalSemicolons && !LOOP_HEADS.has(node.type) && node.field !== 'condition'
  const dropsParentheses =
    GROUPS.has(node.type) || (node.field === 'parameters' && node.parent?.type === 'arrow_function')
  const dropsBraces = node.type === 'block' && /^(?:closure_expression|match_arm)$/.test(node.parent?.type ?? '')
  const isSingleTuple = TUPLES.has(node.type) && parts.filter(part => part.type === ',').length === 1
  return parts.filter(({ type }, index) => {
    const next = parts[index + 1]
    if (type === ',') return !MEMBER_LISTS.has(node.type) && (isSingleTuple || (next && !CLOSERS.has(next.type)))
    if (type === ';') return !dropsSemicolons
    if (type === '(' || type === ')') return !dropsParentheses || parts.length === 2
    if (type === '{' || type === '}') return !dropsBraces
    return !(index === 0 && type === '|' && node.type === 'union_type')
  })
}

/** A docstring, JSX's `{' '}` or comment, or the empty parentheses of `class A():` and `new A()`. */
function isLayout(node: Syntax, parts: Syntax[]): boolean {
  const parent = node.parent?.type
  if (node.type === 'expression_statement') return parent === 'block' && parts.length === 1 && isDocstring(parts[0])
  if (node.type === 'jsx_expression')
    return parts.length === 2 || (parts[1]?.text === '" "' && parent === 'jsx_element')
  if (node.field === 'superclasses' || (node.type === 'arguments' && parent === 'new_expression'))
    return parts.length === 2
  return false
}

function isDocstring(node: Syntax | undefined): boolean {
  return node?.type === 'string' && !node.text.startsWith('f')
}
