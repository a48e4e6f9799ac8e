import type { Attempt, FailedLine, Gone } from '../../analysis/attempts/attempt.ts'
import { answerOf, isEmpty } from '../../analysis/attempts/difference.ts'
import { partOf } from '../../analysis/attempts/evidence.ts'
import { type Line, partsOf, subcommandOf } from '../../analysis/attempts/line.ts'
import { numberOf, passesOver, plainPassOf } from '../../analysis/attempts/passes.ts'
import { type Ran, ranIn } from '../../analysis/attempts/ran.ts'
import { errorSymptom, type Symptom, testSymptom } from '../../analysis/attempts/symptoms.ts'
import { isProjectCheck } from '../../analysis/command/command.ts'
import { commandsIn } from '../../analysis/command/plan.ts'
import type { Purpose } from '../../analysis/command/tools.ts'
import { Interpreter } from '../../analysis/interpreter.ts'
import { baseName, isOutside, RepoPaths } from '../../analysis/paths.ts'
import { digest } from '../../base/text.ts'
import type { StoredAttempt } from '../attempts/record.ts'

/** The repairs and known failures of formats 1 and 2 as attempts, under the ids that they had. */

type Evidence = Pick<StoredAttempt, 'id' | 'taskId' | 'sessionId' | 'time'>

interface Repair extends Evidence, Pick<StoredAttempt, 'callId' | 'earlierTaskId'> {
  trigger: string
  /** Set for one of format 1. That read errors otherwise, so its triggers fit none of today's. */
  lineTrigger?: string
  failed: { command: string; purpose: Purpose; folder?: string }
  error: { message: string; files: string[]; symbol?: string; distinctive: boolean }
  fix:
    | { from: { folder: string }; to: { folder: string } }
    | { failed: string; worked: string; folder?: string }
    | { command: string; folder: string; onFiles: boolean }
    | { stray: string }
    | { changes: Attempt['edits'] }
  provenBy: string
}

interface KnownFailure extends Evidence {
  sort: 'test' | 'error' | 'warning' | 'stop' | 'refusal'
  name: string
  file?: string
  failedIn?: string
  looseId: string
  state: 'failing' | 'flaky' | 'passed'
  since: number
  commit?: string
  changed?: string[]
  run: { runners: string[]; scope: string[]; reach?: { folder: string } }
}

const NOTHING = { between: [], edits: [], isClouded: false, steps: 1, endedBy: [] }
const GONE = {
  is: 'gone',
  difference: { removed: [], added: [] },
  passed: true,
  isRepeat: false,
} satisfies Partial<Gone>
const NO_LINE: FailedLine = { text: '', folder: '', program: '', subcommand: '', part: '', place: '', isCheck: true }
const ROOT = '/repository'

export const REPAIR_UPGRADES = [(repair: Repair): Repair => ({ ...repair, lineTrigger: repair.trigger }), fromRepair]

export const KNOWN_FAILURE_UPGRADES = [
  ({ test, job, ...red }: Evidence & { test: string; job: { scope: string[] } }): KnownFailure => ({
    ...{ ...red, id: digest(test), sort: 'test', name: test, looseId: testSymptom(test).key },
    ...{ state: 'failing', since: red.time, run: { runners: [], ...job } },
  }),
  fromKnownFailure,
]

