import { linesForAgents } from '../../app/agent-lines.ts'
import { keepCosting, lessonsOf } from '../../app/lessons.ts'
import { plural } from '../../base/text.ts'
import type { Io, JsonOption } from '../io.ts'
import { lessonLines, totalLine } from '../lessons.ts'
import { show } from '../show.ts'
import { withMemory } from '../with-memory.ts'

export function lessons(io: Io, options: JsonOption & { markdown?: boolean; all?: boolean }): Promise<void> {
  return withMemory(io, async memory => {
    const all = await lessonsOf(memory)
    const listed = options.all ? all : keepCosting(all)
    if (options.markdown) {
      const lines = await linesForAgents(memory, listed)
      const rest = listed.length - lines.size
      if (rest > 0)
        io.note(
          `Left out ${plural(rest, 'lesson')} that AGENTS.md has, or that the repository does not show, or that no instruction can say.`,
        )
      if (listed.length === 0) io.note(totalLine(listed))
      return show(io, options, [...lines.values()], shown => shown)
    }
    const rest = all.length - listed.length
    show(io, options, listed, () => [
      options.all ? `${plural(all.length, 'lesson')}:` : totalLine(listed),
      ...listed.flatMap(lessonLines),
      ...(rest > 0 ? [`${rest} more were paid for once, have ended or are marked wrong; --all lists them.`] : []),
    ])
  })
}
