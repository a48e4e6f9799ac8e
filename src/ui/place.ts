import type { RefObject } from 'preact'
import { useEffect, useLayoutEffect, useRef } from 'preact/hooks'
import { useUi } from './context.ts'
import { read, write } from './stored.ts'

type Root = RefObject<HTMLElement | null>

const ROWS = '.page .row .title'

/** `/` goes to the search box, and a digit to that section. In the tab they work only while the focus is inside it. */
export function useKeys(root: Root, isWholePage: boolean): void {
  useEffect(() => {
    const scope = isWholePage ? document.body : root.current
    function onKey(event: KeyboardEvent): void {
      if (event.ctrlKey || event.metaKey || event.altKey) return
      // Outside the tab's shadow root, a key typed in a field looks like a shortcut.
      if ((event.target as Element).matches('input, textarea, dialog *')) {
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

/** By the second click of two, another row's button may lie under the pointer. So that click does nothing. */
export function useSingleClicks(root: Root): void {
  useEffect(() => {
    let hasActed = false
    function onPress(event: MouseEvent): void {
      if (event.detail < 2) hasActed = !!(event.target as Element).closest('button, a:not(.pager a)')
      else if (hasActed) {
        event.preventDefault()
        event.stopPropagation()
      }
    }
    for (const name of ['mousedown', 'click'] as const) root.current?.addEventListener(name, onPress, true)
  }, [])
}

/** A new page starts at its top, with the focus on its title. Reload and Back return to where the page was left. */
export function usePlace(root: Root): void {
  const { scope, navigation } = useUi()
  const { hash, depth } = navigation
  const earlier = useRef(navigation)
  useLayoutEffect(() => {
    const [from, app] = [earlier.current, root.current]
    earlier.current = navigation
    if (!app) return
    const key = `${scope} scroll ${depth} ${hash}`
    const stop = new AbortController()
    whenLoaded(app, stop.signal, () => {
      const scroller = scrollerOf(app)
      scroller.scrollTop = depth < from.depth || hash === from.hash ? Number(read('sessionStorage', key) ?? 0) : 0
      const save = (): void => write('sessionStorage', key, String(scroller.scrollTop))
      save()
      document.addEventListener('scroll', save, { capture: true, signal: stop.signal })
      if (from.hash === hash || app.querySelector('input:focus, .filters :focus')) return
      const followed = depth < from.depth && `.page a[href="${CSS.escape(from.hash)}"]`
      const target = (followed && app.querySelector<HTMLElement>(followed)) || app.querySelector('h1')
      target?.focus({ preventScroll: true })
    })
    return () => stop.abort()
  }, [hash, depth])
}

/** When what has the focus is removed, the row that has taken its place gets it. */
export function useLastingFocus(root: Root): void {
  useEffect(() => {
    const app = root.current
    if (!app) return
    let [focused, index]: [Element | undefined, number] = [undefined, -1]
    const rows = (): HTMLElement[] => Array.from(app.querySelectorAll<HTMLElement>(ROWS))
    app.addEventListener('focusin', ({ target }) => {
      focused = target as Element
      const row = focused.closest('.row')
      if (!focused.closest('.selection')) index = rows().findIndex(title => row?.contains(title))
    })
    const watcher = new MutationObserver(() => {
      if (!focused || focused.isConnected) return
      focused = undefined
      const next = index < 0 ? undefined : (rows()[index] ?? rows().at(-1))
      if (document.activeElement === document.body) (next ?? app.querySelector('h1'))?.focus({ preventScroll: true })
    })
    watcher.observe(app, { subtree: true, childList: true })
    return () => watcher.disconnect()
  }, [])
}

/** Each time `times` rises, the focus goes to the first result, once that is there. */
export function useFirstResult(root: Root, times: number): void {
  useEffect(() => {
    const [app, stop] = [root.current, new AbortController()]
    app?.addEventListener('input', () => stop.abort(), stop)
    if (app && times > 0) whenLoaded(app, stop.signal, () => app.querySelector<HTMLElement>(ROWS)?.focus())
    return () => stop.abort()
  }, [times])
}

function whenLoaded(app: HTMLElement, signal: AbortSignal, act: () => void): void {
  const watcher = new MutationObserver(check)
  function check(): void {
    if (app.querySelector('[aria-busy="true"]')) return
    watcher.disconnect()
    act()
  }
  watcher.observe(app, { subtree: true, childList: true, attributeFilter: ['aria-busy'] })
  signal.addEventListener('abort', () => watcher.disconnect())
  check()
}

/** In the tab, it is an element of DSH's, beyond the shadow root. */
function scrollerOf(element: Element): Element {
  const parent = element.parentElement ?? (element.getRootNode() as ShadowRoot).host
  return !parent || /auto|scroll/.test(getComputedStyle(element).overflowY) ? element : scrollerOf(parent)
}
