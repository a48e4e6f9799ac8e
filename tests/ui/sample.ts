import type { ReportData } from '../../src/ui/data.ts'

const NOW = Date.UTC(2026, 2, 20, 12)
const DAY = 86_400_000

export const EMPTY: ReportData = {
  repository: 'parcel-tracker',
  generatedAt: NOW,
  facts: [],
  repairs: [],
  playbooks: [],
  tasks: [],
  cochange: [],
  hints: [],
}

const WORK = [
  ['Round shipping rates to whole cents', 'src/rates/round.ts', 'roundRate'],
  ['修复运单号为空时的崩溃', 'src/labels/waybill.ts', 'Waybill.print'],
  ['Retry the carrier webhook after a timeout', 'src/carriers/webhooks/deliver.ts', 'deliver'],
  [
    'Add a customs form to exports',
    `packages/${'international-shipping/'.repeat(5)}CustomsDeclarationForm.tsx`,
    'Form',
  ],
  ['Show the pickup window in local time', 'src/pickup/window.ts', 'formatWindow'],
]

const DIFF = `--- a/src/labels/waybill.ts
+++ b/src/labels/waybill.ts
@@ -12,3 +12,3 @@
   print() {
-    return this.number.trim()
+    return this.number?.trim() ?? ''
   }
`

function task(index) {
  const [intent, file] = WORK[index % WORK.length]
  const gap = 1 + ((index * 5) % 7)
  const steps = [
    { position: gap + 1, role: 'read', text: file },
    { position: 2 * gap + 3, role: 'repair', text: 'npm test' },
    { position: 3 * gap + 4, role: 'edit', text: file },
    { position: 4 * gap + 9, role: 'verify', text: 'npm test' },
  ].slice(0, index % 4 === 3 ? 3 : 4)
  const time = index % 5 === 4 ? 0 : NOW - index * DAY
  const ids = { id: `task-${index}-id`, sessionId: `session-${index}` }
  return { ...ids, intent, time, verified: steps.length === 4, files: [file], stepCount: 4 * gap + 11, steps }
}

function playbook(index) {
  const { intent, time, sessionId, steps } = task(index)
  const [, path, symbol] = WORK[index % WORK.length]
  const status = ['L0', 'L0', 'L1', 'L2', 'dead'][index % 5]
  return {
    ...{ id: `playbook-${index}-id`, intent, time, status, sessionIds: [sessionId] },
    reasons: status === 'L0' ? [] : [`${symbol} has changed`],
    mergeCount: 1 + (index % 3),
    confidence: 0.8,
    files: [{ path, symbols: [symbol] }],
    steps: steps.map(({ role, text }) => ({ role, text })),
  }
}

function repair(kind, failedCommand, error, fix, [given, followed, turnedGreen]) {
  const evidence = { provenBy: 'npm test', proofs: 1 + turnedGreen, sessionId: 'session-1', confidence: 0.9 }
  return { id: `${kind}-${given}`, kind, failedCommand, error, fix, ...evidence, given, followed, turnedGreen }
}

function hint(index) {
  const kind = ['facts', 'repair', 'cochange', 'repair', 'recall'][index % 5]
  const outcome = ['facts', 'recall'].includes(kind)
    ? 'unknown'
    : ['helped', 'ignored', 'helped', 'did-not-help'][index % 4]
  return { time: index < 2 ? 0 : NOW - ((index * index) % 29) * DAY, kind, chars: 300, outcome }
}

const times = (length, make) => Array.from({ length }, (_, index) => make(index))
const pair = (from, to, confidence, support) => ({ from, to, confidence, support })

/** A memory with something of every kind, and `size` tasks and playbooks. */
export function sample(size = 15): ReportData {
  return {
    ...EMPTY,
    facts: [
      { purpose: 'test', command: 'npm test', folder: '', insteadOf: ['jest'], sessions: 12, pinned: false },
      { purpose: 'build', command: 'make labels', folder: 'tools/printer', insteadOf: [], sessions: 1, pinned: true },
    ],
    repairs: [
      repair('substitute', 'jest rates', 'jest: command not found', { command: 'npm test -- rates' }, [9, 8, 7]),
      repair(
        'edit',
        'npm test',
        "TypeError: Cannot read properties of null (reading 'trim')",
        { diff: DIFF },
        [2, 1, 1],
      ),
      repair(
        'prerequisite',
        'npm run lint',
        'Found 2 root configurations',
        { cause: 'A stray folder, old/' },
        [0, 0, 0],
      ),
    ],
    playbooks: times(size, playbook),
    tasks: times(size, task),
    cochange: [
      pair('src/labels/waybill.ts', 'tests/waybill.test.ts', 0.9, 18),
      pair('tests/waybill.test.ts', 'src/labels/waybill.ts', 0.75, 18),
      pair('src/labels/waybill.ts', 'docs/运单.md', 0.6, 7),
      pair(WORK[3][1], 'src/labels/waybill.ts', 0.5, 4),
      pair('package.json', 'package-lock.json', 0.95, 11),
    ],
    hints: times(100, hint),
  }
}
