import type { RefObject } from 'preact'
import { useEffect, useRef } from 'preact/hooks'

type Root = RefObject<HTMLElement | null>

/** `/` goes to the search box, and a digit to that section. In the tab they work only while the focus is inside it. */
export function useKeys(root: Root, isWholePage: boolean): void {
  useEffect(() => {
    const scope = isWholePage ? document.body : root.current
    function onKey(event: KeyboardEvent): void {
      if (event.ctrlKey || event.metaKey || event.altKey) return
      // Outside the tab's shadow root, a key typed in a field looks like a shortcut.
      if ((event.target as Element).matches('input, textarea')) {
        event.stopPropagation()
        return
      }
      const selector =
        event.key === '/' ? 'search input' : /^[1-9]$/.test(event.key) && `.sections a:nth-child(${event.key})`
      const target = selector && root.current?.querySelector<HTMLElement>(selector)
      if (!target) return
      event.preventDefault()
      if (target instanceof HTMLInputElement) target.select()
      else target.click()
      target.focus()
    }
    scope?.addEventListener('keydown', onKey)
    return () => scope?.removeEventListener('keydown', onKey)
  }, [])
}

/** After a move, the focus goes to the new page's title; on the way back, to the link that was followed. */
export function usePlace(root: Root, hash: string): void {
  const earlier = useRef(hash)
  useEffect(() => {
    const [from, app] = [earlier.current, root.current]
    earlier.current = hash
    if (!app || from === hash) return
    function settle(): void {
      if (!app || app.querySelector('[aria-busy="true"]')) return
      watcher.disconnect()
      if (app.querySelector('input:focus')) return
      const followed =
        from.startsWith('#/item/') &&
        !hash.startsWith('#/item/') &&
        app.querySelector<HTMLElement>(`.page a[href="${CSS.escape(from)}"]`)
      const target = followed || app.querySelector('h1')
      target?.focus({ preventScroll: true })
      if (followed) followed.scrollIntoView({ block: 'center' })
      else app.querySelector('.bar')?.scrollIntoView({ block: 'nearest' })
    }
    const watcher = new MutationObserver(settle)
    watcher.observe(app, { subtree: true, childList: true, attributeFilter: ['aria-busy'] })
    settle()
    return () => watcher.disconnect()
  }, [hash])
}
