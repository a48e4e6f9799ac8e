import { REPAIR } from '../../evidence/attempts/record.ts'
import { allFacts } from '../../memories/facts/known.ts'
import { FACT } from '../../memories/facts/record.ts'
import { SUMMARY } from '../../memories/summaries/record.ts'
import { idsOf, mostProven } from '../../store/browsing.ts'
import type { Db } from '../../store/db.ts'
import type { RecordType } from '../../store/record-type.ts'
import type { Items } from './items.ts'
import { sectionOf } from './sections.ts'
import type { Item } from './shapes.ts'

const MOST = { shown: 5, lookedAt: 50 }

/** What the overview shows: the main facts, the repairs that were needed most often, and the latest tasks. */
export async function highlightsOf(db: Db, reader: Items): Promise<{ section: string; items: Item[] }[]> {
  async function inForce(type: RecordType, ids: string[]): Promise<{ section: string; items: Item[] }> {
    const items: Item[] = []
    for (const id of ids.slice(0, MOST.lookedAt)) {
      const item = await reader.one(id)
      if (item && !item.isStale && !item.isWrong && items.push(item) === MOST.shown) break
    }
    return { section: sectionOf(type), items }
  }
  const facts = allFacts(db).map(({ id }) => id)
  return [
    await inForce(FACT, facts),
    await inForce(REPAIR, mostProven(db, REPAIR, MOST.lookedAt)),
    await inForce(SUMMARY, idsOf(db, SUMMARY)),
  ]
}
