import { posix } from 'node:path'

/** One commit or task that changed the file. */
export interface Occasion {
  /** With the file itself. */
  files: string[]
  /** The folders that gained a file, where that is known. */
  grown?: string[] | undefined
  /** Too large to say anything of a pair, but counted as Git counts it. */
  isSweep?: boolean | undefined
  /** How many commits came after it. */
  age: number
}

export interface Scored {
  path: string
  /** The weighted share of the file's changes that the partner took part in, held back where they are few. */
  confidence: number
  /** On how many of the occasions both changed. */
  support: number
}

/** An occasion's weight halves after this many later changes of the file, and after this many commits in all. */
const HALF_LIFE = { changes: 12, commits: 1000 }
/** In a commit of more files than this, any two are less likely to belong together. */
const FOCUSED = 4
/** A change to the file alone is often a typo or a follow-up, and says little against a partner. */
const ALONE = 0.3
/** Every pair starts with this many occasions against it, so that a coincidence is not a rule. */
const DOUBT = 1.35
/** What a partner's path alone says for a pair, counted in shared commits. */
const KINSHIP = { subject: 1, folder: 0.5, other: 0.25 }
/** The best partner must be more likely than not. */
const FIRST = 0.5
/** One name already says that the edit does not stand alone; a further one must be surer to be worth reading. */
const FURTHER = 0.6

/** Takes the occasions newest first, and gives the partners worth telling of, best first. */
export function score(file: string, occasions: Occasion[], exists: (path: string) => boolean): Scored[] {
  const shared = new Map<string, { weight: number; support: number }>()
  let total = 0
  occasions.forEach((occasion, later) => {
    const weight = weightOf(occasion, later)
    total += weight
    // A new file in its own folder is only code being added beside it.
    const folders = occasion.grown?.filter(folder => !file.startsWith(folder)) ?? []
    for (const path of [...occasion.files, ...folders]) {
      const sum = shared.get(path) ?? { weight: 0, support: 0 }
      shared.set(path, { weight: sum.weight + weight, support: sum.support + 1 })
    }
  })
  shared.delete(file)
  return Array.from(shared, ([path, { weight, support }]) => {
    const prior = support > 1 && weight > 0 && !isFolder(path) ? kinship(file, path) : 0
    return { path, confidence: (weight + prior) / (total + prior + DOUBT), support }
  })
    .filter(({ path, confidence, support }) => confidence > FIRST && support > 1 && exists(path))
    .sort((a, b) => b.confidence - a.confidence || (a.path < b.path ? -1 : 1))
    .filter(({ path, confidence }, rank) => (rank === 0 && !isFolder(path)) || confidence > FURTHER)
}

/** A folder that gains a file with such changes, as for changesets and migrations. */
export function isFolder(partner: string): boolean {
  return partner.endsWith('/')
}

function kinship(file: string, other: string): number {
  const byFolder = posix.dirname(file) === posix.dirname(other) ? KINSHIP.folder : KINSHIP.other
  return byFolder + (subjectOf(file) === subjectOf(other) ? KINSHIP.subject : 0)
}

/** The name that a file has in common with its test, its header or its style sheet. */
function subjectOf(path: string): string {
  const { name } = posix.parse(path)
  return name.replace(/^test_|[._-](?:test|spec)s?$|(?<=.)(?:Test|Spec)s?$/, '').toLowerCase()
}

function weightOf({ files, age, isSweep }: Occasion, later: number): number {
  if (isSweep) return 0
  const recency = 0.5 ** (later / HALF_LIFE.changes + age / HALF_LIFE.commits)
  return recency * (files.length === 1 ? ALONE : Math.min(1, Math.sqrt(FOCUSED / files.length)))
}
