// Replays each folder's logs in order, and holds every recalled playbook against what the new task then changed.
import { basename } from 'node:path'
import { Replay } from '../src/app/replay.ts'
import { traceLines, traceOf } from '../src/evidence/playbooks/traces.ts'
import { foldersFromArguments, logsIn } from './data.ts'

for (const folder of foldersFromArguments('<folder of one repository’s logs>...')) {
  const replay = new Replay()
  let recalls = 0
  let right = 0
  for (const log of logsIn(folder)) {
    for (const { kind, files = [], changedFiles = [] } of await replay.play(log)) {
      if (kind !== 'recall') continue
      recalls++
      if (files.filter(file => changedFiles.includes(file)).length >= files.length / 2) right++
    }
  }
  const { db } = replay.sources
  const traces = traceLines(db)
  const merged = traces.filter(({ mergeCount }) => mergeCount > 1)
  console.log(
    `${basename(folder)}: ${right} of ${recalls} recalled playbooks had half or more of their files changed again`,
  )
  console.log(`  ${traces.length} traces, ${merged.length} of them merged from several tasks`)
  for (const { id } of merged)
    console.log(
      `    ${traceOf(db, id)
        ?.playbooks.map(({ intent }) => intent)
        .join(' | ')}`,
    )
}
