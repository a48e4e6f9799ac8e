import { basename } from 'node:path'
import type { Memory } from '../../engine/memory.ts'
import { allFacts } from '../../memories/facts/known.ts'
import { FACT, PIN } from '../../memories/facts/record.ts'
import { PLAYBOOK } from '../../memories/playbooks/record.ts'
import { traceLines } from '../../memories/playbooks/traces.ts'
import { countHints, idsOf, markedWrong } from '../../store/browsing.ts'
import type { Db } from '../../store/db.ts'
import { isOff } from '../../store/off.ts'
import type { RecordType } from '../../store/record-type.ts'
import type { Overview, PartnerGroup } from './shapes.ts'

interface Section {
  name: string
  label: string
  type: RecordType
  ids(): string[]
}

export function sectionOf(type: RecordType): string {
  return type === PIN ? sectionOf(FACT) : (type.counted?.field ?? type.table)
}

/** One for each type that `status` counts, and the playbooks, each of which its newest task stands for. */
export function sectionsOf(db: Db): Section[] {
  return db.types.flatMap((type): Section[] => {
    const name = sectionOf(type)
    if (type === PLAYBOOK)
      return [{ name, label: 'Playbooks', type, ids: () => traceLines(db).map(line => line.taskId) }]
    const ids = (): string[] => (type === FACT ? allFacts(db).map(({ id }) => id) : idsOf(db, type))
    return type.counted ? [{ name, label: type.counted.label, type, ids }] : []
  })
}

export function overviewOf({ db, repo }: Memory): Overview {
  return {
    repository: basename(repo.root),
    isOff: isOff(repo),
    sections: sectionsOf(db).map(({ name, label, ids }) => ({ name, label, count: ids().length })),
    hintCount: countHints(db),
    wrongCount: markedWrong(db).length,
  }
}

/** Every file that has partners in Git's history, the surest first. */
export async function partnerGroupsOf(memory: Memory): Promise<PartnerGroup[]> {
  const pairs = (await memory.updateHistory()).pairs(Number.POSITIVE_INFINITY)
  return Array.from(
    Map.groupBy(pairs, pair => pair.from),
    ([file, own]) => ({
      file,
      commits: own[0]?.commits ?? 0,
      partners: own.map(({ to, support }) => ({ path: to, shared: support })),
    }),
  )
}
