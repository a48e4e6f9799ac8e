import type { VNode } from 'preact'
import { useEffect, useLayoutEffect, useRef } from 'preact/hooks'

const PAUSE_MS = 150

/** Reports its text once typing pauses, and follows `text` where that changes for another reason, as with Back. */
export function SearchBox({ label, text, onText }: { label: string; text: string; onText(text: string): void }): VNode {
  const input = useRef<HTMLInputElement>(null)
  const state = useRef({ timer: 0, reported: '', onText }).current
  state.onText = onText
  useLayoutEffect(() => {
    if (input.current && text !== state.reported) input.current.value = text
    state.reported = text
  }, [text])
  useEffect(() => () => clearTimeout(state.timer), [])
  function report(afterMs: number): void {
    clearTimeout(state.timer)
    state.timer = window.setTimeout(() => {
      state.reported = input.current?.value ?? ''
      state.onText(state.reported)
    }, afterMs)
  }
  return (
    <input
      ref={input}
      type="search"
      aria-label={label}
      placeholder={label}
      spellcheck={false}
      autocomplete="off"
      // Chinese is typed as Latin letters first, which are no query.
      onInput={event => (event as InputEvent).isComposing || report(PAUSE_MS)}
      onCompositionEnd={() => report(0)}
    />
  )
}
