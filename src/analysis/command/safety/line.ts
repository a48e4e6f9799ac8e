import { type Command, forEachChild, parse, type Redirect, type SyntaxNode } from 'unbash'
import { programName } from '../tools.ts'
import { risksOfCode, risksOfName, risksOfSetting } from './names.ts'
import { isFilter, isScratch, risksOfProgram } from './programs.ts'
import { type Risk, riskIf } from './risk.ts'

const LONGEST = 8192
const DEEPEST_LINE = 4
const MOST_BRACKETS = 100

/** Every risk in a command line. What cannot be read is one. */
export function risksOfLine(line: string, depth = 0): Risk[] {
  if (depth > DEEPEST_LINE) return riskIf(true, 'unreadable', line)
  // The part that can be read is judged as well, since a stored command may have been cut.
  const start = line.slice(0, LONGEST)
  const readable = start.slice(0, start.split(/[({]/, MOST_BRACKETS).join(' ').length)
  // PowerShell starts a program with `&`.
  const script = parse(readable.replace(/^\s*& /, ''))
  const risks = [
    ...riskIf(readable !== line || !!script.errors?.length, 'unreadable', line),
    ...riskIf(/[\p{Cc}\p{Cf}]/u.test(line.replaceAll('\t', ' ')), 'unreadable', 'line breaks or hidden signs'),
  ]
  const visit = (node: SyntaxNode): void => {
    risks.push(...risksOfNode(node, line, depth))
    forEachChild(node, visit)
  }
  visit(script)
  return risks
}

function risksOfNode(node: SyntaxNode, line: string, depth: number): Risk[] {
  const judgeLine = (inner: string): Risk[] => risksOfLine(inner, depth + 1)
  switch (node.type) {
    case 'Command':
      return risksOfProgram(wordsOf(node), judgeLine)
    case 'Assignment':
      return risksOfSetting(node.value.type === 'Word' ? `${node.name}=${node.value.value}` : node.text, judgeLine)
    case 'Pipeline':
      return node.commands.slice(1).flatMap(stage => {
        const words = stage.type === 'Command' ? wordsOf(stage) : []
        return riskIf(!isFilter(words), 'unreadable', line.slice(node.pos, stage.end))
      })
    case 'AndOr':
      return node.commands.slice(1).flatMap((next, i) => {
        const passes = next.type === 'Command' && /^(?:true|:|exit 0)$/.test(wordsOf(next).join(' '))
        return riskIf(passes && node.operators[i] === '||', 'skips-checks', '|| true')
      })
    case 'Redirect':
      return risksOfRedirect(node)
    case 'HereString':
      return riskIf(true, 'unreadable', node.target?.text ?? '')
    case 'HereDoc':
      return riskIf(true, 'unreadable', node.body.text)
    case 'CommandExpansion':
    case 'ProcessSubstitution':
      return riskIf(true, 'unreadable', node.text)
    case 'Function':
    case 'Coproc':
      return riskIf(true, 'unreadable', line.slice(node.pos, node.end))
    default:
      return []
  }
}

function risksOfRedirect({ operator, target }: Redirect): Risk[] {
  const path = target?.value ?? ''
  if (operator === '<') return [...risksOfName(programName(path), [path]), ...risksOfCode(path)]
  const isStream = operator.endsWith('&') && /^(?:\d|-)$/.test(path)
  return riskIf(!isStream && !isScratch(path), 'destroys', operator, path)
}

function wordsOf({ name, args }: Command): string[] {
  return (name ? [name, ...args] : []).map(part => (part.type === 'Word' ? part.value : part.text))
}
