// Scores the co-change model beside plain association rules, on commits that neither has seen.
// Usage: node benchmarks/cochange-quality.ts <folder> [commits to leave off each history's end]
// Each <folder>/*.jsonl.gz has a line a commit, oldest first: {"time": seconds, "changes": [["M", path], ["R", from, to]]}
import { globSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { gunzipSync } from 'node:zlib'
import { messageOf, TmemError } from '../src/base/errors.ts'
import { percent } from '../src/base/text.ts'
import { backtest, type Evaluation } from '../src/memories/partners/model/backtest.ts'
import type { Commit } from '../src/memories/partners/model/log.ts'

const HISTORY = 3000
const TESTED = 500
const STRIDE = 20

function readHistory(path: string): Commit[] {
  const lines = new TextDecoder().decode(gunzipSync(readFileSync(path))).split('\n')
  return lines.filter(line => line.trim()).map(line => JSON.parse(line))
}

function printMean(name: string, results: Evaluation[]): void {
  const sides = (['tmem', 'rules'] as const).map(who => {
    const mean = (key: 'precision' | 'coverage'): string =>
      percent(results.reduce((sum, result) => sum + result[who][key], 0) / results.length)
    return `${who} precision ${mean('precision')}, coverage ${mean('coverage')}`
  })
  console.log(`${name}: ${sides.join('; ')}`)
}

function main([folder, leftOff = '0']: string[]): void {
  if (!folder || !/^\d+$/.test(leftOff))
    throw new TmemError('Usage: cochange-quality.ts <folder> [commits to leave off]')
  const results = globSync('*.jsonl.gz', { cwd: folder })
    .sort()
    .flatMap(name => {
      const all = readHistory(join(folder, name))
      const commits = all.slice(0, Math.max(0, all.length - Number(leftOff))).slice(-HISTORY)
      if (commits.length <= TESTED) {
        console.log(`${name}: too short`)
        return []
      }
      const result = backtest(commits, TESTED, STRIDE)
      printMean(name, [result])
      return [result]
    })
  if (results.length === 0) throw new TmemError(`${folder} has no *.jsonl.gz history of over ${TESTED} commits`)
  printMean('mean', results)
}

try {
  main(process.argv.slice(2))
} catch (error) {
  console.error(messageOf(error))
  process.exitCode = 1
}
