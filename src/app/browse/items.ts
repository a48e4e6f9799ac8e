import { clip } from '../../base/text.ts'
import type { Memory } from '../../engine/memory.ts'
import { allFacts, type KnownFact } from '../../memories/facts/known.ts'
import { FACT } from '../../memories/facts/record.ts'
import { probe } from '../../memories/playbooks/probe.ts'
import { PLAYBOOK } from '../../memories/playbooks/record.ts'
import { traceOf } from '../../memories/playbooks/traces.ts'
import { SUMMARY, type Summary } from '../../memories/summaries/record.ts'
import type { Tree } from '../../memories/tree.ts'
import { resultsOf } from '../../store/browsing.ts'
import { isChosen } from '../../store/choices.ts'
import type { Db } from '../../store/db.ts'
import { type Description, type Entry, recordsIn } from '../../store/record-type.ts'
import { keptUntilChange } from './kept.ts'
import type { Text } from './search.ts'
import { sectionOf } from './sections.ts'
import type { Item, Link, TaskView } from './shapes.ts'
import { askingShelf, type Shelf } from './shelf.ts'

type Described = Entry & { description: Description }

const keptFacts = keptUntilChange<KnownFact[]>()

const MOST_LINKS = 5
const LONGEST_DETAIL = 10_000

/** Turns ids into what a person is shown. Make one for each request, as it looks at each file and playbook once. */
export class Items {
  readonly #db: Db
  readonly #tree: Tree
  readonly #shelf: Shelf
  readonly #described = new Map<string, Described>()
  readonly #playbooks = new Map<string, NonNullable<Item['playbook']>>()

  constructor(memory: Memory, shelf = askingShelf(memory.db)) {
    this.#shelf = shelf
    this.#db = memory.db
    this.#tree = memory.tree()
  }

  async all(ids: string[]): Promise<Item[]> {
    const items: (Item | undefined)[] = []
    for (const id of ids) items.push(await this.one(id))
    return items.filter(item => item !== undefined)
  }

  async one(id: string): Promise<Item | undefined> {
    const db = this.#db
    const entry = this.#describe(id)
    if (!entry) return undefined
    const { type, record } = entry
    const { details, ...description } = entry.description
    const tasks = this.#shelf.tasksThatTaught(type, id).filter(task => task !== id)
    const item: Item = {
      ...description,
      id,
      section: sectionOf(type),
      time: type.identify(record).time,
      details: details.map(detail => ({ ...detail, text: clip(detail.text, LONGEST_DETAIL) })),
      isWrong: isChosen(db, 'wrong', id),
      toMark: [id],
      taughtBy: this.#pagesOf(tasks.slice(0, MOST_LINKS)),
      taskCount: tasks.length,
      results: resultsOf(db, id),
    }
    const [summary] = recordsIn([entry], SUMMARY)
    if (summary) Object.assign(item, { details: [], task: this.#taskView(summary) })
    if (summary || type === PLAYBOOK) Object.assign(item, await this.#playbookOf(id))
    if (item.section === sectionOf(FACT)) Object.assign(item, await this.#factOf(id))
    return item
  }

  /** What is no record, such as a pair of files, has its id as its title. */
  link(id: string): Link {
    const found = this.#describe(id)
    return found ? { id, title: found.description.title, section: sectionOf(found.type) } : { id, title: id }
  }

  /** What search holds of a memory that is no task. */
  text(id: string): Text | undefined {
    const { title, files = [], details = [] } = this.#describe(id)?.description ?? {}
    return title === undefined
      ? undefined
      : { id, title, names: files.join(' '), body: details.map(({ text }) => text).join('\n') }
  }

  #pagesOf(ids: string[]): Link[] {
    return ids.map(id => this.link(id)).filter(link => link.section)
  }

  #describe(id: string): Described | undefined {
    const entry = this.#described.has(id) ? undefined : this.#shelf.entryOf(id)
    if (entry) {
      const description = entry.type.describe(entry.record, this.#db)
      // A fact is told in the plainest spelling that passed, which may not be its newest.
      const title = (sectionOf(entry.type) === sectionOf(FACT) && this.#knownFact(id)?.ran) || description.title
      this.#described.set(id, { ...entry, description: { ...description, title } })
    }
    return this.#described.get(id)
  }

  #taskView(summary: Summary): TaskView {
    const { id, prompt, followUps, conclusion, branch, commits, openTodos, checks, stepCount, diff, verified } = summary
    const lessons = this.#db.types.filter(type => type.counted && type !== SUMMARY && type.source !== 'session')
    return {
      ...{ prompt, followUps, conclusion, branch, commits, openTodos, checks, stepCount, diff, verified },
      steps: summary.steps.toSorted((a, b) => a.position - b.position),
      changed: summary.files,
      taught: this.#pagesOf(lessons.flatMap(type => this.#shelf.idsTaughtBy(type, id))),
    }
  }

  async #playbookOf(taskId: string): Promise<Partial<Item>> {
    const trace = this.#playbooks.has(taskId) ? undefined : traceOf(this.#db, taskId)
    if (trace) {
      const { status, reasons } = await probe(this.#db, this.#tree, trace.playbook)
      const ids = trace.playbooks.map(({ id }) => id).reverse()
      const view = {
        id: trace.id,
        status,
        reasons,
        tasks: this.#pagesOf(ids.slice(0, MOST_LINKS)),
        taskCount: ids.length,
      }
      for (const id of ids) this.#playbooks.set(id, view)
    }
    const playbook = this.#playbooks.get(taskId)
    if (!playbook) return {}
    // A playbook is told under the ids of its first task and its last.
    const marked = [taskId, playbook.id, playbook.tasks[0]?.id ?? taskId].filter(id => isChosen(this.#db, 'wrong', id))
    return { playbook, isWrong: marked.length > 0, toMark: marked.length > 0 ? marked : [playbook.id] }
  }

  #knownFact(id: string): KnownFact | undefined {
    return keptFacts(this.#db, () => allFacts(this.#db)).find(fact => fact.id === id)
  }

  async #factOf(id: string): Promise<Partial<Item>> {
    const known = this.#knownFact(id)
    if (!known) return {}
    const { ran, purpose, folder, insteadOf, sessions, pinned, needs } = known
    const command = ran ?? known.command
    return {
      details: [],
      fact: { command, purpose, folder, insteadOf, sessions, pinned },
      isStale: !pinned && !(ran && (await this.#tree.meets(needs)) && (await this.#tree.canRun(ran, folder))),
    }
  }
}
