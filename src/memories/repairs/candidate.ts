import type { Command } from '../../analysis/command/command.ts'
import type { ErrorSignature } from '../../analysis/output/types.ts'
import type { Fix } from './record.ts'

/** A fix for one error, before it is given its proof. */
export interface RepairCandidate {
  fix: Fix
  /** What tells it from other fixes for the same error. */
  identity: string[]
  error: ErrorSignature
  /** Where the fix serves more than this very error. */
  trigger?: string
  /** The commands that it offers, whose scripts must still exist. */
  uses?: Command[]
  weight?: number
}
