/** The worker thread's entry. */

import { enableCompileCache, flushCompileCache } from 'node:module'
import { parentPort } from 'node:worker_threads'

const SETTLED_MS = 1000

// A headless turn begins while this still loads. The host ends the thread, so Node would never write the cache itself.
enableCompileCache()
setTimeout(flushCompileCache, SETTLED_MS).unref()
const { serveOn } = await import('./requests.ts')
if (parentPort) serveOn(parentPort)
