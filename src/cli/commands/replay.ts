import { lessonsOf } from '../../app/lessons.ts'
import { Replay, type ReplayedHint } from '../../app/replay.ts'
import { plural } from '../../base/text.ts'
import type { Cli } from '../io.ts'
import { topLines } from '../lessons.ts'
import { chosenLogs, forEachLog } from '../logs.ts'

export default async function replay(cli: Cli, named: string[]): Promise<void> {
  const player = new Replay()
  const hints: ReplayedHint[] = []
  let played = 0
  await forEachLog(cli, await chosenLogs(cli, named, 'all'), async log => {
    hints.push(...(await player.play(log)))
    played++
  })
  const lessons = cli.json ? [] : await lessonsOf(player.sources)
  if (played > 0 || cli.json)
    cli.show(hints, () => [
      ...[...Map.groupBy(hints, hint => hint.log)].flatMap(logLines),
      totalLine(hints, played),
      ...topLines(lessons),
    ])
}

function logLines([log, hints]: [string, ReplayedHint[]]): string[] {
  const hintLines = ({ n, kind, text, stepsToFix }: ReplayedHint): string[] => {
    const took =
      stepsToFix === undefined
        ? ''
        : stepsToFix === null
          ? ' (the log shows no fix)'
          : ` (the agent took ${plural(stepsToFix, 'step')} to its fix)`
    return [
      `  step ${n}: ${kind}${took}`,
      ...text
        .split('\n')
        .slice(1, -1)
        .map(line => `    ${line}`),
    ]
  }
  return [log, ...hints.flatMap(hintLines), '']
}

function totalLine(hints: ReplayedHint[], logs: number): string {
  const kinds = [...Map.groupBy(hints, hint => hint.kind)].map(([kind, own]) => `${own.length} ${kind}`)
  return `${plural(hints.length, 'hint')} over ${plural(logs, 'log')}${kinds.length > 0 ? ` (${kinds.join(', ')})` : ''}.`
}
