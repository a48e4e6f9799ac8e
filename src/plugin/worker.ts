/** The worker thread's entry. */

import { parentPort } from 'node:worker_threads'
import { serveOn } from './requests.ts'

if (parentPort) serveOn(parentPort)
