import { generateKeyPairSync } from 'node:crypto'
import { expect, test } from 'vitest'
import { bash, call, compaction, edit, read, says, turnEnd, write } from '../support/logs.ts'
import { fails, lacksModule, passes } from '../support/outputs.ts'
import { scratchRepo } from '../support/repo.ts'
import { callsIn, live, logOf } from '../support/sessions.ts'
import { allWritten, ask } from '../support/store.ts'

const SECRETS = {
  key: ['sk', '4f9c2b7e81d04a6f93b5c8e2a7d1f604'].join('-'),
  bearer: 'q8Zr2LmX0vTn5KwYb7HcJd3F',
  jwt: ['eyJhbGciOiJIUzI1NiJ9', 'eyJzdWIiOiIxMjM0NTY3ODkwIn0', 'dBjftJeZ4CVPmB92K27uhbUJU1p1r0wW1gFWFOEjXk'].join('.'),
  password: 'Tr0ub4dorXq91',
  basic: 'plumOrchard77',
  flag: 'quinceHarbour88',
  redis: 'violetLantern99',
}
const COMMIT = '3f786850e387550fdab836ed7e6dc881de23001b'

/** Learns a script live and from a log, with its steps compacted, and returns all that was written and shared. */
async function writtenAfter(files, scriptIn) {
  const repo = scratchRepo(files)
  const script = scriptIn(callsIn(repo))
  await live(repo, [...script, compaction()])
  await ask(repo, 'capture', logOf(script))
  await ask(repo, 'share', '--yes')
  await ask(repo, 'report')
  return allWritten(repo).toLowerCase()
}

test('a secret in a prompt, a command, an output, a diff or a URL is nowhere in what is written', async () => {
  const command = `PASSWORD=${SECRETS.password} pytest --password ${SECRETS.flag}`
  const written = await writtenAfter({ 'shop/cart.py': 'URL = None\n' }, ({ change }) => [
    `Use ${SECRETS.key} to fix ssh -p 2222 since ${COMMIT}`,
    bash(`curl -u ada:${SECRETS.basic} -H "Authorization: Bearer ${SECRETS.bearer}" https://example.com`, SECRETS.jwt),
    fails({ command, error: `ConnectionError: redis://:${SECRETS.redis}@cache:6379 said no` }),
    change('shop/cart.py', 'URL = None', `URL = "redis://:${SECRETS.redis}@cache"\nTOKEN = "${SECRETS.jwt}"`),
    passes(command),
    bash('grep --color=always PASSWORD run.sh', `\x1b[31mPASSWORD\x1b[m=${SECRETS.password}`),
    lacksModule(),
    bash(`NPM_TOKEN=${SECRETS.bearer} npm install`),
    bash('npm run build'),
  ])
  expect(Object.values(SECRETS).filter(secret => written.includes(secret.toLowerCase().slice(-12)))).toEqual([])
  expect(written).toContain(`ssh -p 2222 since ${COMMIT}`)
  expect(written).toContain('+url = \\"redis://:[redacted]@cache')
})

test('a private key across a length limit, cut short or in a diff is gone', async () => {
  const pem = generateKeyPairSync('rsa', { modulusLength: 2048 }).privateKey.export({ type: 'pkcs8', format: 'pem' })
  const written = await writtenAfter({ 'shop/cart.py': 'KEY = None\n' }, ({ change }) => [
    `Use this key\n${'word '.repeat(750)}\n${pem}`,
    read('notes.txt', pem.slice(0, 900)),
    fails(),
    change('shop/cart.py', 'KEY = None', `${'pad = 1\n'.repeat(850)}KEY = """\n${pem}"""`),
    passes(),
  ])
  const body = pem.toLowerCase().split('\n').slice(1, -3)
  expect(body.filter(line => written.includes(line.slice(0, 16)))).toEqual([])
  expect(written).toContain('use this key')
})

test('nothing of .env or a key file is stored', async () => {
  const written = await writtenAfter({ '.env': 'GREETING=marzipan\n', 'shop/cart.py': '' }, ({ change, run }) => [
    read('.env', 'GREETING=marzipan'),
    run('cat .env'),
    run('grep -r GREETING . --exclude-dir=.git'),
    call('grep', { pattern: 'GREETING' }, 'Found 1 match\n\n.env\nLine 1: GREETING=marzipan'),
    fails(),
    change('.env', 'marzipan', 'nougat'),
    run('git diff'),
    run('sed -i s/nougat/praline/ .env'),
    write('deploy.key', 'toffee'),
    edit('shop/cart.py', 'rows', 'lines'),
    passes(),
  ])
  expect(written).not.toMatch(/marzipan|nougat|praline|toffee/)
  expect(written).toContain('deploy.key')
})

test.each([
  ['is named once', ['Seed the shop, the password is quince88']],
  ['is the answer to a question', ['Seed the shop', says('What is the password?'), turnEnd(), 'quince88']],
])('a secret that %s goes wherever its task repeats it', async (_, start) => {
  const repo = scratchRepo()
  const work = [fails(), bash('npm run seed admin quince88', 'created'), passes(), says('Seeded with quince88.')]
  await ask(repo, 'capture', logOf([...start, ...work]))
  expect(allWritten(repo)).not.toContain('quince88')
  expect(allWritten(repo)).toContain('Seeded with [redacted].')
})
