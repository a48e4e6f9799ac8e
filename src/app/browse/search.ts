import { searchOver } from '../../store/search/in-memory.ts'
import type { SearchText } from '../../store/search/terms.ts'
import { pageOf } from './paging.ts'
import type { Answers, Hits, Lesson, Page, PartnerGroup, Questions, Results, Shelf, Work } from './shapes.ts'

const MOST_HITS = { lessons: 12, work: 30 }

export function searchIn(shelf: Shelf): Answers<Questions>['search'] {
  let findLessons: ReturnType<typeof searchOver<Lesson>> | undefined
  return async ({ text, page }) => {
    const lessons = await shelf.lessons()
    findLessons ??= searchOver(
      lessons.filter(({ kind }) => kind !== 'work'),
      textOf,
    )
    const rowOf = async (id: string) =>
      lessons.find(({ kind, parts }) => kind !== 'work' && parts.includes(id)) ?? shelf.work(id)
    const ids = /^[0-9a-f]{6,16}$/.test(text)
      ? [...lessons.flatMap(({ parts }) => parts), ...(await shelf.tasks()).map(({ id }) => id), text]
      : []
    const named = new Set(ids.filter(id => id.startsWith(text)))
    const path = /\n/.test(text) ? undefined : await aboutPath(shelf, text, page)
    const shown = new Set([...named, ...(path?.tasks.rows ?? []).map(({ id }) => id)])
    async function hitsOf(matches: { id: string; passage?: string }[], most: number): Promise<Hits> {
      const hits: Hits['hits'] = []
      for (const { id, passage = '' } of matches.slice(0, most)) {
        const row = await rowOf(id)
        if (row && !shown.has(id)) hits.push({ row, passage })
      }
      return { hits, isCut: matches.length > most }
    }
    return {
      byId: (await Promise.all([...named].map(rowOf))).filter(row => row !== undefined),
      ...(path && { path }),
      lessons: await hitsOf(findLessons(text).found, MOST_HITS.lessons),
      work: await hitsOf(await shelf.findWork(text, MOST_HITS.work + 1), MOST_HITS.work),
    }
  }
}

function textOf({ title, error, failed, fix, file, folder, paths = [] }: Lesson): SearchText {
  return { title, names: [file, folder, ...paths].join(' '), body: [error, failed, fix?.text].join('\n') }
}

/** The end of a path will do, and so will a folder. A plain word is a path only where a file has just that name. */
async function aboutPath(shelf: Shelf, text: string, page: number): Promise<Results['path']> {
  const sought = asPath(text.replaceAll('\\', '/').replace(`${(await shelf.overview()).root}/`, './'))
  const changes = await shelf.changes()
  const isWhole = changes.some(([path]) => path === sought)
  if (!isWhole && !/[./]/.test(text)) return undefined
  const isMeant = (path: string): boolean =>
    isWhole ? path === sought : `/${path}`.endsWith(`/${sought}`) || path.startsWith(`${sought}/`)
  const ids = new Set(changes.flatMap(([path, tasks]) => (isMeant(path) ? tasks : [])))
  const partners = (await shelf.partners()).filter(({ file }) => isMeant(file))
  if (ids.size + partners.length === 0) return undefined
  const tasks = (await shelf.tasks()).filter(({ id }) => ids.has(id))
  return { tasks: await workPage(shelf, tasks, page), partners }
}

export async function workPage(shelf: Shelf, tasks: { id: string }[], asked: number): Promise<Page<Work>> {
  const { rows, ...page } = pageOf(tasks, asked)
  return { ...page, rows: (await Promise.all(rows.map(({ id }) => shelf.work(id)))).filter(row => row !== undefined) }
}

/** The groups of the files whose path holds the text, and then those that have such a file as a partner. */
export function groupsNaming(groups: PartnerGroup[], text: string): PartnerGroup[] {
  const part = asPath(text.trim().toLowerCase().replaceAll('\\', '/'))
  const holds = (path: string): boolean => path.toLowerCase().includes(part)
  const others = groups.filter(({ file, partners }) => !holds(file) && partners.some(({ path }) => holds(path)))
  return [...groups.filter(({ file }) => holds(file)), ...others]
}

function asPath(text: string): string {
  return text.replace(/^\.\/|\/$|(?::\d+){1,2}$/g, '')
}
