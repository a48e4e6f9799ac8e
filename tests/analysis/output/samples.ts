import { counts, launch, sample, style } from './sample.ts'
import { CHECKERS } from './samples-checkers.ts'
import { ECOSYSTEMS } from './samples-ecosystems.ts'
import { REFUSALS } from './samples-refusals.ts'
import { RUNNERS } from './samples-runners.ts'

export const TRACEBACK = `Traceback (most recent call last):
  File "/srv/shop/main.py", line 9, in <module>
    load(None)
  File "/srv/shop/cart.py", line 4, in load
    return json.loads(text)
           ^^^^^^^^^^^^^^^^
  File "/usr/lib/python3.11/json/__init__.py", line 339, in loads
    raise TypeError(message)
TypeError: the JSON object must be str, not NoneType`

export const SAMPLES = [
  ...CHECKERS,
  ...ECOSYSTEMS,
  ...RUNNERS,
  ...REFUSALS,
  sample(
    'pytest',
    `test_cart.py::test_add PASSED                    [ 33%]
test_cart.py::test_none FAILED                   [ 66%]
=================== FAILURES ===================
__________________ test_none ___________________

    def test_none():
>       parse(None)

test_cart.py:6:
_ _ _ _ _ _ _ _ _ _ _ _ _ _ _ _ _ _ _ _ _ _ _ _

    def parse(x):
>       return x.strip()
E       AttributeError: 'NoneType' object has no attribute 'strip'

cart.py:3: AttributeError
=========== short test summary info ============
FAILED test_cart.py::test_none - AttributeError: 'NoneType' obj...
FAILED test_cart.py::test_eq[a - b] - assert 1 == 2
==== 2 failed, 1 passed, 1 xfailed in 0.12s ====`,
    {
      verdict: 'failed',
      tests: counts(1, 2, 1),
      failedTests: ['test_cart.py::test_none', 'test_cart.py::test_eq[a - b]'],
      error: {
        tool: 'pytest',
        category: 'AttributeError',
        files: ['cart.py', 'test_cart.py'],
        symbol: 'parse',
        distinctive: true,
      },
    },
  ),
  sample(
    'pytest, collecting',
    `test_b.py:1: in <module>\n    import yaml\nE   ModuleNotFoundError: No module named 'yaml'\n1 error in 0.10s`,
    {
      verdict: 'failed',
      error: { nature: 'environment', missing: 'yaml', files: ['test_b.py'] },
    },
  ),
  sample('pytest, nothing selected', '==== 4 deselected in 0.01s ====', { verdict: 'ran-nothing' }),
  sample(
    'unittest',
    `test_add (shop.T.test_add)
Adds an item. ... ok
test_old (shop.T) ... ok
======================================
FAIL: test_sum (shop.T)
--------------------------------------
Traceback (most recent call last):
  File "/srv/shop/tests.py", line 14, in test_sum
    self.assertEqual(1, 2)
AssertionError: 1 != 2

--------------------------------------
Ran 4 tests in 0.002s

FAILED (failures=1, expected failures=1)`,
    {
      verdict: 'failed',
      tests: counts(2, 1, 1),
      failedTests: ['shop.T.test_sum'],
      error: { symbol: 'test_sum', distinctive: false },
    },
  ),
  sample(
    'unittest, importing',
    `ERROR: forms (unittest.loader._FailedTest)
--------------------------------------
Traceback (most recent call last):
  File "/usr/lib/python3.6/unittest/loader.py", line 34, in testFailure
    raise self._exception
ImportError: Failed to import test module: forms
Traceback (most recent call last):
  File "/usr/lib/python3.6/unittest/loader.py", line 153, in loadTestsFromName
    module = __import__(module_name)
AttributeError: module 'shop' has no attribute 'Form'`,
    { verdict: 'failed', error: { category: 'AttributeError', files: [] } },
  ),
  sample(
    'unittest, an unknown test',
    `ERROR: gone (unittest.loader._FailedTest.gone)\n------\nAttributeError: type object 'T' has no attribute 'gone'`,
    {
      verdict: 'failed',
      error: { tool: 'unittest', category: 'AttributeError' },
    },
  ),
  sample('unittest, all skipped', 'Ran 2 tests in 0.001s\n\nOK (skipped=2)', {
    verdict: 'ran-nothing',
    tests: counts(0, 0, 2),
  }),
  sample('a traceback', TRACEBACK, {
    verdict: 'failed',
    error: { category: 'TypeError', files: ['/srv/shop/cart.py', '/srv/shop/main.py'], symbol: 'load', nature: 'code' },
  }),
  sample(
    'a chained traceback',
    `${TRACEBACK}\n\nDuring handling of the above exception, another exception occurred:\n\nTraceback (most recent call last):\n  File "main.py", line 11, in <module>\nshop.errors.BadCart: the cart is empty`,
    {
      verdict: 'failed',
      error: { key: 'BadCart: the cart is empty' },
    },
  ),
  sample('a Python syntax error', '  File "a.py", line 1\n    def f(:\n          ^\nSyntaxError: invalid syntax', {
    verdict: 'failed',
    error: { files: ['a.py'], distinctive: false },
  }),
  sample(
    'an exception group',
    '  | ExceptionGroup: many (1 sub-exception)\n  +-+------- 1 -------\n    | ValueError: bad port\n    +-------',
    {
      verdict: 'failed',
      error: { key: 'ValueError: bad port' },
    },
  ),
  sample(
    'mypy',
    'cart.py:3: error: Name "qty" is not defined  [name-defined]\nFound 1 error in 1 file (checked 2 source files)',
    {
      verdict: 'failed',
      error: { tool: 'mypy', category: 'name-defined', files: ['cart.py'] },
    },
  ),
  style(
    'ruff',
    'F401 [*] `os` imported but unused\n --> a.py:1:8\nb.py:2:8: F401 [*] `re` imported but unused',
    'F401',
    ['a.py', 'b.py'],
  ),
  sample('ruff, fixing', 'Found 2 errors (2 fixed, 0 remaining).', { verdict: 'passed', rewroteFiles: true }),
  style('black', 'would reformat a.py\n1 file would be reformatted.', 'format', ['a.py']),
  sample(
    'node',
    `file:///srv/shop/cart.mjs:2
function parse(x) { return x.trim() }
                             ^

TypeError: Cannot read properties of undefined (reading 'trim')
    at parse (file:///srv/shop/cart.mjs:2:30)
    at run (/srv/shop/node_modules/cli/index.js:8:1)
    at async main (/srv/shop/main.mjs:4:3)
    at ModuleJob.run (node:internal/modules/esm/module_job:343:25)

Node.js v24.1.0`,
    {
      verdict: 'failed',
      error: { tool: 'node', files: ['/srv/shop/cart.mjs', '/srv/shop/main.mjs'], symbol: 'parse' },
    },
  ),
  sample(
    'node:test, TAP',
    `ok 1 - adds
not ok 2 - parses
  ---
  failureType: 'testCodeFailure'
  error: "Cannot read properties of undefined (reading 'trim')"
  name: 'TypeError'
  stack: |-
    parse (file:///srv/shop/cart.mjs:2:28)
  ...
not ok 3 - later # TODO
# pass 1
# fail 1
# cancelled 0
# skipped 0
# todo 1`,
    {
      verdict: 'failed',
      tests: counts(1, 1, 1),
      failedTests: ['parses'],
      error: { key: "TypeError: Cannot read properties of undefined (reading 'trim')", symbol: 'parse' },
    },
  ),
  sample(
    'node:test, spec',
    `✔ adds (0.51ms)\nℹ pass 1\nℹ fail 1\n\n✖ failing tests:\n\ntest at a.test.mjs:3:1\n✖ sums (1.42ms)\n  AssertionError [ERR_ASSERTION]: 1 == 2\n      at TestContext.<anonymous> (file:///srv/a.test.mjs:3:93)`,
    {
      verdict: 'failed',
      tests: counts(1, 1),
      failedTests: ['sums'],
      error: { files: ['/srv/a.test.mjs'], distinctive: false },
    },
  ),
  sample(
    'node:test, a file that crashes',
    `# Error [ERR_MODULE_NOT_FOUND]: Cannot find package 'zod' imported from /srv/a.test.mjs\n#     at resolve (node:internal/modules/esm/resolve:768:81)\n# Node.js v24.1.0\nnot ok 1 - a.test.mjs\n  ---\n  error: 'test failed'\n  ...\n# pass 0\n# fail 1`,
    {
      verdict: 'failed',
      error: { nature: 'environment', missing: 'zod' },
    },
  ),
  sample(
    'Jest',
    `FAIL src/cart.test.js
  ● cart › sums

    expect(received).toBe(expected) // Object.is equality

    > 4 |   expect(sum()).toBe(2)

      at Object.toBe (src/cart.test.js:4:17)

Tests:       1 failed, 1 skipped, 3 passed, 5 total`,
    {
      verdict: 'failed',
      tests: counts(3, 1, 1),
      failedTests: ['cart › sums'],
      error: { category: 'AssertionError', files: ['src/cart.test.js'], distinctive: false },
    },
  ),
  sample(
    'Jest, a suite that cannot load',
    `  ● Test suite failed to run\n\n    Cannot find module 'dayjs' from 'src/a.js'\n\nTest Suites: 1 failed, 1 total\nTests:       0 total`,
    {
      verdict: 'failed',
      failedTests: [],
      error: { nature: 'environment', missing: 'dayjs' },
    },
  ),
  sample(
    'Vitest',
    ` ✓ a.test.ts > cart > adds 2ms
⎯⎯⎯⎯⎯⎯⎯ Failed Tests 1 ⎯⎯⎯⎯⎯⎯⎯

 FAIL  a.test.ts > cart > parses
TypeError: qty is not a function
 ❯ parse src/cart.ts:1:28
 ❯ a.test.ts:2:54

 Test Files  1 failed (1)
      Tests  1 failed | 1 passed (2)`,
    {
      verdict: 'failed',
      tests: counts(1, 1),
      failedTests: ['a.test.ts > cart > parses'],
      error: { tool: 'vitest', files: ['src/cart.ts', 'a.test.ts'], symbol: 'parse' },
    },
  ),
  sample('Vitest, no file', 'No test files found, exiting with code 1\nnpm error code 1', { verdict: 'ran-nothing' }),
  sample(
    'Bun',
    `error: the queue is full
      at <anonymous> (/srv/queue.test.ts:18:25)
(pass) queue > logs [0.10ms]
error: no price for this item
      at price (/srv/cart.ts:4:9)
(fail) cart > prices [0.42ms]

 1 pass
 2 skip
 1 fail`,
    {
      verdict: 'failed',
      tests: counts(1, 1, 2),
      failedTests: ['cart > prices'],
      errors: [{ key: 'Error: no price for this item', files: ['/srv/cart.ts'], symbol: 'price' }],
    },
  ),
  sample(
    'tsc',
    `src/a.ts(2,5): error TS2304: Cannot find name 'qty'.\nsrc/b.ts:9:1 - error TS2304: Cannot find name 'qty'.`,
    {
      verdict: 'failed',
      errors: [{ category: 'TS2304', files: ['src/a.ts', 'src/b.ts'], distinctive: true }],
    },
  ),
  style(
    'ESLint',
    '/srv/a.js\n  1:7  warning  Unexpected console statement  no-console\n  2:9  error    Missing semicolon  semi\n\n✖ 2 problems (1 error, 1 warning)',
    'semi',
    ['/srv/a.js'],
  ),
  sample(
    'Biome',
    `src/a.ts:1:8 lint/correctness/noUnusedImports  FIXABLE  ━━━━━━━━

  ! This import is unused.

src/my cart.ts format ━━━━━━━━

  × Formatter would have printed the following content:

Checked 2 files in 4ms. No fixes applied.
Found 1 error.
check ━━━━━━━━

  × Some errors were emitted while running checks.`,
    {
      verdict: 'failed',
      errors: [{ key: 'format', files: ['src/my cart.ts'] }, { key: 'lint/correctness/noUnusedImports' }],
    },
  ),
  style(
    'Biome, cut',
    '  × The imports and exports are not sorted.\nFound 1 error.',
    'assist/source/organizeImports',
    [],
  ),
  sample('Biome, fixing', 'Checked 9 files in 31ms. Fixed 2 files.', { verdict: 'passed', rewroteFiles: true }),
  style('Prettier', '[warn] src/a.ts\n[warn] Code style issues found in the above file.', 'format', ['src/a.ts']),
  sample(
    'go test',
    '--- PASS: TestAdd (0.00s)\n--- FAIL: TestSum (0.00s)\n    cart_test.go:9: got 3, want 4\nFAIL\nFAIL\tshop/cart\t0.002s',
    {
      verdict: 'failed',
      failedTests: ['TestSum'],
      error: { files: ['cart_test.go'], symbol: 'TestSum' },
    },
  ),
  sample('go test, some packages bare', '?   \tshop/cmd\t[no test files]\nok  \tshop/cart\t(cached)', {
    verdict: 'passed',
  }),
  sample('go build', '# shop/cart\n./cart.go:7:2: undefined: qty', {
    verdict: 'failed',
    error: { tool: 'go', files: ['./cart.go'] },
  }),
  sample(
    'a Go panic',
    'panic: assignment to entry in nil map\n\ngoroutine 1 [running]:\nshop.(*Cart).Add(0xc000012345)\n\t/srv/cart.go:8 +0x1d\nmain.main()\n\t/srv/main.go:4 +0x2',
    {
      verdict: 'failed',
      error: { files: ['/srv/cart.go', '/srv/main.go'], symbol: 'Add' },
    },
  ),
  style('gofmt', 'diff cart.go.orig cart.go', 'format', ['cart.go']),
  sample(
    'cargo build',
    'warning: unused import: `Read`\n --> src/io.rs:1:5\nerror[E0425]: cannot find value `qty` in this scope\n --> src/lib.rs:4:13\nerror: could not compile `shop` (lib)',
    {
      verdict: 'failed',
      errors: [{ category: 'E0425', files: ['src/lib.rs'] }, { files: ['src/io.rs'] }],
    },
  ),
  sample(
    'cargo test',
    "test cart::adds ... ok\ntest cart::sums ... FAILED\nthread 'cart::sums' (41) panicked at src/cart.rs:3:18:\nassertion `left == right` failed\ntest result: FAILED. 1 passed; 1 failed; 0 ignored; 0 measured; 0 filtered out; finished in 0.00s",
    {
      verdict: 'failed',
      tests: counts(1, 1),
      failedTests: ['cart::sums'],
      error: { files: ['src/cart.rs'], symbol: 'sums', distinctive: false },
    },
  ),
  sample(
    'cargo test, no doc tests',
    'test result: ok. 3 passed; 0 failed; 0 ignored\ntest result: ok. 0 passed; 0 failed; 0 ignored',
    { verdict: 'passed', tests: counts(3, 0) },
  ),
  style(
    'Clippy',
    'error: unneeded `return` statement\n --> src/lib.rs:2:5\n  = note: `-D clippy::needless-return` implied by `-D warnings`',
    'needless_return',
    ['src/lib.rs'],
  ),
  style('rustfmt', 'Diff in /srv/src/lib.rs:1:', 'format', ['/srv/src/lib.rs']),
  sample(
    'Maven, compiling',
    '[ERROR] /srv/Cart.java:[5,9] cannot find symbol\n  symbol:   variable qty\n[INFO] BUILD FAILURE',
    {
      verdict: 'failed',
      errors: [{ key: 'compile: cannot find symbol variable qty', files: ['/srv/Cart.java'] }],
    },
  ),
  sample(
    'Maven, testing',
    `[ERROR] shop.CartTest.sums -- Time elapsed: 0.01 s <<< ERROR!
java.lang.IllegalStateException: the cart is closed
\tat java.base/java.util.Optional.orElseThrow(Optional.java:403)
\tat shop.Cart.sum(Cart.java:12)
[ERROR] Tests run: 3, Failures: 0, Errors: 1, Skipped: 0`,
    {
      verdict: 'failed',
      tests: counts(2, 1),
      failedTests: ['shop.CartTest.sums'],
      error: { category: 'IllegalStateException', files: ['Cart.java'], symbol: 'sum' },
    },
  ),
  sample(
    'Gradle',
    'CartTest > sums() FAILED\n    org.opentest4j.AssertionFailedError at CartTest.java:9\n\n3 tests completed, 1 failed\nBUILD FAILED in 2s',
    {
      verdict: 'failed',
      tests: counts(2, 1),
      failedTests: ['CartTest > sums()'],
      error: { files: ['CartTest.java'] },
    },
  ),
  sample(
    'gcc',
    'a.c: In function ‘main’:\na.c:2:27: error: ‘qty’ undeclared (first use in this function)\nmake: *** [Makefile:2: all] Error 1',
    {
      verdict: 'failed',
      errors: [{ key: "compile: 'qty' undeclared (first use in this function)", files: ['a.c'], symbol: 'main' }],
    },
  ),
  sample('clang', "a.c:1:10: fatal error: 'zlib.h' file not found\n1 error generated.", {
    verdict: 'failed',
    error: { nature: 'environment', missing: 'zlib.h' },
  }),
  sample('the linker', "b.c:(.text+0x5): undefined reference to `price'\ncollect2: error: ld returned 1 exit status", {
    verdict: 'failed',
    error: { category: 'link', files: ['b.c'] },
  }),
  sample('husky', 'husky - pre-commit script failed (code 1)', {
    verdict: 'failed',
    error: { category: 'wrapper', distinctive: false },
  }),
  sample('pre-commit', 'check yaml.........Passed\nblack..............Failed\n- files were modified by this hook', {
    verdict: 'failed',
    rewroteFiles: true,
  }),
  sample('a plain closing line', '= tests finished: 12 passed, 1 failed, 2 exceptions, in 0.3 seconds =', {
    verdict: 'failed',
    tests: counts(12, 3),
  }),
  sample('expected failures', '= tests finished: 12 passed, 2 expected to fail, in 0.3 seconds =', {
    verdict: 'passed',
    tests: counts(12, 0, 2),
  }),
  sample('a wrapped closing line', 'tests finished: 12 passed, 1 skipped,\n1 exceptions, in 0.3 seconds', {
    verdict: 'failed',
    tests: counts(12, 1, 1),
  }),
  sample('Mocha', '  4 passing (9ms)\n  1 failing', { verdict: 'failed', tests: counts(4, 1) }),
  sample('RSpec', '5 examples, 0 failures, 1 pending', { verdict: 'passed', tests: counts(4, 0, 1) }),
  launch('python -m', '/usr/bin/python3: No module named pytest', 'pytest'),
  launch('bash', '/bin/bash: line 1: pytest: command not found', 'pytest'),
  launch('sh', 'sh: 1: vitest: not found', 'vitest'),
  launch('zsh', 'zsh:1: command not found: bun', 'bun'),
  launch('a script without its mode bit', 'bash: ./run.sh: Permission denied', './run.sh'),
  launch('a script that is not there', 'bash: line 1: bin/check: No such file or directory', 'bin/check'),
  launch(
    'PowerShell',
    "pytest: The term 'pytest' is not recognized as a name of a cmdlet, function, script file, or executable program.",
    'pytest',
  ),
  launch('npm', 'npm error Missing script: "lint"\nnpm error', 'lint'),
  launch('pnpm', ' ERR_PNPM_NO_SCRIPT  Missing script: lint', 'lint'),
  launch('Yarn', 'error Command "lint" not found.', 'lint'),
  launch('bun run', 'error: Script not found "lint"', 'lint'),
  launch('make', "make: *** No rule to make target 'check'.  Stop.", 'check'),
  launch('clap', "error: unrecognized subcommand 'run'\n\nUsage: tool <COMMAND>", 'run'),
  launch('argparse', 'pytest: error: unrecognized arguments: --cov=shop', '--cov'),
  launch('commander', "error: unknown option '--fast'", '--fast'),
  launch('cobra', 'Error: unknown command "vet" for "tool"', 'vet'),
]
