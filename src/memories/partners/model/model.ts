import { DAY } from '../../../base/dates.ts'
import { BULK, type History, NO_PATH } from './history.ts'
import { type Occasion, type Scored, score } from './score.ts'

export interface Partner extends Scored {
  /** Such as "9 of its last 11 commits". */
  evidence: string
}

export interface Pair {
  from: string
  to: string
  confidence: number
  /** `to` changed in `support` of the last `commits` commits of `from`. */
  support: number
  commits: number
}

type Exists = (path: string) => boolean
/** The files and the time of each learned task that changed a file. */
export type Learned = (file: string) => { files: string[]; time: number }[]
type Dated = Occasion & { time: number; kind: 'commit' | 'task' }

/** Earlier changes of a file would weigh little, and blur the evidence. */
const MOST_OCCASIONS = 30
/** When a task's commit comes. It may commit as it goes, so that can be a little before its end. */
const COMMITTED = { earliest: -DAY / 24, latest: 7 * DAY }

/** Answers from one history, with no I/O of its own. */
export class Model {
  readonly #history: History
  readonly #fileAt: Map<string, number>
  /** For each file, its places in the history's sets. */
  readonly #setsOf: number[][]

  constructor(history: History) {
    this.#history = history
    this.#fileAt = new Map(history.formerPaths)
    this.#setsOf = history.paths.map((path, file) => {
      if (path !== NO_PATH) this.#fileAt.set(path, file)
      return []
    })
    history.sets.forEach(({ files }, at) => {
      for (const file of files) this.#setsOf[file]?.push(at)
    })
  }

  currentPath(path: string): string {
    return this.#history.paths[this.#fileAt.get(path) ?? -1] ?? path
  }

  namesOf(path: string): string[] {
    const id = this.#numberOf(path)
    return id < 0 ? [] : [path, ...this.#history.formerPaths.flatMap(([former, file]) => (file === id ? [former] : []))]
  }

  partners(path: string, exists: Exists, learned?: Learned): Partner[] {
    // A new file at a path that another has left is not that other.
    const file = exists(path) ? path : this.currentPath(path)
    const commits = this.#commitsOf(file)
    const tasks = learned ? this.#tasksOf(file, learned, commits) : []
    const occasions = [...commits, ...tasks].sort((a, b) => a.age - b.age || b.time - a.time).slice(0, MOST_OCCASIONS)
    const scored = score(file, occasions, other => other !== NO_PATH && exists(other))
    return scored.map(partner => ({ ...partner, evidence: evidenceOf(partner.path, occasions) }))
  }

  pairs(limit: number, exists: Exists): Pair[] {
    const present = new Set(this.#history.paths.filter(path => path !== NO_PATH && exists(path)))
    return [...present]
      .flatMap(from =>
        this.partners(from, path => present.has(path)).map(({ path: to, confidence, support }) => ({
          from,
          to,
          confidence,
          support,
          commits: Math.min(MOST_OCCASIONS, this.#setsOf[this.#numberOf(from)]?.length ?? 0),
        })),
      )
      .sort((a, b) => b.confidence - a.confidence)
      .slice(0, limit)
  }

  /** -1 where no file of the history is at this path now. */
  #numberOf(path: string): number {
    const file = this.#fileAt.get(path) ?? -1
    return this.#history.paths[file] === path ? file : -1
  }

  #commitsOf(file: string): Dated[] {
    const { paths, sets } = this.#history
    return (this.#setsOf[this.#numberOf(file)] ?? []).slice(-MOST_OCCASIONS).map(at => ({
      kind: 'commit',
      files: sets[at]?.files.map(other => paths[other] ?? NO_PATH) ?? [],
      grown: sets[at]?.grown,
      isSweep: sets[at]?.isSweep,
      time: 1000 * (sets[at]?.time ?? 0),
      age: sets.length - 1 - at,
    }))
  }

  #tasksOf(file: string, learned: Learned, commits: Dated[]): Dated[] {
    const { sets } = this.#history
    const names = [file, ...this.namesOf(file).slice(1)]
    // A task that moved the file holds two of its names, and is taken under the first.
    return names
      .flatMap(name => learned(name).filter(({ files }) => name === names.find(other => files.includes(other))))
      .map(({ files, time }) => ({
        files: [...new Set(files.map(path => (path === file ? path : this.currentPath(path))))],
        time,
      }))
      .filter(task => task.files.length <= BULK && !commits.some(commit => standsFor(commit, task)))
      .map(task => ({
        ...task,
        kind: 'task',
        age: sets.length - 1 - sets.findLastIndex(({ time }) => 1000 * time <= task.time),
      }))
  }
}

function standsFor(commit: Dated, { files, time }: Pick<Dated, 'files' | 'time'>): boolean {
  const [delay, held] = [commit.time - time, files.filter(file => commit.files.includes(file))]
  return delay >= COMMITTED.earliest && delay <= COMMITTED.latest && held.length > files.length / 2
}

/** True counts, where the confidence is weighted. */
function evidenceOf(partner: string, occasions: Dated[]): string {
  return (['commit', 'task'] as const)
    .flatMap(kind => {
      const all = occasions.filter(occasion => occasion.kind === kind)
      const shared = all.filter(({ files, grown }) => files.includes(partner) || grown?.includes(partner)).length
      if (shared === 0) return []
      return all.length === 1 ? `its last ${kind}` : `${shared} of its last ${all.length} ${kind}s`
    })
    .join(' and ')
}
