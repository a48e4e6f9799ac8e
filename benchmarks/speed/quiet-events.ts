import { join } from 'node:path'
import { pathToFileURL } from 'node:url'
import { hostFor, realThread } from '../../tests/support/hooks.ts'
import { PROJECT } from '../../tests/support/host.ts'
import { prompt, read, turnEnd } from '../../tests/support/logs.ts'
import { scratchRepo } from '../../tests/support/repo.ts'
import { median } from '../data.ts'
import { against, alternating, type Row } from './row.ts'
import { timeSpawns } from './spawns.ts'

const READS = 15
const LATER_PRE_STEPS = 6
const SOURCE = 'export const total = lines.reduce((sum, line) => sum + line.price, 0)\n'.repeat(200)

/** The time inside the built plugin's hooks. A read is five of them: two before, one after, and its two log events. */
export async function quietEvents(): Promise<Row> {
  const { apply } = await import(pathToFileURL(join(PROJECT, 'dist/plugin.js')).href)
  const { root } = scratchRepo({ 'a.js': SOURCE })
  let [spent, preSteps, sessions] = [0, 0, 0]
  const host = hostFor(apply, {
    relay: realThread,
    async around({ name, tool, type, isFirst }, fire) {
      const isPreStep = name === 'agent/pre-step' && !isFirst && ++preSteps <= LATER_PRE_STEPS
      const start = performance.now()
      const result = await fire()
      if (isPreStep || tool || type?.startsWith('tool/')) spent += performance.now() - start
      return result
    },
  })
  const reads = Array.from({ length: READS }, (_, n) => read(`src/file-${n}.js`, SOURCE))
  const turn = async (): Promise<number> => {
    spent = preSteps = 0
    const session = host.open({ id: `session-${sessions++}`, cwd: root })
    await session.play([prompt('Look around'), ...reads, turnEnd()])
    await session.command('status')
    return spent
  }
  const [ours] = (await alternating(31, 10, turn)).map(median)
  const theirs = median(timeSpawns(Array(31).fill(['true'])).map(({ ms }) => ms))
  await host.close()
  return {
    work: '21 quiet events, against one spawn of true',
    ratio: ours / theirs,
    target: 1,
    detail: against(ours, theirs),
  }
}
