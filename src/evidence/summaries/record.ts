import * as v from 'valibot'
import { clipMiddle } from '../../analysis/task/account.ts'
import { errorsQuotedIn } from '../../analysis/task/quoted-errors.ts'
import { asLine, clip } from '../../base/text.ts'
import { id, line, list, path, time } from '../../store/fields.ts'
import { defineRecords, type Entry, recordsIn } from '../../store/record-type.ts'
import { endOf } from './request.ts'
import { searchTextOf } from './search-text.ts'

export const LONGEST = { intent: 120, prompt: 16_000, diff: 8000, conclusion: 6000, short: 1000, other: 3000 }
export const MOST = { followUps: 20, otherClosings: 10, reports: 6, todos: 30, commits: 30, sources: 12, checks: 12 }

export const role = v.picklist(['read', 'edit', 'repair', 'verify'])
export const changedFile = v.object({ path, op: v.picklist(['create', 'update', 'delete']), symbols: list(line, 50) })

const keptStep = v.object({
  n: v.number(),
  /** The step's place in its task, from 1. */
  position: v.number(),
  role,
  /** The check, or the failure; empty for a read or an edit, which have files. */
  text: line,
  files: v.array(v.string()),
  /** For a repair: the files whose edits mended it, and the command that did. */
  fix: v.optional(v.object({ files: v.array(v.string()), command: v.string() })),
})

const check = v.object({
  command: line,
  purpose: line,
  /** `stale` passed, but code was edited afterwards. */
  state: v.picklist(['green', 'red', 'stale']),
  /** What a red one said. */
  error: line,
  /** When it ran. */
  time: v.optional(time),
  /** For a red one: its errors and failed tests, but for those that it also had without the task's changes. */
  failures: v.optional(v.array(line)),
  oldFailures: v.optional(v.array(line)),
  /** For a red one: whether code was edited afterwards. */
  isEditedSince: v.optional(v.boolean()),
})

const schema = v.object({
  /** The task's id. */
  id,
  sessionId: line,
  isSubagent: v.boolean(),
  /** For a subagent: the session that started it. */
  parentId: line,
  time,
  /** The time of its last prompt or step. */
  lastTime: time,
  /** The worktree's top folder. It and the branch are empty where nothing told. */
  worktree: v.string(),
  branch: line,
  /** The title. */
  intent: line,
  /** The request, in the person's own words. A very long one has lost its middle. */
  prompt: v.string(),
  followUps: v.array(v.string()),
  /** How the closing message to the prompt ended, and that to each follow-up. A later "yes" answers that. */
  replies: v.optional(v.array(v.string())),
  /** The closing message that tells most of the work. It is the agent's word, and no proof. */
  conclusion: v.string(),
  /** The closing messages of its other turns, oldest first. */
  otherClosings: v.array(v.string()),
  /** What its subagents sent back. */
  reports: v.array(v.string()),
  /** Whether its last turn was interrupted, or ended with no closing message. */
  isCutShort: v.boolean(),
  /** How that turn ended, where an end was seen. */
  ending: v.optional(v.picklist(['completed', 'stopped', 'failed'])),
  /** If it was cut short, what the agent last said on its way, oldest first. */
  lastWords: v.optional(v.array(v.string())),
  /** And the files that its last steps read or edited. */
  lastSteps: v.optional(v.array(v.string())),
  /** Whether it kept a todo list at all. */
  hasTodos: v.boolean(),
  openTodos: v.array(line),
  commits: v.array(v.object({ id: line, subject: line })),
  /** For a task that changed nothing: the files behind its answer. */
  sources: v.array(v.string()),
  checks: v.array(check),
  stepCount: v.number(),
  steps: v.array(keptStep),
  files: v.array(changedFile),
  diff: v.string(),
  verified: v.boolean(),
})

export type Role = v.InferOutput<typeof role>
export type KeptStep = v.InferOutput<typeof keptStep>
export type Check = v.InferOutput<typeof check>
/** A task cut down to what lasted. It never leaves this machine. */
export type Summary = v.InferOutput<typeof schema>

export const SUMMARY = defineRecords<Summary>({
  name: 'summary',
  table: 'summaries',
  counted: { field: 'tasks', label: 'Tasks' },
  schema,
  upgrades: [
    (older: Pick<Summary, 'time'>) => ({
      ...older,
      isSubagent: false,
      parentId: '',
      lastTime: older.time,
      worktree: '',
      branch: '',
      followUps: [],
      conclusion: '',
      otherClosings: [],
      reports: [],
      isCutShort: false,
      hasTodos: false,
      openTodos: [],
      commits: [],
      sources: [],
      checks: [],
    }),
  ],
  identify: ({ id, time }) => ({ id, taskId: id, time }),
  describe: ({ intent, sessionId, files, diff, conclusion }) => ({
    title: intent,
    sessionId,
    files: files.map(file => file.path),
    details: [
      { label: 'The agent said', text: conclusion },
      { label: 'Diff', text: diff, as: 'diff' as const },
    ].filter(({ text }) => text),
  }),
  fit: summary => ({
    ...summary,
    intent: clip(summary.intent, LONGEST.intent),
    prompt: clipMiddle(summary.prompt, LONGEST.prompt),
    branch: asLine(summary.branch),
    followUps: summary.followUps.map(text => clip(text, LONGEST.short)),
    conclusion: clipMiddle(summary.conclusion, LONGEST.conclusion),
    otherClosings: summary.otherClosings.map(text => clipMiddle(text, LONGEST.other)),
    reports: summary.reports.map(text => clip(text, LONGEST.other)),
    openTodos: summary.openTodos.map(asLine),
    commits: summary.commits.map(({ id, subject }) => ({ id, subject: asLine(subject) })),
    lastWords: summary.lastWords?.map(text => clipMiddle(text, LONGEST.short)),
    replies: summary.replies?.map(text => endOf(text, LONGEST.short)),
    checks: summary.checks.map(check => ({
      ...check,
      command: asLine(check.command),
      error: asLine(check.error),
      failures: check.failures?.map(asLine),
      oldFailures: check.oldFailures?.map(asLine),
    })),
    diff: clip(summary.diff, LONGEST.diff),
    steps: summary.steps.map(({ fix, ...step }) => ({
      ...step,
      text: asLine(step.text),
      ...(fix && { fix: { ...fix, command: asLine(fix.command) } }),
    })),
  }),
  columns: {
    session: ({ sessionId }) => sessionId,
    parent: ({ parentId }) => parentId,
    worktree: ({ worktree }) => worktree,
    branch: ({ branch }) => branch,
    last_time: ({ lastTime }) => lastTime,
  },
  indexes: ['time', 'session, time', 'parent, time', 'worktree, last_time', 'branch, last_time'],
  searchText: searchTextOf,
  anchors: ({ files, prompt }) => ({ files: files.map(file => file.path), errors: errorsQuotedIn(prompt) }),
  // The plugin saw the changes on disk, which a log may not show.
  relearn: ({ steps, files, diff, verified }, fresh) => ({
    ...fresh,
    steps: steps.map(step => fresh.steps.find(({ n, fix }) => fix && n === step.n && step.role === 'repair') ?? step),
    files,
    diff,
    verified,
  }),
})

/** Every task that is learned has one. */
export function summaryIn(entries: Entry[]): Summary {
  const [summary] = recordsIn(entries, SUMMARY)
  if (!summary) throw new Error('A task was learned without its summary')
  return summary
}
