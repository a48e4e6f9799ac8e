import { writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { tmem } from '../support/cli.ts'
import { fails, mend, passes } from '../support/outputs.ts'
import { scratchDir, scratchRepo } from '../support/repo.ts'
import { logOf } from '../support/sessions.ts'
import { summaries } from '../support/store.ts'

test('logs that are learned on several threads give what they give in few, and a bad one is named', () => {
  const logs = Array.from({ length: 75 }, (_, n) => logOf([`Mend the total of till ${n}`, fails(), mend, passes()]))
  const bad = join(scratchDir(), 'session.jsonl')
  writeFileSync(bad, 'no log\n')
  const [atOnce, inParts] = [scratchRepo({ 'a.py': '' }), scratchRepo({ 'a.py': '' })]

  const { status, stdout, stderr } = tmem(['capture', '--json', ...logs.toSpliced(70, 0, bad)], { cwd: atOnce.root })
  expect([status, JSON.parse(stdout)]).toMatchObject([1, { logs: 75, tasks: 75, repairs: 75 }])
  expect(stderr).toContain(bad)
  for (const part of [logs.slice(0, 40), logs.slice(40)]) tmem(['capture', ...part], { cwd: inParts.root })
  expect(summaries(atOnce)).toEqual(summaries(inParts))
})
