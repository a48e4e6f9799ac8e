const FILTERS = ['q', 'kind', 'state', 'since', 'until', 'only'] as const

/** Every page has an address, such as `#/tasks?since=2026-09-21&page=2`, `#/item/<id>` or `#/search?q=…`. */
export interface Address extends Partial<Record<(typeof FILTERS)[number], string | undefined>> {
  /** Empty for the overview. */
  view: string
  id?: string | undefined
  page?: number
}

export function hashOf({ view, id, page = 1, ...filters }: Address): string {
  const query = new URLSearchParams(FILTERS.flatMap(name => (filters[name] ? [[name, filters[name]]] : [])))
  if (page > 1) query.set('page', String(page))
  return `#/${view}${id ? `/${id}` : ''}${query.size > 0 ? `?${query}` : ''}`
}

export type Place = Address & { page: number }

export function addressOf(hash: string): Place {
  const [, view = '', id, query] = /^#\/(\w*)(?:\/(\w+))?(?:\?(.*))?/.exec(hash) ?? []
  const fields = new URLSearchParams(query)
  const page = Number(fields.get('page'))
  return {
    ...Object.fromEntries(FILTERS.map(name => [name, fields.get(name) || undefined])),
    view,
    id,
    page: Number.isSafeInteger(page) && page > 0 ? page : 1,
  }
}

/** The report moves through the browser's history. The tab has its own, as the address bar is DSH's. */
export interface Navigation {
  hash: string
  /** The number of earlier pages, which tells two visits to one address apart. */
  depth: number
  go(hash: string, how?: { replace: boolean }): void
  back(): void
}
