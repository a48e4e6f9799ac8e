import { basename } from 'node:path'
import { diffText } from '../analysis/diff-text.ts'
import { probeAll } from '../app/sync.ts'
import { HELPED } from '../app/telemetry.ts'
import type { Memory } from '../engine/memory.ts'
import { allFacts } from '../memories/facts/known.ts'
import { fixText } from '../memories/repairs/describe.ts'
import { allRepairs, type KnownRepair } from '../memories/repairs/known.ts'
import type { Fix } from '../memories/repairs/record.ts'
import type { Summary } from '../memories/summaries/record.ts'
import { SUMMARY } from '../memories/summaries/record.ts'
import { allRecords } from '../store/records.ts'
import type { HintRecord } from '../store/telemetry.ts'
import { allHints } from '../store/telemetry.ts'
import type { ReportData, ReportHint, ReportRepair, ReportTask } from './data.ts'

const MOST_PAIRS = 300

export async function gatherReport(memory: Memory): Promise<ReportData> {
  const { db, repo } = memory
  return {
    repository: basename(repo.root),
    generatedAt: Date.now(),
    facts: allFacts(db).map(({ purpose, command, folder, insteadOf, sessions, pinned }) => ({
      purpose,
      command,
      folder,
      insteadOf,
      sessions,
      pinned,
    })),
    repairs: allRepairs(db).map(repairEntry),
    playbooks: (await probeAll(memory)).map(({ id, intent, status, reasons, time, trace }) => ({
      id,
      intent,
      status,
      reasons,
      time,
      mergeCount: trace.mergeCount,
      confidence: trace.confidence,
      sessionIds: [...new Set(trace.playbooks.map(playbook => playbook.sessionId))],
      files: trace.playbook.files.map(({ path, symbols }) => ({ path, symbols })),
      steps: trace.playbook.steps,
    })),
    tasks: allRecords(db, SUMMARY).map(taskEntry),
    cochange: (await memory.updateHistory()).pairs(MOST_PAIRS),
    hints: allHints(db).map(hintEntry),
  }
}

function repairEntry(repair: KnownRepair): ReportRepair {
  const { id, fix, failed, error, provenBy, proofs, sessionId, confidence, given, followed, turnedGreen } = repair
  const record = { provenBy, proofs, sessionId, confidence, given, followed, turnedGreen }
  return { id, kind: fix.kind, failedCommand: failed.command, error: error.message, fix: fixEntry(fix), ...record }
}

function fixEntry(fix: Fix): ReportRepair['fix'] {
  if (fix.kind !== 'edit') return 'stray' in fix ? { cause: fixText(fix) } : { command: fixText(fix) }
  return { diff: fix.changes.map(change => diffText([change]).replace('---', '@@')).join('\n') }
}

function taskEntry({ id, intent, sessionId, time, verified, files, stepCount, steps }: Summary): ReportTask {
  const kept = steps.map(({ position, role, text, files }) => ({ position, role, text: text || files.join(', ') }))
  return { id, intent, sessionId, time, verified, files: files.map(file => file.path), stepCount, steps: kept }
}

function hintEntry({ time, kind, chars, outcomes }: HintRecord): ReportHint {
  const seen = outcomes.map(({ outcome }) => outcome)
  const outcome = seen.some(one => HELPED.includes(one))
    ? 'helped'
    : seen.includes('in-vain')
      ? 'did-not-help'
      : seen.includes('ignored')
        ? 'ignored'
        : 'unknown'
  return { time, kind, chars, outcome }
}
