import { isUnspaced, termsIn, termsOf, wordsOf } from '../../analysis/terms.ts'
import { clip, oneLine } from '../../base/clip.ts'
import type { QueryTerm } from './terms.ts'

const LONGEST = 280
const LEAD = 60

/** The sentences of a text that hold most of the query, as one line. Empty where none holds any. */
export function passageOf(text: string, terms: QueryTerm[]): string {
  const sentences = text
    .split(/\n+|(?<=[.?!]) (?=[A-Z`*])|(?<=[。！？])/)
    .map(oneLine)
    .filter(Boolean)
  const held = sentences.map(sentence => new Set(termsOf(sentence)))
  const weightAt = (...places: number[]): number =>
    terms.reduce((sum, { term, weight }) => sum + (places.some(at => held[at]?.has(term)) ? weight : 0), 0)
  const weights = sentences.map((_, at) => (weightAt(at) > 0 ? weightAt(at) + weightAt(at, at + 1) : 0))
  const at = weights.indexOf(weights.reduce((a, b) => Math.max(a, b), 0))
  if (!weights[at]) return ''
  const own = sentences[at] ?? ''
  const [first] = marksIn(own, terms)
  const start = own.length > LONGEST && first && first.from > LEAD ? own.lastIndexOf(' ', first.from - LEAD) + 1 : 0
  // What answers a question often follows the words that the question repeats.
  return clip([`${start > 0 ? '…' : ''}${own.slice(start)}`, ...sentences.slice(at + 1, at + 4)].join(' '), LONGEST)
}

/** Where the query's terms stand in a text, for marking them. */
export function marksIn(text: string, terms: QueryTerm[]): { from: number; to: number }[] {
  const sought = new Set(terms.map(({ term }) => term))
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
  return marks
}
