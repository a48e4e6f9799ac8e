import { createHash, generateKeyPairSync } from 'node:crypto'
import * as fc from 'fast-check'
import { describe, expect, test } from 'vitest'
import { isSecretFile, REDACTED, redact, redactDeep } from '../../src/analysis/redact/index.ts'

const noise = (seed, length, encoding = 'hex') =>
  createHash('shake256', { outputLength: length }).update(String(seed)).digest(encoding).slice(0, length)
const seeded = { seed: 7, numRuns: 300 }

/** `§` marks where the secret goes. */
const PLACES = [
  'PASSWORD=§ npm start',
  'export DB_PASS="§"',
  "GITHUB_TOKEN='§' gh pr list",
  '+DEEPSEEK_API_KEY=§',
  '$env:API_KEY = "§"',
  'password: §',
  'password = §',
  'connect(user="me", password="§")',
  'const apiKey: string = "§"',
  "config['client_secret'] = '§'",
  '{"user": "me", "password": "§"}',
  String.raw`{\"accessToken\":\"§\"}`,
  '数据库password：§',
  'curl -H "Authorization: Bearer §" localhost',
  '{"Authorization": "Basic §"}',
  "curl -H 'X-Api-Key: §' localhost",
  'Set-Cookie: sid=§',
  'curl -u "me:§" localhost',
  'curl -s -u admin:§ localhost',
  'curl localhost \\\n  --user admin:§',
  'psql --password § -h db',
  'deploy --api-key=§',
  'mysql -u root -p§ shop',
  'sshpass -p § ssh -p 2222 host',
  'docker login -u me -p §',
  'redis-cli -a § ping',
  'postgres://app:§@db:5432/shop',
  'redis://:§@cache:6379',
  'https://example.test/v1?page=2&access_token=§&x=1',
  "CREATE USER app WITH PASSWORD '§';",
  'machine example.test login me password §',
]

const TOKENS = [
  `sk${'-'}${noise(1, 32)}`,
  `sk${'-'}ant-api03-${noise(2, 30)}`,
  `gh${'p'}_${noise(3, 36)}`,
  `xox${'b'}-1234567890-${noise(4, 24)}`,
  `AK${'IA'}${noise(5, 16).toUpperCase()}`,
  `AI${'za'}${noise(6, 35)}`,
  `ey${'J'}hbGciOiJIUzI1NiJ9.${noise(7, 30)}.${noise(8, 20)}`,
]

const ORDINARY = [
  'ssh -p 2222 host',
  'mkdir -p build/out && docker run -p 80:80 -u 1000:1000 app',
  'mysql -u root -p shop',
  'git push -u origin main',
  `git show ${noise(1, 40)} ${noise(2, 64)} ${noise(3, 16)}`,
  '123e4567-e89b-42d3-a456-426614174000',
  'src/main/java/com/example/billing/InvoiceLineItemRepositoryImpl2.java',
  'AbstractSingletonProxyFactoryBeanDefinitionRegistryPostProcessor',
  'task-list-with-a-long-name-2024 sk-learn-compatible-estimators',
  `"integrity": "sha512-${noise(4, 86, 'base64')}=="`,
  'token = next_token()',
  'token = "identifier"',
  'password: string',
  'def login(password: str, token=None):',
  'login(password=password, secret=self.secret)',
  'const apiKey = process.env.API_KEY',
  'SECRET_KEY = os.environ["SECRET_KEY"]',
  'if (password === other) return',
  'input("Password: ") + "x"',
  'max_tokens=100',
  'Trying with password=None...',
  'abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789',
  'curl -H "Authorization: Bearer $TOKEN" -u "$USER:$PASS" localhost',
  'TOKEN=$(cat file) PASSWORD="$PASSWORD" PWD=/srv/app',
  'SyntaxError: Unexpected token: x',
  'Invalid password: must be longer',
  'docker login --password-stdin',
  'PASS: test_parse_2024',
  'http://localhost:3000/@scope/name ssh://git@example.test:22/repo',
  `if (pem.startsWith('-----BEGIN PRIVATE${' '}KEY-----')) {\n  load(pem)\n}`,
]

