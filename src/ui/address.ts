/** Every page has an address, such as `#/tasks?page=2`, `#/item/<id>` or `#/search?q=…`. */
export interface Address {
  /** A section's name, or a page of the UI's own. Empty for the first page. */
  view: string
  id?: string
  page?: number
  text?: string
}

export function hashOf({ view, id, page = 1, text }: Address): string {
  const query = String(new URLSearchParams({ ...(text && { q: text }), ...(page > 1 && { page: String(page) }) }))
  return `#/${view}${id ? `/${id}` : ''}${query && `?${query}`}`
}

export function addressOf(hash: string): Address {
  const [, view = '', id, query] = /^#\/(\w*)(?:\/(\w+))?(?:\?(.*))?/.exec(hash) ?? []
  const fields = new URLSearchParams(query)
  const page = Number(fields.get('page'))
  return {
    view,
    ...(id && { id }),
    page: Number.isSafeInteger(page) && page > 0 ? page : 1,
    text: fields.get('q') ?? '',
  }
}

/** The report moves through the browser's history. The tab has its own, as the address bar is DSH's. */
export interface Navigation {
  hash: string
  go(hash: string, how?: { replace: boolean }): void
  /** None where there is no earlier page. */
  back: (() => void) | undefined
}
