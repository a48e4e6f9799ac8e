/** Short ways to run scripts of logs.ts through the engine: from a log, or live in a repository. */

import { spawnSync } from 'node:child_process'
import { Replay } from '../../src/app/replay.ts'
import { tasksIn } from '../../src/engine/feed-log.ts'
import { learn } from '../../src/engine/learn.ts'
import { RECORD_TYPES } from '../../src/memories/index.ts'
import { apply } from '../../src/plugin/index.ts'
import { recordsIn } from '../../src/store/record-type.ts'
import { doing, hostFor } from './hooks.ts'
import { bash, edit, prompt, turnEnd, write, writeLog } from './logs.ts'
import { isolatedEnv, scratchDir } from './repo.ts'

let sessions = 0

/** The options of a session that is later than all before it. */
export function nextSession(more = {}) {
  sessions++
  return { id: `session-${sessions}`, startedAt: 1_790_000_000_000 + sessions * 3_600_000, ...more }
}

/** A script as one whole turn. Text stands for a prompt. */
export function turn(script) {
  const lines = script.flat().map(line => (typeof line === 'string' ? prompt(line) : line))
  return [...(lines[0]?.act === 'prompt' ? [] : [prompt('Make the checks pass')]), ...lines, turnEnd()]
}

export const logOf = (script, options = {}) => writeLog(scratchDir(), nextSession(options), turn(script))

/** A task's records, with the plural ones under their tables' names. */
function byType(entries) {
  const lists = RECORD_TYPES.map(type => [type.table, recordsIn(entries, type)])
  const { summaries, playbooks, ...rest } = Object.fromEntries(lists)
  return { summary: summaries[0], playbook: playbooks[0], ...rest }
}

export async function lessonsIn(log) {
  const lessons = []
  for await (const task of tasksIn(log)) lessons.push(byType((await learn(task)).entries))
  return lessons
}

export const lessonOf = async (...script) => (await lessonsIn(logOf(script)))[0]

/** What the last of these sessions is told, after the others were learned. */
export async function replayed(...scripts) {
  const replay = new Replay()
  let hints = []
  for (const script of scripts) hints = await replay.play(logOf(script))
  return hints
}

/** Plays one session in a process of the plugin, and resolves to the hints that it was given. */
export async function live(repo, script, { config = undefined, ...options } = {}) {
  const host = hostFor(apply, { config })
  const given = await host.open(nextSession({ cwd: repo.root, ...options })).play(turn(script))
  await host.close()
  return given.map(({ text }) => text)
}

export const ofKind = (hints, kind) => hints.filter(text => text.startsWith(`<tmem_${kind}`))

/** Calls that really do their work in the repository. */
export function callsIn(repo) {
  return {
    run: command =>
      doing(bash(command), () => {
        const options = { cwd: repo.root, env: isolatedEnv({ NO_COLOR: '1' }), encoding: 'utf8' }
        const { stdout, stderr, status } = spawnSync('bash', ['-c', command], options)
        return bash(command, stdout + stderr, status)
      }),
    change: (path, from, to) =>
      doing(edit(path, from, to), () => repo.write({ [path]: repo.read(path).replace(from, to) })),
    create: (path, text) => doing(write(path, text), () => repo.write({ [path]: text })),
  }
}
