import * as v from 'valibot'
import { evidence, line, list, path } from '../../../store/fields.ts'
import { defineRecords } from '../../../store/record-type.ts'
import { ENOUGH_PROOFS } from '../../command-fields.ts'
import { where } from '../../wording.ts'
import { isWhole } from '../record.ts'

export const MOST_SETUP_COMMANDS = 4

const setup = v.object({
  ...evidence,
  commands: list(v.object({ command: line, folder: path }), MOST_SETUP_COMMANDS),
  /** Whether it was seen in a linked worktree, and not in a checkout that lacked something. */
  inWorktree: v.boolean(),
})

/** What a working tree needed, in order, before its first check passed. */
export type Setup = v.InferOutput<typeof setup>

export const SETUP = defineRecords<Setup>({
  name: 'setup',
  table: 'setups',
  counted: { field: 'setups', label: 'Set-ups' },
  schema: setup,
  identify: record => record,
  describe: ({ commands, sessionId }) => ({
    title: `Set-up of a new worktree: ${commands.map(({ command }) => command).join(', ')}`,
    details: commands.map(({ command, folder }) => ({ label: `Run ${where(folder)}`, text: command, as: 'code' })),
    sessionId,
  }),
  fit: record => (record.commands.every(({ command }) => isWhole(command)) ? record : undefined),
  indexes: ['time DESC'],
  share(record, review) {
    for (const { command } of record.commands) review.command(command)
    return record
  },
  isNews: (_, shared) => shared.length < ENOUGH_PROOFS,
})
