import { linesForAgents } from '../../app/agent-lines.ts'
import { keepCosting, lessonsOf } from '../../app/lessons.ts'
import { plural } from '../../base/text.ts'
import type { MemoryCli } from '../io.ts'
import { lessonLines, totalLine } from '../lessons.ts'

export default async function lessons(cli: MemoryCli, options: { markdown?: boolean; all?: boolean }): Promise<void> {
  const all = await lessonsOf(cli.memory, !!options.all)
  const listed = options.all ? all : keepCosting(all)
  if (options.markdown) {
    const lines = await linesForAgents(cli.memory, listed)
    const rest = listed.length - lines.size
    if (rest > 0)
      cli.note(
        `Left out ${plural(rest, 'lesson')} that AGENTS.md has, or that the repository does not show, or that no instruction can say.`,
      )
    if (listed.length === 0) cli.note(totalLine(listed))
    return cli.show([...lines.values()], shown => shown)
  }
  cli.show(listed, () => [
    options.all ? `${plural(all.length, 'lesson')}:` : totalLine(listed),
    ...listed.flatMap(lessonLines),
    ...(options.all ? [] : ['--all also lists any that were paid for once, have ended or are marked wrong.']),
  ])
}
