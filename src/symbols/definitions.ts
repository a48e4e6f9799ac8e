import { setOf } from '../base/strings.ts'
import type { Language } from './languages.ts'
import { fieldOf, type Syntax, textOf } from './syntax.ts'

/** What one node defines. A scope only lends its name to what is inside it. */
export interface Definition {
  kind: 'function' | 'method' | 'class' | 'scope'
  name: string
  nameNode: Syntax | undefined
  /** The function or class itself, which for a binding lies further in. */
  value: Syntax
}

/** Grammars share their names for nodes, so one table serves all. */
const FUNCTIONS = setOf(`function_declaration, function_definition, function_item, generator_function_declaration,
  local_function_statement, macro_definition, method, singleton_method, method_declaration, method_definition,
  constructor_declaration, compact_constructor_declaration`)
const CLASSES = setOf(`class_declaration, abstract_class_declaration, class_definition, class_specifier,
  struct_declaration, struct_item, struct_specifier, union_item, union_specifier, record_declaration,
  enum_declaration, enum_item, enum_specifier, interface_declaration, trait_declaration, trait_item,
  type_alias, type_alias_declaration, alias_declaration, type_definition, type_item, type_spec,
  annotation_type_declaration`)
const SCOPES = setOf('internal_module, impl_item, mod_item')
/** Each is a symbol when the value that it names is a function or a class. */
const BINDINGS = setOf(`variable_declarator, field_definition, public_field_definition, pair, assignment_expression,
  export_statement`)
const FUNCTION_VALUES = setOf('arrow_function, function_expression, generator_function')
const TYPE_CASTS = setOf('parenthesized_expression, as_expression, satisfies_expression')

export function definitionAt(node: Syntax, language: Language): Definition | undefined {
  if (node.children.length === 0) return undefined
  if (language.bindsValues && BINDINGS.has(node.type)) return bindingAt(node)
  if (FUNCTIONS.has(node.type)) return functionAt(node)
  const isScope = SCOPES.has(node.type)
  if (!isScope && !CLASSES.has(node.type) && !language.classes?.includes(node.type)) return undefined
  // In C, `struct point` without a body is a use of the type; with one, a typedef around it names it.
  if (node.type.endsWith('_specifier') && (!fieldOf(node, 'body') || node.parent?.type === 'type_definition'))
    return undefined
  const nameNode = node.type === 'impl_item' ? typeNameIn(fieldOf(node, 'type')) : nameNodeOf(node)
  return nameNode && { kind: isScope ? 'scope' : 'class', name: dotted(nameNode), nameNode, value: node }
}

function functionAt(node: Syntax): Definition | undefined {
  const nameNode = nameNodeOf(node)
  if (!nameNode) return undefined
  const receiver = typeNameIn(fieldOf(node, 'receiver'))
  const name = receiver ? `${receiver.text}.${dotted(nameNode)}` : dotted(nameNode)
  return { kind: name.includes('.') ? 'method' : 'function', name, nameNode, value: node }
}

function bindingAt(node: Syntax): Definition | undefined {
  const value = unwrapped(fieldOf(node, 'value', 'right'))
  if (!value) return undefined
  const kind = FUNCTION_VALUES.has(value.type) ? 'function' : value.type === 'class' ? 'class' : 'scope'
  if (kind === 'scope' && value.type !== 'object') return undefined
  const nameNode = fieldOf(node, 'name', 'property', 'key', 'left')
  const path = (textOf(nameNode) || 'default').split('.')
  const name = path.filter(part => !['module', 'exports', 'prototype', 'this'].includes(part)).join('.')
  if (kind === 'scope') return { kind, name, nameNode, value }
  return { kind: path.includes('prototype') ? 'method' : kind, name: name || (path.at(-1) ?? ''), nameNode, value }
}

/** Sees through casts and wrapping calls such as `memo(…)` and `React.memo(…)`, but not `items.map(…)`. */
function unwrapped(start: Syntax | undefined): Syntax | undefined {
  let node = start
  while (node) {
    if (TYPE_CASTS.has(node.type)) node = node.children[0]
    else if (node.type === 'call_expression' && isWrapper(fieldOf(node, 'function'))) {
      const inner = fieldOf(node, 'arguments')?.children ?? []
      node = inner.find(({ type }) => FUNCTION_VALUES.has(type)) ?? inner[1]
    } else return node
  }
  return undefined
}

function isWrapper(callee: Syntax | undefined): boolean {
  return callee?.type !== 'member_expression' || /^[A-Z_][a-z]*$/.test(fieldOf(callee, 'object')?.text ?? '')
}

/** C nests its declarators: a pointer around a function around a name. */
function declaratorsOf(node: Syntax): Syntax[] {
  const chain: Syntax[] = []
  let next = fieldOf(node, 'declarator')
  while (next) {
    chain.push(next)
    next = fieldOf(next, 'declarator') ?? (next.type.endsWith('_declarator') ? next.children[1] : undefined)
  }
  return chain
}

function nameNodeOf(node: Syntax): Syntax | undefined {
  return fieldOf(node, 'name') ?? declaratorsOf(node).at(-1)
}

/** `Stack` in `*Stack[T]` or `&'a Stack<T>`. */
function typeNameIn(node: Syntax | undefined): Syntax | undefined {
  return node?.type === 'type_identifier' ? node : node?.children.values().map(typeNameIn).find(Boolean)
}

/** `Stack<T>::push` as `Stack.push`. */
function dotted(name: Syntax): string {
  return textOf(name)
    .replace(/<[^<>]*>(?=::)/g, '')
    .replaceAll('::', '.')
}

/** What tells a function from its overloads: its trait, or else its parameters' types or names. */
export function variantOf({ value }: Definition): string {
  const trait = fieldOf(value.parent?.parent, 'trait')
  if (trait) return textOf(trait)
  const list = [value, ...declaratorsOf(value)].map(node => fieldOf(node, 'parameters')).find(Boolean)
  return (list?.children ?? [])
    .filter(({ type }) => !['(', ')', ','].includes(type))
    .map(parameter => textOf(fieldOf(parameter, 'type') ?? parameter).replace(/^:/, ''))
    .join(', ')
}
