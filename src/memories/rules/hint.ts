import type { AnalysedStep } from '../../analysis/effects.ts'
import type { Diagnostic } from '../../analysis/output/types.ts'
import type { PlacedEffect } from '../../analysis/task/timeline.ts'
import type { HintContext } from '../kind.ts'
import { mendFor } from './choose.ts'
import { findingsInPrompt, isRule, isSameFile, readingOf } from './findings.ts'
import { resultOf } from './followed.ts'
import { checksShowing } from './proof.ts'
import type { Mend } from './record.ts'
import { DETAILS, rulesWording } from './wording.ts'

const MOST_RULES = 8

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
  const findings = reading.diagnostics.filter(isRule)
  // A pipe may leave only the count, which still names the rules.
  for (const rule of reading.problems?.rules ?? [])
    if (!findings.some(finding => finding.rule === rule))
      findings.push({ tool: '', rule, file: '', message: '', severity: 'error', isStyle: true })
  if (findings.length === 0) return
  const edited = [...new Set(timeline.flatMap(effect => (effect.is === 'change' ? effect.path : [])))]
  // A warning about code that the task left alone is not its business.
  const isOwn = ({ file }: Diagnostic): boolean => edited.some(path => isSameFile(path, file))
  const stopped = step.shell?.end.status === 'exited' && step.shell.end.code !== 0
  const hasErrors = reading.diagnostics.some(({ severity }) => severity === 'error')
  const own = findings.filter(finding => isOwn(finding) || finding.severity === 'error' || (stopped && !hasErrors))
  await offerMends(
    context,
    own.toSorted((a, b) => Number(isOwn(b)) - Number(isOwn(a))),
    step,
  )
}

async function offerMends(context: HintContext, findings: Diagnostic[], step?: AnalysedStep): Promise<void> {
  const offers: Offer[] = []
  for (const [rule, [finding, ...others]] of Map.groupBy(findings, ({ rule }) => rule)) {
    if (!finding || offers.length === MOST_RULES || context.hasTold(topicOf(rule))) continue
    if (context.given.some(({ command, text }) => command && text.includes(rule.split('/').at(-1) ?? rule))) continue
    const mend = await mendFor(context, rule, finding.message)
    // The model still knows what it did itself.
    if (!mend || mend.sessionId === context.task.sessionId) continue
    offers.push({ mend, finding, files: [finding, ...others].flatMap(({ file }) => file || []) })
  }
  // Each rule briefly is worth more than a few in full. Those left out are told if they fire again.
  for (let count = offers.length; count > 0; count--)
    for (const detail of DETAILS) if (say(context, offers.slice(0, count), detail, step)) return
}

function say(context: HintContext, offers: Offer[], detail: (typeof DETAILS)[number], step?: AnalysedStep): boolean {
  const mends = offers.map(({ mend }) => mend)
  const rules = mends.map(({ rule }) => rule)
  return context.say({
    wording: rulesWording(mends, detail),
    why: `${step ? 'A check' : 'The prompt'} showed findings of rules that were mended before: ${rules.join(', ')}.`,
    memories: mends.map(({ id }) => id),
    topics: rules.map(topicOf),
    files: [...new Set(offers.flatMap(({ files }) => files))],
    expectations: offers.map(({ mend, finding }) => ({
      memory: mend.id,
      resultOf: later => resultOf(mend, finding, step ? checksShowing(finding, step) : [], later),
    })),
  })
}

function topicOf(rule: string): string {
  return `rule ${rule}`
}
