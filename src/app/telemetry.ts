import type { HintRecord, HintResult } from '../store/telemetry.ts'

/** `rate` is `good` among the `known` outcomes, and null while there are none. */
export interface Rate {
  rate: number | null
  good: number
  known: number
  unknown: number
}

/** A log shows that a hint was followed. It cannot show what the agent would have done without it. */
interface Uptake {
  followed: number
  ignored: number
  /** Followed, and the failure stayed. */
  inVain: number
}

export interface MemoryUptake extends Uptake {
  kind: string
  memory: string
  given: number
}

const FOLLOWED: HintResult[] = ['green', 'cleared', 'in-vain', 'unchecked', 'adopted']

export function tally(records: HintRecord[]) {
  const byKind = Map.groupBy(records, ({ kind }) => kind)
  const resultsOf = (kind: string): HintResult[] =>
    (byKind.get(kind) ?? []).flatMap(({ outcomes }) => outcomes.map(({ outcome }) => outcome))
  const [repairs, partners] = [resultsOf('repair'), resultsOf('cochange')]
  const entries = records.flatMap(({ kind, outcomes }) => outcomes.map(entry => ({ kind, ...entry })))
  return {
    ...spent(records),
    byKind: Object.fromEntries(
      [...byKind].map(([kind, own]) => [kind, { ...spent(own), ...uptakeOf(resultsOf(kind)) }]),
    ),
    /** Of the repair hints that were followed and then checked, those whose check turned green. */
    turnGreen: {
      ...rateOf(repairs, ['green'], ['cleared', 'in-vain'], ['unchecked', 'unknown']),
      given: repairs.length,
      ...uptakeOf(repairs),
    },
    /** Of the partners named, those that were then edited. */
    adoption: rateOf(partners, ['adopted'], ['ignored'], ['unknown']),
    byMemory: [...Map.groupBy(entries, ({ kind, memory }) => `${kind} ${memory}`).values()].map(own => ({
      kind: own[0]?.kind ?? '',
      memory: own[0]?.memory ?? '',
      given: own.length,
      ...uptakeOf(own.map(({ outcome }) => outcome)),
    })),
  }
}

function spent(records: HintRecord[]): { hints: number; chars: number } {
  return { hints: records.length, chars: records.reduce((sum, { chars }) => sum + chars, 0) }
}

function uptakeOf(results: HintResult[]): Uptake {
  return {
    followed: count(results, FOLLOWED),
    ignored: count(results, ['ignored']),
    inVain: count(results, ['in-vain']),
  }
}

function rateOf(results: HintResult[], good: HintResult[], bad: HintResult[], unknown: HintResult[]): Rate {
  const known = count(results, [...good, ...bad])
  const own = count(results, good)
  return { rate: known > 0 ? own / known : null, good: own, known, unknown: count(results, unknown) }
}

function count(results: HintResult[], sought: HintResult[]): number {
  return results.filter(result => sought.includes(result)).length
}
