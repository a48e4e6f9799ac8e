import type { ReportPair } from '../data.ts'
import { sum } from './format.ts'

/** A file, its closest partners, and every pair among them. */
export interface Group {
  files: string[]
  pairs: ReportPair[]
}

const MOST_PARTNERS = 6

/** Cuts the graph into groups small enough to read, busiest file first. Every pair is in some group. */
export function groupsOf(pairs: ReportPair[]): Group[] {
  const ends = pairs.flatMap(pair => [
    { file: pair.from, other: pair.to, pair },
    { file: pair.to, other: pair.from, pair },
  ])
  const links = Map.groupBy(
    ends.toSorted((a, b) => b.pair.support - a.pair.support),
    end => end.file,
  )
  const outgoing = Map.groupBy(pairs, pair => pair.from)
  const hubs = [...links].map(([hub, own]) => ({ hub, own, weight: sum(own.map(end => end.pair.support)) }))
  const shown = new Set<ReportPair>()
  const groups: Group[] = []
  for (const { hub, own } of hubs.sort((a, b) => b.weight - a.weight)) {
    const partners = [...new Set(own.filter(end => !shown.has(end.pair)).map(end => end.other))]
    for (let start = 0; start < partners.length; start += MOST_PARTNERS) {
      const files = [hub, ...partners.slice(start, start + MOST_PARTNERS)]
      const among = files.flatMap(file => outgoing.get(file) ?? []).filter(pair => files.includes(pair.to))
      for (const pair of among) shown.add(pair)
      groups.push({ files, pairs: among })
    }
  }
  return groups
}
