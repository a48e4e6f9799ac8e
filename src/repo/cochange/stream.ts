import { spawn } from 'node:child_process'
import { text } from 'node:stream/consumers'
import { TmemError } from '../../errors.ts'
import { gitEnvironment, type Repo } from '../git.ts'

/** A long history may take minutes, so it is silence that tells a hang. */
const SILENCE_MS = 60_000

/** Git's output in pieces, so that a long one never holds the event loop. Git ends when the reader does. */
export async function* streamGit(repo: Repo, args: string[], input = ''): AsyncGenerator<string> {
  repo.signal?.throwIfAborted()
  const child = spawn('git', ['-C', repo.root, ...args], {
    // Else Git writes to a pipe once a commit, and waking for each costs more than the diffs do.
    env: { ...gitEnvironment(), GIT_FLUSH: '0' },
    signal: repo.signal,
    killSignal: 'SIGKILL',
    windowsHide: true,
  })
  const stop = (error: Error): void => {
    child.stdout.destroy(error)
    child.kill('SIGKILL')
  }
  child.on('error', stop)
  const status = new Promise(done => child.on('close', done))
  const complaint = text(child.stderr).catch(() => '')
  const silent = new TmemError(`git ${args[0]} did not answer within ${SILENCE_MS / 1000} s`)
  const watchdog = setTimeout(() => stop(silent), SILENCE_MS)
  // Git may exit before it has read its input; its exit status tells the rest.
  child.stdin.on('error', () => {}).end(input)
  try {
    for await (const piece of child.stdout.setEncoding('utf8')) {
      watchdog.refresh()
      yield piece
    }
    if ((await status) === 0) return
    throw new TmemError(`git ${args[0]} failed in ${repo.root}: ${(await complaint).trim().split('\n').at(-1)}`)
  } finally {
    clearTimeout(watchdog)
    child.kill('SIGKILL')
  }
}
