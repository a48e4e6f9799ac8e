/** Fills a real store with memories like a busy team's, for the benchmarks that need a large one. */

import type { Attempt, Gone } from '../../src/analysis/attempts/attempt.ts'
import type { Part } from '../../src/analysis/attempts/line.ts'
import { errorSymptom } from '../../src/analysis/attempts/symptoms.ts'
import { readOutput } from '../../src/analysis/output/read.ts'
import { digest } from '../../src/base/text.ts'
import { Memory } from '../../src/engine/memory.ts'
import { shareAndWriteViews } from '../../src/engine/save.ts'
import { lessonIdOf } from '../../src/evidence/attempts/ids.ts'
import { REPAIR, type StoredAttempt } from '../../src/evidence/attempts/record.ts'
import type { Guard } from '../../src/evidence/playbooks/record.ts'
import { PLAYBOOK } from '../../src/evidence/playbooks/record.ts'
import type { KeptStep } from '../../src/evidence/summaries/record.ts'
import { SUMMARY } from '../../src/evidence/summaries/record.ts'
import { factId } from '../../src/memories/facts/learn.ts'
import type { Fact } from '../../src/memories/facts/record.ts'
import { FACT } from '../../src/memories/facts/record.ts'
import { asJson } from '../../src/store/files.ts'
import { cachedOutline } from '../../src/store/outlines.ts'
import { type Entry, entriesOf, upgraded } from '../../src/store/record-type.ts'
import { nameOf, SHARED_FOLDER, sharedRecordOf } from '../../src/store/shared/format.ts'
import { saveTask } from '../../src/store/tasks.ts'
import { type ScratchRepo, scratchRepo } from '../../tests/support/repo.ts'
import { TEST_FILES } from './workload.ts'

const AREAS = 'billing cart search auth mail report ledger export media queue audit admin sync geo tax'.split(' ')
const THINGS = `invoice token filter session draft total coupon cursor locale receipt webhook quota schema batch avatar
  refund address digest channel ticket`.split(/\s+/)
const VERBS = 'parse load format merge check round sort cache'.split(' ')
const FAULTS = 'empty stale duplicate negative missing oversized expired unsorted nested partial'.split(' ')
const SCRIPTS = { test: 'test', lint: 'lint', types: 'typecheck', build: 'build' } as const
const BUSY_FILES = 6
const START = Date.UTC(2025, 0, 1)

type Kind = 'edit' | 'prerequisite' | 'substitute'

export interface Filled {
  repo: ScratchRepo
  /** The source files, the busy ones first. */
  files: string[]
  /** Every proof of a repair. */
  repairs: StoredAttempt[]
  intents: string[]
  /** Each source file as a playbook would guard it. */
  project: Guard[]
}

/** A repository of 300 source files and `count` verified tasks on them, nearly each a trace of its own. */
export async function fillMemory(count: number): Promise<Filled> {
  const sources = sourcesOfProject()
  const scripts = Object.fromEntries([...Object.values(SCRIPTS), 'generate'].map(name => [name, 'node -e 0']))
  const repo = scratchRepo({
    ...Object.fromEntries(sources),
    'package.json': JSON.stringify({ type: 'module', scripts }),
    ...TEST_FILES,
  })
  const memory = await Memory.open(repo, { patienceMs: 5000, note: console.error })
  try {
    const guards: Guard[] = []
    for (const [path, text] of sources) {
      const outline = await cachedOutline(memory.db, path, text)
      const symbols = outline.map(({ name, signature, body }) => ({ name, signature, body }))
      guards.push({ path, content: digest(text), symbols })
    }
    const lessons = Array.from({ length: count }, (_, n) => lessonOf(n, guards))
    await memory.db.write(() =>
      lessons.map(({ summary, playbook, repairs, facts }) => {
        const entries = [
          ...entriesOf(SUMMARY, [summary]),
          ...entriesOf(PLAYBOOK, [playbook]),
          ...entriesOf(REPAIR, repairs),
          ...entriesOf(FACT, facts),
        ]
        return saveTask(memory.db, { id: summary.id, time: summary.time, entries }, true)
      }),
    )
    await shareAndWriteViews(memory)
    await memory.updateHistory()
    const repairs = lessons.flatMap(lesson => lesson.repairs)
    return {
      repo,
      files: [...sources.keys()],
      repairs,
      intents: lessons.map(({ summary }) => summary.intent),
      project: guards,
    }
  } finally {
    memory.close()
  }
}

/** `count` shared records, as files by their paths: a team's playbooks, with their repairs. */
export function sharedFiles(count: number, project: Guard[]): Record<string, string> {
  const entries: Entry[] = []
  for (let n = 0; entries.length < count; n++) {
    const { playbook, repairs } = lessonOf(n, project)
    entries.push(...entriesOf(PLAYBOOK, [playbook]), ...entriesOf(REPAIR, repairs))
  }
  const records = entries.slice(0, count).map(entry => sharedRecordOf(entry, digest('teammate')))
  return Object.fromEntries(records.map(record => [`${SHARED_FOLDER}/${nameOf(record)}`, asJson(record)]))
}

