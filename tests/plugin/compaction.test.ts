import { expect, test } from 'vitest'
import { runTask, scratchHome } from '../support/host.ts'
import { bash, edit, hintsIn, read, resultIn } from '../support/model.ts'
import { SUBSTITUTE, shop } from '../support/shop.ts'
import { allWritten, ask, stored } from '../support/store.ts'

const ERROR = 'RangeError: ledger shard 7f3a is out of balance by 4211 cents'
const SECRETS = [
  'sk-4f9c2b7e81d04a6f93b5c8e2a7d1f604',
  'plum-orchard-lantern',
  'Tr0ub4dorXq91',
  'quince-harbour-violet',
]
const FILES = {
  'scripts/audit.js': `throw new RangeError(['ledger shard', '7f3a', 'is out of balance by', 4211, 'cents'].join(' '))\n`,
  'scripts/report.js': `for (let i = 0; i < process.argv[2]; i++) console.log('row', i, 'of the stock report is in order')\n`,
}
const noise = count => Array.from({ length: count }, () => bash('node scripts/report.js 160'))

test('an error line that compaction dropped comes back through the tools, and no secret is kept', async () => {
  const repo = shop(FILES)
  repo.write({ '.env': `GREETING=${SECRETS[1]}\n` })
  await ask(repo, 'fact', 'add', 'bin/test')
  let hasCompacted = false
  const untilCompacted = request => {
    hasCompacted ||= hintsIn(request, 'compacted_index').length > 0
    return hasCompacted ? bash('true') : noise(1)[0]
  }
  const steps = [
    bash('node scripts/audit.js'),
    ...SUBSTITUTE,
    read('.env'),
    edit('.env', SECRETS[1], SECRETS[3]),
    bash('cat .env'),
    bash('grep -r GREETING . --exclude-dir=.git'),
    ['grep', { pattern: 'GREETING', path: '.env' }],
    bash(`echo "DATABASE_URL=postgres://shop:${SECRETS[2]}@db.example/shop"`),
    read('src/label.js'),
    edit('src/label.js', "' cents'", "' ct'"),
    bash('bin/test'),
    ...Array(12).fill(untilCompacted),
    ['tmem_search', { query: 'ledger out of balance' }],
    request => ['tmem_expand', { id: /\[(\w+)\]/.exec(resultIn(request))[1] }],
  ]
  const task = `Audit the ledger. The key is ${SECRETS[0]}`
  const run = await runTask({ home: scratchHome(), cwd: repo.root, task, steps, compaction: true })
  expect(run).toMatchObject({ status: 0, stderr: '', compactions: 1 })

  const [before, searched, expanded] = run.requests.slice(-3)
  expect(resultIn(run.requests[1])).toContain(ERROR)
  expect(JSON.stringify(before)).not.toContain(ERROR)
  expect(resultIn(searched)).toContain(ERROR)
  expect(resultIn(expanded)).toMatch(new RegExp(`^Step 1: node scripts/audit.js[^]*${ERROR}\\n +at `))

  const firstAfter = run.requests.find(
    request => !JSON.stringify(request).includes(ERROR) && request !== run.requests[0],
  )
  for (const request of [firstAfter, before]) {
    expect(hintsIn(request)).toEqual([
      expect.stringMatching(
        /^<tmem_compacted_index>.*src\/label\.js.*Red: node scripts\/audit\.js.*Green: bin\/test.*pest/s,
      ),
      expect.stringMatching(/^<tmem_env_facts>/),
    ])
  }
  expect(stored(repo, 'compacted_steps').length).toBeGreaterThan(10)
  const written = allWritten(repo)
  expect(written).toContain(ERROR)
  expect(SECRETS.filter(secret => written.includes(secret))).toEqual([])
})

test('in code mode the tools find pruned output, page through it, and answer bad arguments', async () => {
  const repo = shop(FILES)
  const program = code => ['run_code', { code, description: 'Run a program' }]
  const long = 'node scripts/report.js 300; node scripts/audit.js 2>&1; node scripts/report.js 300'
  const shell = command =>
    program(`return (await tools.bash({ command: '${command}', description: 'Run' })).stdout.text`)
  const steps = [
    shell(long),
    shell('node scripts/report.js 600'),
    shell('node scripts/report.js 600'),
    ['tmem_search', { query: 'ledger out of balance' }],
    request => ['tmem_expand', { id: /\[(\w+)\]/.exec(resultIn(request))[1], page: 2 }],
    program(`return [
      await tools.tmem_search({}), await tools.tmem_search({ q: 'ledger' }), await tools.tmem_search({ query: 'zeppelin', file: null }),
      await tools.tmem_expand({ id: 'ffffffff' }), await tools.tmem_expand({ id: 'ab', view: 'all' }), await tools.tmem_expand({ id: 'ab', page: 0 }),
    ].join('\\n')`),
  ]
  const run = await runTask({
    home: scratchHome(),
    cwd: repo.root,
    task: 'Audit',
    steps,
    compaction: true,
    codeMode: true,
  })
  expect(run).toMatchObject({ status: 0, stderr: '' })
  const [before, searched, expanded, refused] = run.requests.slice(-4)
  expect(JSON.stringify(before)).toContain('middle pruned')
  expect(JSON.stringify(before)).not.toContain(ERROR)
  expect(resultIn(searched).split(ERROR)).toHaveLength(2)
  expect(resultIn(expanded)).toMatch(/\[page 2 of \d\]$/)
  expect(resultIn(expanded).length).toBeLessThan(4100)
  expect(resultIn(refused).split('\n')).toEqual([
    expect.stringMatching(/^Nothing/),
    'tmem_search: There is no argument "q". Use query, file.',
    expect.stringMatching(/^Nothing/),
    expect.stringMatching(/^tmem_expand: .*ffffffff.*tmem_search/),
    'tmem_expand: "view" must be one of summary, diff, raw.',
    'tmem_expand: "page" must be a whole number from 1.',
  ])
})
