import { useEffect, useState } from 'preact/hooks'
import type { Words } from '../words/index.ts'

/** What the tab, the line under the composer and the cards, which DSH draws apart, tell each other. */

const PULSE_MS = 2000

const bus = new EventTarget()
/** The page that the tab is to show as it opens. */
let wanted: string | undefined

export function announceChange(): void {
  bus.dispatchEvent(new Event('change'))
}

/** `revision` rises after a correction, a turn, or a visit to another window; `pulse` rises during a turn. */
export function useFreshness(isRunning: boolean): { revision: number; pulse: number } {
  const [changes, setChanges] = useState(0)
  const [pulse, setPulse] = useState(0)
  useEffect(() => {
    const stop = new AbortController()
    const rise = (): void => setChanges(n => n + 1)
    bus.addEventListener('change', rise, stop)
    addEventListener('focus', rise, stop)
    return () => stop.abort()
  }, [])
  useEffect(() => {
    if (!isRunning) return
    const timer = setInterval(() => document.hidden || setPulse(n => n + 1), PULSE_MS)
    return () => {
      clearInterval(timer)
      setChanges(n => n + 1)
    }
  }, [isRunning])
  return { revision: changes, pulse }
}

/** DSH gives a plugin no call that selects a tab, so its button is pressed. */
export function openTab(t: Words, hash: string): void {
  wanted = hash
  bus.dispatchEvent(new Event('open'))
  const tabs = document.querySelectorAll<HTMLElement>('[role="tab"]')
  Array.from(tabs)
    .find(tab => tab.textContent === t('Memory'))
    ?.click()
}

export function useWantedPage(go: (hash: string) => void): void {
  useEffect(() => {
    function take(): void {
      if (wanted) go(wanted)
      wanted = undefined
    }
    take()
    bus.addEventListener('open', take)
    return () => bus.removeEventListener('open', take)
  })
}
