import type { Page } from './shapes.ts'

export const PAGE_SIZE = 50

export function pageAmong(total: number, asked: number): { page: number; start: number } {
  const page = Math.max(1, Math.min(asked, Math.ceil(total / PAGE_SIZE)))
  return { page, start: (page - 1) * PAGE_SIZE }
}

export function pageOf<Row>(all: Row[], asked: number): Page<Row> {
  const { page, start } = pageAmong(all.length, asked)
  return { rows: all.slice(start, start + PAGE_SIZE), page, total: all.length }
}
