/** One measured ratio. It holds when it is at most `target` and there is no `fault`. */
export interface Row {
  work: string
  ratio: number
  target: number
  detail: string
  fault?: string | undefined
}

export async function timed(work: () => unknown): Promise<number> {
  const start = performance.now()
  await work()
  return performance.now() - start
}

/** Runs two timings in turn, after `warmUps` rounds that do not count, so that both meet the same machine. */
export async function alternating(
  runs: number,
  warmUps: number,
  ...timings: (() => Promise<number>)[]
): Promise<number[][]> {
  const times = timings.map((): number[] => [])
  for (let run = -warmUps; run < runs; run++) {
    for (const [i, timing] of timings.entries()) {
      const ms = await timing()
      if (run >= 0) times[i].push(ms)
    }
  }
  return times
}

export function against(ours: number, theirs: number): string {
  return `${Number(ours.toPrecision(3))} ms against ${Number(theirs.toPrecision(3))} ms`
}
