import { diffText } from '../analysis/diff-text.ts'
import type { Playbook, Role } from '../memories/summaries/record.ts'
import type { RedTest } from '../memories/known-failures/learn.ts'
import type { Partner } from '../memories/partners/model/index.ts'
import type { KnownFact } from '../memories/facts/known.ts'
import type { Trace } from '../memories/playbooks/traces.ts'
import { clip, plural } from '../base/text.ts'
import { code, type Wording, where } from '../memories/wording.ts'
import type { Probe } from '../memories/playbooks/probe.ts'
import type { Offer } from '../memories/repairs/offers.ts'

/** Every hint is worded as a record of what happened, not as an order. */

const LONGEST_LINE = 200
const MOST_TESTS = 5

export function factsWording(facts: KnownFact[]): Wording {
  const lines = facts.map(({ purpose, command, folder, targeted, insteadOf }) => {
    const not = insteadOf.slice(0, 2).map(other => code(other, 60))
    return [
      `- ${purpose}: ${code(targeted ? `${command} <target>` : command, 300)}`,
      folder && ` in ${folder}`,
      not.length > 0 && `, not ${not.join(' or ')}`,
    ]
      .filter(Boolean)
      .join('')
  })
  const session = facts.toSorted((a, b) => b.lastSeen - a.lastSeen)[0]?.lastSession
  return {
    head: ['Commands known to work in this repository, from its root:'],
    body: lines,
    foot: session ? [`Last seen in session ${session}.`] : [],
  }
}

export function repairWording(offer: Offer, failedIn: string): Wording {
  const { id, fix, error, provenBy, proofs, sessionId } = offer.repair
  const failure = `This failure was mended here before (${clip(error.message, 120)}).`
  const result = fix.kind === 'substitute' ? 'did the job' : 'then passed'
  const foot = [
    `Proof: ${code(provenBy, 120)} ${result}. Seen ${plural(proofs, 'time')}, last in session ${sessionId}.`,
  ]
  if ('command' in offer) {
    const place = offer.folder || failedIn ? `, ${where(offer.folder)}` : ''
    return {
      head: [
        failure,
        fix.kind === 'substitute' ? `What worked instead${place}:` : `What was run first${place}:`,
        offer.command,
      ],
      foot,
    }
  }
  if ('stray' in offer)
    return { head: [failure, `The cause was the stray untracked folder ${offer.stray}, which is there again.`], foot }
  return {
    head: [
      failure,
      offer.oldTextIsThere ? 'The edit that mended it:' : 'The edit that mended it (the code has changed since):',
    ],
    body: diffText(offer.changes)
      .split('\n')
      .map(line => clip(line, LONGEST_LINE)),
    more: `… (the rest is under id ${id})`,
    foot,
  }
}

export function recallWording({ id, playbook, mergeCount }: Trace, { status, reasons, renamed }: Probe): Wording {
  const done = mergeCount > 1 ? `, done ${mergeCount} times` : ''
  const foot = [`Trace ${id}${done}, from session ${playbook.sessionId}.`]
  const shape = `Changed together: ${filesWithSymbols(playbook, renamed)}`
  const head = [`An earlier task here: ${playbook.intent}`]
  if (status !== 'L0') {
    return {
      head,
      body: [clip(shape, 400), clip(`Only this shape still holds (L1): ${reasons.join('; ')}.`, LONGEST_LINE)],
      foot,
    }
  }
  const line = (label: string, role: Role, longest: number): string[] => {
    const texts = playbook.steps.filter(step => step.role === role).map(({ text }) => renamed[text] ?? text)
    return texts.length > 0 ? [clip(`${label}: ${texts.join(role === 'read' ? ', ' : '; ')}`, longest)] : []
  }
  const body = [
    clip(shape, 350),
    ...line('Checked with', 'verify', LONGEST_LINE),
    ...line('Mended on the way', 'repair', LONGEST_LINE),
    ...line('Read first', 'read', LONGEST_LINE),
  ]
  return { head: [`${head[0]} (L0: its code is unchanged since)`], body, foot }
}

function filesWithSymbols({ files }: Pick<Playbook, 'files'>, renamed: Probe['renamed'] = {}): string {
  return files
    .map(({ path, op, symbols }) => {
      const names =
        op === 'update'
          ? symbols.slice(0, 3).map(name => renamed[`${path}#${name}`] ?? name)
          : [op === 'create' ? 'new' : 'deleted']
      return `${renamed[path] ?? path}${names.length > 0 ? ` (${names.join(', ')})` : ''}`
    })
    .join(', ')
}

export function cochangeWording(pairs: (Partner & { from: string })[]): Wording {
  return {
    head: ['Files that usually change together with this edit, and that this task has not changed yet:'],
    body: pairs.map(({ from, path, evidence }) => `- ${path} (with ${from} in ${evidence})`),
  }
}

export function knownFailureWording(tests: RedTest[], othersFailed: boolean): Wording {
  const lines = tests
    .slice(0, MOST_TESTS)
    .map(({ test, commit }) => `- ${clip(test, LONGEST_LINE)}${commit ? ` (at commit ${commit.slice(0, 10)})` : ''}`)
  const rest = tests.length > MOST_TESTS ? `So did ${tests.length - MOST_TESTS} more. ` : ''
  return {
    head: [`${tests.length === 1 ? 'This test' : 'These tests'} failed before this task's changes:`],
    body: lines,
    foot: [
      `${rest}${othersFailed ? 'The other failures are not on record. ' : ''}Seen in session ${tests[0]?.sessionId}.`,
    ],
  }
}
