import { forEachChild, parse, type Redirect, type SyntaxNode } from 'unbash'
import { programName } from '../tools.ts'
import { type Harm, harmIf, type JudgeLine } from './harm.ts'
import { harmsOfCode, harmsOfName, harmsOfSetting } from './names.ts'
import { harmsOfProgram, isFilter, isScratch } from './programs.ts'

const LONGEST = 8192
const DEEPEST_LINE = 4
const MOST_BRACKETS = 100
const PASSES = new Set(['true', ':', 'exit 0'])
const HIDES_CODE: SyntaxNode['type'][] = [
  'HereString',
  'HereDoc',
  'CommandExpansion',
  'ProcessSubstitution',
  'Function',
  'Coproc',
]

/** Every harm in a command line. What cannot be read is one. */
export function harmsOfLine(line: string, depth = 0, as?: 'text'): Harm[] {
  if (depth > DEEPEST_LINE) return ['unreadable']
  // The part that can be read is judged as well, since a stored command may have been cut.
  const start = line.slice(0, LONGEST)
  const readable = start.slice(0, start.split(/[({]/, MOST_BRACKETS).join(' ').length)
  // PowerShell starts a program with `&`.
  const script = parse(readable.replace(/^\s*& /, ''))
  const hasHiddenSigns = /[\p{Cc}\p{Cf}]/u.test(line.replaceAll('\t', ' '))
  const harms = harmIf(hasHiddenSigns || readable !== line || (as !== 'text' && !!script.errors?.length), 'unreadable')
  const visit = (node: SyntaxNode): void => {
    harms.push(...harmsOfNode(node, (inner, as) => harmsOfLine(inner, depth + 1, as)))
    forEachChild(node, visit)
  }
  visit(script)
  return harms
}

function harmsOfNode(node: SyntaxNode, judgeLine: JudgeLine): Harm[] {
  switch (node.type) {
    case 'Command':
      return harmsOfProgram(wordsOf(node), judgeLine)
    case 'Assignment':
      return harmsOfSetting(node.value.type === 'Word' ? `${node.name}=${node.value.value}` : node.text, judgeLine)
    case 'Pipeline':
      return harmIf(!node.commands.slice(1).map(wordsOf).every(isFilter), 'unreadable')
    case 'AndOr': {
      const alternatives = node.commands.filter((_, i) => node.operators[i - 1] === '||')
      return alternatives.flatMap(next => harmIf(PASSES.has(wordsOf(next).join(' ')), 'skips-checks'))
    }
    case 'Redirect':
      return harmsOfRedirect(node)
    default:
      return harmIf(HIDES_CODE.includes(node.type), 'unreadable')
  }
}

function harmsOfRedirect({ operator, target }: Redirect): Harm[] {
  const path = target?.value ?? ''
  if (operator === '<') return [...harmsOfName(programName(path)), ...harmsOfCode(path)]
  const isStream = operator.endsWith('&') && /^(?:\d|-)$/.test(path)
  return harmIf(!isStream && !isScratch(path), 'destroys')
}

function wordsOf(node: SyntaxNode): string[] {
  const parts = node.type === 'Command' && node.name ? [node.name, ...node.args] : []
  return parts.map(part => (part.type === 'Word' ? part.value : part.text))
}
