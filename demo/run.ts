// Runs the real DSH three times in a scratch repository. The commands really run; only the model is scripted.
import { mkdirSync } from 'node:fs'
import { join } from 'node:path'
import { styleText } from 'node:util'
import { tmem } from '../tests/support/cli.ts'
import { draftWith } from '../tests/support/hooks.ts'
import { PROJECT, scratchHome, startHost } from '../tests/support/host.ts'
import { type Call, hintsIn, type ModelRequest, type Reply, resultIn } from '../tests/support/model.ts'
import { FIRST_SESSION, SECOND_SESSION, THIRD_SESSION } from './sessions.ts'
import { makeShop } from './shop.ts'

const shop = makeShop()
const home = scratchHome()

const heading = (text: string): void => console.log(`\n${styleText('bold', text)}\n`)
const indented = (text: string): string => text.trimEnd().replace(/^(?=.)/gm, '    ')

function showHints(hints: string[]): void {
  for (const hint of hints) console.log(styleText('cyan', indented(hint)))
}

function showStep([tool, args]: Call, result: string): void {
  const error = /\[exit code: \d+\]$/.test(result) && /^.*(?:Error\b|Missing).*$/m.exec(result)?.[0].trim()
  console.log(`  ${tool === 'bash' ? `$ ${args.command}` : `${tool} ${args.file_path}`}`)
  if (error) console.log(styleText('red', indented(`✖ ${error.replaceAll(`${shop.root}/`, '')}`)))
  else if (/^ℹ fail 0$/m.test(result)) console.log(styleText('green', indented('✔ the tests pass')))
}

async function session([task, replies]: [string, Reply[]], { isKilled = false } = {}): Promise<void> {
  console.log(`  > ${task}`)
  const calls: Call[] = []
  const steps = replies.map(reply => async (request: ModelRequest) => {
    const call = typeof reply === 'function' ? await reply(request) : reply
    if (Array.isArray(call)) calls.push(call)
    return call
  })
  const kill = async (): Promise<undefined> => {
    await draftWith(shop, `"stepCount":${calls.length}`)
    host.child.kill('SIGKILL')
    await host.closed
  }
  const host = await startHost('headless', [task], { home, cwd: shop.root }, isKilled ? [...steps, kill] : steps)
  const status = await host.closed
  if ((status !== 0 && !isKilled) || host.output.stderr) throw new Error(`DSH failed: ${host.output.stderr}`)
  const { requests } = host.model.turn()
  showHints(hintsIn(requests[0]))
  for (const [i, call] of calls.entries()) {
    showStep(call, resultIn(requests[i + 1]))
    showHints(hintsIn(requests[i + 1]).slice(hintsIn(requests[i]).length))
  }
  if (isKilled) console.log(styleText('red', '  DSH is killed with SIGKILL'))
}

function cli(...args: string[]): string {
  const { status, stdout, stderr } = tmem(args, { cwd: shop.root, home })
  if (status !== 0) throw new Error(stderr)
  return stdout
}

const show = (...args: string[]): void => console.log(`  $ tmem ${args.join(' ')}\n${indented(cli(...args))}`)

console.log('This is the real DSH with tmem, in a scratch repository. The model is scripted, and needs no API key.')

heading('1. The first session stumbles')
await session(FIRST_SESSION)
shop.commit('Fix the cart total')

heading('2. What tmem learned, with no model call')
show('fact', 'list')
show('inspect', JSON.parse(cli('list', '--json'))[0].id.slice(0, 8), '--level', 'playbook')

heading('3. A second session, after git clean, is killed in mid-task')
shop.git('clean', '-fdx')
await session(SECOND_SESSION, { isKilled: true })

heading('4. A third session starts where that one stopped, and knows the first one’s lessons')
await session(THIRD_SESSION)

heading('5. What the hints did')
show('telemetry')
mkdirSync(join(PROJECT, '.cache'), { recursive: true })
console.log(
  `\nThe report of this memory: ${cli('report', '--out', join(PROJECT, '.cache/demo-report.html')).replace('Wrote ', '')}`,
)
