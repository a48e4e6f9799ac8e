import { join } from 'node:path'
import { expect, test } from 'vitest'
import { run } from '../support/cli.ts'
import { PROJECT } from '../support/host.ts'

test('the demo shows the stumbling, the lesson and the hints, and says that the model is scripted', () => {
  const { status, stdout, stderr } = run(process.execPath, [join(PROJECT, 'demo/run.ts')])
  expect({ status, stderr }).toEqual({ status: 0, stderr: '' })
  expect(stdout).toMatch(
    /model is scripted.*✖ .*Missing script.*L2: repairs.*<tmem_env_facts>.*<tmem_repair>.*npm run generate.*<tmem_cochange_hint>.*<tmem_known_failure>.*legacy\.js.*<tmem_repair>.*noDoubleEquals.*100.0% \(2 of 2\)/s,
  )
})
