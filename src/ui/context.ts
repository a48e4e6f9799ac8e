/// <reference lib="dom" />

import { createContext } from 'preact'
import { useContext, useEffect, useState } from 'preact/hooks'
import type { Navigation } from './address.ts'
import type { AllQuestions, Answer, Ask } from './source.ts'
import type { Words } from './words/index.ts'

export interface Ui {
  ask: Ask
  t: Words
  navigation: Navigation
  /** Rises when the memory may have changed. */
  revision: number
  /** The tab can change the memory. The report can only give the command that does. */
  live?: {
    /** Rises while the agent works, when only this session's hints may have changed. */
    pulse: number
    /** Has every part ask again, and tells the person what was done. */
    changed(message: string): void
  }
}

export const UiContext = createContext(undefined as unknown as Ui)

export function useUi(): Ui {
  return useContext(UiContext)
}

export interface Asked<Value> {
  value?: Value
  problem?: string
  /** Whether `value` still answers an earlier question. */
  isBehind: boolean
}

/** The last answer stays until the next has come, so that nothing flickers. */
export function useAnswer<Name extends keyof AllQuestions>(
  name: Name,
  ...fields: Parameters<AllQuestions[Name]>
): Asked<Answer<Name>> {
  const { ask, revision, live } = useUi()
  const question = JSON.stringify([name, fields])
  const [state, setState] = useState<{ question?: string; value?: Answer<Name>; problem?: string }>({})
  useEffect(() => {
    let isWanted = true
    ask(name, ...fields).then(
      value => isWanted && setState({ question, value }),
      error =>
        isWanted &&
        setState(last => ({ ...(last.question === question && last), question, problem: problemOf(error) })),
    )
    return () => {
      isWanted = false
    }
  }, [ask, question, revision, name === 'sessionHints' && live?.pulse])
  return { ...state, isBehind: state.question !== question }
}

/** For what a button does: it runs once at a time, and a refusal is kept to show beside it. */
export function useAction(): { run(work: () => Promise<string>): Promise<void>; isBusy: boolean; problem: string } {
  const { live } = useUi()
  const [{ isBusy, problem }, setState] = useState({ isBusy: false, problem: '' })
  async function run(work: () => Promise<string>): Promise<void> {
    if (isBusy) return
    setState({ isBusy: true, problem: '' })
    try {
      live?.changed(await work())
      setState({ isBusy: false, problem: '' })
    } catch (error) {
      setState({ isBusy: false, problem: problemOf(error) })
    }
  }
  return { run, isBusy, problem }
}

function problemOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error)
}
