import { execFileSync } from 'node:child_process'
import { readFileSync } from 'node:fs'
import { delimiter, join } from 'node:path'
import { pathToFileURL } from 'node:url'
import { hostFor, realThread } from '../../tests/support/hooks.ts'
import { PROJECT } from '../../tests/support/host.ts'
import { prompt } from '../../tests/support/logs.ts'
import { scratchDir, scratchRepo, writeFiles } from '../../tests/support/repo.ts'
import { callsIn, nextSession } from '../../tests/support/sessions.ts'
import { pathsOf, summaries } from '../../tests/support/store.ts'
import { median } from '../data.ts'
import { against, alternating, type Row, timed } from './row.ts'

const FILES = 100_000
const DIRTY = 2000
const SOURCE = 'export const total = lines.reduce((sum, line) => sum + line.price, 0)\n'.repeat(20)

const pathOf = (n: number): string => `src/part-${n % 1000}/file-${n}.js`

/** What the built plugin adds to each step of one turn, in which a script edits one dirty file and one clean one. */
export async function dirtyTree(): Promise<Row> {
  const repo = scratchRepo()
  const entries = Array.from({ length: FILES }, (_, n) => `M 100644 :1 ${pathOf(n)}\n`).join('')
  const commit = 'commit refs/heads/main\ncommitter Dev <dev@example.com> 1600000000 +0000\ndata 0\n'
  const input = `blob\nmark :1\ndata ${SOURCE.length}\n${SOURCE}\n${commit}${entries}`
  execFileSync('git', ['fast-import', '--quiet'], { cwd: repo.root, input })
  repo.git('reset', '--quiet', '--hard')
  repo.commit('Add the script', { 'tools/rewrite': '#!/bin/sh\nperl -pi -e "s/price/net/" $(cat .git/targets)\n' })
  repo.write(Object.fromEntries(Array.from({ length: DIRTY }, (_, n) => [pathOf(n), `${SOURCE}// ${n}\n`])))
  repo.git('update-index', '-q', '--refresh')

  const calls = countGitCalls()
  const { apply } = await import(pathToFileURL(join(PROJECT, 'dist/plugin.js')).href)
  let spent = 0
  const host = hostFor(apply, {
    relay: realThread,
    async around(_hook, fire) {
      const start = performance.now()
      const result = await fire()
      spent += performance.now() - start
      return result
    },
  })
  const session = host.open(nextSession({ cwd: repo.root }))
  await session.play([prompt('Charge the net price')])
  const edited: string[] = []
  const step = async (): Promise<{ ms: number; statuses: number }> => {
    const targets = [pathOf(DIRTY - 1 - edited.length), pathOf(DIRTY + edited.length)]
    edited.push(...targets)
    repo.write({ '.git/targets': targets.join('\n') })
    const before = calls.of('status')
    spent = 0
    await session.play([callsIn(repo).run('tools/rewrite')])
    return { ms: spent, statuses: calls.of('status') - before }
  }
  const status = async () => ({ ms: await timed(() => repo.git('--no-optional-locks', 'status')), statuses: 1 })
  const [[first, ...steps], statuses] = await alternating(12, 0, step, status)
  await host.close()
  calls.stop()
  const [ours, theirs] = [steps, statuses].map(runs => median(runs.map(({ ms }) => ms)))
  const isWhole = String(summaries(repo).flatMap(pathsOf)) === String(edited.sort())
  return {
    work: 'Runs of git status that a script step adds, with 100,000 files, 2,000 of them dirty',
    ratio: Math.max(...steps.map(step => step.statuses)),
    target: 1,
    detail: `${against(ours, theirs)} for one git status; ${first.ms.toFixed(0)} ms for a step right after the prompt`,
    fault: isWhole ? undefined : 'an edit was missed, or a wrong one credited',
  }
}

/** Puts a `git` first on the PATH that notes its arguments. */
function countGitCalls(): { of(command: string): number; stop(): void } {
  const [folder, path] = [scratchDir(), process.env.PATH]
  const real = execFileSync('which', ['git'], { encoding: 'utf8' }).trim()
  writeFiles(folder, { git: `#!/bin/sh\necho " $* " >> ${folder}/calls\nexec ${real} "$@"\n`, calls: '' })
  process.env.PATH = `${folder}${delimiter}${path}`
  return {
    of: command => readFileSync(join(folder, 'calls'), 'utf8').split(` ${command} `).length - 1,
    stop() {
      process.env.PATH = path
    },
  }
}
