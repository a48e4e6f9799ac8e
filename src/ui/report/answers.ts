import { groupsNaming, pageOf } from '../../app/browse/paging.ts'
import { finderOf, resultsOf } from '../../app/browse/search.ts'
import type { Item, Questions, Snapshot } from '../../app/browse/shapes.ts'
import type { Ask } from '../source.ts'

type Answers = {
  [Name in keyof Questions]: (
    ...fields: Parameters<Questions[Name]>
  ) => ReturnType<Questions[Name]> | Promise<ReturnType<Questions[Name]>>
}

/** Answers from the page's own data what the tab asks DSH. */
export function askOf(snapshot: Snapshot): Ask {
  const items = new Map(snapshot.items.map(item => [item.id, item]))
  const itemsOf = (ids: string[]): Item[] => ids.flatMap(id => items.get(id) ?? [])
  let find: Record<keyof Snapshot['texts'], ReturnType<typeof finderOf>> | undefined
  const answers: Answers = {
    overview: () => snapshot.overview,
    highlights: () => snapshot.highlights,
    list: ({ section, page }) => pageOf(itemsOf(snapshot.lists[section] ?? []), page),
    item: ({ id }) => items.get(id) ?? null,
    search({ text }) {
      find ??= { lessons: finderOf(snapshot.texts.lessons), tasks: finderOf(snapshot.texts.tasks) }
      return resultsOf({ lessons: find.lessons(text), tasks: find.tasks(text) }, id => items.get(id))
    },
    partners: ({ text, page }) => pageOf(groupsNaming(snapshot.partners, text), page),
    hints: ({ page }) => pageOf(snapshot.hints, page),
    hintTally: () => snapshot.hintTally,
    wrong: () => snapshot.wrong,
  }
  return (async (name: keyof Questions, fields: never) => answers[name](fields)) as Ask
}
