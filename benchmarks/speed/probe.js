/**
 * A DSH plugin that measures its host, and that loads and times the plugin in `TMEM_BENCH_PLUGIN`, if one is named.
 * At exit it writes its figures to `TMEM_BENCH_FIGURES`.
 */
import { writeFileSync } from 'node:fs'
import { createRequire } from 'node:module'

const { TMEM_BENCH_PLUGIN, TMEM_BENCH_FIGURES } = process.env
const waits = { load: 0, hooks: 0, exit: 0 }
let longestStallMs = 0

async function counted(part, sign, work) {
  const start = performance.now()
  try {
    return await work()
  } finally {
    waits[part] += sign * (performance.now() - start)
  }
}

function countedAtOnce(part, work) {
  const start = performance.now()
  const result = work()
  waits[part] += performance.now() - start
  return result
}

// With `import`, the clock would also run while DSH loads its other plugins.
const plugin = TMEM_BENCH_PLUGIN && countedAtOnce('load', () => createRequire(import.meta.url)(TMEM_BENCH_PLUGIN))

export const name = 'tmem'
export const inject = ['tools']

export function apply(ctx, config) {
  // From the first turn on. The long stalls of DSH's own start would hide any of tmem's.
  let ticker
  ctx.on('session/event', (_session, { type }) => {
    if (type !== 'turn/start' || ticker) return
    let last = performance.now()
    ticker = setInterval(() => {
      longestStallMs = Math.max(longestStallMs, performance.now() - last)
      last = performance.now()
    }, 5).unref()
  })
  process.once('exit', () => {
    const peakMb = process.resourceUsage().maxRSS / 1024
    writeFileSync(TMEM_BENCH_FIGURES, JSON.stringify({ waits, longestStallMs, peakMb }))
  })
  if (plugin) countedAtOnce('load', () => plugin.apply(timing(ctx), config))
}

/** The context, with a clock around each listener. The time in a hook's `next` is the host's own. */
function timing(ctx) {
  const timed = listener => {
    return (...args) => {
      const next = args.at(-1)
      if (typeof next !== 'function') return countedAtOnce('hooks', () => listener(...args))
      return counted('hooks', 1, () => listener(...args.slice(0, -1), () => counted('hooks', -1, next)))
    }
  }
  return {
    tools: ctx.tools,
    inject: (services, use) => ctx.inject(services, use),
    on: (hook, listener) => ctx.on(hook, timed(listener)),
    effect: start =>
      ctx.effect(() => {
        const dispose = start()
        return () => counted('exit', 1, dispose)
      }),
  }
}
