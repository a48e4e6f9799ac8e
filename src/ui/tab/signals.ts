import { useEffect, useState } from 'preact/hooks'
import type { Words } from '../words/index.ts'

const PULSE_MS = 2000

/** What the tab, the line under the composer and the cards, which DSH draws apart, tell each other. */
export class Bus extends EventTarget {
  /** The page that the tab is to show as it opens. */
  #wanted: string | undefined

  announceChange(): void {
    this.dispatchEvent(new Event('change'))
  }

  /** DSH gives a plugin no call that selects a tab, so its button is pressed. */
  openTab(t: Words, hash: string): void {
    this.#wanted = hash
    this.dispatchEvent(new Event('open'))
    Array.from(document.querySelectorAll<HTMLElement>('[role="tab"]'))
      .find(tab => tab.textContent === t('memory'))
      ?.click()
  }

  /** Until the returned function is called, `go` hears of each page that is wanted. */
  follow(go: (hash: string) => void): () => void {
    const take = (): void => {
      if (this.#wanted) go(this.#wanted)
      this.#wanted = undefined
    }
    take()
    this.addEventListener('open', take)
    return () => this.removeEventListener('open', take)
  }
}

/** `revision` rises after a correction, a turn, a slash command or a visit to another window; `pulse` during a turn. */
export function useFreshness(bus: Bus, isRunning: boolean, news: unknown): { revision: number; pulse: number } {
  const [revision, setRevision] = useState(0)
  const [pulse, setPulse] = useState(0)
  const rise = (): void => setRevision(n => n + 1)
  useEffect(() => {
    const stop = new AbortController()
    bus.addEventListener('change', rise, stop)
    addEventListener('focus', rise, stop)
    return () => stop.abort()
  }, [])
  useEffect(() => {
    if (!isRunning) return
    const timer = setInterval(() => document.hidden || setPulse(n => n + 1), PULSE_MS)
    return () => {
      clearInterval(timer)
      rise()
    }
  }, [isRunning])
  // As a cleanup, it runs at each change, and not at first.
  useEffect(() => rise, [news])
  return { revision, pulse }
}
