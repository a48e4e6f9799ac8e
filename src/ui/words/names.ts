import type { Verdict } from '../../app/browse/shapes.ts'
import type { Status } from '../../memories/playbooks/traces.ts'
import type { HintResult } from '../../store/telemetry.ts'
import type { Words } from './index.ts'

/** Plain words for what the store names briefly. A kind that is not listed here shows under its own name. */

export type Tone = 'good' | 'warn' | 'bad' | 'plain'

/** What one memory of a section is called, and what the section holds. */
export function sectionWords(t: Words, name: string): { one: string; about: string } | undefined {
  const words = new Map<string, [string, string]>([
    ['tasks', [t('Task'), t('What was asked, what the agent changed, and what it concluded.')]],
    ['facts', [t('Fact'), t('Commands known to work here. A session is told the main ones as it starts.')]],
    ['repairs', [t('Repair'), t('A failure and what mended it. Told when the same failure comes back.')]],
    [
      'playbooks',
      [t('Playbook'), t('Tasks that ended with a passing check. Told when a prompt names their files or errors.')],
    ],
    ['notes', [t('Note'), t('Your own words to the agent. Told as a session starts, or at the first edit of a path.')]],
    [
      'knownFailures',
      [t('Known failure'), t('Failures that were there before, so that the agent does not chase them.')],
    ],
    [
      'episodes',
      [t('Compacted step'), t('Output that DSH dropped from a long session. The agent can still look it up.')],
    ],
    [
      'partners',
      ['', t('Files that usually change in the same commit. Told when the agent edits one and not the other.')],
    ],
    ['hints', ['', t('What tmem told the agent in all sessions, and what followed.')]],
    [
      'rules',
      [t('Lint fix'), t('How a linter’s findings were fixed. Told when the same rule fires again, in any file.')],
    ],
    ['wrongPaths', [t('Wrong path'), t('Where a file was looked for, and where it is. Told at the same wrong guess.')]],
    [
      'setups',
      [t('Worktree set-up'), t('What a new worktree needed before its checks ran. Told in the next new one.')],
    ],
    ['wrong', ['', t('These are kept, but never told.')]],
  ]).get(name)
  return words && { one: words[0], about: words[1] }
}

export function hintName(t: Words, kind: string): string {
  const names = new Map([
    ['facts', t('Commands that work')],
    ['repair', t('Repair')],
    ['recall', t('Playbook')],
    ['cochange', t('Partner files')],
    ['known-failure', t('Known failure')],
    ['compacted-index', t('Compacted steps')],
    ['note', t('Note')],
    ['handoff', t('Unfinished work')],
  ])
  return names.get(kind) ?? kind
}

export function resultWords(t: Words): Record<Exclude<HintResult, 'unknown'>, [Tone, string]> {
  return {
    green: ['good', t('Followed, and the check passed')],
    cleared: ['good', t('Followed, and the error went away')],
    adopted: ['good', t('The agent used it')],
    'in-vain': ['bad', t('Followed, but the error stayed')],
    unchecked: ['plain', t('Followed, not checked again')],
    ignored: ['plain', t('Not used')],
  }
}

export function verdictWords(t: Words): Record<Verdict, string> {
  return {
    worked: t('Worked'),
    followed: t('Followed'),
    'in-vain': t('Followed in vain'),
    ignored: t('Not used'),
    unknown: t('Unknown'),
  }
}

/** The badge of a playbook, and what it means. */
export function statusWords(t: Words, status: Status): [Tone, string, string] {
  const words: Record<Status, [Tone, string, string]> = {
    L0: ['good', t('Code unchanged'), t('The code that it edited is as it was left, so its steps are told in full.')],
    L1: ['warn', t('Code changed since'), t('That code has changed since, so only the files and functions are told.')],
    L2: ['warn', t('Only its repairs apply'), t('That code is gone, so only its repairs are told.')],
    dead: ['plain', t('Code gone'), t('That code is gone, so it is no longer told.')],
  }
  return words[status]
}
