import { expect } from 'vitest'
import { readOutput } from '../../../src/analysis/output/read.ts'

/** A tool's output, and the parts of its reading that it shows. `error` is the most telling one. */
export const sample = (name, output, { error = undefined, ...reading }) => ({ name, output, reading, error })
export const counts = (passed, failed, skipped = 0) => ({ passed, failed, skipped })
export const launch = (name, output, missing) =>
  sample(name, output, { verdict: 'failed', error: { nature: 'launch', missing } })
export const style = (name, output, key, files) =>
  sample(name, output, { verdict: 'failed', error: { nature: 'style', category: key, key, files } })

export const verdict = (name, output, verdict, more = {}) => sample(name, output, { verdict, ...more })
export const lacks = (name, output) =>
  sample(name, output, { verdict: 'failed', error: { nature: 'environment', distinctive: true } })
export const closes = (name, output) =>
  sample(name, output, { verdict: 'failed', error: { category: 'wrapper', distinctive: false } })
export const finds = (name, output, ...diagnostics) => sample(name, output, { diagnostics })

export function expectRead({ output, reading, error }) {
  const actual = readOutput(output)
  expect(actual).toMatchObject(reading)
  if (error) expect(actual.errors[0]).toMatchObject(error)
}
