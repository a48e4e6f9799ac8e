import { mkdtempSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { GIT_ENV } from './repo.ts'

/** Gives the run one scratch folder, and keeps code that is tested in process from the user's Git and DSH. */
export default function setup(): () => void {
  const scratch = mkdtempSync(join(tmpdir(), 'tmem-test-'))
  for (const name of Object.keys(process.env)) if (name.startsWith('GIT_')) delete process.env[name]
  Object.assign(process.env, GIT_ENV, { TMEM_TEST_SCRATCH: scratch, DSH_HOME: join(scratch, 'dsh-home') })
  return () => rmSync(scratch, { recursive: true, force: true, maxRetries: 3 })
}
