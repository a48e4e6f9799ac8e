import type { Program } from './plan.ts'
import { programName } from './tools.ts'

/** The letters of the options of `ssh` that take a value. */
const SSH_VALUES = /^-[A-Za-z]*[bcDEeFIiJLlmOopQRSWw]$/

/** The options of `docker exec` and its like that take a value. */
const CONTAINER_VALUES = /^-[uwenvpc]$|^--(?!rm$|no-|interactive|tty|detach|privileged|service-ports|init|build)[\w-]+$/

/** The machine or the container that a program reaches, as `ssh build1` or `docker compose exec web`. Else empty. */
export function placeOf({ words, start, isolated }: Program): string {
  if (isolated) {
    const verb = words.findIndex(word => word === 'exec' || word === 'run')
    const tool = words.slice(0, verb + 1).filter(word => /^(?:docker|podman|kubectl|compose|exec$|run$)/.test(word))
    return [...tool, words[operandAt(words, verb + 1, CONTAINER_VALUES)]].join(' ')
  }
  const host = hostAt(words, start)
  return host === undefined ? '' : `ssh ${words[host]?.replace(/^.*@/, '')}`
}

/** The command line that `ssh` runs on its machine, or a shell in its container. */
export function innerLineOf({ words, start, heredoc, isolated }: Program): string | undefined {
  if (isolated) return /^(?:ba)?sh -c$/.test(words.slice(start, start + 2).join(' ')) ? words[start + 2] : undefined
  const host = hostAt(words, start)
  const line = host === undefined ? undefined : words.slice(host + 1).join(' ')
  return line !== undefined && /^(?:(?:ba)?sh(?: -\w+)*)?$/.test(line) ? heredoc : line
}

function hostAt(words: string[], start: number): number | undefined {
  if (programName(words[start] ?? '') !== 'ssh') return undefined
  const at = operandAt(words, start + 1, SSH_VALUES)
  return at < words.length ? at : undefined
}

function operandAt(words: string[], from: number, takesValue: RegExp): number {
  let at = from
  while (words[at]?.startsWith('-')) at += takesValue.test(words[at] ?? '') ? 2 : 1
  return at
}
