import type { Run } from '../../analysis/effects.ts'
import type { Diagnostic } from '../../analysis/output/types.ts'
import { bare } from '../../analysis/patch.ts'
import { isSameFile } from '../../analysis/paths.ts'
import type { TaskAnalysis } from '../../analysis/task/analyse.ts'
import type { Task } from '../../analysis/task/tasks.ts'
import type { Edit, PlacedEffect } from '../../analysis/task/timeline.ts'
import { digest } from '../../base/text.ts'
import { mayBeForgotten } from '../../evidence/older/relearning.ts'
import type { Db } from '../../store/db.ts'
import { type KnownBlocks, standingBlocks } from './blocks.ts'
import { findingsInPrompt, isRule, readingOf } from './findings.ts'
import { mendAmong } from './place.ts'
import { checksShowing, fateOf } from './proof.ts'
import { type Mend, rankOf, showsOwnWay, sizeOf } from './record.ts'

/** A task that mends one rule at forty places teaches no more than at two. */
const MOST_OF_A_RULE = 2
const MOST_FINDINGS = 100
const LONGEST_MEND = 1200
const MOST_STEPS = 12

/** Files that say which rules apply. */
const SETTINGS =
  /(?:^|\/)[^/]*(?:lint|golangci|biome|ruff|rubocop|clippy|phpstan|phpcs|flake8|mypy|tsconfig|pyproject|editorconfig|checkstyle)[^/]*$/

/** What one prompt or step showed, after `position` of the task's steps. */
interface Report {
  position: number
  findings: Diagnostic[]
}

export function mendsOf(analysis: TaskAnalysis, db: Db | undefined): Mend[] {
  if (analysis.netEdits.edits.length === 0) return []
  const reports = reportsOf(analysis.task).filter(({ findings }) => findings.length > 0)
  const known: KnownBlocks = new Map()
  const found = reports
    .flatMap(report =>
      report.findings.flatMap(finding => {
        const mend = mendOf(finding, report, analysis, known)
        return mend ? { ...mend, ...(wasRetried(finding, report, reports, analysis) && { wasRetried: true }) } : []
      }),
    )
    .filter(({ id }) => !db || !mayBeForgotten(db, analysis.task) || db.get('SELECT 1 FROM rules WHERE id = ?', id))
  const distinct = new Map(found.map(mend => [mend.id, mend]))
  return [...Map.groupBy(distinct.values(), mend => mend.rule).values()].flatMap(own =>
    own
      .sort((a, b) => Number(showsOwnWay(b)) - Number(showsOwnWay(a)) || rankOf(a) - rankOf(b) || sizeOf(a) - sizeOf(b))
      .slice(0, MOST_OF_A_RULE),
  )
}

function reportsOf({ turns, steps }: Task): Report[] {
  const pasted = turns.map(({ prompt, start }) => ({ position: start, findings: findingsInPrompt(prompt) }))
  const printed = steps.map((step, index) => ({
    position: index + 1,
    findings: readingOf(step)?.diagnostics.filter(isRule) ?? [],
  }))
  return [...pasted, ...printed].map(report => ({ ...report, findings: report.findings.slice(0, MOST_FINDINGS) }))
}

/** Whether an earlier report had the finding too, and the edit in between left it standing. */
function wasRetried(finding: Diagnostic, now: Report, reports: Report[], { netEdits }: TaskAnalysis): boolean {
  const { rule, file, message, line = 0 } = finding
  const isSame = (one: Diagnostic): boolean =>
    one.rule === rule && one.file === file && one.message === message && Math.abs((one.line ?? 0) - line) < 4
  const tried = netEdits.edits.findLast(edit => edit.position < now.position && isSameFile(edit.path, file))
  return !!tried && reports.some(({ position, findings }) => position < tried.position && findings.some(isSame))
}

function mendOf(
  printed: Diagnostic,
  { position, findings }: Report,
  { task, timeline, netEdits }: TaskAnalysis,
  known: KnownBlocks,
): Mend | undefined {
  const later = netEdits.edits.filter(edit => edit.position > position)
  const file = printed.file || fileShowing(printed, later)
  const edits = later.filter(edit => isSameFile(edit.path, file))
  const [first] = edits
  if (!first) return undefined
  const finding = { ...printed, file: first.path }
  const since = timeline.filter(effect => effect.position > position)
  const proof = proofOf(finding, checksShowing(printed, task.steps[position - 1]), since, first.at)
  if (!proof) return undefined
  const between = since.filter(effect => effect.at < proof.at)
  // With the rule turned off, any edit passes.
  if (between.some(effect => effect.is === 'change' && effect.path !== first.path && SETTINGS.test(effect.path)))
    return undefined
  const source = finding.source || sourceOf(finding, between, first.at)
  const tried = edits.filter(edit => edit.at < proof.at)
  const isAlone = findings.every(({ rule, file }) => rule === printed.rule || file !== printed.file)
  const isOnlyCause = isAlone && !between.some(rewritesFiles)
  const placed = mendAmong(standingBlocks(tried, finding, known), { ...finding, source }, isOnlyCause)
  if (!placed || sizeOf(placed) > LONGEST_MEND) return undefined
  const { rule, message } = finding
  return {
    id: digest('rule', rule, bare(placed.hunk.oldText), bare(placed.hunk.newText)),
    taskId: task.id,
    sessionId: task.sessionId,
    time: proof.step.time,
    rule,
    message,
    path: first.path,
    ...placed,
    provenBy: proof.command.text,
    steps: Math.min(MOST_STEPS, Math.ceil((proof.position - position) / new Set(findings.map(one => one.rule)).size)),
  }
}

/** The run that shows the rule gone from the file. Where it still fires, that later report is the one to learn from. */
function proofOf(
  finding: Diagnostic,
  foundBy: Run[],
  since: PlacedEffect[],
  editedAt: number,
): PlacedEffect<Run> | undefined {
  for (const effect of since) {
    if (effect.is !== 'run' || effect.stashed) continue
    const fate = fateOf(finding, foundBy, effect)
    if (fate === 'gone') return effect.at > editedAt ? effect : undefined
    if (fate === 'standing' && effect.at > editedAt) return undefined
  }
  return undefined
}

/** Where a pipe cut off a finding's place and left its code. */
function fileShowing({ source }: Diagnostic, edits: Edit[]): string {
  return (source && edits.find(({ hunks }) => hunks.some(hunk => hunk.oldText.includes(source)))?.path) ?? ''
}

function rewritesFiles(effect: PlacedEffect): boolean {
  if (effect.is === 'tree') return effect.op === 'restore' || effect.op === 'shift'
  return effect.is === 'run' && !!effect.reading.rewroteFiles
}

/** Where the tool shows no code, the agent usually reads the line before it edits. */
function sourceOf({ file, line }: Diagnostic, effects: PlacedEffect[], editedAt: number): string {
  const numbered = new RegExp(`^ *${line}(?:: |\\t|→)(.*)$`, 'm')
  const reads = effects.filter(effect => effect.is === 'read').filter(read => read.path === file && read.at < editedAt)
  return reads.flatMap(({ shown }) => numbered.exec(shown)?.[1]?.trim() ?? []).at(-1) ?? ''
}
