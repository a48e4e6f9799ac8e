/** Turns that give tmem much to do at once, against DSH alone: the host thread's longest stall, and peak memory. */

import { spawnSync } from 'node:child_process'
import { rmSync } from 'node:fs'
import { privateFolder } from '../../src/store/off.ts'
import { CLI } from '../../tests/support/cli.ts'
import { bash, edit, type Reply } from '../../tests/support/model.ts'
import { type ScratchRepo, scratchRepo } from '../../tests/support/repo.ts'
import { median } from '../data.ts'
import { fillMemory, sharedFiles } from './memories.ts'
import { type Figures, probedTask, type Side } from './probed-task.ts'
import { against, alternating, type Row } from './row.ts'
import { fiftySteps } from './workload.ts'

const PULLED = 8000
const PROJECT = { 'package.json': '{ "scripts": { "test": "echo 3 passing" } }' }

export async function afterPull(): Promise<Row[]> {
  const { repo, files, project } = await fillMemory(0)
  repo.commit('Share', sharedFiles(PULLED, project))
  const isLearned = ({ tasks, sharedRecords }): boolean => tasks === 1 && sharedRecords === PULLED
  return rowsFor('The first turn after a pull of 8,000 records', repo, fiftySteps(files), isLearned)
}

export function largeFiles(): Promise<Row[]> {
  const source = sourceOf(2 * 1024 * 1024 - 100)
  const repo = scratchRepo({ ...PROJECT, 'a.js': source, 'b.js': `// b\n${source}` })
  const edits = ['a.js', 'b.js'].flatMap((path): Reply[] => [
    ['read', { file_path: path, limit: 20 }],
    edit(path, 'line.price * 5000,', 'line.net * 5000,'),
  ])
  return rowsFor('One line edited in each of two 2 MB files', repo, [...edits, bash('npm test')], isOneTrace)
}

export function codemod(): Promise<Row[]> {
  const sources = Array.from({ length: 90 }, (_, n) => [`src/part-${n}.js`, `// ${n}\n${sourceOf(20_000)}`])
  const script = '#!/bin/sh\nperl -pi -e "s/line.price/line.net/" src/*.js\n'
  const repo = scratchRepo({ ...PROJECT, ...Object.fromEntries(sources), 'tools/codemod': script })
  return rowsFor('A codemod over 90 files of 20 KB', repo, [bash('tools/codemod'), bash('npm test')], isOneTrace)
}

const isOneTrace = ({ traces }): boolean => traces === 1

/** Each run starts with no store. `isLearned` judges `tmem status` after the last. */
async function rowsFor(work: string, repo: ScratchRepo, steps: Reply[], isLearned): Promise<Row[]> {
  const run = (side: Side) => (): Promise<Figures> => {
    repo.git('checkout', '.')
    rmSync(privateFolder(repo), { recursive: true, force: true })
    return probedTask(side, repo.root, 'Charge the net price on every line', steps)
  }
  const [theirs, ours] = await alternating(3, 0, run('alone'), run('with tmem'))
  const { stdout } = spawnSync(process.execPath, [CLI, 'status', '--json'], { cwd: repo.root, encoding: 'utf8' })
  const fault = isLearned(JSON.parse(stdout)) ? undefined : 'the task was not learned'
  const row = (what: string, figure: 'longestStallMs' | 'peakMb', unit: string): Row => {
    const [our, their] = [ours, theirs].map(runs => median(runs.map(run => run[figure])))
    return { work: `${work}: ${what}`, ratio: our / their, target: 2, detail: against(our, their, unit), fault }
  }
  const waited = median(ours.map(({ waits }) => waits.load + waits.hooks + waits.exit))
  const stall = row('longest stall', 'longestStallMs', 'ms')
  return [
    { ...stall, detail: `${stall.detail}; DSH waited ${waited.toFixed(0)} ms in all` },
    row('peak memory', 'peakMb', 'MB'),
  ]
}

function sourceOf(bytes: number): string {
  let source = ''
  for (let n = 0; ; n++) {
    const next = `export function total${n}(lines) {\n  return lines.reduce((sum, line) => sum + line.price * ${n}, 0)\n}\n\n`
    if (source.length + next.length > bytes) return source
    source += next
  }
}
