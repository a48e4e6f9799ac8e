import { posix } from 'node:path'
import * as v from 'valibot'
import type { Line } from '../../analysis/attempts/line.ts'
import { placed } from '../../analysis/attempts/line.ts'
import type { Symptom } from '../../analysis/attempts/symptoms.ts'
import { REDACTED } from '../../analysis/redact/marker.ts'
import type { Db } from '../../store/db.ts'
import { evidence, line, list, path } from '../../store/fields.ts'
import { defineRecords } from '../../store/record-type.ts'
import { ENOUGH_PROOFS } from '../attempts/record.ts'
import { shownPaths } from '../attempts/share.ts'

export const MOST_SETUP_COMMANDS = 4
const LONGEST_COMMAND = 240
const MOST_RECENT = 100

const schema = v.object({
  ...evidence,
  commands: list(v.object({ command: line, folder: path, wrote: v.optional(list(path, 10)) }), MOST_SETUP_COMMANDS),
  /** Whether it is one command that was seen to write ignored files, and nothing shows that a check needs them. */
  isOfGenerator: v.optional(v.boolean()),
})

/** What a new working tree was given, in order, before its first check passed. */
export type Setup = v.InferOutput<typeof schema>

export const SETUP = defineRecords<Setup>({
  name: 'setup',
  table: 'setups',
  counted: { field: 'setups', label: 'Set-ups' },
  schema,
  // Version 2 may be a generator's, which the release before must pass over.
  upgrades: [record => record],
  identify: record => record,
  describe: ({ commands, sessionId, isOfGenerator }) => ({
    title: isOfGenerator ? `What writes ${commands[0]?.wrote?.join(', ')}` : 'Set-up of a new worktree',
    details: commands.map(({ command, folder }) => ({
      label: 'Fix',
      text: placed({ text: command, folder }),
      as: 'code',
    })),
    sessionId,
  }),
  fit: record =>
    record.commands.every(({ command }) => !command.includes(REDACTED) && command.length <= LONGEST_COMMAND)
      ? record
      : undefined,
  indexes: ['time DESC'],
  share(record, review) {
    const shown = record.commands.filter(({ command, folder }) => review.showsCommand(`cd ./${folder} && ${command}`))
    const commands = (shown.length > 0 ? shown : record.commands).map(({ command, folder, wrote }) => ({
      command: review.command(command),
      folder,
      wrote: shownPaths(wrote, review),
    }))
    return record.isOfGenerator && !commands[0]?.wrote?.length ? undefined : { ...record, commands }
  },
  isNews: (_, shared) => shared.length < ENOUGH_PROOFS,
})

/** The newest of each. */
export function latestSetups(db: Db): Setup[] {
  return db.records(
    `SELECT data, max(time) AS newest FROM known_setups GROUP BY id ORDER BY newest DESC LIMIT ${MOST_RECENT}`,
  )
}

/** The command that last wrote the ignored file which an error names, by its path or as a module. */
export function generatorOf(
  db: Db,
  { text, symbol = '', sort }: Symptom,
): { setup: Setup; line: Line; path: string } | undefined {
  const names = sort === 'lack' ? symbol.split(/[/.]/) : []
  const isNamed = (path: string): boolean =>
    (/[/.]\w/.test(path) && text.includes(path)) || (!/\s/.test(path) && names.includes(posix.parse(path).name))
  for (const setup of latestSetups(db).filter(({ isOfGenerator }) => isOfGenerator)) {
    const [{ command = '', folder = '', wrote = [] } = {}] = setup.commands
    const path = wrote.find(isNamed)
    if (path) return { setup, line: { text: command, folder }, path }
  }
  return undefined
}
