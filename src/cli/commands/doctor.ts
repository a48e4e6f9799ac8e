import { existsSync } from 'node:fs'
import { logsOfRepo } from '../../app/capture.ts'
import { tryMemory } from '../../app/trial.ts'
import { plural } from '../../base/text.ts'
import { findRepo, git } from '../../git/git.ts'
import { hookState } from '../../install/hook.ts'
import { DESKTOP, profileNames } from '../../install/profile.ts'
import { dshVersion, type PluginState, pluginState } from '../../install/profiles.ts'
import { dshHome } from '../../sessions/discover.ts'
import { isChosen } from '../../store/choices.ts'
import { explain } from '../../store/explain.ts'
import { isOff, offError, privateFolder } from '../../store/off.ts'
import { checkIntegrity, checkWritable, databasePath } from '../../store/open.ts'
import { readShared } from '../../store/shared/read.ts'
import { type Cli, columns, type MemoryCli } from '../io.ts'
import { withMemory } from '../with-memory.ts'

/** A warning is something that tmem works without. */
type Verdict = [state: 'ok' | 'warning' | 'fault', detail: string]

export default async function doctor(cli: Cli): Promise<void> {
  const examine: Record<string, () => Promise<Verdict>> = {
    Node: async () => ['ok', process.version],
    Memory: async () => {
      await tryMemory()
      return ['ok', 'A scratch store took a task, found it again, and gave a hint']
    },
    Git: async () => [
      'ok',
      `${(await git({ root: cli.cwd }, ['--version'])).trim()}, in ${(await findRepo(cli.cwd)).root}`,
    ],
    DSH: host,
    Plugin: plugin,
    Switch: async () =>
      isOff(await findRepo(cli.cwd))
        ? ['warning', `${offError().message} It gives no hints meanwhile.`]
        : ['ok', 'tmem is on in this repository'],
    Hook: async () => {
      const { status, path } = await hookState(await findRepo(cli.cwd))
      return status === 'active' ? ['ok', path] : ['warning', `The post-commit hook is ${status}. Run "tmem init".`]
    },
    Logs: async () => {
      const { logs, notes } = await logsOfRepo({ repo: await findRepo(cli.cwd) })
      const found = `${plural(logs.length, 'session')} of this repository under ${dshHome()}`
      return [logs.length > 0 && notes.length === 0 ? 'ok' : 'warning', [found, ...notes].join('. ')]
    },
    Store: () =>
      withMemory({ ...cli, note: text => (text.startsWith('.tmem/') ? undefined : cli.note(text)) }, storeVerdict),
  }
  const checks: { name: string; state: Verdict[0]; detail: string }[] = []
  for (const [name, check] of Object.entries(examine)) {
    const [state, detail] = await check().catch((error): Verdict => ['fault', explain(error)])
    checks.push({ name, state, detail })
  }
  cli.show(checks, () => columns(checks.map(({ name, state, detail }) => [state, name, detail])))
  const faults = checks.filter(({ state }) => state === 'fault').map(({ name }) => name)
  if (faults.length > 0) cli.fail(`Not in order: ${faults.join(', ')}.`)
}

async function host(): Promise<Verdict> {
  const version = await dshVersion()
  if (version) return ['ok', version]
  const profiles = profileNames()
  if (profiles.includes(DESKTOP)) return ['ok', 'DSH Desktop']
  if (profiles.length > 0) return ['warning', 'dsh is not on PATH, so it could not be asked to load its profiles.']
  return ['fault', 'dsh is not on PATH. Install @deepseek-ai/dsh.']
}

async function plugin(): Promise<Verdict> {
  const states = await pluginState()
  if (states.length === 0) return ['fault', 'DSH has no profile yet. Run "tmem init".']
  const active = states.filter(state => state.active).map(({ profile }) => profile)
  const remarks = states.flatMap(state => remarkOn(state) ?? [])
  if (active.length === 0) return ['fault', remarks.join(' ')]
  const detail = `active in ${active.join(', ')}`
  return remarks.length > 0 ? ['warning', `${detail}. ${remarks.join(' ')}`] : ['ok', detail]
}

function remarkOn({ profile, installed, current, switchOn, problem }: PluginState): string | undefined {
  if (problem) return `In ${profile}: ${problem}`
  if (!installed) return `It is not in ${profile}. Run "tmem init".`
  if (switchOn) return `It is switched off in ${profile}. ${switchOn}.`
  return current ? undefined : `Another build is in ${profile}. Run "tmem init".`
}

async function storeVerdict({ memory: { db, repo, store } }: MemoryCli): Promise<Verdict> {
  checkIntegrity(db)
  if (!isOff(repo)) await checkWritable(store)
  const problems = await readShared(db, repo, true)
  if (problems.length > 0) return ['fault', problems.join(' ')]
  if (isChosen(db, 'setting', 'erase')) return ['fault', 'Forgotten words may still be in its files. Run "tmem sync".']
  const path = databasePath(privateFolder(repo))
  return ['ok', existsSync(path) ? `${path} is sound` : 'There is none yet']
}
