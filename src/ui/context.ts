/// <reference lib="dom" />

import { createContext } from 'preact'
import { useContext, useEffect, useRef, useState } from 'preact/hooks'
import type { Sentence } from '../base/phrases.ts'
import type { Navigation } from './address.ts'
import { type AllQuestions, type Answer, type Ask, problemOf } from './source.ts'
import { useStored } from './stored.ts'
import type { Words } from './words/index.ts'

/** What a change of the memory tells the person. */
export interface Outcome {
  message: string
  undo?: (() => Promise<Outcome>) | undefined
}

export interface Ui {
  /** It is another function whenever the memory may have changed. */
  ask: Ask
  t: Words
  navigation: Navigation
  /** Starts each key in the browser's storage, which sessions and reports share. */
  scope: string
  /** The tab can change the memory. The report can only give the command that does. */
  live?: {
    /** Rises while the agent works, when only this session's hints may have changed. */
    pulse: number
    /** Has every part ask again, and tells the person what was done. */
    changed(outcome?: Outcome): void
  }
}

export const UiContext = createContext(undefined as unknown as Ui)

export function useUi(): Ui {
  return useContext(UiContext)
}

export interface Asked<Value> {
  value?: Value
  problem?: Sentence
  /** Whether `value` still answers an earlier question. */
  isBehind: boolean
  retry(): void
}

const RETRY_MS = 2000

/** The last answer stays until the next has come, so that nothing flickers. While DSH is away, it keeps asking. */
export function useAnswer<Name extends keyof AllQuestions>(
  name: Name,
  ...fields: Parameters<AllQuestions[Name]>
): Asked<Answer<Name>> {
  const { ask, live } = useUi()
  const question = JSON.stringify([name, fields])
  const [state, setState] = useState<{ question?: string; value?: Answer<Name>; problem?: Sentence }>({})
  const [tries, setTries] = useState(0)
  const retry = (): void => setTries(n => n + 1)
  useEffect(() => {
    let isWanted = true
    ask(name, ...fields).then(
      value => isWanted && setState({ question, value }),
      error => {
        const problem = problemOf(error)
        if (isWanted) setState(last => ({ ...(last.question === question && last), question, problem }))
        if (typeof problem !== 'string' && problem.id === 'lost') setTimeout(() => isWanted && retry(), RETRY_MS)
      },
    )
    return () => {
      isWanted = false
    }
  }, [ask, question, tries, name === 'sessionHints' && live?.pulse])
  return { ...state, retry, isBehind: state.question !== question }
}

/** For what a button does: it runs once at a time, and a refusal is kept to show beside it. */
export function useAction(): { run(work: () => Promise<Outcome>): void; isBusy: boolean; problem?: Sentence } {
  const { live } = useUi()
  const [state, setState] = useState<{ isBusy: boolean; problem?: Sentence }>({ isBusy: false })
  const isRunning = useRef(false)
  async function run(work: () => Promise<Outcome>): Promise<void> {
    if (isRunning.current) return
    isRunning.current = true
    setState({ isBusy: true })
    try {
      live?.changed(await work())
      setState({ isBusy: false })
    } catch (error) {
      // Of several changes, the first may have been made.
      live?.changed()
      setState({ isBusy: false, problem: problemOf(error) })
    }
    isRunning.current = false
  }
  return { ...state, run }
}

/** Whether a part of this page is unfolded, which Reload and Back keep. */
export function useOpen(name: string): [boolean, () => void] {
  const { scope, navigation } = useUi()
  const [isOpen, setOpen] = useStored('sessionStorage', `${scope} open ${navigation.hash} ${name}`)
  return [!!isOpen, () => setOpen(isOpen ? '' : 'yes')]
}
