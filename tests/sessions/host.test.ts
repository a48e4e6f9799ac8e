import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { logsIn, runTask, scratchHome } from '../support/host.ts'
import { scratchDir } from '../support/repo.ts'
import { readItems } from './support.ts'

const shell = (command, more = {}) => ['bash', { command, description: 'Run it', ...more }]
const steps = [
  ['write', { file_path: 'a.txt', content: 'one\n' }],
  ['write', { file_path: 'a.txt', content: 'two\n' }],
  ['edit', { file_path: 'a.txt', old_string: 'two', new_string: 'three' }],
  ['read', { file_path: 'gone.txt' }],
  shell('cat a.txt; echo bad >&2; exit 3'),
  shell('echo "[exit code: 1]"'),
  shell('sleep 9', { timeoutMs: 100 }),
  shell('echo late; exit 4', { run_in_background: true }),
  ['job_output', { job_id: 'bash-1', wait: true }],
]

test.each([false, true])('the real DSH gives the same steps live as in its log (code mode: %s)', async codeMode => {
  const home = scratchHome({ plugin: false })
  const file = join(home, 'live.jsonl')
  const patch = [{ insert: [{ id: 'recorder', name: join(import.meta.dirname, 'recorder.mjs'), config: { file } }] }]
  const run = await runTask({ home, cwd: scratchDir('work'), task: 'Try things', steps, patch, codeMode })
  expect(run.status, run.stderr).toBe(0)

  // Live, the host's own hook tells where a reply ends.
  const logged = (await readItems(logsIn(home)[0])).map(({ joinsReply, ...item }) => item)
  expect(readFileSync(file, 'utf8').trim().split('\n').map(JSON.parse)).toEqual(logged)
  expect(logged.filter(item => item.tool !== 'run_code')).toMatchObject([
    { type: 'prompt', text: 'Try things' },
    { changes: [{ op: 'create' }] },
    { changes: [{ op: codeMode ? 'overwrite' : 'update' }] },
    { changes: [{ hunks: [{ oldText: 'two', newText: 'three' }] }] },
    { kind: 'read', failed: true },
    { output: expect.stringMatching(/^three\n(.*\n)?bad$/), end: { code: 3 } },
    { end: { code: 0 } },
    { end: { reason: 'timeout' } },
    { end: { reason: 'running' } },
    { output: expect.stringContaining('late'), end: { code: 4 } },
    { type: 'message', text: 'done' },
    { type: 'turn-end' },
  ])
})
