import { findRepo } from '../../git/git.ts'
import { setOff } from '../../store/off.ts'
import type { Io, JsonOption } from '../io.ts'
import { show } from '../show.ts'

export async function switchTo(io: Io, state: 'off' | 'on', options: JsonOption): Promise<void> {
  const repo = await findRepo(io.cwd)
  setOff(repo, state === 'off')
  show(io, options, { repository: repo.root, off: state === 'off' }, () => [
    state === 'off'
      ? `tmem is off in ${repo.root}: it stores nothing and gives no hints. What it has is kept; "tmem on" resumes.`
      : `tmem is on in ${repo.root}.`,
  ])
}
