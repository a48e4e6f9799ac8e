import { expect, test } from 'vitest'
import { valuesOfCommand } from '../../src/analysis/values/command.ts'
import { mapErrorParts } from '../../src/analysis/values/error.ts'

test.each([
  ['uv run pytest -xvs -n 4 --no-header', []],
  ['npx some-tool --check 2>&1 | tail -20', []],
  ['go test -race -count=1 ./...', []],
  ['.venv/bin/python3.12 -m pytest >/dev/null', []],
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
  ["ModuleNotFoundError: No module named 'yaml'", ['<yaml>']],
  ['src/a.go:12:3: undefined: loadConfig', ['<src/a.go>', '<loadConfig>']],
  ["Error: can't connect as alice (AB1234, ELEPHANT)", ['alice', '<AB1234>', '<ELEPHANT>']],
  ['错误：无法连接', ['<错误：无法连接>']],
])('the parts of %s', (message, expected) => {
  const parts = []
  const same = mapErrorParts(message, ({ text, isValue }) => parts.push(isValue ? `<${text}>` : text) && text)
  expect({ parts, same }).toEqual({ parts: expected, same: message })
})
