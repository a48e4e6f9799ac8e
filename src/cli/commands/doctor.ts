import { existsSync } from 'node:fs'
import { logsOfRepo } from '../../app/capture.ts'
import { plural } from '../../base/text.ts'
import type { Memory } from '../../engine/memory.ts'
import { findRepo, git } from '../../git/git.ts'
import { hookState } from '../../install/hook.ts'
import { dshVersion, pluginState } from '../../install/profiles.ts'
import { dshHome } from '../../sessions/discover.ts'
import { explain } from '../../store/explain.ts'
import { isOff, offError, privateFolder } from '../../store/off.ts'
import { checkIntegrity, checkWritable, databasePath } from '../../store/open.ts'
import { readShared } from '../../store/shared/read.ts'
import type { Io, JsonOption } from '../io.ts'
import { columns, show } from '../show.ts'
import { withMemory } from '../with-memory.ts'

/** A warning is something that tmem works without. */
type Verdict = [state: 'ok' | 'warning' | 'fault', detail: string]

export async function doctor(io: Io, options: JsonOption): Promise<void> {
  const examine: Record<string, () => Promise<Verdict>> = {
    Node: async () => ['ok', process.version],
    Git: async () => [
      'ok',
      `${(await git({ root: io.cwd }, ['--version'])).trim()}, in ${(await findRepo(io.cwd)).root}`,
    ],
    DSH: async () => {
      const version = await dshVersion()
      return version ? ['ok', version] : ['fault', 'dsh is not on PATH. Install @deepseek-ai/dsh.']
    },
    Plugin: plugin,
    Switch: async () =>
      isOff(await findRepo(io.cwd))
        ? ['warning', `${offError().message} It gives no hints meanwhile.`]
        : ['ok', 'tmem is on in this repository'],
    Hook: async () => {
      const { status, path } = await hookState(await findRepo(io.cwd))
      return status === 'active' ? ['ok', path] : ['warning', `The post-commit hook is ${status}. Run "tmem init".`]
    },
    Logs: async () => {
      const { logs, notes } = await logsOfRepo({ repo: await findRepo(io.cwd) })
      const found = `${plural(logs.length, 'session')} of this repository under ${dshHome()}`
      return [logs.length > 0 && notes.length === 0 ? 'ok' : 'warning', [found, ...notes].join('. ')]
    },
    Store: () =>
      withMemory({ ...io, note: text => (text.startsWith('.tmem/') ? undefined : io.note(text)) }, storeVerdict),
  }
  const checks: { name: string; state: Verdict[0]; detail: string }[] = []
  for (const [name, check] of Object.entries(examine)) {
    const [state, detail] = await check().catch((error): Verdict => ['fault', explain(error)])
    checks.push({ name, state, detail })
  }
  show(io, options, checks, () => columns(checks.map(({ name, state, detail }) => [state, name, detail])))
  const faults = checks.filter(({ state }) => state === 'fault').map(({ name }) => name)
  if (faults.length > 0) io.fail(`Not in order: ${faults.join(', ')}.`)
}

async function plugin(): Promise<Verdict> {
  const states = await pluginState()
  const active = states.filter(state => state.active)
  const remarks = states.flatMap(({ profile, active, current, problem }) =>
    problem
      ? [`${profile}: ${problem}`]
      : !active
        ? [`not active in ${profile}`]
        : current
          ? []
          : [`another build in ${profile}`],
  )
  if (active.length === 0) return ['fault', `${remarks.join('; ') || 'DSH has no profile yet'}. Run "tmem init".`]
  const detail = `active in ${active.map(({ profile }) => profile).join(', ')}`
  return remarks.length > 0 ? ['warning', `${detail}; ${remarks.join('; ')}. Run "tmem init".`] : ['ok', detail]
}

async function storeVerdict({ db, repo, store }: Memory): Promise<Verdict> {
  checkIntegrity(db)
  if (!isOff(repo)) await checkWritable(store)
  const { problems } = await readShared(db, repo, true)
  if (problems.length > 0) return ['fault', problems.join(' ')]
  const path = databasePath(privateFolder(repo))
  return ['ok', existsSync(path) ? `${path} is sound` : 'There is none yet']
}