describe('redact', () => {
  test.each(PLACES)('hides the secret in %j and keeps the rest', place => {
    for (const secret of ['hunter2', noise(9, 24)]) {
      const expected = place.replace(place.includes('Cookie') ? 'sid=§' : '§', REDACTED)
      expect(redact(place.replace('§', secret))).toBe(expected)
    }
  })

  test.each([
    ['Cookie: a="one"; b=two', `Cookie: ${REDACTED}`],
    ['PASSWORD=swordfish', `PASSWORD=${REDACTED}`],
    ['  password: swordfish\r\n', `  password: ${REDACTED}\r\n`],
    ['PASSWORD="two words" run', `PASSWORD="${REDACTED}" run`],
    ['"password": "cut sho', `"password": "${REDACTED}`],
    ['curl -b "sid=abc; x=1" localhost', `curl -b "${REDACTED}" localhost`],
    ['mysql://app:p@ssw0rd@db/shop', `mysql://app:${REDACTED}@db/shop`],
    [`token = "${noise(1, 20)}"`, `token = "${REDACTED}"`],
  ])('%j', (text, expected) => expect(redact(text)).toBe(expected))

  test.each(TOKENS.map((token, index) => [index, token]))('knows token %i by its shape', (_, token) => {
    for (const around of ['use § now', '密钥是§。', String.raw`"a\n§"`, '-§']) {
      expect(redact(around.replace('§', token))).toBe(around.replace('§', REDACTED))
    }
  })

  test.each(ORDINARY)('keeps %j', text => expect(redact(text)).toBe(text))

  test('changes nothing the second time', async () => {
    const piece = fc.constantFrom(...TOKENS, ...ORDINARY, ...PLACES.map(place => place.replace('§', 'hunter2')))
    const texts = fc.array(fc.tuple(piece, fc.constantFrom(' ', '\n', '\r\n', ' && ')), { maxLength: 6 })
    await fc.assert(
      fc.property(texts, pieces => {
        const once = redact(pieces.flat().join(''))
        expect(once).not.toContain('hunter2')
        expect(redact(once)).toBe(once)
      }),
      seeded,
    )
  })
})

describe('private keys', () => {
  const body = noise('key', 64 * 6 + 23, 'base64').match(/.{1,64}/g)
  const armour = word => `-----${word} RSA PRIVATE${' '}KEY-----`
  const lines = [armour('BEGIN'), ...body, armour('END')]
  const FORMS = {
    plain: lines.join('\n'),
    crlf: lines.join('\r\n'),
    json: lines.join('\\n'),
    spaces: lines.join(' '),
    diff: lines.map(line => `+${line}`).join('\n'),
    numbered: lines.map((line, index) => `${String(index + 1).padStart(6)}\t${line}`).join('\n'),
    grep: lines.map((line, index) => `conf/tls.txt:${index + 1}:${line}`).join('\n'),
    source: lines.map(line => `  "${line}\\n" +`).join('\n'),
  }
  const leaked = text => body.flatMap(line => line.match(/.{12}/g)).filter(part => text.includes(part))

  test.each(Object.entries(FORMS))('%s: whole, or cut at either end', async (_, key) => {
    const cuts = fc.integer({ min: 150, max: key.length })
    await fc.assert(
      fc.property(cuts, cut => {
        for (const part of [key, key.slice(0, cut), key.slice(-cut)]) expect(leaked(redact(part))).toEqual([])
      }),
      { ...seeded, numRuns: 60 },
    )
  })

  test('a lone line of the body goes', () => {
    expect(redact(`12: ${body[2]}\ndone`)).toBe(`12: ${REDACTED}\ndone`)
  })

  test('a real key goes, and the diff around it keeps its shape', () => {
    const pem = generateKeyPairSync('ed25519').privateKey.export({ type: 'pkcs8', format: 'pem' })
    const [begin, , end] = pem.split('\n')
    expect(redact(`before\n${pem.trim().replace(/^/gm, '-')}\nafter`)).toBe(
      `before\n-${begin}\n-${REDACTED}\n-${end}\nafter`,
    )
  })
})

describe('redactDeep', () => {
  const linear = `lin${'_'}api_${noise(1, 40)}`

  test('adds the tokens that only secretlint knows, in every string, and leaves its input alone', async () => {
    const value = { n: 1, none: null, list: [`a ${linear} b`, { text: 'PASSWORD=hunter2', again: `x=${linear}` }] }
    const before = structuredClone(value)
    expect(redact(linear)).toBe(linear)
    expect(await redactDeep(value)).toEqual({
      n: 1,
      none: null,
      list: [`a ${REDACTED} b`, { text: `PASSWORD=${REDACTED}`, again: `x=${REDACTED}` }],
    })
    expect(value).toEqual(before)
  })

  test('cannot be switched off by a comment, and leaves no profiler marks', async () => {
    expect(await redactDeep(`// secretlint-disable-next-line\n${linear}`)).not.toContain(linear)
    expect(performance.getEntriesByType('mark')).toEqual([])
  })

  test('finds a token late in a large batch', async () => {
    const paths = Array.from({ length: 4000 }, (_, index) => `packages/module-${index}/src/index.ts`)
    expect(await redactDeep([...paths, linear])).toEqual([...paths, REDACTED])
  })

  test('keeps ordinary text', async () => expect(await redactDeep(ORDINARY)).toEqual(ORDINARY))
})

describe('isSecretFile', () => {
  test.each([
    '.env',
    'api/.env.local',
    'prod.env',
    'C:\\app\\.ENV',
    'certs/tls.key',
    '.ssh/id_ed25519',
    '.aws/credentials',
    'config/secrets.yml',
    '.npmrc',
  ])('%s is one', path => expect(isSecretFile(path)).toBe(true))

  test.each(['.env.example', '.env.local.sample', 'src/env.ts', 'id_rsa.pub', 'src/credentials.ts', '.env/lib/a.py'])(
    '%s is not',
    path => expect(isSecretFile(path)).toBe(false),
  )
})
