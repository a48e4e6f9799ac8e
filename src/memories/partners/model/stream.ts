import { text } from 'node:stream/consumers'
import { TmemError } from '../../../base/errors.ts'
import { type Repo, startGit } from '../../../git/git.ts'

/** A long history may take minutes, so it is silence that tells a hang. */
const SILENCE_MS = 60_000

/** Git's output in pieces, so that a long one never holds the event loop. Git ends when the reader does. */
export async function* streamGit(repo: Repo, args: string[], input = ''): AsyncGenerator<string> {
  const { child, stop } = startGit(repo, args, input)
  const status = new Promise(done => child.on('close', done))
  const complaint = text(child.stderr).catch(() => '')
  const silent = new TmemError(`git ${args[0]} did not answer within ${SILENCE_MS / 1000} s`)
  const watchdog = setTimeout(() => stop(silent), SILENCE_MS)
  try {
    for await (const piece of child.stdout.setEncoding('utf8')) {
      watchdog.refresh()
      yield piece
    }
    if ((await status) === 0) return
    throw new TmemError(`git ${args[0]} failed in ${repo.root}: ${(await complaint).trim().split('\n').at(-1)}`)
  } finally {
    clearTimeout(watchdog)
    stop()
  }
}
