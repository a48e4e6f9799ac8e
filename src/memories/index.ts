import type { RecordType } from '../store/record-type.ts'
import { compactedSteps } from './compacted-steps/index.ts'
import { facts } from './facts/index.ts'
import { handoffs } from './handoffs/index.ts'
import type { HintType, Kind } from './kind.ts'
import { knownFailures } from './known-failures/index.ts'
import { notes } from './notes/index.ts'
import { partners } from './partners/index.ts'
import { paths } from './paths/index.ts'
import { playbooks } from './playbooks/index.ts'
import { repairs } from './repairs/index.ts'
import { rules } from './rules/index.ts'
import { summaries } from './summaries/index.ts'

/** They learn and speak in this order. */
export const KINDS: Kind[] = [
  summaries,
  compactedSteps,
  facts,
  handoffs,
  notes,
  repairs,
  paths,
  knownFailures,
  rules,
  playbooks,
  partners,
]

export const RECORD_TYPES: RecordType[] = KINDS.flatMap(kind => kind.records ?? [])
export const HINT_TYPES: HintType[] = [...new Set(KINDS.flatMap(kind => kind.hint ?? []))]
