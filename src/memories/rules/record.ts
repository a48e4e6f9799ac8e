import * as v from 'valibot'
import { diffText } from '../../analysis/diff-text.ts'
import { asLine } from '../../base/text.ts'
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
export function showsOwnWay({ silences, hunk, message, wasRetried }: Mend): boolean {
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
    review.allow(mend.rule)
    review.command(mend.provenBy)
    review.diff(mend.path, [mend.hunk])
    return { ...mend, message: review.error(mend.message, [mend.path]) }
  },
  isNews: (_mend, shared) => shared.length === 0,
})
