import { spawnSync } from 'node:child_process'
import { appendFileSync, rmSync, statSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { CLI } from '../../tests/support/cli.ts'
import { bash, edit, eventsOf, prompt, read, turnEnd } from '../../tests/support/logs.ts'
import { scratchDir, scratchRepo } from '../../tests/support/repo.ts'
import { against, type Row } from './row.ts'

const MB = 1_000_000
const MOST_MEMORY_MB = 300
const REPORT_PEAK = 'data:text/javascript,process.on("exit",()=>console.error(process.resourceUsage().maxRSS))'
const SOURCE = 'export const total = lines.reduce((sum, line) => sum + line.price, 0)\n'.repeat(300)
const PASSES = '✔ keeps its totals when a line is added to the cart (0.4ms)\n'.repeat(200)

/** `tmem capture` of one plain session of thousands of tasks, in a process of its own. */
export async function largeLog(): Promise<Row> {
  const [small, large] = [100, 1000].map(captured)
  return {
    work: 'A 1 GB log, against a 100 MB one',
    ratio: large.ms / small.ms,
    target: 11,
    detail: `${against(large.ms, small.ms)}; ${large.peakMb} MB of memory at the peak`,
    fault: large.peakMb >= MOST_MEMORY_MB ? `it took ${MOST_MEMORY_MB} MB or more` : undefined,
  }
}

function captured(megabytes: number): { ms: number; peakMb: number } {
  const { root } = scratchRepo({ 'a.js': SOURCE })
  const log = join(scratchDir(), 'session.v4.jsonl')
  writeFileSync(log, `${JSON.stringify(eventsOf({ cwd: root }, []).header)}\n`)
  let [seq, tasks] = [0, 0]
  while (statSync(log).size < megabytes * MB) {
    const { events } = eventsOf({ id: `task-${tasks}`, cwd: root }, taskOf(tasks++))
    appendFileSync(log, events.map(event => `${JSON.stringify({ ...event, seq: seq++ })}\n`).join(''))
  }
  const start = performance.now()
  const args = ['--import', REPORT_PEAK, CLI, 'capture', log, '--json']
  const { stdout, stderr } = spawnSync(process.execPath, args, { cwd: root, encoding: 'utf8' })
  const ms = performance.now() - start
  rmSync(log)
  if (JSON.parse(stdout).tasks !== tasks) throw new Error(`Not all of ${tasks} tasks were learned: ${stdout}${stderr}`)
  return { ms, peakMb: Math.round(Number(stderr) / 1024) }
}

function taskOf(n: number): object[] {
  const files = Array.from({ length: 15 }, (_, i) => `src/part-${(7 * n + i) % 2000}.js`)
  return [
    prompt(`Round the totals of ledger ${n}`),
    ...files.map(file => read(file, SOURCE)),
    ...files.slice(0, 2).map(file => edit(file, 'sum + line.price', `sum + round(line.price, ${n})`)),
    bash('npm test', `${PASSES}ℹ tests 200\nℹ pass 200\nℹ fail 0\n`),
    turnEnd(),
  ]
}
