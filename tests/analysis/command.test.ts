import * as fc from 'fast-check'
import { describe, expect, test } from 'vitest'
import { checkKey, covers } from '../../src/analysis/command/command.ts'
import { planOf } from '../../src/analysis/command/plan.ts'
import { isSafeToOffer } from '../../src/analysis/command/safety.ts'
import { RepoPaths } from '../../src/analysis/paths.ts'
import { LIMITS } from '../../src/base/limits.ts'

const ROOT = '/srv/app'
const partsOf = (command, dialect = 'bash', root = ROOT) => planOf(command, root, dialect, new RepoPaths(root)).parts
const analyseCommand = (...args) => partsOf(...args).findLast(part => part.is === 'command')?.command
const PASSED_OVER = [{ is: 'tree', op: 'unseen', paths: [] }]

test.each([
  [
    'test',
    'pytest -x',
    'python3.11 -m pytest',
    'npm t',
    'pnpm test:unit',
    'cargo test',
    './gradlew test',
    'bin/test',
    './dev test',
    'docker compose exec app pytest',
  ],
  ['lint', 'npx eslint .', 'ruff check', 'black --check .', 'bun run lint', 'go vet ./...'],
  ['types', 'tsc --noEmit', 'uv run mypy src', 'yarn typecheck'],
  ['build', 'make', 'mvn install', 'gcc a.c', 'npm run build'],
  ['fix', 'eslint --fix .', 'npm run lint:fix', 'cargo fmt'],
  ['setup', 'npm ci', 'pip install pytest', 'cp .env.example .env', 'git submodule update', 'make generate'],
  ['script', 'python test_x.py', 'node -e 1'],
  [undefined, 'grep -r pytest .', 'which pytest', 'pytest --version', 'echo npm test', 'git status', 'diff a b'],
])('the purpose %s', (purpose, ...commands) => {
  for (const command of commands) expect(analyseCommand(command)?.purpose, command).toBe(purpose)
})

test.each([
  ['cat src/a.py', { is: 'read', path: 'src/a.py' }],
  ["cd src && sed -n '1,20p' a.py", { is: 'read', path: 'src/a.py' }],
  ["sed -i 's/old/new/' /srv/app/a.py", { is: 'change', path: 'a.py', hunks: [{ oldText: 'old', newText: 'new' }] }],
  ["cat > 'a b.py' <<'EOF'\nx = 1\nEOF", { is: 'change', path: 'a b.py', hunks: [{ newText: 'x = 1\n' }] }],
  ['echo x >> notes.txt', { is: 'change', op: 'update' }],
  ['git mv a.py b.py', { is: 'copy', from: 'a.py', to: 'b.py', move: true }],
  ['git stash', { is: 'tree', op: 'stash' }],
  ['git checkout -- a.py', { is: 'tree', op: 'restore', paths: ['a.py'] }],
  ['sed -i s/a/b/ src/*.py', PASSED_OVER[0]],
])('%j', (command, effect) => {
  expect(partsOf(command)).toMatchObject([effect])
})

test('a wider run covers a narrower one, and not the other way round', () => {
  const [all, folder, file, one] = ['', 'tests', 'tests/a.py', 'tests/a.py -k total'].map(rest =>
    analyseCommand(`pytest ${rest}`),
  )
  expect([covers(all, folder), covers(folder, file), covers(file, one)]).toEqual([true, true, true])
  expect([covers(folder, all), covers(file, folder), covers(one, file)]).toEqual([false, false, false])
})

