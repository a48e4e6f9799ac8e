import { classKeyOf, findingSymptom } from '../../analysis/attempts/symptoms.ts'
import type { AnalysedStep } from '../../analysis/effects.ts'
import type { Diagnostic, OutputReading } from '../../analysis/output/types.ts'
import { isSameFile } from '../../analysis/paths.ts'
import type { PlacedEffect } from '../../analysis/task/timeline.ts'
import { phrase } from '../../base/phrases.ts'
import { exitedBadly } from '../../sessions/exits.ts'
import type { HintContext } from '../kind.ts'
import { mendFor } from './choose.ts'
import { findingsInPrompt, isRule, readingOf } from './findings.ts'
import { resultOf } from './followed.ts'
import { checksShowing } from './proof.ts'
import type { Mend } from './record.ts'
import { DETAILS, type Detail, rulesWording } from './wording.ts'

const MOST_RULES = 12

/** So many findings in files that the task left alone are a backlog, and not its work. */
const BACKLOG = 20

interface Offer {
  mend: Mend
  finding: Diagnostic
  files: string[]
}

export async function adviseOnPrompt(context: HintContext, prompt: string): Promise<void> {
  await offerMends(context, findingsInPrompt(prompt))
}

export async function adviseOnStep(context: HintContext, step: AnalysedStep, timeline: PlacedEffect[]): Promise<void> {
  const reading = readingOf(step)
  if (!reading || timeline.at(-1)?.stashed) return
  const all = reading.diagnostics.filter(isRule)
  // A pipe may leave only the count, which still names the rules.
  for (const rule of reading.problems?.rules ?? [])
    if (!all.some(finding => finding.rule === rule))
      all.push({ tool: '', rule, file: '', message: '', severity: 'error', isStyle: true })
  if (all.length === 0) return
  const edited = [...new Set(timeline.flatMap(effect => (effect.is === 'change' ? effect.path : [])))]
  const isOwn = ({ file }: Diagnostic): boolean => edited.some(path => isSameFile(path, file))
  const findings = all.filter(finding => isInTheWay(finding, reading, step))
  const others = findings.filter(finding => !isOwn(finding) && !context.hasTold(`known ${findingSymptom(finding).key}`))
  await offerMends(context, [...findings.filter(isOwn), ...(others.length < BACKLOG ? others : [])], step)
}

/** A warning stops a run only where the tool is told to fail on warnings. */
function isInTheWay({ severity }: Diagnostic, { diagnostics }: OutputReading, { shell }: AnalysedStep): boolean {
  const stopped = exitedBadly(shell?.end)
  return severity === 'error' || (stopped && diagnostics.every(other => other.severity === 'warning'))
}

async function offerMends(context: HintContext, findings: Diagnostic[], step?: AnalysedStep): Promise<void> {
  const offers: Offer[] = []
  for (const [rule, [finding, ...others]] of Map.groupBy(findings, ({ rule }) => rule)) {
    if (!finding || offers.length === MOST_RULES || context.hasTold(topicOf(rule))) continue
    // A fixer was just offered for it.
    if (context.hasTold(`mended ${classKeyOf(finding.tool, rule)}`)) continue
    const mend = await mendFor(context, finding)
    // The model still knows what it did itself.
    if (!mend || mend.sessionId === context.task.sessionId) continue
    offers.push({ mend, finding, files: [finding, ...others].flatMap(({ file }) => file || []) })
  }
  // Each rule briefly is worth more than a few in full. Those left out are told if they fire again.
  for (let count = offers.length; count > 0; count--)
    for (const detail of DETAILS) if (say(context, offers.slice(0, count), detail, step)) return
}

function say(context: HintContext, offers: Offer[], detail: Detail, step?: AnalysedStep): boolean {
  const mends = offers.map(({ mend }) => mend)
  const rules = mends.map(({ rule }) => rule)
  return context.say({
    wording: rulesWording(mends, detail),
    why: phrase('whyRules', { rules: rules.join(', ') }),
    memories: mends.map(({ id }) => id),
    topics: rules.map(topicOf),
    files: [...new Set(offers.flatMap(({ files }) => files))],
    expectations: offers.map(({ mend, finding }) => ({
      memory: mend.id,
      resultOf: later => resultOf(mend, finding, checksShowing(finding, step), later),
    })),
  })
}

function topicOf(rule: string): string {
  return `rule ${rule}`
}
