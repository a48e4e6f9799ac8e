import type { Program } from './plan.ts'
import { programName } from './tools.ts'

/** The letters of the options of `ssh` that take a value. */
const SSH_VALUES = /^-[A-Za-z]*[bcDEeFIiJLlmOopQRSWw]$/

/** The machine or the container that a program reaches, as `ssh build1` or `docker compose exec web`. Else empty. */
export function placeOf({ words, start, isolated }: Program): string {
  if (isolated) {
    const wrapper = words.slice(0, start)
    const end = wrapper.findLastIndex(word => !word.startsWith('-') && !word.includes('='))
    const verb = wrapper.findIndex(word => word === 'exec' || word === 'run')
    return [...wrapper.slice(0, verb + 1).filter(word => /^[a-z-]+$/.test(word) && word[0] !== '-'), wrapper[end]].join(
      ' ',
    )
  }
  const host = hostAt(words, start)
  return host === undefined ? '' : `ssh ${words[host]}`
}

/** The command line that `ssh` runs on its machine. */
export function innerLineOf({ words, start }: Program): string | undefined {
  const host = hostAt(words, start)
  return host === undefined || host === words.length - 1 ? undefined : words.slice(host + 1).join(' ')
}

function hostAt(words: string[], start: number): number | undefined {
  if (programName(words[start] ?? '') !== 'ssh') return undefined
  let at = start + 1
  while (words[at]?.startsWith('-')) at += SSH_VALUES.test(words[at] ?? '') ? 2 : 1
  return at < words.length ? at : undefined
}
