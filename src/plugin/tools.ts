import { RepoPaths } from '../analysis/paths.ts'
import type { View } from '../app/find/answers.ts'
import { TmemError } from '../base/errors.ts'
import type { Memory } from '../engine/memory.ts'
import { asText } from '../memories/wording.ts'
import { type Fields, fields } from '../sessions/json.ts'
import { explain } from '../store/explain.ts'
import type { Tool } from './host.ts'
import type { Sessions } from './sessions.ts'

const VIEWS: View[] = ['summary', 'diff', 'raw']
const STRING = { type: 'string' }

/** Both definitions together stay within 1,000 characters, since every request carries them. */
export function modelTools(sessions: Sessions): Tool[] {
  const tool = (
    name: string,
    description: string,
    properties: Fields,
    required: string[],
    answer: (memory: Memory, args: Fields, cwd: string) => Promise<string>,
  ): Tool => ({
    name,
    description,
    parameters: { type: 'object', properties, required },
    output: { schema: STRING, render: (_args, text) => [{ type: 'text', text }] },
    async execute(given, { agent }) {
      try {
        // Some models send null for an argument that they leave out.
        const args = Object.fromEntries(Object.entries(fields(given)).filter(([, value]) => value !== null))
        const unknown = Object.keys(args).find(key => !Object.hasOwn(properties, key))
        if (unknown)
          throw new TmemError(`There is no argument "${unknown}"`, `Use ${Object.keys(properties).join(', ')}`)
        if (!agent) throw new TmemError('This call belongs to no session, so it has no repository')
        const live = sessions.get(agent.session)
        return asText(await live.withMemory(memory => answer(memory, args, live.cwd)))
      } catch (error) {
        return asText(`${name}: ${explain(error)}`)
      }
    },
  })
  return [
    tool(
      'tmem_search',
      'Search past work in this repository: earlier tasks, proven repairs, and output that compaction dropped. Give words or an error line, a file, or both.',
      { query: STRING, file: STRING },
      [],
      async (memory, { query = '', file }, cwd) => {
        if (typeof query !== 'string' || (file !== undefined && typeof file !== 'string') || !(query.trim() || file)) {
          throw new TmemError('Give "query" (words or an error line), "file" (a path) or both, as strings')
        }
        const path = file
          ? new RepoPaths(memory.repo.root).of(/^[./]/.test(file) ? cwd : memory.repo.root, file)
          : undefined
        return (await import('../app/find/answers.ts')).searchAnswer(memory, query, path)
      },
    ),
    tool(
      'tmem_expand',
      'Open one id from tmem_search or a tmem hint, a page at a time.',
      { id: STRING, view: { type: 'string', enum: VIEWS }, page: { type: 'integer' } },
      ['id'],
      async (memory, { id, view, page = 1 }) => {
        if (typeof id !== 'string' || id === '')
          throw new TmemError('"id" must be a string from tmem_search or a tmem hint')
        const known = VIEWS.find(name => name === view)
        if (view !== undefined && !known) throw new TmemError(`"view" must be one of ${VIEWS.join(', ')}`)
        if (typeof page !== 'number' || !Number.isInteger(page) || page < 1)
          throw new TmemError('"page" must be a whole number from 1')
        return (await import('../app/find/answers.ts')).expandAnswer(memory, id.trim(), known, page)
      },
    ),
  ]
}