function fromRepair(repair: Repair): StoredAttempt {
  const { id, taskId, sessionId, time, callId, earlierTaskId, fix, failed, error, provenBy } = repair
  const folder = inside('from' in fix ? fix.from.folder : failed.folder)
  const line = { text: 'worked' in fix ? fix.failed : failed.command, folder }
  const rerun =
    'worked' in fix
      ? { text: fix.worked || provenBy, folder: fix.folder ?? folder }
      : { text: provenBy, folder: 'to' in fix ? fix.to.folder : folder }
  const failure = ranAgain(line, error.message)
  const [read] = failure?.errors ?? []
  // Where a program was left out of its line, nothing took its place.
  const worked = 'to' in fix || ('worked' in fix && fix.worked) ? ranAgain(rerun) : undefined
  const difference = failure && worked && read ? answerOf(failure, worked, read) : GONE.difference
  const between = 'command' in fix ? setupOf(fix, error.files) : []
  const isOfFixer = between.some(({ purpose }) => purpose === 'fix')
  const symptom = read && errorSymptom(read)
  // A correction may have been filed under a wider trigger than its error's.
  const isReadAgain = symptom && !isOfFixer && (repair.lineTrigger || 'worked' in fix)
  return {
    ...{ id, taskId, sessionId, time, callId, earlierTaskId, ...NOTHING, between },
    symptom: {
      key: isReadAgain ? symptom.key : repair.trigger,
      sort: isOfFixer ? 'style' : (symptom?.sort ?? 'error'),
      text: error.message,
      files: error.files,
      symbol: isOfFixer ? /^[A-Z]+\d+\b/.exec(error.message)?.[0] : error.symbol,
      isTelling: isOfFixer || !!symptom?.isTelling || (error.distinctive && !repair.lineTrigger),
    },
    failed: {
      ...{ ...NO_LINE, ...line, isCheck: isProjectCheck(failed) },
      ...(failure && { program: failure.name, part: partOf(failure), place: failure.place }),
      ...(failure && { subcommand: subcommandOf(partsOf(failure), 4) }),
    },
    ...('changes' in fix && { edits: fix.changes }),
    ...('stray' in fix && { removed: fix.stray }),
    end: { ...GONE, rerun, difference },
    endedBy: failure && !isEmpty(difference) ? [numberOf(plainPassOf(failure, difference))] : [],
  }
}

function setupOf(
  { command, folder, onFiles }: Extract<Repair['fix'], { command: string }>,
  [file = '.']: string[],
): Attempt['between'] {
  const { purpose = 'setup', need } = commandsIn(command, folder).at(-1) ?? {}
  const text = onFiles ? `${command} ${file}` : command
  return [{ text, folder, purpose, isOwn: !!need }]
}

function fromKnownFailure(known: KnownFailure): StoredAttempt {
  const { id, taskId, sessionId, time, since, state, commit, changed = [], run } = known
  const symptom = symptomOf(known)
  const folder = inside(run.reach?.folder)
  const passes = (run.runners.length > 0 ? run.runners : ['make test', 'pytest', 'npm test', 'go test', 'cargo test'])
    .flatMap(runner => commandsIn(runner.replace(/^script /, 'npm run '), folder))
    .flatMap(command => passesOver(symptom, { ...command, scope: run.scope }))
  return {
    ...{ id, taskId, sessionId, time, since, callId: state === 'passed' ? `gone ${time}` : '', ...NOTHING, symptom },
    failed: { ...NO_LINE, folder, part: folder },
    end:
      state === 'failing'
        ? { is: 'left', under: changed, later: [], commit }
        : { ...GONE, rerun: { text: '', folder }, isRepeat: state === 'flaky' },
    endedBy: [...new Set(passes)].map(numberOf),
  }
}

function symptomOf({ sort, name: text, file, failedIn, looseId }: KnownFailure): Symptom {
  const files = [file || failedIn || (sort === 'test' && testSymptom(text).files[0]) || []].flat()
  // Today a warning is no failure.
  const known = { key: looseId, text, files, isTelling: sort !== 'warning' }
  if (sort === 'test') return { ...known, sort }
  if (sort === 'error' || sort === 'warning')
    return {
      ...known,
      sort: 'finding',
      key: digest(baseName(file ?? ''), looseId),
      symbol: /\((\S+)\)$/.exec(text)?.[1],
    }
  const [read] = ranAgain({ text: 'make', folder: '' }, text)?.errors ?? []
  return { ...known, sort: sort === 'stop' ? 'error' : 'outage', key: read ? errorSymptom(read).key : looseId }
}

/** A stored line as today's rules read it. Of its output, only the error's line was kept. */
function ranAgain({ text, folder }: Line, error?: string): Ran | undefined {
  const step = new Interpreter(new RepoPaths(ROOT)).interpret({
    ...{ type: 'step', kind: 'shell', n: 1, callId: '', time: 0, tool: 'bash', dialect: 'bash', persistent: false },
    ...{ command: text, cwd: `${ROOT}/${folder}`, output: error ?? '', end: { status: 'exited', code: error ? 1 : 0 } },
  })
  const all = ranIn(step)
  return all.find(({ end }) => end === 'failed') ?? all.at(-1)
}

function inside(folder = ''): string {
  return isOutside(folder) ? '' : folder
}
