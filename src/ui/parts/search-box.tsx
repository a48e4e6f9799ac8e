import type { VNode } from 'preact'
import { useEffect, useLayoutEffect, useRef } from 'preact/hooks'

const PAUSE_MS = 150

interface SearchBoxProps {
  label: string
  text: string
  /** `isEntered` is for Enter and Down, which lead on to the results. */
  onText(text: string, isEntered: boolean): void
}

/** Reports its text once typing pauses, and follows `text` where that changes for another reason, as with Back. */
export function SearchBox({ label, text, onText }: SearchBoxProps): VNode {
  const input = useRef<HTMLInputElement>(null)
  const state = useRef({ timer: 0, reported: '', onText }).current
  state.onText = onText
  useLayoutEffect(() => {
    if (input.current && text !== state.reported) input.current.value = text
    state.reported = text
  }, [text])
  useEffect(() => () => clearTimeout(state.timer), [])
  function report(afterMs: number, isEntered = false): void {
    clearTimeout(state.timer)
    state.timer = window.setTimeout(() => {
      state.reported = input.current?.value ?? ''
      state.onText(state.reported, isEntered)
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
      onKeyDown={({ key, isComposing }) => !isComposing && (key === 'Enter' || key === 'ArrowDown') && report(0, true)}
      onCompositionEnd={() => report(0)}
    />
  )
}
