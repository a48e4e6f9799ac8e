import type { Attempt, Gone } from '../../analysis/attempts/attempt.ts'
import { type Difference, differenceOf } from '../../analysis/attempts/difference.ts'
import { isOfLaunch, type Line, partsOf, type Spelled, subcommandOf } from '../../analysis/attempts/line.ts'
import { numberOf, passesOver } from '../../analysis/attempts/passes.ts'
import { programNameOf } from '../../analysis/attempts/ran.ts'
import { errorSymptom, type Symptom, testSymptom } from '../../analysis/attempts/symptoms.ts'
import { isProjectCheck } from '../../analysis/command/command.ts'
import { commandsIn, programsIn } from '../../analysis/command/plan.ts'
import type { Purpose } from '../../analysis/command/tools.ts'
import { readOutput } from '../../analysis/output/read.ts'
import { baseName, isOutside } from '../../analysis/paths.ts'
import { digest } from '../../base/text.ts'
import type { StoredAttempt } from '../attempts/record.ts'

/** The repairs and known failures of formats 1 and 2 as attempts, under the ids that they had. */

type Evidence = Pick<StoredAttempt, 'id' | 'taskId' | 'sessionId' | 'time'>
type Spelling = { launcher: string[]; options: string[]; folder: string }

interface Repair extends Evidence, Pick<StoredAttempt, 'callId' | 'earlierTaskId'> {
  trigger: string
  /** Format 1 read errors otherwise, so its triggers fit none of today's. */
  isOfFormat1?: true
  failed: { command: string; purpose: Purpose; folder?: string }
  error: { message: string; files: string[]; symbol?: string; distinctive: boolean }
  fix:
    | { from: Spelling; to: Spelling }
    | { failed: string; worked: string; folder?: string }
    | { command: string; folder: string; onFiles: boolean }
    | { stray: string }
    | { changes: Attempt['edits'] }
  provenBy: string
}

interface KnownFailure extends Evidence {
  sort: 'test' | 'error' | 'warning' | 'stop' | 'refusal'
  name: string
  file: string
  failedIn?: string
  looseId: string
  state: 'failing' | 'flaky' | 'passed'
  since: number
  commit?: string
  run: { runners: string[]; scope: string[]; reach?: { folder: string } }
}

const NOTHING = { between: [], edits: [], isClouded: false, steps: 1, endedBy: [] }
const SAME: Difference = { removed: [], added: [] }

export const REPAIR_UPGRADES = [(repair: Repair): Repair => ({ ...repair, isOfFormat1: true }), fromRepair]

export const KNOWN_FAILURE_UPGRADES = [
  ({ test, job, ...red }: Evidence & { test: string; job: { scope: string[] } }): KnownFailure => ({
    ...red,
    id: digest(test),
    looseId: testSymptom(test).key,
    sort: 'test',
    name: test,
    file: testSymptom(test).files[0] ?? '',
    state: 'failing',
    since: red.time,
    run: { runners: [], ...job },
  }),
  fromKnownFailure,
]

function fromRepair(repair: Repair): StoredAttempt {
  const { id, taskId, sessionId, time, callId, earlierTaskId, fix, failed, provenBy } = repair
  const folder = inside('from' in fix ? fix.from.folder : (failed.folder ?? ''))
  const line = { text: 'worked' in fix ? fix.failed : failed.command, folder }
  const rerun =
    'worked' in fix
      ? { text: fix.worked || provenBy, folder: fix.folder ?? folder }
      : { text: provenBy, folder: 'to' in fix ? fix.to.folder : folder }
  const spelling = ({ launcher, options }: Spelling): string => [...launcher, ...options].join(' ')
  const difference =
    'to' in fix
      ? between({ text: spelling(fix.from), folder }, { ...rerun, text: spelling(fix.to) })
      : 'worked' in fix
        ? between(line, rerun)
        : SAME
  const setup = 'command' in fix ? commandsIn(fix.command, fix.folder).at(-1) : undefined
  const spelled = spelledOf(line)
  const symptom = symptomOfRepair(repair, setup?.purpose === 'fix')
  return {
    ...{ id, taskId, sessionId, time, callId, earlierTaskId, ...NOTHING },
    symptom,
    failed: {
      ...line,
      program: spelled?.name ?? '',
      subcommand: spelled ? subcommandOf(partsOf(spelled)) : '',
      part: folder,
      place: '',
      isCheck: isProjectCheck(failed),
    },
    ...('command' in fix && {
      between: [
        {
          text: fix.command + (fix.onFiles ? ' <path>' : ''),
          folder: fix.folder,
          purpose: setup?.purpose ?? 'setup',
          isOwn: !!setup?.need,
        },
      ],
    }),
    ...('changes' in fix && { edits: fix.changes }),
    ...('stray' in fix && { removed: fix.stray }),
    end: { is: 'gone', rerun, difference, passed: true, isRepeat: false },
  }
}

