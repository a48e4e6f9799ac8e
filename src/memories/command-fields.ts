import * as v from 'valibot'
import { CHECK_PURPOSES } from '../analysis/command/tools.ts'
import { line, list, path } from '../store/fields.ts'

/** The parts of the schemas of records that hold a command. */

export const purpose = v.picklist([...CHECK_PURPOSES, 'commit', 'fix', 'setup', 'script', 'other'])
export const needs = list(v.object({ path, entry: v.optional(line) }), 10)

/** More shared proofs than this of one memory would add files and no knowledge. */
export const ENOUGH_PROOFS = 3