function sourcesOfProject(): Map<string, string> {
  return new Map(
    AREAS.flatMap(area =>
      THINGS.map(thing => {
        const functions = VERBS.map(verb => `export function ${verb}_${thing}(input) {\n  return input.${verb}\n}\n`)
        return [`src/${area}/${thing}.js`, `// ${area}\n${functions.join('\n')}`]
      }),
    ),
  )
}

function gone(text: string, added: Part[]): Gone {
  return { is: 'gone', rerun: { text, folder: '' }, difference: { removed: [], added }, passed: true, isRepeat: false }
}

function lessonOf(n: number, project: Guard[]) {
  let draws = 0
  const below = (limit: number): number => Number.parseInt(digest(`${n} ${draws++}`).slice(0, 8), 16) % limit
  const pick = <Item>(items: Item[]): Item => items[below(items.length)]
  const [id, sessionId, time] = [digest(`task ${n}`), `session-${digest(`${n >> 1}`)}`, START + n * 60_000]
  const chosen = [...Array.from({ length: 2 + below(3) }, () => pick(project)), project[below(BUSY_FILES)]]
  const guards = [...new Set(chosen.slice(0, below(2) ? undefined : -1))].map(guard => ({
    ...guard,
    symbols: [pick(guard.symbols)],
  }))
  const files = guards.map(({ path, symbols }) => ({ path, op: 'update' as const, symbols: [symbols[0].name] }))
  const [path, symbol] = [files[0].path, files[0].symbols[0]]
  const intent = `${pick(VERBS)} the ${pick(FAULTS)} ${pick(THINGS)} of a ${pick(AREAS)} ${pick(THINGS)} (PROJ-${n})`
  const evidence = { taskId: id, sessionId, time }
  const hunk = { oldText: `  return input.${symbol.split('_')[0]}`, newText: `  return input?.field${n}` }

  const repair = (kind: Kind, message: string, remedy: Partial<Attempt>) => {
    const symptom = errorSymptom(readOutput(message).errors[0])
    const attempt: Attempt = {
      symptom: { ...symptom, files: kind === 'edit' ? [path] : [], symbol, isTelling: true },
      failed: { text: 'jest', folder: '', program: 'jest', subcommand: '', part: '', place: '', isCheck: true },
      ...{ between: [], edits: [], isClouded: false, end: gone('npm test', []), steps: 1, endedBy: [] },
      ...remedy,
    }
    return { kind, record: { ...evidence, ...attempt, id: lessonIdOf(attempt), callId: `call-${kind}` } }
  }
  const proofs = [
    repair(
      'edit',
      `TypeError: Cannot read properties of undefined (reading '${pick(FAULTS)}_${pick(THINGS)}_${pick(AREAS)}')`,
      { edits: [{ path, hunks: [hunk] }] },
    ),
    repair('prerequisite', `Error: Cannot find module './generated/${pick(AREAS)}-${pick(THINGS)}'`, {
      between: [{ text: 'npm run generate', folder: '', purpose: 'setup', isOwn: true }],
    }),
    repair('substitute', 'bash: jest: command not found', {
      end: gone('npx jest', [{ role: 'wrapper', text: 'npx' }]),
    }),
  ].filter((_, kind) => below([2, 5, 20][kind]) === 0)
  const repairs = proofs.map(({ record }) => record)

  const facts = (['test', pick(['lint', 'types', 'build'] as const)] as const).map((purpose): Fact => {
    const command = `npm run ${SCRIPTS[purpose]}`
    const needs = [{ path: 'package.json', entry: SCRIPTS[purpose] }]
    const use = { purpose, runner: command, command, folder: '', works: true, targeted: false, needs }
    return { ...evidence, ...use, id: factId('', command) }
  })
  const steps = [
    ...files.flatMap(file => (['read', 'edit'] as const).map(role => ({ role, text: '', files: [file.path] }))),
    ...repairs.map(({ symptom }) => ({ role: 'repair' as const, text: symptom.text, files: [] })),
    { role: 'verify' as const, text: 'npm test', files: [] },
  ].map((step, i): KeptStep => ({ ...step, n: 2 * i + 1, position: 2 * i + 1 }))
  const prose = Array.from({ length: 6 }, () => `The ${pick(THINGS)} is ${pick(FAULTS)} when we ${pick(VERBS)} it.`)
  const diff = `--- ${path}\n-${hunk.oldText}\n+${hunk.newText}`
  const task = { id, sessionId, time, intent, files }
  return {
    summary: {
      // The upgrade gives each field that is not named here its empty value.
      ...upgraded(SUMMARY, 1, { ...task, prompt: [intent, ...prose].join('\n'), steps, diff, verified: true }),
      stepCount: 2 * steps.length,
      branch: 'main',
      conclusion: prose.join(' '),
    },
    playbook: {
      ...task,
      steps: steps.map(({ role, text, files }) => ({ role, text: text || files.join(', ') })),
      guards,
      errors: proofs.filter(({ kind }) => kind === 'edit').map(({ record }) => record.symptom.text),
      repairs: proofs.map(({ kind, record }) => ({ id: record.id, kind })),
    },
    repairs,
    facts,
  }
}
