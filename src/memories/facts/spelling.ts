import type { Command } from '../../analysis/command/command.ts'
import { looksLikePath } from '../../analysis/command/options.ts'
import type { Fact } from './record.ts'

/** Options that only change how much is printed, or when a run stops. */
const INCIDENTAL =
  /^(?:--?$|-[vqxs]+$|--(?:verbos|quiet|silent|tb|colou?r|no-colou?r|reporter|bail|maxfail|failfast|pretty|nocapture)|-[vr] )/

/** The command without what was particular to this run. Runs with one stem bear out one fact. */
export function stemOf({ launcher, options, targets }: Command): string {
  return [...launcher, ...options.filter(option => !INCIDENTAL.test(option)), ...targets.filter(isWholeTree)].join(' ')
}

/** Word for word, but for the files and folders that it was pointed at. */
export function asRun({ text, launcher, targets }: Command): string {
  const start = launcher.join(' ').length
  const paths = new Set(
    targets.filter(target => looksLikePath(target) && !isWholeTree(target) && /^[^\s]*[./]/.test(target)),
  )
  const words = text
    .slice(start)
    .split(' ')
    .map(word => (paths.has(word) ? '<path>' : word))
  return text.slice(0, start) + words.filter((word, i) => word !== '<path>' || words[i - 1] !== word).join(' ')
}

export function withoutPlaceholders(ran: string): string {
  return ran.replaceAll(/ <(?:path|target)>/g, '')
}

export function isWholeTree(target: string): boolean {
  return /^(?:\.|\.\/\.{3}|\/\/\.{3}|[\w.-]+\.slnx?)$/.test(target)
}

/** Of the ways in which one fact ran, the least odd is given: bare, with output options, on paths, on chosen tests. */
export function oddnessOf({ command, ran, targeted }: Pick<Fact, 'command' | 'ran' | 'targeted'>): number | null {
  if (ran === undefined) return null
  const extra = withoutPlaceholders(ran).length - command.length
  return (targeted ? 1000 : 0) + Math.max(0, extra)
}
