import { Command, CommanderError, InvalidArgumentError, Option } from 'commander'
import manifest from '../../package.json' with { type: 'json' }
import { oneLine } from '../base/text.ts'
import { explain } from '../store/explain.ts'
import type { Io } from './io.ts'

/** Runs one command line. This is the edge at which every fault becomes one line. */
export async function runCommand(argv: string[], io: Io): Promise<void> {
  try {
    await programFor(io).parseAsync(argv.length > 0 ? argv : ['--help'], { from: 'user' })
  } catch (error) {
    if (!(error instanceof CommanderError)) io.fail(explain(error))
    else if (error.code === 'commander.help' && error.exitCode !== 0) io.fail('A subcommand is needed.')
    else if (error.exitCode !== 0) io.fail(`${oneLine(error.message.replace(/^error: /, ''))}`)
  }
}

/** Each command's code loads only when it runs. */
function programFor(io: Io): Command {
  const program = new Command('tmem')
    .description('Engineering memory for the DeepSeek Harness agent')
    .version(manifest.version)
    .exitOverride()
    .configureOutput({
      writeOut: text => io.out(text.trimEnd()),
      writeErr: text => io.note(text.trimEnd()),
      outputError: () => {},
    })
  const command = (usage: string, description: string, parent = program): Command =>
    parent.command(usage).description(description).option('--json', 'print JSON')
  const agent = (): Option => new Option('--agent <name>', 'the agent that wrote the logs').choices(['dsh'])

  command('init', 'set tmem up in this repository and in DSH, and learn from past sessions').action(async options =>
    (await import('./commands/init.ts')).init(io, options),
  )
  command('uninstall', 'remove the plugin and the Git hook, and keep the memory').action(async options =>
    (await import('./commands/uninstall.ts')).uninstall(io, options),
  )
  for (const [state, description] of [
    ['off', 'store nothing and give no hints in this repository'],
    ['on', 'undo "tmem off"'],
  ] as const) {
    command(state, description).action(async options =>
      (await import('./commands/switch.ts')).switchTo(io, state, options),
    )
  }
  command('status', 'show what is stored and how it is doing').action(async options =>
    (await import('./commands/status.ts')).status(io, options),
  )
  command('doctor', 'check Node, Git, DSH, the plugin, the logs and the store').action(async options =>
    (await import('./commands/doctor.ts')).doctor(io, options),
  )
  command('capture [log...]', 'learn from logs; with none, from this repository’s newest session')
    .option('--all', 'learn from all of this repository’s sessions')
    .addOption(agent())
    .action(async (logs, options) => (await import('./commands/capture.ts')).captureLogs(io, logs, options))
  command('replay [log...]', 'show what tmem would have said over past sessions').action(async (logs, options) =>
    (await import('./commands/replay.ts')).replay(io, logs, options),
  )
  command('summarize [log...]', 'cut each task in the logs to a short summary')
    .addOption(new Option('--session <id>', 'a whole session on one screen').conflicts('branch'))
    .option('--branch [name]', "a branch's work, as a pull request's description")
    .option('--since <when>', 'only work since this day or age: 2026-09-21, 12h, 7d, 2w')
    .option('--until <when>', 'only work up to this day or age')
    .action(async (logs, options) => (await import('./commands/summarize.ts')).summarize(io, logs, options))
  command('lookup [query...]', 'search past tasks; with no words, show the latest')
    .option('--file <path>', 'only work that changed this file')
    .option('--since <when>', 'only work since this day or age: 2026-09-21, 12h, 7d, 2w')
    .option('--until <when>', 'only work up to this day or age')
    .option('--limit <count>', 'the most results', count, 5)
    .action(async (words, options) => (await import('./commands/lookup.ts')).lookupWork(io, words.join(' '), options))
  command('why <file[:line]>', 'name the tasks that changed this code, with what they concluded')
    .option('--limit <count>', 'only the newest few', count)
    .action(async (place, options) => (await import('./commands/why.ts')).why(io, place, options))
  command('lessons', 'list what this repository keeps costing, most steps first')
    .option('--markdown', 'print them as lines for AGENTS.md')
    .option('--all', 'also those that were paid for once, have ended or are marked wrong')
    .action(async options => (await import('./commands/lessons.ts')).lessons(io, options))
  command('list', 'list the playbooks').action(async options => (await import('./commands/list.ts')).list(io, options))
  command('inspect <id>', 'show a task, a session or any memory; the start of an id will do')
    .addOption(
      new Option('--level <level>', 'how much to show').choices(['summary', 'playbook', 'raw']).default('summary'),
    )
    .action(async (id, options) => (await import('./commands/inspect.ts')).inspect(io, id, options))
  command('forget <id>', 'remove a task or any other memory for good').action(async (id, options) =>
    (await import('./commands/forget.ts')).forgetItem(io, id, options),
  )
  command('wrong <id>', 'keep a memory, but never tell it')
    .option('--undo', 'let it be told again')
    .action(async (id, options) => (await import('./commands/wrong.ts')).wrong(io, id, options))
  command('sync', 'check the playbooks against the code, and refresh .tmem/')
    .option('--quiet', 'print nothing but faults')
    .action(async options => (await import('./commands/sync.ts')).syncTraces(io, options))
  command('gc', 'list the playbooks whose code has long been gone')
    .option('--prune', 'remove them')
    .action(async options => (await import('./commands/gc.ts')).gc(io, options))
  command('related [file...]', 'show the files that usually change with these')
    .option('--staged', 'show the partners that the staged change leaves out')
    .action(async (files, options) => (await import('./commands/related.ts')).related(io, files, options))
  command('telemetry', 'show which hints were followed, and what they cost').action(async options =>
    (await import('./commands/telemetry.ts')).telemetry(io, options),
  )
  command('evaluate [log...]', 'measure the summaries of logs, or the co-change model')
    .option('--labels <file>', 'score the kept steps against labelled ones')
    .addOption(
      new Option('--cochange', 'test the co-change model on this repository’s latest commits').conflicts('labels'),
    )
    .action(async (logs, options) => (await import('./commands/evaluate.ts')).evaluate(io, logs, options))
  command('report', 'write an HTML report that works offline')
    .option('-o, --out <file>', 'where to write it (default: in the private store)')
    .action(async options => (await import('./commands/report.ts')).report(io, options))
  command('share', 'write what is worth sharing to .tmem/shared/')
    .option('-y, --yes', 'do not ask')
    .option('--fields', 'show every field of each record')
    .option('--auto', 'keep sharing in this clone as each turn ends')
    .option('--no-auto', 'stop doing so')
    .action(async options => (await import('./commands/share.ts')).share(io, options))

  const fact = program.command('fact').description('pin, correct or list the commands known to work here')
  const facts = () => import('./commands/fact.ts')
  command('add <command>', 'pin a command (in quotes)', fact)
    .option('--purpose <word>', 'what it is for (default: told from the command)')
    .option('--folder <path>', 'where it runs (default: the repository’s root)')
    .option('--instead-of <command...>', 'commands that do not work here')
    .action(async (text, options) => (await facts()).addFact(io, text, options))
  command('remove <id-or-command>', 'remove a fact for good', fact).action(async (name, options) =>
    (await facts()).removeFact(io, name, options),
  )
  command('unpin <id-or-command>', 'take a pin back, and keep what sessions showed', fact).action(
    async (name, options) => (await facts()).unpin(io, name, options),
  )
  command('list', 'show what a new session will be told', fact)
    .option('--all', 'list every fact that is kept')
    .action(async options => (await facts()).listFacts(io, options))

  const note = program.command('note').description('tell the agent something in your own words')
  const notes = () => import('./commands/note.ts')
  const path = (): Option =>
    new Option('--path <glob>', 'give it at the first read or edit there; repeat for more').argParser(
      (glob, earlier: string[] = []) => [...earlier, glob],
    )
  command('add <text...>', 'write a note; with no path, it is given as a session starts', note)
    .addOption(path())
    .action(async (words, options) => (await notes()).add(io, words, options))
  command('edit <id> [text...]', 'replace a note’s text, its paths or both', note)
    .addOption(path().conflicts('everywhere'))
    .option('--everywhere', 'drop its paths')
    .action(async (id, words, options) => (await notes()).edit(io, id, words, options))
  command('list', 'list the notes', note).action(async options => (await notes()).list(io, options))
  command('remove <id>', 'remove a note', note).action(async (id, options) => (await notes()).remove(io, id, options))
  return program
}

function count(text: string): number {
  if (!/^[1-9]\d{0,5}$/.test(text)) throw new InvalidArgumentError('It must be a whole number from 1.')
  return Number(text)
}
