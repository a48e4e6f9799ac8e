import * as v from 'valibot'
import { diffText } from '../../analysis/diff-text.ts'
import { asLine } from '../../base/text.ts'
import { shownStart } from '../../evidence/attempts/share.ts'
import { evidence, line, path, text } from '../../store/fields.ts'
import { defineRecords } from '../../store/record-type.ts'

const schema = v.object({
  ...evidence,
  rule: line,
  message: line,
  path,
  hunk: v.object({ oldText: text(4000), newText: text(4000) }),
  /** Whether it turns the rule off there, and leaves the code as it was. */
  silences: v.boolean(),
  /** Whether the log shows that it was made at the finding's own line. */
  isAtLine: v.boolean(),
  provenBy: line,
  /** Whether an earlier edit had left the finding standing. */
  wasRetried: v.optional(v.boolean()),
  /** For a shared one, whose hunk may lack lines: that the whole showed no way of this repository's own. */
  isPlain: v.optional(v.boolean()),
  /** Its share of the steps from the finding to the proof. */
  steps: v.optional(v.number()),
})

/** An edit after which a linter's rule no longer fired. */
export type Mend = v.InferOutput<typeof schema>

/** The lower the better: a change of code at the line, then a comment that silences the rule, then a change nearby. */
export function rankOf({ silences, isAtLine }: Mend): number {
  return isAtLine ? Number(silences) : 2 + Number(silences)
}

/**
 * Whether it tells more than the rule's message does: that the rule is silenced here, which function is called instead,
 * or what worked after a try that did not.
 */
export function showsOwnWay({ silences, hunk, message, wasRetried, isPlain }: Mend): boolean {
  if (isPlain) return false
  const calls = Array.from(
    hunk.newText.matchAll(/(?<!\b(?:class|def|func|fn|function) |\w)([A-Za-z_]\w*)!?\(/g),
    ([, name = '']) => name,
  )
  return silences || !!wasRetried || calls.some(name => !hunk.oldText.includes(name) && !message.includes(name))
}

export function sizeOf({ hunk }: Pick<Mend, 'hunk'>): number {
  return hunk.oldText.length + hunk.newText.length
}

export const MEND = defineRecords<Mend>({
  name: 'rule',
  table: 'rules',
  counted: { field: 'rules', label: 'Lint fixes' },
  schema,
  identify: record => record,
  describe: ({ rule, message, path, hunk, silences, provenBy, sessionId }) => ({
    title: `${rule}: ${message}`,
    sessionId,
    files: [path],
    details: [
      { label: silences ? 'Silenced' : 'Fix', text: diffText([{ path, hunks: [hunk] }]), as: 'diff' },
      { label: 'Proven by', text: provenBy, as: 'code' },
    ],
  }),
  fit: mend => ({ ...mend, rule: asLine(mend.rule), message: asLine(mend.message), provenBy: asLine(mend.provenBy) }),
  columns: { rule: mend => mend.rule, rank: rankOf, size: sizeOf },
  indexes: ['rule, rank, size'],
  isPrunable: true,
  share(mend, review) {
    const { rule, message, path, hunk, provenBy } = mend
    review.allow(rule)
    // The code that the rule fired on was seldom committed. What mended it must be.
    const added = hunk.newText.split('\n').filter(line => !hunk.oldText.split('\n').includes(line))
    review.diff(path, [{ oldText: '', newText: added.join('\n') }])
    const oldText = review.committedLines(path, hunk.oldText)
    const newText = review.committedLines(path, hunk.newText)
    if (!oldText && !newText && review.reasons.size === 0) return undefined
    return {
      ...mend,
      ...(!showsOwnWay(mend) && { isPlain: true }),
      hunk: review.reasons.size > 0 ? hunk : { oldText, newText },
      message: review.error(message, [path]),
      provenBy: shownStart(provenBy, review),
    }
  },
  isNews: (_mend, shared) => shared.length === 0,
})
