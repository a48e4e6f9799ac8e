import type { Shelf } from '../../app/browse/shapes.ts'
import type { PackedItem } from '../../app/browse/snapshot.ts'
import { passageIn } from '../../app/find/passage.ts'
import { searchTextOf } from '../../evidence/summaries/search-text.ts'
import { searchOver } from '../../store/search/in-memory.ts'
import { passageOf } from '../../store/search/passage.ts'
import type { SearchText } from '../../store/search/terms.ts'

const SHORTEST_ID = 6

/** Finds past work as `tmem lookup` does, with no database. */
export function finderOf(items: PackedItem[]): Shelf['findWork'] {
  const search = searchOver(items, textOf)
  return (text, most) => {
    const { terms, found } = search(text)
    const isOfSession = ({ summary }: PackedItem): boolean =>
      text.length >= SHORTEST_ID &&
      !!summary?.sessionId.replace('session-', '').startsWith(text.replace('session-', ''))
    const isWrong = ({ row }: PackedItem): number => Number(row.state === 'wrong')
    const all = [...items.filter(isOfSession), ...found].sort((a, b) => isWrong(a) - isWrong(b))
    // The tasks of a playbook are one result, and so are an answer and its correction.
    const groups = Map.groupBy(all, ({ row, traceId, correction }) => traceId ?? correction?.taskId ?? row.id)
    const best = [...groups.values()].slice(0, most).flatMap(group => group.slice(0, 1))
    return best.map(item => ({
      id: item.row.id,
      passage: item.summary
        ? passageIn(item.summary, terms, item.correction?.text)
        : passageOf(textOf(item).body, terms),
    }))
  }
}

function textOf({ row, summary, description }: PackedItem): SearchText {
  if (summary) return searchTextOf(summary)
  const { files = [], details = [] } = description ?? {}
  return { title: row.title, names: files.join(' '), body: details.map(({ text }) => text).join('\n') }
}
