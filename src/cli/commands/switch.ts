import { findRepo } from '../../git/git.ts'
import { setOff } from '../../store/off.ts'
import type { Cli } from '../io.ts'

export const off = (cli: Cli): Promise<void> => switchTo(cli, 'off')
export const on = (cli: Cli): Promise<void> => switchTo(cli, 'on')

async function switchTo(cli: Cli, state: 'off' | 'on'): Promise<void> {
  const repo = await findRepo(cli.cwd)
  setOff(repo, state === 'off')
  cli.show({ repository: repo.root, off: state === 'off' }, () => [
    state === 'off'
      ? `tmem is off in ${repo.root}: it stores nothing and gives no hints. What it has is kept; "tmem on" resumes.`
      : `tmem is on in ${repo.root}.`,
  ])
}
