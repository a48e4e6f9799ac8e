import { basename } from 'node:path'
import { saysGoOn } from '../../analysis/task/prompts.ts'
import { once } from '../../base/once.ts'
import type { Config } from '../../engine/config.ts'
import type { Memory } from '../../engine/memory.ts'
import { PLAYBOOK } from '../../evidence/playbooks/record.ts'
import { traceOf } from '../../evidence/playbooks/traces.ts'
import { wrongIdsOf } from '../../evidence/standing.ts'
import { SUMMARY } from '../../evidence/summaries/record.ts'
import { workOf } from '../../evidence/summaries/work.ts'
import { COMPACTED_STEP } from '../../memories/compacted-steps/record.ts'
import { probe } from '../../memories/playbooks/probe.ts'
import { changedPaths, countHints, hintsFrom, resultsOf, tasksIn } from '../../store/browsing.ts'
import { isOff } from '../../store/off.ts'
import { lookup, TASK_TYPES } from '../find/lookup.ts'
import { lessonsOf } from '../lessons.ts'
import { onClock } from './clock.ts'
import { frontOf } from './front.ts'
import { hintView } from './hints.ts'
import { lessonRowsOf } from './lesson-rows.ts'
import { linkTo } from './links.ts'
import type { Item, Link, PartnerGroup, Shelf } from './shapes.ts'
import { workItemOf } from './work-rows.ts'

const MOST_LINKS = 8

/** It works each list out once, so it holds only until the store or the tree changes. */
export function shelfOf(memory: Memory, config?: Config): Shelf & { traceIdOf(taskId: string): string | undefined } {
  const { db, repo } = memory
  const tree = memory.tree()
  const wrong = once(() => wrongIdsOf(db))
  const listed = once(() => lessonsOf(memory))
  const lessons = once(async () => lessonRowsOf(memory, await listed()))
  const tasks = once(() => tasksIn(db, [SUMMARY, PLAYBOOK]).map(task => ({ ...task, time: onClock(task.time) })))
  const index = once(async () => {
    const proofs = (await listed()).flatMap(({ id, taskIds }) => taskIds.map(task => ({ id, task })))
    return {
      rows: new Map((await lessons()).map(row => [row.id, row])),
      byLesson: Map.groupBy(proofs, ({ id }) => id),
      byTask: Map.groupBy(proofs, ({ task }) => task),
    }
  })
  const traces = new Map<string, { id: string } & Pick<Item, 'playbook' | 'related'>>()

  function linksTo(ids: string[]): { links: Link[]; total: number } {
    const links = ids.slice(0, MOST_LINKS).map(id => linkTo(db, id))
    return { links: links.filter(link => link.hasPage), total: ids.length }
  }

  async function asPlaybook(id: string): Promise<Pick<Item, 'playbook' | 'related'>> {
    const trace = traces.has(id) ? undefined : traceOf(db, id)
    if (trace) {
      const { status, causes: reasons = [] } = await probe(db, tree, trace.playbook)
      const ids = trace.playbooks.map(playbook => playbook.id).reverse()
      const view = { id: trace.id, playbook: { status, reasons }, related: ids[1] ? { sameWork: linksTo(ids) } : {} }
      for (const one of ids) traces.set(one, view)
    }
    return traces.get(id) ?? { related: {} }
  }

  return {
    lessons,
    tasks,
    traceIdOf: id => traces.get(id)?.id,
    overview: async () => ({
      repository: basename(repo.root),
      root: repo.root.replaceAll('\\', '/'),
      isOff: isOff(repo),
      now: onClock(Date.now()),
      timeZone: new Date().toString().replace(/.*GMT([-+]\d\d)(\d\d).*/, 'UTC$1:$2'),
      counts: {
        lessons: (await lessons()).filter(({ state }) => state === 'active').length,
        tasks: tasks().length,
        hints: countHints(db),
      },
    }),
    front: once(async () => frontOf(memory, await listed(), await lessons(), config)),
    changes: once(async () => {
      const history = await memory.partners()
      return changedPaths(db).flatMap(([path, ids]) =>
        Array.from(new Set([path, history?.currentPath(path) ?? path]), (name): [string, string[]] => [name, ids]),
      )
    }),
    partners: once(() => partnerGroupsOf(memory)),
    hints: (start, most) => hintsFrom(db, start, most).map(hint => hintView(db, hint)),
    work: id => workItemOf(db, id, wrong())?.row,
    async item(id) {
      const { rows, byLesson, byTask } = await index()
      const row = rows.get(id)
      const results = resultsOf(db, row?.parts ?? [id])
      if (row && row.kind !== 'work')
        return { row, results, related: { learnedIn: linksTo((byLesson.get(id) ?? []).map(({ task }) => task)) } }
      const work = workItemOf(db, id, wrong())
      if (!work) return undefined
      const links = (byTask.get(id) ?? []).map(({ id }) => ({ id, title: rows.get(id)?.title ?? '', hasPage: true }))
      const { playbook, related } = await asPlaybook(id)
      const taught = { links, total: links.length }
      // A bare "continue" says nothing of what was wanted.
      const [first] = work.summary && saysGoOn(work.summary.prompt) ? workOf(db, work.summary) : []
      const continues = linksTo(first && first.id !== id ? [first.id] : [])
      return { ...work, results, ...(playbook && { playbook }), related: { ...related, taught, continues } }
    },
    async findWork(text, limit) {
      const found = await lookup(db, { text, limit, kinds: [...TASK_TYPES, COMPACTED_STEP.name] })
      return found.map(({ passage, ...one }) => ({
        id: 'type' in one ? one.type.identify(one.record).id : one.task.id,
        passage,
      }))
    },
  }
}

/** Every file that has partners in Git's history, the surest first. */
async function partnerGroupsOf(memory: Memory): Promise<PartnerGroup[]> {
  const pairs = (await memory.updateHistory()).pairs(Number.POSITIVE_INFINITY)
  return Array.from(
    Map.groupBy(pairs, pair => pair.from),
    ([file, own]) => ({
      file,
      commits: own[0]?.commits ?? 0,
      partners: own.map(({ to, support }) => ({ path: to, shared: support })),
    }),
  )
}
