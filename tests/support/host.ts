import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { mkdirSync, readdirSync, symlinkSync } from 'node:fs'
import { delimiter, dirname, join, resolve } from 'node:path'
import { type ModelOptions, type Reply, startModel } from './model.ts'
import { type Env, isolatedEnv, scratchDir, writeFiles } from './repo.ts'

export const PROJECT = resolve(import.meta.dirname, '../..')
const HOST_BIN = join(PROJECT, 'tests/host/node_modules/.bin')
export const DSH = join(HOST_BIN, 'dsh')

const SMALL_CONTEXT = {
  id: 'llm-deepseek',
  config: { models: [{ id: 'deepseek-v4-flash', contextWindow: 24_000, maxTokens: 2000 }] },
}

export interface HostOptions extends ModelOptions {
  home: string
  cwd: string
  /** Shrinks the model's context, so that about seven 6 KB outputs force a compaction. */
  compaction?: boolean
  /** The plugin's config. */
  config?: Record<string, unknown>
  /** More rows for DSH's `--patch`. */
  patch?: object[]
  env?: Env
}

/** A PATH with the test host's `dsh`, the project's `pnpm`, and the Node in `nodeBin`. */
export function hostPath(nodeBin = dirname(process.execPath)): string {
  return [nodeBin, HOST_BIN, join(PROJECT, 'node_modules/.bin'), process.env.PATH].join(delimiter)
}

/** The environment of a user who has DSH, with `home` as its home. */
export function hostEnv(home: string, extra: Env = {}): Env {
  return isolatedEnv({ PATH: hostPath(), DSH_HOME: home, DSH_TELEMETRY_DISABLED: '1', ...extra })
}

/**
 * A scratch DSH_HOME. `plugin` is the package to link into `web` and `headless`: this checkout's build, or none.
 * It is laid out as `dsh plugin add <folder>` leaves it, without the seconds that pnpm takes.
 */
export function scratchHome({ plugin = true }: { plugin?: boolean | string } = {}): string {
  const home = scratchDir('home')
  if (!plugin) return home
  const folder = plugin === true ? PROJECT : plugin
  for (const [profile, app] of Object.entries({ web: 'dsh-web-app', headless: 'dsh-headless' })) {
    const dir = join(home, 'profiles', profile)
    const bundles = ['@deepseek-ai/dsh-base', `@deepseek-ai/${app}`, 'dsh-tmem']
    const manifest = { private: true, dependencies: { 'dsh-tmem': `link:${folder}` }, dsh: { profile: { bundles } } }
    writeFiles(dir, { 'package.json': JSON.stringify(manifest), 'cordis.patch.yml': '[]\n' })
    mkdirSync(join(dir, 'node_modules'))
    symlinkSync(folder, join(dir, 'node_modules/dsh-tmem'), 'junction')
  }
  return home
}

/** The session logs in a DSH_HOME. */
export function logsIn(home: string): string[] {
  const root = join(home, 'sessions')
  const names = readdirSync(root, { recursive: true, encoding: 'utf8' })
  return names.filter(name => /\.jsonl(\.zstd)?$/.test(name)).map(name => join(root, name))
}

/** Runs one task in headless DSH. When `steps` run out, the model says "done". */
export async function runTask({ task, steps = [], ...options }: HostOptions & { task: string; steps?: Reply[] }) {
  const { model, output, closed } = await startHost('headless', [task], options, steps)
  const started = performance.now()
  const status = await closed
  return { status, ...output, ms: performance.now() - started, ...model.turn() }
}

/** Starts a DSH profile against a scripted model of its own, which ends with it. */
export async function startHost(profile: string, args: string[], options: HostOptions, steps: Reply[] = []) {
  const model = await startModel(options)
  model.script(steps)
  const env = hostEnv(options.home, {
    DEEPSEEK_API_KEY: 'scripted',
    DEEPSEEK_BASE_URL: model.url,
    DEEPSEEK_SEARCH_BASE_URL: model.url,
    DSH_TOOLS_MODE: options.codeMode ? 'code' : undefined,
    // DSH's own code mode strips types, which Node warns of.
    ...(options.codeMode && { NODE_OPTIONS: '--disable-warning=ExperimentalWarning' }),
    ...options.env,
  })
  const argv = ['--profile', profile, ...patchFlags(options), ...args]
  const child = spawn(DSH, argv, { cwd: options.cwd, env, stdio: ['ignore', 'pipe', 'pipe'] })
  const output = { stdout: '', stderr: '' }
  for (const stream of ['stdout', 'stderr'] as const) {
    child[stream].setEncoding('utf8').on('data', data => {
      output[stream] += data
    })
  }
  const kill = (): boolean => child.kill('SIGKILL')
  process.once('exit', kill)
  const closed = once(child, 'close')
    .then(([status]): number | null => status)
    .finally(() => {
      process.off('exit', kill)
      model.close()
    })
  return { child, model, output, closed }
}

function patchFlags({ compaction, config, patch = [] }: HostOptions): string[] {
  const rows = [...(compaction ? [SMALL_CONTEXT] : []), ...(config ? [{ id: 'tmem', config }] : []), ...patch]
  if (rows.length === 0) return []
  const dir = scratchDir('patch')
  writeFiles(dir, { 'patch.yml': JSON.stringify(rows) })
  return ['--patch', join(dir, 'patch.yml')]
}
