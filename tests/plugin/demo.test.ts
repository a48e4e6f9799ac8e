import { join } from 'node:path'
import { expect, test } from 'vitest'
import { run } from '../support/cli.ts'
import { PROJECT } from '../support/host.ts'

test('the demo shows the stumbling, the lesson and the handoff after a kill, and says that the model is scripted', () => {
  const { status, stdout, stderr } = run(process.execPath, [join(PROJECT, 'demo/run.ts')])
  expect({ status, stderr }).toEqual({ status: 0, stderr: '' })
  expect(stdout).toMatch(
    /model is scripted.*✖ .*Missing script.*<tmem_env_facts>.*SIGKILL.*> Continue.*<tmem_handoff>.*cut short.*Leave src\/legacy\.js alone.*not committed: src\/label\.js.*<tmem_repair>.*npm run generate.*the tests pass/s,
  )
})
