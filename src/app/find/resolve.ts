import { TmemError } from '../../base/errors.ts'
import type { CompactedStep } from '../../memories/compacted-steps/in-sight.ts'
import type { Db } from '../../store/db.ts'
import { episodeOf } from '../../memories/compacted-steps/record.ts'
import { type KnownRepair, repairOf } from '../../memories/repairs/known.ts'
import { clip } from '../../base/text.ts'
import { type FoundTask, findTask } from './lookup.ts'

export type Item = FoundTask | { repair: KnownRepair } | { episode: CompactedStep }

/** The trace, summary, repair or episode whose id starts so. */
export function resolveId(db: Db, prefix: string, howToList: string): Item {
  const ids = /^[0-9a-f]+$/.test(prefix)
    ? db.column(
        `SELECT id FROM (SELECT id FROM tasks UNION SELECT task FROM known_playbooks UNION SELECT id FROM known_repairs
         UNION SELECT id FROM episodes) WHERE id >= ?1 AND id < ?1 || 'g' LIMIT 6`,
        prefix,
      )
    : []
  const [id] = ids
  if (ids.length > 1)
    throw new TmemError(`"${prefix}" is the start of several ids (${ids.slice(0, 5).join(', ')})`, 'Give more of it')
  const item = id === undefined ? undefined : itemOf(db, id)
  if (!item) throw new TmemError(`Nothing has an id that starts with ${JSON.stringify(clip(prefix, 40))}`, howToList)
  return item
}

function itemOf(db: Db, id: string): Item | undefined {
  const [repair, episode] = [repairOf(db, id), episodeOf(db, id)]
  return repair ? { repair } : episode ? { episode } : findTask(db, id)
}
