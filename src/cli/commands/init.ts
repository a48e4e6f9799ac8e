import { existsSync } from 'node:fs'
import { join } from 'node:path'
import { logsOfRepo } from '../../app/capture.ts'
import { lessonsOf } from '../../app/lessons.ts'
import { sync } from '../../app/sync.ts'
import { plural } from '../../base/text.ts'
import { attempt, change } from '../../install/change.ts'
import { installHook } from '../../install/hook.ts'
import { installPlugin } from '../../install/profiles.ts'
import { mainFacts } from '../../memories/facts/choose.ts'
import { isChosen } from '../../store/choices.ts'
import { linkViews, unlinkedLine } from '../../store/links.ts'
import { isOff, offError } from '../../store/off.ts'
import { showChanges } from '../changes.ts'
import type { MemoryCli } from '../io.ts'
import { commandsText, topLines } from '../lessons.ts'
import { capturedLine, captureWithProgress } from './capture.ts'

export default async function init(cli: MemoryCli): Promise<void> {
  const { memory } = cli
  const { store, repo } = memory
  if (isOff(repo))
    return showChanges(cli, [...(await installPlugin()), await installHook(repo), change(false, offError().message)])
  const isNew = !existsSync(join(repo.root, '.tmem', 'MEMORIES.md'))
  const { logs, notes } = await logsOfRepo(memory)
  for (const note of notes) cli.note(note)
  const captured = await captureWithProgress(cli, logs, logs.length > 1)
  const history = await attempt('Could not read the Git history', async () => {
    const pairs = (await memory.updateHistory()).pairs(Number.POSITIVE_INFINITY)
    return change(false, `The Git history shows ${plural(pairs.length, 'pair')} of files that change together.`)
  })
  await sync(memory)
  const commands = await mainFacts(memory.db, memory.tree(), id => isChosen(memory.db, 'wrong', id))
  const unlinked = await linkViews(store, repo)
  showChanges(cli, [
    unlinked.length > 0
      ? change(false, unlinkedLine(store, unlinked))
      : change(
          isNew,
          isNew
            ? 'Made .tmem/, which shows the memory as files, and hid it from Git in .git/info/exclude.'
            : '.tmem/ is up to date.',
        ),
    ...(await installPlugin()),
    await installHook(repo),
    change(
      captured.tasks > 0,
      logs.length > 0 ? capturedLine(captured) : 'This repository has no past DSH sessions to learn from.',
    ),
    history,
    ...(commands.length > 0 ? [change(false, commandsText(commands))] : []),
    ...(logs.length > 0 ? [change(false, topLines(await lessonsOf(memory, false)).join('\n'))] : []),
  ])
}
