import type { Line, Part } from '../../analysis/attempts/line.ts'
import { type Ran, ranIn } from '../../analysis/attempts/ran.ts'
import { symptomsOf } from '../../analysis/attempts/scan.ts'
import { isListed, type Symptom } from '../../analysis/attempts/symptoms.ts'
import { programsIn } from '../../analysis/command/plan.ts'
import { phrase } from '../../base/phrases.ts'
import { clip } from '../../base/text.ts'
import { generatorOf } from '../../evidence/setups/record.ts'
import type { Advice, Adviser, HintContext } from '../kind.ts'
import { differenceText, type HasUsed, mayQuote, mayRun } from '../offering.ts'
import { answered, editWording, sourceOf } from '../repair-hint.ts'
import { code, sessionNamed, type Wording, where } from '../wording.ts'
import { resultOf } from './followed.ts'
import { type Offer, offerFor } from './offer.ts'

const LONG_LINE = 80

export function repairsAdviser(): Adviser {
  let remembers = true
  return {
    afterCompaction() {
      remembers = false
    },
    async onStep(context, step) {
      for (const ran of ranIn(step).filter(({ end }) => end === 'failed')) {
        const lines = context.task.steps.flatMap(({ shell }) => shell?.text ?? [])
        // A privilege counts only at the place where it was used.
        const hasUsed: HasUsed = word =>
          word === 'sudo' ? ran.place !== '' && /\bsudo /.test(ran.shell.text) : lines.some(line => line.includes(word))
        for (const symptom of symptomsOf(ran).filter(one => !isListed(one))) {
          const offer = await offerFor(context, ran, symptom, hasUsed)
          // The model still knows what it did itself.
          if (offer && remembers && offer.lesson.sessionId === context.task.sessionId) return
          const advice = offer
            ? adviceOf(offer, ran, symptom, hasUsed)
            : await generatorAdvice(context, ran, symptom, hasUsed)
          if (advice && (context.hasTold(advice.topics[0] ?? '') || context.say(advice))) return
        }
      }
    },
  }
}

function adviceOf(offer: Offer, ran: Ran, symptom: Symptom, hasUsed: HasUsed): Advice {
  const { id, end } = offer.lesson
  const lines = offer.is === 'setup' ? offer.lines : offer.is === 'line' ? [brief(end.rerun, end.difference.added)] : []
  const files = offer.is === 'edit' ? offer.edits.map(({ path }) => path) : offer.is === 'removal' ? [offer.folder] : []
  return {
    wording: wordingOf(offer, ran, symptom, hasUsed),
    why: phrase('whyMended', { command: ran.name }),
    memories: [id],
    topics: [
      offer.is === 'setup' ? `run ${lines[0]?.text}` : id,
      ...(offer.is === 'edit' ? [] : [answered(ran.step.callId)]),
      `mended ${symptom.key}`,
    ],
    ...(lines.length > 0 ? { command: lines.map(({ text }) => text).join(' && ') } : { files }),
    expectations: [{ memory: id, resultOf: (_, steps) => resultOf(offer, ran, symptom, steps) }],
  }
}

function wordingOf(offer: Offer, ran: Ran, present: Symptom, hasUsed: HasUsed): Wording {
  // A shared error may lack words.
  const lesson = offer.lesson.symptom.text.includes('…') ? { ...offer.lesson, symptom: present } : offer.lesson
  if (offer.is === 'edit') return editWording(lesson, offer.edits, offer.isOldTextThere)
  const { symptom, failed, end } = lesson
  const quoted = offer.is === 'setup' ? offer.lines : []
  const folders = [failed, end.rerun, ran.program, ...quoted].map(({ folder }) => folder)
  const isMoved = !failed.place && [...folders, ran.shell.otherFolder].some(Boolean)
  const quote = (label: string, line: Line): string[] =>
    mayQuote(line, hasUsed) ? [`${label}${isMoved ? `, ${where(line.folder)}` : ''}: ${line.text}`] : []
  const head = [
    `This failed ${failed.place ? `behind ${code(failed.place)}` : 'here'} before (${clip(symptom.text, 120)}).`,
  ]
  if (offer.is === 'line') {
    const { removed, added } = end.difference
    const worked = brief(end.rerun, added)
    head.push(...quote('Failed', brief(failed, removed)), ...quote('Worked', worked))
    // A line that is cut does not show what it lacks.
    if (worked.text !== end.rerun.text && removed.length > 0)
      head.push(`That is, ${differenceText(end.difference, code)}.`)
  }
  if (offer.is === 'words')
    head.push(
      `${code(`${failed.program} ${failed.subcommand}`.trim())} then worked ${differenceText(offer.difference, code)}.`,
    )
  if (offer.is === 'setup')
    head.push(
      ...quoted.flatMap(line => quote('Run first', line)),
      ...(present.sort === 'style' && ran.errors.some(({ message }) => message !== present.text)
        ? ['It may leave the other findings.']
        : quote(end.passed ? 'Then passed' : 'Then got past it', brief(end.rerun, []))),
    )
  if (offer.is === 'removal')
    head.push(`The cause was the stray untracked folder ${offer.folder}, which is there again.`)
  return { head, foot: [sourceOf(lesson)] }
}

/** A line is cut at a word's end after the parts that matter: where it is long, or comes to a temporary file. */
function brief({ text, folder }: Line, parts: Part[]): Line {
  const program = programsIn(text).at(-1)
  const [from, words] = [program?.span?.from ?? 0, program?.typed ?? []]
  const lengthOf = (count: number): number =>
    from + [...(program?.env ?? []), ...words.slice(0, count)].join(' ').length
  const temporary = words.findIndex((word, i) => i > (program?.start ?? 0) && /^\/(?:\w+\/)?tmp\//.test(word))
  const usual = temporary < 0 ? Math.max(LONG_LINE, lengthOf((program?.start ?? 0) + 3)) : lengthOf(temporary)
  const needed = Math.max(usual, ...parts.map(part => text.indexOf(part.text) + part.text.length))
  const ends = words.map(word => text.lastIndexOf(word) + word.length)
  const end = ends.find(at => at >= needed) ?? text.length
  return { text: end < text.length && text[end] === ' ' ? `${text.slice(0, end)} …` : text, folder }
}

/** Where the failure names an ignored file that a command was seen to write. */
async function generatorAdvice(
  context: HintContext,
  ran: Ran,
  symptom: Symptom,
  hasUsed: HasUsed,
): Promise<Advice | undefined> {
  const { memory, task } = context
  const found = symptom.sort === 'style' || ran.place ? undefined : generatorOf(memory.db, symptom)
  if (!found || task.steps.some(({ shell }) => shell?.text.includes(found.line.text))) return undefined
  const { setup, line, path } = found
  if (!(await mayRun(line, hasUsed, memory.tree()))) return undefined
  return {
    wording: {
      head: [`Git ignores ${path}. It was written by this command, ${where(line.folder)}: ${line.text}`],
      foot: [`Seen in ${sessionNamed(setup.sessionId)}.`],
    },
    why: phrase('whyGenerated', { command: ran.name }),
    memories: [setup.id],
    topics: [setup.id, answered(ran.step.callId)],
    command: line.text,
    expectations: [
      { memory: setup.id, resultOf: (_, steps) => resultOf({ is: 'setup', lines: [line] }, ran, symptom, steps) },
    ],
  }
}
