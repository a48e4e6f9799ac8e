import { existsSync, readdirSync, readFileSync } from 'node:fs'
import { dirname, resolve } from 'node:path'
import * as v from 'valibot'
import { type Labelled, type Measured, measure, scoresOf, totalsOf } from '../../app/evaluate.ts'
import { messageOf, TmemError } from '../../base/errors.ts'
import { percent, plural } from '../../base/text.ts'
import { findRepo } from '../../git/git.ts'
import { evaluateCoChange } from '../../memories/partners/model/evaluate.ts'
import { type Cli, columns } from '../io.ts'
import { chosenLogs, forEachLog } from '../logs.ts'

const LABELS = v.record(v.string(), v.record(v.string(), v.array(v.pipe(v.number(), v.integer()))))

export default async function evaluate(
  cli: Cli,
  named: string[],
  options: { labels?: string; cochange?: boolean },
): Promise<void> {
  if (options.cochange) return evaluateHistory(cli, named)
  const labels = options.labels ? readLabels(resolve(cli.cwd, options.labels)) : undefined
  const logs =
    labels && named.length === 0
      ? labels.map(({ key }) => logNear(dirname(resolve(cli.cwd, options.labels ?? '')), key))
      : await chosenLogs(cli, named, 'all')
  const measured: Measured[] = []
  await forEachLog(cli, logs, async log => measured.push(await measure(log)))
  if (measured.length === 0) return
  const scores = labels && scoresOf(measured, labels)
  if (scores?.logs === 0) throw new TmemError(`No key in ${options.labels} is the end of a log's path`)
  cli.show({ ...totalsOf(measured), labels: scores }, data => [
    ...columns([
      ['Read', `${plural(data.tasks, 'task')} in ${plural(data.logs, 'log')}`],
      ['Steps', `${data.stepsBefore} before, ${data.stepsAfter} after`],
      [
        'Tokens (4 characters each)',
        `${data.tokensBefore} before, ${data.tokensAfter} after; ${percent(data.medianShare)} of a log at the median`,
      ],
      ['Repairs found', String(data.repairs)],
      ['Time a slice', `${data.msPerSlice.toFixed(1)} ms`],
    ]),
    ...(scores ? ['', ...scoreLines(scores)] : []),
  ])
}

function scoreLines({ logs, tmem, baseline, labels }: ReturnType<typeof scoresOf>): string[] {
  const rows = Object.entries({ tmem, 'edits plus the last check': baseline, 'the labels': labels }).map(
    ([name, { precision, recall, f1, meanSteps }]) => [
      name,
      ...[precision, recall, f1].map(percent),
      meanSteps.toFixed(1),
    ],
  )
  return columns([[plural(logs, 'labelled log'), 'precision', 'recall', 'F1', 'steps kept'], ...rows])
}

async function evaluateHistory(cli: Cli, named: string[]): Promise<void> {
  if (named.length > 0) throw new TmemError('--cochange reads the Git history, and takes no log')
  cli.show(await evaluateCoChange(await findRepo(cli.cwd)), ({ commits, edits, tmem, rules }) => [
    `${plural(edits, 'edit')} in the latest ${plural(commits, 'commit')}, each unseen`,
    ...columns([
      ['', 'precision', 'coverage', 'hints'],
      ...Object.entries({ tmem, 'association rules': rules }).map(([name, { precision, coverage, hints }]) => [
        name,
        hints > 0 ? percent(precision) : 'unknown',
        percent(coverage),
        String(hints),
      ]),
    ]),
  ])
}

/** A labelled log lies beside the labels, or one folder down. */
function logNear(folder: string, key: string): string {
  const beside = resolve(folder, key)
  if (existsSync(beside)) return beside
  const [log = beside, other] = readdirSync(folder)
    .map(name => resolve(folder, name, key))
    .filter(existsSync)
  if (other) throw new TmemError(`The label ${key} fits both ${log} and ${other}`, 'Name the logs')
  return log
}

function readLabels(path: string): Labelled[] {
  try {
    const labels = v.parse(LABELS, JSON.parse(new TextDecoder().decode(readFileSync(path))))
    return Object.entries(labels).map(([key, roles]) => ({ key, steps: new Set(Object.values(roles).flat()) }))
  } catch (cause) {
    throw new TmemError(
      `${path} cannot be read as labels: ${messageOf(cause)}`,
      'It must be UTF-8 JSON such as {"<log>": {"edit": [3, 4]}}',
      { cause },
    )
  }
}
