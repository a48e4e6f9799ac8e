import type { HintRecord, HintResult } from '../store/telemetry.ts'

/** `rate` is `good` among the `known` outcomes, and null while there are none. */
export interface Rate {
  rate: number | null
  good: number
  known: number
  unknown: number
}

export interface Standing {
  kind: string
  memory: string
  given: number
  helped: number
  /** Followed in vain, or ignored. */
  didNotHelp: number
}

export interface Tally {
  hints: number
  chars: number
  byKind: Record<string, { hints: number; chars: number }>
  /** Of the repair hints that were followed and then checked, those whose check turned green. */
  turnGreen: Rate & { given: number; followed: number; ignored: number }
  /** Of the partners named, those that were then read or edited. */
  adoption: Rate
  standings: Standing[]
}

export const HELPED: HintResult[] = ['green', 'cleared', 'adopted']

export function tally(records: HintRecord[]): Tally {
  const entries = records.flatMap(({ kind, outcomes }) => outcomes.map(entry => ({ kind, ...entry })))
  const counter =
    (some: typeof entries) =>
    (...outcomes: HintResult[]): number =>
      some.filter(({ outcome }) => outcomes.includes(outcome)).length
  const [repairs, partners] = (['repair', 'cochange'] as const).map(kind =>
    entries.filter(entry => entry.kind === kind),
  )
  const [ofRepairs, ofPartners] = [counter(repairs ?? []), counter(partners ?? [])]
  const rate = (good: number, known: number, unknown: number): Rate => ({
    rate: known > 0 ? good / known : null,
    good,
    known,
    unknown,
  })
  const spent = (some: HintRecord[]): { hints: number; chars: number } => ({
    hints: some.length,
    chars: some.reduce((sum, { chars }) => sum + chars, 0),
  })
  return {
    ...spent(records),
    byKind: Object.fromEntries(
      [...Map.groupBy(records, ({ kind }) => kind)].map(([kind, some]) => [kind, spent(some)]),
    ),
    turnGreen: {
      ...rate(ofRepairs('green'), ofRepairs('green', 'cleared', 'in-vain'), ofRepairs('unchecked', 'unknown')),
      given: repairs?.length ?? 0,
      followed: ofRepairs('green', 'cleared', 'in-vain', 'unchecked'),
      ignored: ofRepairs('ignored'),
    },
    adoption: rate(ofPartners('adopted'), ofPartners('adopted', 'ignored'), ofPartners('unknown')),
    standings: [...Map.groupBy(entries, ({ memory }) => memory)].map(([memory, own]) => ({
      kind: own[0]?.kind ?? 'repair',
      memory,
      given: own.length,
      helped: counter(own)(...HELPED),
      didNotHelp: counter(own)('in-vain', 'ignored'),
    })),
  }
}
