import { extname } from 'node:path'

/** A language's tree-sitter grammar, and where it departs from the others. `definitions.ts` names the nodes that matter. */
export interface Language {
  grammar: string
  extensions: string[]
  /** Nodes that are classes only here. */
  classes?: string[]
  /** Whether a function or a class is often a value that is given a name. */
  bindsValues?: true
  optionalSemicolons?: true
  /** What makes a double-quoted string differ from a single-quoted one. */
  interpolation?: RegExp
}

const JAVASCRIPT = { bindsValues: true, optionalSemicolons: true } as const

export const LANGUAGES: Language[] = [
  { grammar: 'python', extensions: ['.py', '.pyi'], optionalSemicolons: true },
  { grammar: 'javascript', extensions: ['.js', '.jsx', '.mjs', '.cjs'], ...JAVASCRIPT },
  { grammar: 'typescript', extensions: ['.ts', '.mts', '.cts'], ...JAVASCRIPT },
  { grammar: 'tsx', extensions: ['.tsx'], ...JAVASCRIPT },
  { grammar: 'go', extensions: ['.go'], optionalSemicolons: true },
  { grammar: 'rust', extensions: ['.rs'] },
  { grammar: 'java', extensions: ['.java'] },
  { grammar: 'cpp', extensions: ['.c', '.h', '.cc', '.cpp', '.cxx', '.hh', '.hpp', '.hxx'] },
  { grammar: 'c-sharp', extensions: ['.cs'] },
  {
    grammar: 'ruby',
    extensions: ['.rb', '.rake'],
    classes: ['class', 'module'],
    interpolation: /#\{/,
    optionalSemicolons: true,
  },
  { grammar: 'php', extensions: ['.php'], interpolation: /\$/ },
]

export function languageOf(path: string): Language | undefined {
  const extension = extname(path).toLowerCase()
  return LANGUAGES.find(language => language.extensions.includes(extension))
}
