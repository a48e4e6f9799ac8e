import { Command, CommanderError, InvalidArgumentError, Option } from 'commander'
import manifest from '../../package.json' with { type: 'json' }
import { oneLine, printable } from '../base/text.ts'
import { explain } from '../store/explain.ts'
import type { Cli, Io, MemoryCli } from './io.ts'

/** Loads a module that exports a command under this name. */
type Load<Name extends string, Given> = () => Promise<Record<Name, (cli: Given, ...args: never[]) => unknown>>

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
  // Commander gives an action the command's arguments, and then its options.
  const plain = <Name extends string = 'default'>(load: Load<NoInfer<Name>, Cli>, name = 'default' as Name) =>
    async function (this: Command, ...args: unknown[]): Promise<void> {
      await (await load())[name](cliFor(io, this.opts()), ...(args as never[]))
    }
  const onMemory = <Name extends string = 'default'>(load: Load<NoInfer<Name>, MemoryCli>, name = 'default' as Name) =>
    async function (this: Command, ...args: unknown[]): Promise<void> {
      const [commands, { withMemory }] = await Promise.all([load(), import('./with-memory.ts')])
      await withMemory(cliFor(io, this.opts()), cli => commands[name](cli, ...(args as never[])))
    }

  command('init', 'set tmem up in this repository and in DSH, and learn from past sessions').action(
    onMemory(() => import('./commands/init.ts')),
  )
  command('uninstall', 'remove the plugin and the Git hook, and keep the memory').action(
    plain(() => import('./commands/uninstall.ts')),
  )
  const switches = () => import('./commands/switch.ts')
  command('off', 'store nothing and give no hints in this repository').action(plain(switches, 'off'))
  command('on', 'undo "tmem off"').action(plain(switches, 'on'))
  command('status', 'show what is stored and how it is doing').action(onMemory(() => import('./commands/status.ts')))
  command('doctor', 'check Node, Git, DSH, the plugin, the logs and the store').action(
    plain(() => import('./commands/doctor.ts')),
  )
  command('capture [log...]', 'learn from logs; with none, from this repository’s newest session')
    .option('--all', 'learn from all of this repository’s sessions')
    .addOption(new Option('--agent <name>', 'the agent that wrote the logs').choices(['dsh']))
    .action(plain(() => import('./commands/capture.ts')))
  command('replay [log...]', 'show what tmem would have said over past sessions').action(
    plain(() => import('./commands/replay.ts')),
  )
  command('summarize [log...]', 'cut each task in the logs to a short summary')
    .addOption(new Option('--session <id>', 'a whole session on one screen').conflicts('branch'))
    .option('--branch [name]', "a branch's work, as a pull request's description")
    .option('--since <when>', 'only work since this day or age: 2026-09-21, 12h, 7d, 2w')
    .option('--until <when>', 'only work up to this day or age')
    .action(plain(() => import('./commands/summarize.ts')))
  command('lookup [query...]', 'search past tasks; with no words, show the latest')
    .option('--file <path>', 'only work that changed this file')
    .option('--since <when>', 'only work since this day or age: 2026-09-21, 12h, 7d, 2w')
    .option('--until <when>', 'only work up to this day or age')
    .option('--limit <count>', 'the most results', count, 5)
    .action(onMemory(() => import('./commands/lookup.ts')))
  command('why <file[:line]>', 'name the tasks that changed this code, with what they concluded')
    .option('--limit <count>', 'only the newest few', count)
    .action(onMemory(() => import('./commands/why.ts')))
  command('lessons', 'list what this repository keeps costing, most steps first')
    .option('--markdown', 'print them as lines for AGENTS.md')
    .option('--all', 'also those that were paid for once, have ended or are marked wrong')
    .action(onMemory(() => import('./commands/lessons.ts')))
  command('list', 'list the playbooks').action(onMemory(() => import('./commands/list.ts')))
  command('inspect <id>', 'show a task, a session or any memory; the start of an id will do')
    .addOption(
      new Option('--level <level>', 'how much to show').choices(['summary', 'playbook', 'raw']).default('summary'),
    )
    .action(onMemory(() => import('./commands/inspect.ts')))
  command('forget <id>', 'remove a task or any other memory for good').action(
    onMemory(() => import('./commands/forget.ts')),
  )
  command('wrong <id>', 'keep a memory, but never tell it')
    .option('--undo', 'let it be told again')
    .action(onMemory(() => import('./commands/wrong.ts')))
  command('sync', 'check the playbooks against the code, and refresh .tmem/')
    .option('--quiet', 'print nothing but faults')
    .action(onMemory(() => import('./commands/sync.ts')))
  command('gc', 'list the playbooks whose code has long been gone')
    .option('--prune', 'remove them')
    .action(onMemory(() => import('./commands/gc.ts')))
  command('related [file...]', 'show the files that usually change with these')
    .option('--staged', 'show the partners that the staged change leaves out')
    .action(onMemory(() => import('./commands/related.ts')))
  command('telemetry', 'show which hints were followed, and what they cost').action(
    onMemory(() => import('./commands/telemetry.ts')),
  )
  command('evaluate [log...]', 'measure the summaries of logs, or the co-change model')
    .option('--labels <file>', 'score the kept steps against labelled ones')
    .addOption(
      new Option('--cochange', 'test the co-change model on this repository’s latest commits').conflicts('labels'),
    )
    .action(plain(() => import('./commands/evaluate.ts')))
  command('report', 'write an HTML report that works offline')
    .option('-o, --out <file>', 'where to write it (default: in the private store)')
    .action(onMemory(() => import('./commands/report.ts')))
  command('share', 'write what is worth sharing to .tmem/shared/')
    .option('-y, --yes', 'do not ask')
    .option('--fields', 'show every field of each record')
    .option('--auto', 'keep sharing in this clone as each turn ends')
    .option('--no-auto', 'stop doing so')
    .action(onMemory(() => import('./commands/share.ts')))

  const fact = program.command('fact').description('pin, correct or list the commands known to work here')
  const facts = () => import('./commands/fact.ts')
  command('add <command>', 'pin a command (in quotes)', fact)
    .option('--purpose <word>', 'what it is for (default: told from the command)')
    .option('--folder <path>', 'where it runs (default: the repository’s root)')
    .option('--instead-of <command...>', 'commands that do not work here')
    .action(onMemory(facts, 'addFact'))
  command('remove <id-or-command>', 'remove a fact for good', fact).action(onMemory(facts, 'removeFact'))
  command('unpin <id-or-command>', 'take a pin back, and keep what sessions showed', fact).action(
    onMemory(facts, 'unpin'),
  )
  command('list', 'show what a new session will be told', fact)
    .option('--all', 'list every fact that is kept')
    .action(onMemory(facts, 'listFacts'))

  const note = program.command('note').description('tell the agent something in your own words')
  const notes = () => import('./commands/note.ts')
  const path = (): Option =>
    new Option('--path <glob>', 'give it at the first read or edit there; repeat for more').argParser(
      (glob, earlier: string[] = []) => [...earlier, glob],
    )
  command('add <text...>', 'write a note; with no path, it is given as a session starts', note)
    .addOption(path())
    .action(onMemory(notes, 'add'))
  command('edit <id> [text...]', 'replace a note’s text, its paths or both', note)
    .addOption(path().conflicts('everywhere'))
    .option('--everywhere', 'drop its paths')
    .action(onMemory(notes, 'edit'))
  command('list', 'list the notes', note).action(onMemory(notes, 'list'))
  command('remove <id>', 'remove a note', note).action(onMemory(notes, 'remove'))
  return program
}

/** What `inspect` shows raw has no other form than JSON. */
function cliFor(io: Io, options: { json?: boolean; level?: string }): Cli {
  const json = !!options.json || options.level === 'raw'
  return {
    ...io,
    json,
    show: (data, render) => io.out(json ? JSON.stringify(data, null, 2) : printable(render(data).join('\n'))),
  }
}

function count(text: string): number {
  if (!/^[1-9]\d{0,5}$/.test(text)) throw new InvalidArgumentError('It must be a whole number from 1.')
  return Number(text)
}
