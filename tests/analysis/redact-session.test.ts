import { describe, expect, test } from 'vitest'
import { bash, call, compaction, edit, read, says, turnEnd } from '../support/logs.ts'
import { fails, lacksModule, passes } from '../support/outputs.ts'
import { scratchRepo } from '../support/repo.ts'
import { lessonsIn, live, logOf } from '../support/sessions.ts'
import { allWritten } from '../support/store.ts'

const SECRET = 'Zq7fake41Wx'
const base64 = text => Buffer.from(text).toString('base64')

const repeating = secret => [
  fails({ error: `LoginError: the store refused ${secret}` }),
  bash(`bin/seed -p${secret.replace(/^[a-z-]+$/, ' $&')} app`, 'created'),
  passes(),
  call('todo_write', { todos: [{ content: `Rotate ${secret}`, status: 'pending' }] }, 'Updated todo list.'),
  says(`It now connects with \`${secret}\`.`),
]
const learned = async (script, options = {}) => JSON.stringify(await lessonsIn(logOf(script, options)))

/** Each prints `%` under a secret's name, or was asked for it. */
const PRINTERS = [
  ['env', 'HOME=/root\nAPP_DB_PASSWORD=%\nLANG=C'],
  ['env', 'DATABASE_URL=postgres://app:%@db/shop'],
  ['export -p', 'declare -x DB_PASS="%"'],
  ['docker inspect db', '[{\n "Env": [\n  "MYSQL_ROOT_PASSWORD=%",\n  "PATH=/bin"\n ]}]'],
  ['docker inspect -f "{{json .Config.Env}}" db', '["PATH=/bin","MYSQL_ROOT_PASSWORD=%"]'],
  ['docker compose config', 'services:\n  db:\n    environment:\n      DB_PASSWORD: %'],
  ['cat config/database.yml', 'production:\n  password: %'],
  ['cat settings.json', '{\n  "db": {\n    "password": "%",\n    "port": 5432\n  }\n}'],
  ['grep -rn --color=always PASSWORD deploy', 'deploy/run.sh:3:DB_\x1b[01;31m\x1b[KPASSWORD\x1b[m\x1b[K=%'],
  ['printenv DB_PASSWORD', '%'],
  ['echo $API_TOKEN', '%'],
  ['docker exec db cat /run/secrets/db', '%'],
  ['jq -r .db.password settings.json', '%'],
  ['terraform output db_password', '%'],
  ['vault kv get -field=password secret/db', '%'],
  ['op read op://shop/db/login', '%'],
  ['gcloud secrets versions access latest --secret=db', '%'],
  ['kubectl get secret db -o jsonpath={.data.login} | base64 -d', '%'],
]
/** Here only a value with a digit in it can be told from the words around it. */
const AMONG_WORDS = [
  ['env', 'STRIPE_SECRET_KEY=%'],
  ['env', 'DB_PASSWORD_ROOT=%'],
  ['curl -v localhost', '> GET / HTTP/1.1\n> Authorization: Bearer %'],
  ['psql -c "table users"', ' name |   password   \n------+--------------\n bob  | %\n(1 row)'],
  ['bin/setup', 'Generated the admin password: %\nDone.'],
  ['cat wp-config.php', "define('DB_PASSWORD', '%');"],
  ['cat settings.xml', '<server>\n  <password>%</password>\n</server>'],
  ['kubectl get pod api -o yaml', '    - name: API_TOKEN\n      value: %'],
  ['kubectl describe pod api', '    Environment:\n      DB_PASSWORD:      %'],
  ['echo "using $API_TOKEN here"', 'using % here'],
  ['date; printenv DB_PASSWORD; ls', 'Mon Jan 4\n%\nbin\nsrc\ndocs\ntests'],
  ['vault kv get secret/db', '=== Data ===\nKey      Value\n---      -----\nlogin    %'],
  ['aws secretsmanager get-secret-value --secret-id db', '{\n "SecretString": "{\\"login\\":\\"%\\"}"\n}'],
  ['aws ssm get-parameter --name /shop/db --with-decryption', '{"Parameter": {"Value": "%"}}'],
  ['az keyvault secret show -n db --vault-name shop', '{\n  "value": "%"\n}'],
  ['cat .env', 'MAIL_RELAY=%'],
  ['grep -r RELAY .', './.env:MAIL_RELAY=%'],
]

async function leaking(printers, secret) {
  const leaks = []
  for (const [command, output] of printers) {
    const text = await learned([
      bash(
        command,
        output.replace('%', () => secret),
      ),
      ...repeating(secret),
    ])
    expect(text).toContain('It now connects with')
    if (text.toLowerCase().includes(secret.slice(2).toLowerCase())) leaks.push(`${command}: ${output}`)
  }
  return leaks
}

