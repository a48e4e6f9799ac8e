import { baseName } from '../../analysis/paths.ts'
import { clip } from '../../base/text.ts'
import type { Review } from '../../store/shared/review.ts'
import { LONGEST } from '../summaries/record.ts'
import type { Playbook } from './record.ts'

const MOST = { files: 40, steps: 30, namesInTitle: 4 }

/** One that died is left out. */
export function sharedPlaybook(playbook: Playbook, review: Review): Playbook | undefined {
  if (review.db.get("SELECT 1 FROM probes WHERE task = ? AND status = 'dead'", playbook.id)) return undefined
  const shown = shownPlaybook(playbook, review)
  const { files, guards, time } = shown
  if (files.length === 0) return void review.withhold('none of its files is committed')
  // It is published once, so it waits for the commit that would let it say more.
  const isWhole = JSON.stringify([files, guards]).length >= JSON.stringify(outlineOf(playbook)).length
  if (!isWhole && review.subjectOf(files, time) === undefined) review.withhold('its changes are not committed yet')
  return shown
}

/** A playbook with only what the repository shows. Its intent gives way to a title. */
export function shownPlaybook(playbook: Playbook, review: Review): Playbook {
  const { id, sessionId, time, repairs } = playbook
  const showsSymbol = (path: string, name: string): boolean =>
    review.showsLines(path, name.replace(/#\d+$/, '').replace(/\.|::/g, '\n'))
  const files = playbook.files
    .filter(({ path }) => review.showsFile(path))
    .slice(0, MOST.files)
    .map(({ path, op, symbols }) => ({ path, op, symbols: symbols.filter(name => showsSymbol(path, name)) }))
  const paths = files.map(({ path }) => path)
  const guards = playbook.guards
    .filter(({ path }) => paths.includes(path))
    .map(({ path, content, symbols, text }) => ({
      path,
      content,
      symbols: symbols.filter(({ name }) => showsSymbol(path, name)),
      text: text && review.showsLines(path, text) ? review.allow(text) : undefined,
    }))
  const symbols = [...files.flatMap(file => file.symbols), ...guards.flatMap(guard => guard.symbols.map(s => s.name))]
  for (const name of symbols) review.allow(name)

  const intent = review.allow(clip(review.subjectOf(files, time) || titleOf(symbols, paths), LONGEST.intent))
  const errors = playbook.errors.filter(error => review.showsError(error, paths)).map(error => review.allow(error))
  return { id, sessionId, time, intent, steps: shownSteps(playbook, paths, review), files, guards, errors, repairs }
}

function outlineOf({ files, guards }: Playbook): unknown {
  const kept = files.slice(0, MOST.files)
  return [kept, guards.filter(guard => kept.some(file => file.path === guard.path))]
}

function titleOf(symbols: string[], paths: string[]): string {
  if (paths.length === 0) return 'Change files that are not committed'
  const names = (all: string[]): string => [...new Set(all)].slice(0, MOST.namesInTitle).join(', ')
  return `Change ${symbols.length > 0 ? `${names(symbols)} in ` : ''}${names(paths.map(baseName))}`
}

function shownSteps(playbook: Playbook, paths: string[], review: Review): Playbook['steps'] {
  const steps = playbook.steps.filter(
    ({ role, text }) =>
      review.showsFile(text) ||
      (role === 'verify' && review.showsCommand(text)) ||
      (role === 'repair' && review.showsError(text, paths)),
  )
  const telling = steps.filter(({ role }) => role === 'repair' || role === 'verify').slice(-MOST.steps / 2)
  const kept = new Set([...telling, ...steps].slice(0, MOST.steps))
  return steps.filter(step => kept.has(step)).map(({ role, text }) => ({ role, text: review.allow(text) }))
}
