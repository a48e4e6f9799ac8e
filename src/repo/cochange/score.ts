/** One commit or task that changed the file. */
export interface Occasion {
  /** With the file itself. */
  files: string[]
  /** How many commits came after it. */
  age: number
}

export interface Scored {
  path: string
  /** The weighted share of the file's changes that the partner took part in, held back where they are few. */
  confidence: number
  /** On how many occasions both changed. */
  support: number
}

/** Takes the occasions newest first, and gives the partners worth telling of, best first. */
export function score(file: string, occasions: Occasion[], exists: (path: string) => boolean): Scored[] {
  const shared = new Map<string, { weight: number; support: number }>()
  let total = 1
  occasions.forEach(({ files, age }, later) => {
    const weight =
      0.5 ** (later / 12 + age / 1000) * (files.length === 1 ? 0.3 : Math.min(1, Math.sqrt(4 / files.length)))
    total += weight
    for (const path of files) {
      const sum = shared.get(path) ?? { weight: 0, support: 0 }
      shared.set(path, { weight: sum.weight + weight, support: sum.support + 1 })
    }
  })
  return Array.from(shared, ([path, { weight, support }]) => ({ path, confidence: weight / total, support }))
    .filter(({ path, confidence }) => path !== file && confidence > 0.5 && exists(path))
    .sort((a, b) => b.confidence - a.confidence || (a.path < b.path ? -1 : 1))
}