describe('a secret goes wherever it is repeated', () => {
  test.each([SECRET, 'hunter22', 'Tr0ub4dor#3', '9f2c41d07be35a68c1d47be35a68c1d4'])('%s, once printed', async secret =>
    expect(await leaking([...PRINTERS, ...AMONG_WORDS], secret)).toEqual([]),
  )

  test.each(['marmalade', 'correct-horse-staple', 'blue-Heron_42', 'p@ss.w0rd!x', '83920174'])(
    '%s, where it is the whole value',
    async secret => expect(await leaking(PRINTERS, secret)).toEqual([]),
  )

  test.each([
    ['the read tool', read('config/app.ini', `[db]\npassword = ${SECRET}`)],
    ['the read tool, alone in its file', read('/run/secrets/db', SECRET)],
    ['the grep tool', call('grep', { pattern: 'db' }, `Found 1 match\n\napp.toml\nLine 4: db_password = "${SECRET}"`)],
    ['another tool', call('mcp_get_secret', { name: 'db' }, `{"value":"${SECRET}"}`)],
    ['base64', bash('kubectl get secret db -o yaml', `data:\n  login: ${base64(SECRET)}\nkind: Secret`)],
    ['a command that nothing keeps', bash(`mysql -uroot -p${SECRET} -e "select 1"`, '1')],
    ['an edit that was undone', [edit('a.ini', 'x', `password=${SECRET}`), edit('a.ini', `password=${SECRET}`, 'x')]],
  ])('once shown by %s', async (_, shown) => expect(await learned([shown, ...repeating(SECRET)])).not.toContain(SECRET))

  test('as an address spells it', async () => {
    const script = [bash('printenv DB_PASSWORD', 'p@ss#w0rd9'), says('It takes p%40ss%23w0rd9 there.')]
    expect(await learned(script)).toContain('It takes [redacted] there.')
  })

  test.each([
    ['printed', ['Look at the settings', bash('env', `DB_PASSWORD=${SECRET}`)]],
    ['told', [`Seed the shop, and log in as bob with ${SECRET}`, bash('ls')]],
  ])('in the later tasks of a session in which it was %s', async (_, first) => {
    const between = ['Rename the label of the cart', edit('a.js', 'x', 'y'), turnEnd()]
    const lessons = await lessonsIn(
      logOf([...first, turnEnd(), ...between, 'Mend the mail queue', ...repeating(SECRET)]),
    )
    expect(lessons).toHaveLength(3)
    expect(JSON.stringify(lessons)).not.toContain(SECRET)
  })

  test('in a subagent that was handed it, and in the task that its report reaches', async () => {
    const task = [`Seed src/v2/cart.js at 3f9a1c7e2b with ${SECRET}`, ...repeating(SECRET)]
    const own = await learned(task, { header: { origin: 'subagent' } })
    expect(own).toContain('Seed src/v2/cart.js at 3f9a1c7e2b with [redacted]')
    const parent = await learned([call('subagent', { prompt: 'Find it' }, `It is ${SECRET}.`), ...repeating(SECRET)])
    expect(own + parent).not.toContain(SECRET)
  })

  test('in compacted steps, and in the stored text of hints', async () => {
    const repo = scratchRepo({ 'package.json': '{}' })
    await live(repo, [lacksModule(), bash('npm install', 'added 3 packages'), bash('npm run build')])
    const hints = await live(repo, [
      bash('env', `DB_PASSWORD=${SECRET}`),
      bash(`bin/seed app ${SECRET}`, `seeded as ${SECRET}`),
      lacksModule(`npm run build -- ${SECRET}`),
      fails({ command: `pytest --login ${SECRET}` }),
      compaction(),
      bash('ls'),
    ])
    expect(hints.join()).toContain('pytest --login [redacted]')
    expect(allWritten(repo)).toContain('seeded as [redacted]')
    expect(allWritten(repo)).not.toContain(SECRET)
  })
})

test.each([
  ['env', 'DB_PASSWORD=postgres', 'postgres'],
  ['env', 'DB_USER=bookshop\nDB_PASSWORD=bookshop', 'bookshop'],
  ['env', 'DB_PASSWORD=bookshop', 'src/bookshop/cart.py and bookshop.md'],
  ['env', 'PASSWORD_FILE=/run/db2.txt\nPWD=/srv/shop42\nAWS_REGION=us-east-1', '/run/db2.txt /srv/shop42 us-east-1'],
  ['printenv SECRET_STORE', 'openbao', 'openbao'],
  ['test -n "$API_TOKEN" && echo defined-here-too', 'defined-here-too', 'defined-here-too'],
  ['git log -1 --format=%h --grep token', '3f9a1c7e2b', '3f9a1c7e2b'],
  ['grep -rl token src', 'src/oauth2.ts\nsrc/v2/a1b2.ts', 'src/oauth2.ts src/v2/a1b2.ts'],
  ['cat src/login.ts', 'login({\n  password: hashed2,\n  token: base64Token,\n})', 'base64Token'],
])('what %s prints as %j may be repeated', async (command, output, words) =>
  expect(await learned([bash(command, output), says(`It uses ${words} now.`)])).toContain(`It uses ${words} now.`),
)
