import { dayAt } from './clock.ts'
import { PAGE_SIZE, pageAmong, pageOf } from './paging.ts'
import { groupsNaming, searchIn, workPage } from './search.ts'
import type { Answers, Lesson, Questions, Shelf } from './shapes.ts'

/** The report runs this in the browser, so the tab and it cannot answer differently. */
export function answersFrom(shelf: Shelf): Answers<Questions> {
  return {
    overview: () => shelf.overview(),
    front: () => shelf.front(),
    async lessons({ kind, state = 'active', page }) {
      const all = await shelf.lessons()
      const isOfKind = (lesson: Lesson): boolean => !kind || lesson.kind === kind
      const inState = all.filter(lesson => lesson.state === state)
      const counts: Record<string, number> = {}
      for (const choice of [...inState.map(one => one.kind), ...all.filter(isOfKind).map(one => one.state)])
        counts[choice] = (counts[choice] ?? 0) + 1
      return { ...pageOf(inState.filter(isOfKind), page), counts }
    },
    async tasks({ since, until, only, page }) {
      const isInRange = (day: string): boolean => day >= (since ?? day) && day <= (until ?? day)
      const tasks = (await shelf.tasks()).filter(
        ({ time, hasChanges }) => (hasChanges || !only) && (time > 0 ? isInRange(dayAt(time)) : !since && !until),
      )
      return workPage(shelf, tasks, page)
    },
    async item({ id }) {
      const lesson = (await shelf.lessons()).find(({ parts }) => parts.includes(id))
      return (await shelf.item(lesson?.id ?? id)) ?? null
    },
    search: searchIn(shelf),
    partners: async ({ text, page }) => pageOf(groupsNaming(await shelf.partners(), text), page),
    async hints(ask) {
      const total = (await shelf.overview()).counts.hints
      const { page, start } = pageAmong(total, ask.page)
      return { rows: await shelf.hints(start, PAGE_SIZE), page, total }
    },
  }
}
