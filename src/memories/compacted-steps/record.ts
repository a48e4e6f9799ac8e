import { redactDeep } from '../../analysis/redact/index.ts'
import type { CompactedStep } from './in-sight.ts'
import { clip } from '../../base/text.ts'
import { isChosen } from '../../store/choices.ts'
import type { Db } from '../../store/db.ts'
import { indexEpisode, unindex } from '../../store/search/index.ts'

const LONGEST_LABEL = 2000
const LONGEST_OUTPUT = 128 * 1024
const KEPT_CHARS = 32 * 1024 * 1024
const KEPT_MS = 14 * 24 * 3600 * 1000

export async function saveEpisodes(db: Db, episodes: CompactedStep[]): Promise<void> {
  const sealed = (await redactDeep(episodes)).map(episode => ({
    ...episode,
    label: clip(episode.label, LONGEST_LABEL),
    output: withoutMiddle(episode.output),
  }))
  await db.write(() => {
    for (const episode of sealed.filter(({ taskId }) => !isChosen(db, 'forgotten', taskId))) {
      const data = JSON.stringify(episode)
      db.run(
        'INSERT OR REPLACE INTO episodes VALUES (?, ?, ?, ?, ?)',
        episode.id,
        episode.taskId,
        Date.now(),
        data.length,
        data,
      )
      indexEpisode(db, episode)
    }
    expireEpisodes(db)
  })
}

export function expireEpisodes(db: Db): void {
  const expired = db.column(
    `DELETE FROM episodes WHERE id IN (
       SELECT id FROM (SELECT id, time, sum(size) OVER (ORDER BY time DESC, id) AS newer FROM episodes)
       WHERE time < ? OR newer > ?) RETURNING id`,
    Date.now() - KEPT_MS,
    KEPT_CHARS,
  )
  for (const id of expired) unindex(db, id)
}

export function episodeOf(db: Db, id: string): CompactedStep | undefined {
  return db.records<CompactedStep>('SELECT data FROM episodes WHERE id = ?', id)[0]
}

export function episodesOfTask(db: Db, taskId: string): CompactedStep[] {
  return db.records<CompactedStep>('SELECT data FROM episodes WHERE task = ?', taskId).sort((a, b) => a.n - b.n)
}

function withoutMiddle(output: string): string {
  if (output.length <= LONGEST_OUTPUT) return output
  return `${clip(output, LONGEST_OUTPUT / 2)}\n${output.slice(-LONGEST_OUTPUT / 2).replace(/^[\uDC00-\uDFFF]/, '')}`
}
