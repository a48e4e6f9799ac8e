import { spawnSync } from 'node:child_process'
import { globSync, readFileSync, statSync } from 'node:fs'
import { join } from 'node:path'
import { pathToFileURL } from 'node:url'
import { digest } from '../../src/base/text.ts'
import { SUMMARY } from '../../src/evidence/summaries/record.ts'
import { addRecord, allRecords } from '../../src/store/records.ts'
import { launchBrowser } from '../../tests/support/browser.ts'
import { CLI } from '../../tests/support/cli.ts'
import { PROJECT } from '../../tests/support/host.ts'
import { type ScratchRepo, scratchDir, scratchRepo } from '../../tests/support/repo.ts'
import { inMemory } from '../../tests/ui/memories.ts'
import { median } from '../data.ts'
import { fillMemory } from './memories.ts'
import { against, alternating, type Row } from './row.ts'

const MB = 1_000_000
const MOST_MB = { file: 15, memory: 400 }
/** Two to a session. */
const TASKS = 6000
const REPORT_PEAK = 'data:text/javascript,process.on("exit",()=>console.error(process.resourceUsage().maxRSS))'

/** `tmem report` of 3,000 sessions: its size, the memory that writing it takes, and how soon it shows. */
export async function largeReport(): Promise<Row[]> {
  const { repo } = await fillMemory(TASKS)
  const stored = await giveRealTexts(repo)
  const [empty, large] = [scratchRepo(), repo].map(written)
  const browser = await launchBrowser()
  async function firstView({ path }: { path: string }): Promise<number> {
    const page = await browser.newPage()
    await page.addInitScript(() => {
      const shown = new Promise(resolve =>
        new MutationObserver(() => {
          // The timer runs once the frame is drawn.
          if (document.querySelector('h1')) requestAnimationFrame(() => setTimeout(() => resolve(performance.now())))
        }).observe(document, { subtree: true, childList: true }),
      )
      Object.assign(window, { shown })
    })
    await page.goto(pathToFileURL(path).href)
    const ms = await page.evaluate('window.shown')
    await page.close()
    return Number(ms)
  }
  const times = await alternating(9, 1, ...[large, empty].map(report => () => firstView(report)))
  await browser.close()
  const [ours, theirs] = times.map(median)
  return [
    {
      work: `The report of 3,000 sessions, against ${MOST_MB.file} MB`,
      ratio: large.mb / MOST_MB.file,
      target: 1,
      detail: `${large.mb.toFixed(1)} MB, from ${Math.round(stored / MB)} MB of summaries`,
    },
    {
      work: `The memory that writing it takes, against ${MOST_MB.memory} MB`,
      ratio: large.peakMb / MOST_MB.memory,
      target: 1,
      detail: `${Math.round(large.peakMb)} MB at the peak, in ${large.seconds.toFixed(1)} s`,
    },
    {
      work: 'Its first view, against an empty report’s',
      ratio: ours / theirs,
      target: 2,
      detail: against(ours, theirs),
    },
  ]
}

/** Made-up sentences would pack too well, so the tasks get pieces of this project's prose and code. */
function giveRealTexts(repo: ScratchRepo): Promise<number> {
  const textOf = (glob: string): string =>
    globSync(glob, { cwd: PROJECT })
      .map(name => readFileSync(join(PROJECT, name), 'utf8'))
      .join('')
  const [prose, code] = [textOf('docs/*.md'), textOf('src/**/*.ts').replace(/^/gm, '+')]
  const piece = (text: string, seed: string, length: number): string => {
    const start = Number.parseInt(digest(seed).slice(0, 8), 16) % (text.length - length)
    return text.slice(start, start + length).toWellFormed()
  }
  return inMemory(repo, async ({ db }) => {
    const records = allRecords(db, SUMMARY).map(task => ({
      ...task,
      prompt: piece(prose, `asked ${task.id}`, 700),
      conclusion: piece(prose, `said ${task.id}`, 1500),
      diff: `${task.diff}\n${piece(code, task.id, 3000)}`,
    }))
    await db.write(() => records.map(record => addRecord(db, { type: SUMMARY, record })))
    return JSON.stringify(records).length
  })
}

function written({ root }: ScratchRepo): { path: string; mb: number; peakMb: number; seconds: number } {
  const [path, start] = [join(scratchDir(), 'report.html'), performance.now()]
  const args = ['--import', REPORT_PEAK, CLI, 'report', '--out', path]
  const { status, stderr } = spawnSync(process.execPath, args, { cwd: root, encoding: 'utf8' })
  if (status !== 0) throw new Error(stderr)
  const seconds = (performance.now() - start) / 1000
  return { path, seconds, mb: statSync(path).size / MB, peakMb: (Number(stderr) * 1024) / MB }
}
