import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { text } from 'node:stream/consumers'
import { expect, it } from 'vitest'
import { CLI, run } from '../support/cli.ts'

it.each(['18.20.0', '22.18.0', '23.11.0'])('says in one line that Node %s will not do', version => {
  const pretend = `data:text/javascript,Object.defineProperty(process.versions, 'node', { value: '${version}' })`
  const { status, stdout, stderr } = run(process.execPath, ['--import', pretend, CLI, '--help'])
  expect({ status, stdout }).toEqual({ status: 1, stdout: '' })
  expect(stderr.split('\n')).toEqual([expect.stringContaining(`this is Node ${version}`), ''])
})

it('ends quietly when its reader has left', async () => {
  const child = spawn(process.execPath, [CLI, '--help'])
  child.stdout.destroy()
  const [stderr, [status]] = await Promise.all([text(child.stderr), once(child, 'close')])
  expect({ status, stderr }).toEqual({ status: 0, stderr: '' })
})
