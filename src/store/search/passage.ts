import { isUnspaced, termsIn, termsOf, wordsOf } from '../../analysis/terms.ts'
import { clip, oneLine } from '../../base/clip.ts'
import { DOTTED, wholeTermsOf } from './document.ts'
import type { QueryTerm } from './terms.ts'

export const LONGEST_PASSAGE = 280
const LEAD = 60

/** The sentences of a text that hold most of the query, as one line. Empty where none holds any. */
export function passageOf(text: string, terms: QueryTerm[]): string {
  const sentences = text
    .split(/\n+|(?<=[.?!]) (?=[A-Z`*])|(?<=[。！？])/)
    .map(oneLine)
    .filter(Boolean)
  const held = sentences.map(sentence => heldBy(sentence, terms))
  const weightAt = (...places: number[]): number => weightOf([...new Set(places.flatMap(at => held[at] ?? []))])
  const weights = sentences.map((_, at) => (weightAt(at) > 0 ? weightAt(at) + weightAt(at, at + 1) : 0))
  const at = weights.indexOf(weights.reduce((a, b) => Math.max(a, b), 0))
  if (!weights[at]) return ''
  const own = sentences[at] ?? ''
  const [first] = marksIn(own, terms)
  const start =
    own.length > LONGEST_PASSAGE && first && first.from > LEAD ? own.lastIndexOf(' ', first.from - LEAD) + 1 : 0
  // What answers a question often follows the words that the question repeats.
  return clip(
    [`${start > 0 ? '…' : ''}${own.slice(start)}`, ...sentences.slice(at + 1, at + 4)].join(' '),
    LONGEST_PASSAGE,
  )
}

export function heldBy(text: string, terms: QueryTerm[]): QueryTerm[] {
  const own = new Set([...termsOf(text), ...wholeTermsOf(text)])
  return terms.filter(({ forms }) => forms.some(form => own.has(form)))
}

export function weightOf(terms: QueryTerm[]): number {
  return terms.reduce((sum, { weight }) => sum + weight, 0)
}

/** Where the query's terms stand in a text, for marking them. */
export function marksIn(text: string, terms: QueryTerm[]): { from: number; to: number }[] {
  const sought = new Set(terms.flatMap(({ forms }) => forms))
  const marks: { from: number; to: number }[] = []
  const mark = (from: number, to: number): void => {
    const last = marks.at(-1)
    if (last && last.to >= from) last.to = to
    else marks.push({ from, to })
  }
  for (const { text: word, at } of wordsOf(text)) {
    if (!isUnspaced(word)) {
      if (termsIn(word).some(term => sought.has(term))) mark(at, at + word.length)
    } else
      for (let i = 0; i < word.length; i++)
        if (sought.has(word.slice(i, i + 2))) mark(at + i, at + Math.min(i + 2, word.length))
  }
  for (const { 0: version, index } of text.matchAll(DOTTED)) {
    const isFree = marks.every(({ from, to }) => to <= index || from >= index + version.length)
    if (isFree && heldBy(version, terms).length > 0) marks.push({ from: index, to: index + version.length })
  }
  return marks.sort((a, b) => a.from - b.from)
}
