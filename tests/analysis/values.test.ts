import { expect, test } from 'vitest'
import { valuesOfCommand } from '../../src/analysis/values/command.ts'
import { mapErrorParts } from '../../src/analysis/values/error.ts'
import { mapProseValues } from '../../src/analysis/values/prose.ts'

test.each([
  ['uv run pytest -xvs -n 4 --no-header', []],
  ['npx some-tool --check 2>&1 | tail -20', []],
  ['go test -race -count=1 ./...', []],
  ['.venv/bin/python3.12 -m pytest >/dev/null', []],
  ['cargo clippy --all-targets -- -D warnings', []],
  ['LANG=C.UTF-8 NODE_ENV=development pytest -W error --color=never --host localhost', []],
  ['docker compose exec app cargo test', ['app']],
  ['bin/test alice marmalade', ['alice', 'marmalade']],
  ['mytool marmalade', ['marmalade']],
  ['mysql -pmarmalade -h db.internal', ['marmalade', 'db.internal']],
  ['dotnet test --logger:marmalade -p:Who=alice', ['marmalade', 'Who=alice']],
  ['mvn test -Dwho=alice', ['alice']],
  ['WHO="alice b" PIN=4711 make', ['alice b', '4711']],
  ['cd secret && make > out.txt', ['secret', 'out.txt']],
  ['/home/grace/bin/tool', ['/home/grace/bin']],
  ["sh -c 'login marmalade'", ['login marmalade']],
  ['make # as alice; marmalade', ['as', 'alice', 'marmalade']],
  ['make 果酱', ['果酱']],
])('the values of %s', (command, values) => expect(valuesOfCommand(command)).toEqual(values))

test.each([
  ["TS2322: Type 'string' is not assignable to type 'number'.", []],
  ['bash: line 1: pytest: command not found', []],
  ['Error: connect ECONNREFUSED 10.0.0.7:5432', ['<10.0.0.7:5432>']],
  ['ConnectionRefusedError: [Errno 111] Connection refused', []],
  ['sqlite3.OperationalError: no such table: orders', ['orders']],
  ['psycopg2.errors.UndefinedTable: HTTP 503 from 127.0.0.1:5432', []],
  ['java.net.ConnectException: 3 warnings (os error 2)', []],
  ["ModuleNotFoundError: No module named 'yaml'", ['<yaml>']],
  ['src/a.go:12:3: undefined: loadConfig', ['<src/a.go>', '<loadConfig>']],
  ["Error: can't connect as alice (AB1234, ELEPHANT)", ['alice', '<AB1234>', '<ELEPHANT>']],
  ['错误：无法连接', ['<错误：无法连接>']],
])('the parts of %s', (message, expected) => {
  const parts = []
  const same = mapErrorParts(message, ({ text, isValue }) => parts.push(isValue ? `<${text}>` : text) && text)
  expect({ parts, same }).toEqual({ parts: expected, same: message })
})

test.each([
  ['Retries follow the new limit, e.g. 3 tries in 1.5s or 20% (#4812, 2026-03-01).', []],
  ['All 1229 Rust tests pass with 4711.', ['4711']],
  ['GitHub and TypeScript read UTF-8 end-to-end, and/or use `npm test --watch`.', []],
  ['It takes Zq7fake41Wx, hunter22, xKqPzWvbTr or 839201.', ['Zq7fake41Wx', 'hunter22', 'xKqPzWvbTr', '839201']],
  ['Try "marmalade", `quince` or horse-battery-staple.', ['marmalade', 'quince', 'horse-battery-staple']],
  ['Ask ada@example.com about db.internal at 10.0.0.7.', ['ada@example.com', 'db.internal', '10.0.0.7']],
  ['See src/cart.js:12 and https://example.com/a.', ['src/cart.js', 'https://example.com/a']],
  ['```sh\nnpm run seed alice\n```\n口令用Zq7fake41Wx即可', ['alice', 'Zq7fake41Wx']],
])('the values in %s', (text, expected) => {
  const values = []
  const same = mapProseValues(text, value => values.push(value) && value)
  expect({ values, same }).toEqual({ values: expected, same: text })
})
