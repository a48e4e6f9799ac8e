/** One measured ratio. It holds when it is at most `target`, if it has one, and there is no `fault`. */
export interface Row {
  work: string
  ratio: number
  target?: number
  detail: string
  fault?: string | undefined
}

export async function timed(work: () => unknown): Promise<number> {
  const start = performance.now()
  await work()
  return performance.now() - start
}

/** Runs two timings in turn, after `warmUps` rounds that do not count, so that both meet the same machine. */
export async function alternating<Figure>(
  runs: number,
  warmUps: number,
  ...timings: (() => Figure | Promise<Figure>)[]
): Promise<Figure[][]> {
  const figures = timings.map((): Figure[] => [])
  for (let run = -warmUps; run < runs; run++) {
    for (const [i, timing] of timings.entries()) {
      const figure = await timing()
      if (run >= 0) figures[i].push(figure)
    }
  }
  return figures
}

export function against(ours: number, theirs: number, unit = 'ms'): string {
  return `${Number(ours.toPrecision(3))} ${unit} against ${Number(theirs.toPrecision(3))} ${unit}`
}
