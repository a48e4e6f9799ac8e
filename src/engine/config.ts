import { HINT_TYPES } from '../memories/index.ts'

export interface Config {
  hints: Record<string, boolean>
  /** In characters. `total` is for all the hints that the model can see at once. */
  budgets: { facts: number; handoff: number; hint: number; total: number }
  /** Whether the model gets `tmem_search` and `tmem_expand`. */
  tools: boolean
}

export const DEFAULT_CONFIG: Config = {
  hints: Object.fromEntries(HINT_TYPES.map(({ name }) => [name, true])),
  budgets: { facts: 1000, handoff: 2400, hint: 900, total: 7000 },
  tools: true,
}

/** A faulty setting is reported and keeps its default; the others hold. */
export function configOf(given: unknown, report: (problem: string) => void): Config {
  const merge = <Value>(defaults: Value, value: unknown, name: string): Value => {
    if (value === undefined || value === null) return defaults
    const expected = typeof defaults
    const isFit =
      typeof value === expected &&
      !Array.isArray(value) &&
      (typeof value !== 'number' || (Number.isInteger(value) && value >= 0))
    if (!isFit) {
      const kind =
        expected === 'object' ? 'a mapping' : expected === 'number' ? 'a whole number of characters' : 'true or false'
      report(`${name} must be ${kind}, not ${JSON.stringify(value)}; its default holds.`)
      return defaults
    }
    if (expected !== 'object') return value as Value
    const known = Object.entries(defaults as object)
    for (const key of Object.keys(value).filter(key => !Object.hasOwn(defaults as object, key))) {
      report(`${name}.${key} is no setting; there are ${known.map(([key]) => key).join(', ')}.`)
    }
    return Object.fromEntries(
      known.map(([key, own]) => [key, merge(own, (value as Record<string, unknown>)[key], `${name}.${key}`)]),
    ) as Value
  }
  return merge(DEFAULT_CONFIG, given, 'config')
}