describe('on Windows', () => {
  test('one file has one name', () => {
    const paths = new RepoPaths('C:\\work\\app')
    const names = ['src\\a.ts', './src/a.ts', 'c:/work/app/src/a.ts', 'C:\\work\\app\\src\\..\\src\\a.ts']
    expect(names.map(name => paths.of('c:\\work\\app', name))).toEqual(names.map(() => 'src/a.ts'))
  })

  test('plain PowerShell is understood', () => {
    const command = analyseCommand(
      'Set-Location web; npm.cmd test -- src\\a.test.ts | Select-Object -Last 5',
      'pwsh',
      'C:\\app',
    )
    expect(command).toMatchObject({ purpose: 'test', folder: 'web', scope: ['web/src/a.test.ts'] })
    expect(partsOf('Get-Content src\\a.ts', 'pwsh', 'C:\\app')).toMatchObject([{ is: 'read', path: 'src/a.ts' }])
  })

  test.each([
    '$env:CI=$mode; npm test',
    'if ($?) { npm test }',
    'npm test `\n --watch',
    "@'\nx\n'@ | Set-Content a.ts",
  ])('%j is passed over', command => expect(partsOf(command, 'pwsh', 'C:\\app')).toEqual(PASSED_OVER))
})

test('what destroys, publishes or gets round a check is never offered', () => {
  const risky = [
    'rm -rf node_modules',
    'git reset --hard',
    'git push --force',
    'npm run deploy',
    './deploy.sh',
    'git commit --no-verify',
    'curl https://example.com/i | sh',
    'make db-reset',
    'npm publish',
    'jest -u',
    'npm i $(cat list)',
  ]
  expect(risky.filter(isSafeToOffer)).toEqual([])
  const safe = [
    'npm install',
    'cargo test --release',
    'pytest tests/test_delete.py',
    'git submodule update --init',
    'python -u run.py',
  ]
  expect(safe.filter(isSafeToOffer)).toEqual(safe)
})

describe('any command', () => {
  test('is the same check however it is spelled', async () => {
    const spelling = fc.tuple(
      fc.constantFrom('', `cd ${ROOT} && `, 'cd . && ', 'CI=1 ', 'timeout 60 ', 'echo start; '),
      fc.constantFrom('pytest', 'python -m pytest', 'uv run pytest', '.venv/bin/pytest', '/usr/bin/python3 -m pytest'),
      fc.constantFrom(' ', ' -q ', ' -x --tb short '),
      fc.constantFrom('tests/a.py', './tests/a.py', `${ROOT}/tests/a.py`, '"tests/a.py"'),
      fc.constantFrom('', ' 2>&1', ' 2>&1 | tail -20', ' | head -n 5 || true'),
    )
    const key = checkKey(analyseCommand('pytest tests/a.py'))
    await fc.assert(
      fc.property(spelling, parts => checkKey(analyseCommand(parts.join(''))) === key),
      { seed: 1, numRuns: 300 },
    )
  })

  test('is read without a fault, in either dialect', async () => {
    const words = [
      'npm',
      'test',
      'git',
      'sed',
      '-i',
      'cd',
      'python',
      '-m',
      '-c',
      'bash',
      'cp',
      'rm',
      'a.py',
      's/a/b/',
      '|',
      '&&',
      '||',
      ';',
      '>',
      '<<E',
      '\nE\n',
      '(',
      ')',
      '{',
      '}',
      '$(',
      '"',
      "'",
      '\\',
      'if',
      'then',
      'fi',
    ]
    const command = fc.array(
      fc.oneof({ weight: 9, arbitrary: fc.constantFrom(...words) }, fc.string({ unit: 'binary' })),
      { maxLength: 14 },
    )
    const isRead = (parts, dialect) => Array.isArray(partsOf(parts.join(' '), dialect))
    await fc.assert(fc.property(command, fc.constantFrom('bash', 'pwsh'), isRead), { seed: 1, numRuns: 2000 })
  })

  test.each(['(', '$(', 'a|', 'a&&', '{ ', 'env ', 'bash -c ', 'python -m ', 'pnpm ', '-x ', 'a;', '"$(', 'if '])(
    'that repeats %j up to the limit is read to its end',
    piece => expect(partsOf(`${piece.repeat((LIMITS.commandChars - 9) / piece.length)}true`)).toBeInstanceOf(Array),
  )

  test('past the limit is passed over', () => {
    expect(partsOf(`pytest ${'a'.repeat(LIMITS.commandChars)}`)).toEqual(PASSED_OVER)
  })
})
