import type { Run } from '../../analysis/effects.ts'
import type { Diagnostic } from '../../analysis/output/types.ts'
import { bare } from '../../analysis/patch.ts'
import type { TaskAnalysis } from '../../analysis/task/analyse.ts'
import type { Edit, PlacedEffect } from '../../analysis/task/timeline.ts'
import { digest } from '../../base/text.ts'
import { findingsInPrompt, isRule, isSameFile, readingOf } from './findings.ts'
import { type Block, blockAt, blockNaming, blocksOf, hunkOf, type PlacedMend, silences } from './place.ts'
import { checksShowing, fateOf } from './proof.ts'
import { type Mend, rankOf, sizeOf } from './record.ts'

/** A task that mends one rule at forty places teaches no more than at two. */
const MOST_OF_A_RULE = 2
const MOST_FINDINGS = 100
const LONGEST_MEND = 1200

/** The findings that one prompt or step showed. `position` is the number of the task's steps by then. */
interface Report {
  position: number
  findings: { finding: Diagnostic; foundBy: Run[] }[]
}

export function mendsOf(analysis: TaskAnalysis): Mend[] {
  if (analysis.netEdits.edits.length === 0) return []
  const mends = new Map(
    reportsOf(analysis).flatMap(report => mendsAfter(report, analysis).map(mend => [mend.id, mend])),
  )
  return [...Map.groupBy(mends.values(), mend => mend.rule).values()].flatMap(own =>
    own.sort((a, b) => rankOf(a) - rankOf(b) || sizeOf(a) - sizeOf(b)).slice(0, MOST_OF_A_RULE),
  )
}

function reportsOf({ task }: TaskAnalysis): Report[] {
  const pasted = task.turns.map(({ prompt, start }) => ({
    position: start,
    findings: findingsInPrompt(prompt).map(finding => ({ finding, foundBy: [] })),
  }))
  const printed = task.steps.map((step, index) => ({
    position: index + 1,
    findings: (readingOf(step)?.diagnostics ?? [])
      .filter(isRule)
      .slice(0, MOST_FINDINGS)
      .map(finding => ({ finding, foundBy: checksShowing(finding, step) })),
  }))
  return [...pasted, ...printed].filter(({ findings }) => findings.length > 0)
}

function mendsAfter({ position, findings }: Report, { task, timeline, netEdits }: TaskAnalysis): Mend[] {
  const later = netEdits.edits.filter(edit => edit.position > position && edit.by !== 'command' && !edit.approximate)
  const blocks = new Map<Edit, Block[]>()
  const blocksIn = (edit: Edit): Block[] => {
    if (!blocks.has(edit))
      blocks.set(edit, edit.hunks.filter(hunk => edit.op === 'update' || hunk.oldText).flatMap(blocksOf))
    return blocks.get(edit) ?? []
  }
  return findings.flatMap(({ finding, foundBy }) => {
    const inFile = later.filter(edit => isSameFile(edit.path, finding.file))
    const [first] = inFile
    if (!first) return []
    const located = { ...finding, file: first.path }
    for (let at = first.position; at <= task.steps.length; at++) {
      const step = task.steps[at - 1]
      const fate = step && fateOf(located, foundBy, step)
      // Where the rule still stands, that step's own report starts again.
      if (fate?.is === 'standing') return []
      const between = (effect: PlacedEffect): boolean => effect.position > position && effect.position <= at
      if (!fate || timeline.some(effect => effect.step === step && effect.stashed)) continue
      const isAlone = findings.every(
        other => other.finding.rule === finding.rule || other.finding.file !== finding.file,
      )
      const source =
        finding.source ||
        sourceOf(
          located,
          timeline.filter(effect => between(effect) && effect.at < first.at),
        )
      const placed = placeOf(
        { ...finding, source },
        inFile.filter(between).flatMap(blocksIn),
        isAlone && !timeline.some(effect => between(effect) && mayMend(effect)),
      )
      const hunk = placed && hunkOf(placed.block)
      // Deleting the code teaches nothing that the message does not say.
      if (!hunk || !bare(placed.block.newText) || sizeOf({ hunk }) > LONGEST_MEND) return []
      return {
        id: digest('rule', finding.rule, bare(hunk.oldText), bare(hunk.newText)),
        taskId: task.id,
        sessionId: task.sessionId,
        time: step.time,
        rule: finding.rule,
        message: finding.message,
        path: first.path,
        hunk,
        silences:
          silences(hunk.newText) &&
          (!silences(hunk.oldText) || !/nolint|suppress|directive|ignore|RUF100/i.test(finding.rule)),
        isAtLine: placed.isAtLine,
        provenBy: fate.check.command.text,
      }
    }
    return []
  })
}

/** `isOnlyCause` is whether nothing else was found in the file, and nothing but these edits could have mended it. */
function placeOf(finding: Diagnostic, blocks: Block[], isOnlyCause: boolean): PlacedMend | undefined {
  const atSource = finding.source ? blockAt(finding.source, blocks) : undefined
  const [only] = blocks
  if (atSource?.isAtLine) return atSource
  const isOnly = only && isOnlyCause && blocks.every(block => bare(block.newText) === bare(only.newText))
  return blockNaming(finding, blocks) ?? atSource ?? (isOnly ? { block: only, isAtLine: false } : undefined)
}

function mayMend(effect: PlacedEffect): boolean {
  if (effect.is === 'change')
    return /lint|biome|ruff|rubocop|clippy|phpstan|tsconfig|pyproject|editorconfig|golangci/.test(effect.path)
  return effect.is === 'tree'
    ? /^(?:restore|shift)$/.test(effect.op)
    : effect.is === 'run' && !!effect.reading.rewroteFiles
}

/** Where the tool shows no code, the agent usually reads the line before it edits. */
function sourceOf({ file, line }: Diagnostic, effects: PlacedEffect[]): string {
  const numbered = new RegExp(`^ *${line}(?:: |\\t|→)(.*)$`, 'm')
  const shown = effects.flatMap(
    effect => (effect.is === 'read' && effect.path === file && numbered.exec(effect.shown)?.[1]) || [],
  )
  return shown.at(-1) ?? ''
}
