import { extname } from 'node:path'

/** What tmem knows of a language: the names that its tree-sitter grammar gives to the nodes that matter. */
export interface Language {
  grammar: string
  extensions: string[]
  functions: string[]
  classes: string[]
  /** Nodes that qualify the names inside them, and are no symbols themselves. */
  scopes?: string[]
  /** Nodes that are a symbol when the value they name is a function or a class. */
  bindings?: string[]
  /** Nodes around a definition that belong to it. */
  wrappers?: string[]
  /** Nodes just before a definition that belong to it. */
  decorators?: string[]
  optionalSemicolons?: true
  /** What makes a double-quoted string differ from a single-quoted one. */
  interpolation?: RegExp
}

const JAVASCRIPT = {
  functions: ['function_declaration', 'generator_function_declaration', 'method_definition'],
  classes: [
    'class_declaration',
    'abstract_class_declaration',
    'interface_declaration',
    'enum_declaration',
    'type_alias_declaration',
  ],
  scopes: ['internal_module'],
  bindings: [
    'variable_declarator',
    'field_definition',
    'public_field_definition',
    'pair',
    'assignment_expression',
    'export_statement',
  ],
  wrappers: ['export_statement', 'lexical_declaration', 'variable_declaration', 'ambient_declaration'],
  decorators: ['decorator'],
  optionalSemicolons: true,
} satisfies Partial<Language>

export const LANGUAGES: Language[] = [
  {
    grammar: 'python',
    extensions: ['.py', '.pyi'],
    functions: ['function_definition'],
    classes: ['class_definition'],
    wrappers: ['decorated_definition'],
    optionalSemicolons: true,
  },
  { grammar: 'javascript', extensions: ['.js', '.jsx', '.mjs', '.cjs'], ...JAVASCRIPT },
  { grammar: 'typescript', extensions: ['.ts', '.mts', '.cts'], ...JAVASCRIPT },
  { grammar: 'tsx', extensions: ['.tsx'], ...JAVASCRIPT },
  {
    grammar: 'go',
    extensions: ['.go'],
    functions: ['function_declaration', 'method_declaration'],
    classes: ['type_spec', 'type_alias'],
    optionalSemicolons: true,
  },
  {
    grammar: 'rust',
    extensions: ['.rs'],
    functions: ['function_item', 'macro_definition'],
    classes: ['struct_item', 'enum_item', 'union_item', 'trait_item', 'type_item'],
    scopes: ['impl_item', 'mod_item'],
    decorators: ['attribute_item'],
  },
  {
    grammar: 'java',
    extensions: ['.java'],
    functions: ['method_declaration', 'constructor_declaration', 'compact_constructor_declaration'],
    classes: [
      'class_declaration',
      'interface_declaration',
      'enum_declaration',
      'record_declaration',
      'annotation_type_declaration',
    ],
  },
  {
    grammar: 'cpp',
    extensions: ['.c', '.h', '.cc', '.cpp', '.cxx', '.hh', '.hpp', '.hxx'],
    functions: ['function_definition'],
    classes: [
      'class_specifier',
      'struct_specifier',
      'union_specifier',
      'enum_specifier',
      'type_definition',
      'alias_declaration',
    ],
    wrappers: ['template_declaration'],
  },
  {
    grammar: 'c-sharp',
    extensions: ['.cs'],
    functions: ['method_declaration', 'constructor_declaration', 'local_function_statement'],
    classes: [
      'class_declaration',
      'interface_declaration',
      'struct_declaration',
      'enum_declaration',
      'record_declaration',
    ],
  },
  {
    grammar: 'ruby',
    extensions: ['.rb', '.rake'],
    functions: ['method', 'singleton_method'],
    classes: ['class', 'module'],
    interpolation: /#\{/,
    optionalSemicolons: true,
  },
  {
    grammar: 'php',
    extensions: ['.php'],
    functions: ['function_definition', 'method_declaration'],
    classes: ['class_declaration', 'interface_declaration', 'trait_declaration', 'enum_declaration'],
    interpolation: /\$/,
  },
]

export function languageOf(path: string): Language | undefined {
  const extension = extname(path).toLowerCase()
  return LANGUAGES.find(language => language.extensions.includes(extension))
}
