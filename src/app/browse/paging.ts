import type { Page, PartnerGroup } from './shapes.ts'

/** The report runs this in the browser. */

export const PAGE_SIZE = 20

export function pageAmong(total: number, asked: number): { page: number; start: number } {
  const page = Math.max(1, Math.min(asked, Math.ceil(total / PAGE_SIZE)))
  return { page, start: (page - 1) * PAGE_SIZE }
}

export function pageOf<Row>(all: Row[], asked: number): Page<Row> {
  const { page, start } = pageAmong(all.length, asked)
  return { rows: all.slice(start, start + PAGE_SIZE), page, total: all.length }
}

/** The groups of the files whose path holds the text, and then those that have such a file as a partner. */
export function groupsNaming(groups: PartnerGroup[], text: string): PartnerGroup[] {
  const part = text.trim().toLowerCase().replaceAll('\\', '/').replace(/^\.\//, '')
  const holds = (path: string): boolean => path.toLowerCase().includes(part)
  const others = groups.filter(({ file, partners }) => !holds(file) && partners.some(({ path }) => holds(path)))
  return [...groups.filter(({ file }) => holds(file)), ...others]
}
