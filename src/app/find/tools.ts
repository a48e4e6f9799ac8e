import { RepoPaths } from '../../analysis/paths.ts'
import { TmemError } from '../../base/errors.ts'
import type { Memory } from '../../engine/memory.ts'
import { type Fields, fields } from '../../sessions/json.ts'
import { expandAnswer, searchAnswer } from './answers.ts'
import { TOOLS, VIEWS } from './tool-definitions.ts'
import { placeOf } from './why.ts'

/** The answer to the model's call of one of `TOOLS`, made in the folder `cwd`. */
export async function answerTool(memory: Memory, cwd: string, name: string, given: unknown): Promise<string> {
  // Some models send null for an argument that they leave out.
  const args = Object.fromEntries(Object.entries(fields(given)).filter(([, value]) => value !== null))
  const known = Object.keys(TOOLS.find(tool => tool.name === name)?.parameters.properties ?? {})
  const unknown = Object.keys(args).find(key => !known.includes(key))
  if (unknown) throw new TmemError(`There is no argument "${unknown}"`, `Use ${known.join(', ')}`)
  return name === 'tmem_search' ? search(memory, cwd, args) : expand(memory, args)
}

async function search(memory: Memory, cwd: string, { query = '', file }: Fields): Promise<string> {
  if (typeof query !== 'string' || (file !== undefined && typeof file !== 'string'))
    throw new TmemError('Give "query" (words or an error line) and "file" (a path) as strings')
  if (!file) return searchAnswer(memory, query, undefined)
  const { root } = memory.repo
  const place = placeOf(file)
  return searchAnswer(memory, query, {
    ...place,
    file: new RepoPaths(root).of(/^[./]/.test(file) ? cwd : root, place.file),
  })
}

async function expand(memory: Memory, { id, view, page = 1 }: Fields): Promise<string> {
  if (typeof id !== 'string' || id === '') throw new TmemError('"id" must be a string from tmem_search or a tmem hint')
  const known = VIEWS.find(name => name === view)
  if (view !== undefined && !known) throw new TmemError(`"view" must be one of ${VIEWS.join(', ')}`)
  if (typeof page !== 'number' || !Number.isInteger(page) || page < 1)
    throw new TmemError('"page" must be a whole number from 1')
  return expandAnswer(memory, id.trim(), known, page)
}
