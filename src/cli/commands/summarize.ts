import { logsOfRepo } from '../../app/capture.ts'
import { findBranch } from '../../app/find/branch.ts'
import { summaryLines } from '../../app/find/render.ts'
import { findSession, sessionLines } from '../../app/find/session.ts'
import { periodLines } from '../../app/period.ts'
import { pullRequestLines } from '../../app/pull-request.ts'
import { summariesIn } from '../../app/summarize.ts'
import { periodOf } from '../../base/dates.ts'
import { TmemError } from '../../base/errors.ts'
import { clip } from '../../base/text.ts'
import { openWork } from '../../evidence/summaries/open-work.ts'
import type { Summary } from '../../evidence/summaries/record.ts'
import { summariesBetween } from '../../evidence/summaries/stored.ts'
import { findRepo } from '../../git/git.ts'
import { openLog } from '../../sessions/open.ts'
import type { Db } from '../../store/db.ts'
import type { Cli } from '../io.ts'
import { chosenLogs, forEachLog } from '../logs.ts'
import { withMemory } from '../with-memory.ts'

type Options = { session?: string; branch?: string | true; since?: string; until?: string }
/** A task that comes from the store has no log. */
type Found = Summary & { log?: string }

export default async function summarize(cli: Cli, named: string[], options: Options): Promise<void> {
  const { session, branch } = options
  if ((options.since ?? options.until) !== undefined) return summarizePeriod(cli, named, options)
  if (branch !== undefined) {
    if (named.length > 0)
      throw new TmemError('--branch reads the stored tasks, and takes no log', 'Capture the log first')
    const found = await withMemory(cli, ({ memory }) => findBranch(memory, branch === true ? undefined : branch))
    return cli.show(found.tasks.map(asJson), () => pullRequestLines(found))
  }
  if (session !== undefined) {
    const tasks = await tasksOfSession(cli, session, named)
    if (tasks.length > 0) return cli.show(tasks.map(asJson), () => sessionLines(tasks))
    const problem = `No session has an id that starts with ${JSON.stringify(clip(session, 60))}`
    throw new TmemError(problem, '"tmem lookup" shows the sessions of past tasks')
  }
  const tasks = await read(cli, await chosenLogs(cli, named, 'newest'))
  if (tasks.length > 0 || cli.json)
    cli.show(tasks.map(asJson), () => [tasks.map(task => summaryLines(task).join('\n')).join('\n\n')])
}

async function summarizePeriod(cli: Cli, named: string[], options: Options): Promise<void> {
  const period = periodOf(options)
  if (named.length > 0 || (options.session ?? options.branch) !== undefined) {
    const problem = '--since and --until read all stored tasks, and take no log, --session or --branch'
    throw new TmemError(problem, named.length > 0 ? 'Capture the log first' : 'Give one or the other')
  }
  await withMemory(cli, async ({ memory }) => {
    const tasks = summariesBetween(memory.db, period)
    const open = (await openWork(memory)).filter(({ first }) => first.time <= (period.until ?? first.time))
    const isOpen = ({ id }: Summary): boolean => open.some(work => work.tasks.some(task => task.id === id))
    const data = tasks.map(task => ({ ...asJson(task), isOpen: isOpen(task) }))
    cli.show(data, () => periodLines(tasks, open))
  })
}

/** From the logs that are named, or else from the store, or else from this repository's logs. */
function tasksOfSession(cli: Cli, prefix: string, named: string[]): Promise<Found[]> {
  const fromLogs = async (logs: string[], known?: Db): Promise<Found[]> => {
    const own: string[] = []
    await forEachLog(cli, logs, async log => {
      const { id } = (await openLog(log)).header
      if (prefix && [prefix, `session-${prefix}`].some(start => id.startsWith(start))) own.push(log)
    })
    const tasks = await read(cli, own, known)
    const whole = tasks.filter(task => task.sessionId === prefix)
    if (whole.length > 0 || own.length < 2) return whole.length > 0 ? whole : tasks
    throw new TmemError(`"${prefix}" is the start of several sessions' ids`, 'Give more of it')
  }
  if (named.length > 0) return fromLogs(named)
  return withMemory(cli, async ({ memory }) => {
    const stored = findSession(memory.db, prefix)
    return stored.length > 0 ? stored : fromLogs((await logsOfRepo(memory)).logs, memory.db)
  })
}

async function read(cli: Cli, logs: string[], known?: Db): Promise<Found[]> {
  const repo = await findRepo(cli.cwd).catch(() => undefined)
  const found: Found[] = []
  await forEachLog(cli, logs, async log => {
    for await (const summary of summariesIn(log, repo, known)) found.push({ ...summary, log })
  })
  return found
}

function asJson(task: Found): object {
  const { log = null, id, sessionId, time, branch, intent, prompt, followUps, conclusion, steps, files } = task
  const { sources, checks, commits, openTodos, verified, stepCount } = task
  return {
    ...{ log, id, sessionId, time, branch, intent, prompt, followUps, conclusion, steps },
    changedFiles: files.map(file => file.path),
    changes: files,
    checks: checks.map(({ command, purpose, state, error }) => ({ command, purpose, state, error })),
    ...{ sources, commits, openTodos, verified, stepCount },
  }
}