/** Only the error's line was kept, so it is read again. A correction was filed under a wider trigger than its error's. */
function symptomOfRepair({ error, trigger, isOfFormat1, fix }: Repair, isOfFixer: boolean): Symptom {
  const [read] = readOutput(error.message).errors
  const symptom = read && errorSymptom(read)
  const keepsTrigger = !symptom || isOfFixer || (!isOfFormat1 && !('worked' in fix))
  return {
    key: keepsTrigger ? trigger : symptom.key,
    sort: isOfFixer ? 'style' : (symptom?.sort ?? ('worked' in fix || 'to' in fix ? 'refusal' : 'error')),
    text: error.message,
    files: error.files,
    symbol: error.symbol,
    isTelling: isOfFixer || (isOfFormat1 ? !!symptom?.isTelling : error.distinctive || !!symptom?.isTelling),
  }
}

function fromKnownFailure(known: KnownFailure): StoredAttempt {
  const { id, taskId, sessionId, time, since, sort, name, file, failedIn, looseId, state, commit, run } = known
  const [read] = sort === 'stop' || sort === 'refusal' ? readOutput(name).errors : []
  const files = [file || (failedIn ?? '')].filter(Boolean)
  const symptom: Symptom =
    sort === 'test'
      ? { key: looseId, sort, text: name, files, isTelling: true }
      : sort === 'error' || sort === 'warning'
        ? { key: digest(baseName(file), looseId), sort: 'finding', text: name, files, isTelling: true }
        : {
            key: read ? errorSymptom(read).key : id,
            sort: sort === 'stop' ? 'error' : 'outage',
            text: name,
            files,
            isTelling: true,
          }
  const folder = inside(run.reach?.folder ?? '')
  const lines = (run.runners.length > 0 ? run.runners : ['pytest', 'npm test', 'go test', 'cargo test']).map(runner =>
    runner.replace(/^script /, 'npm run '),
  )
  const passes = lines
    .flatMap(line => commandsIn(line, folder))
    .flatMap(command => passesOver(symptom, { ...command, scope: run.scope }))
  const gone: Gone = {
    is: 'gone',
    rerun: { text: '', folder },
    difference: SAME,
    passed: true,
    isRepeat: state === 'flaky',
  }
  return {
    ...{ id, taskId, sessionId, time, since, callId: '', ...NOTHING },
    symptom,
    failed: { text: '', folder, program: '', subcommand: '', part: folder, place: '', isCheck: true },
    end: state === 'failing' ? { is: 'left', under: [], later: [], commit } : gone,
    endedBy: [...new Set(passes)].map(numberOf),
  }
}

function between(failed: Line, worked: Line): Difference {
  const [before, after] = [spelledOf(failed), spelledOf(worked)]
  const { removed, added, folder } = before && after ? differenceOf(before, after) : SAME
  const isRelaunched = folder !== undefined || added.some(isOfLaunch)
  const kept = (parts: Difference['added']): Difference['added'] =>
    parts.filter(part => !isRelaunched || isOfLaunch(part)).map(({ role, text }) => ({ role, text }))
  return { removed: kept(removed), added: kept(added), ...(folder !== undefined && { folder }) }
}

function spelledOf({ text, folder }: Line): Spelled | undefined {
  const programs = programsIn(text, folder)
  const program = programs.at(-1)
  return program && { program, name: programNameOf(program), shell: { programs, activations: [] } }
}

function inside(folder: string): string {
  return isOutside(folder) ? '' : folder
}
