import { closes, counts, lacks, sample, verdict } from './sample.ts'

const fails = (name, output, id, error = undefined) =>
  sample(name, output, { verdict: 'failed', failedTests: [id], error })
const counted = (name, output, ...numbers) =>
  sample(name, output, { tests: counts(numbers[0], numbers[1], numbers[2]) })

/** Test runners, task runners and hooks. */
export const RUNNERS = [
  fails('pytest, verbose and cut', 'a.py::test_add PASSED [ 50%]\na.py::test_sum FAILED [100%]', 'a.py::test_sum'),
  fails('unittest, verbose and cut', 'test_add (shop.T) ... ok\ntest_sum (shop.T) ... FAIL', 'shop.T.test_sum'),
  sample('passing tests that speak of errors', 'PASS reports an error\na.py::test_a[not found] PASSED', { errors: [] }),
  sample("a shell's start-up noise", '/home/a/.bashrc: line 3: nvm: command not found', { errors: [] }),
  sample(
    'RSpec, with its reports',
    `  1) Cart sums
     Failure/Error: expect(1).to eq(2)

       expected: 2
     # ./spec/a_spec.rb:4:in \`block (2 levels) in <top (required)>'

  2) Cart loads
     Failure/Error: Rates.new

     NameError:
       uninitialized constant Rates
     # ./lib/cart.rb:7:in \`load'

3 examples, 2 failures

rspec ./spec/a_spec.rb:3 # Cart sums
rspec ./spec/a_spec.rb:6 # Cart loads`,
    {
      tests: counts(1, 2),
      failedTests: ['spec/a_spec.rb Cart sums', 'spec/a_spec.rb Cart loads'],
      errors: [
        { distinctive: false },
        { key: 'NameError: uninitialized constant Rates', files: ['./lib/cart.rb'], symbol: 'load' },
      ],
    },
  ),
  fails(
    'RSpec, a file that cannot load',
    "An error occurred while loading ./spec/b_spec.rb. - Did you mean?\nFailure/Error: require 'dotenv'\n\nLoadError:\n  cannot load such file -- dotenv\n0 examples, 0 failures, 1 error occurred outside of examples",
    'spec/b_spec.rb',
    { key: 'LoadError: cannot load such file -- dotenv', missing: 'dotenv' },
  ),
  fails(
    'Minitest',
    "  1) Error:\nCartTest#test_load:\nNameError: uninitialized constant Rates\n    a_test.rb:4:in `test_load'",
    'CartTest#test_load',
    { category: 'NameError', files: ['a_test.rb'] },
  ),
  sample('Ruby', "a.rb:1:in 'Kernel#require': cannot load such file -- pg (LoadError)", {
    verdict: 'failed',
    error: { missing: 'pg' },
  }),
  lacks('Bundler', 'Could not find pg-1.5.4, puma-6.4.0 in locally installed gems'),
  sample(
    'PHPUnit',
    'There was 1 error:\n\n1) Shop\\CartTest::testLoad\nError: Class "Rates" not found\n\n/srv/vendor/x/a.php:9\n/srv/tests/CartTest.php:4\n\nThere was 1 risky test:\n\n1) Shop\\CartTest::testRisky\nThis test did not perform any assertions\n\nTests: 4, Assertions: 2, Errors: 1, Skipped: 1, Risky: 1.',
    {
      tests: counts(2, 1, 1),
      failedTests: ['Shop\\CartTest::testLoad'],
      error: { key: 'Error: Class "Rates" not found', files: ['/srv/tests/CartTest.php'] },
    },
  ),
  counted('PHPUnit, content', 'OK (3 tests, 5 assertions)', 3, 0),
  verdict('PHPUnit, no test', 'No tests executed!', 'ran-nothing'),
  sample('PHP', "PHP Fatal error:  Uncaught Error: Failed opening required 'vendor/autoload.php' in /srv/a.php:1", {
    verdict: 'failed',
    error: { missing: 'vendor/autoload.php', files: ['/srv/a.php'] },
  }),
  sample(
    'dotnet test',
    '  Passed Shop.CartTests.Adds [< 1 ms]\n  Failed Shop.CartTests.Loads [3 ms]\n  Error Message:\n   System.IO.InvalidDataException : The rates table is empty\n  Stack Trace:\n     at Shop.Cart.Load() in /srv/Cart.cs:line 4\nFailed!  - Failed:     1, Passed:     1, Skipped:     0, Total:     2',
    {
      tests: counts(1, 1),
      failedTests: ['Shop.CartTests.Loads'],
      error: { key: 'InvalidDataException: The rates table is empty', files: ['/srv/Cart.cs'] },
    },
  ),
  verdict('dotnet test, no test', 'No test matches the given testcase filter `X` in a.dll', 'ran-nothing'),
  sample(
    'Playwright',
    '  ✓  1 [chromium] › a.spec.ts:3:3 › adds (1.1s)\n  ✘  2 [chromium] › a.spec.ts:9:3 › pays (3.5s)\n  1 failed\n  1 passed (1.2m)',
    {
      tests: counts(1, 1),
      failedTests: ['[chromium] › a.spec.ts › pays'],
    },
  ),
  fails(
    "Playwright's report",
    '  1) [chromium] › a.spec.ts:9:3 › pays ────\n\n    TypeError: pay is not a function',
    '[chromium] › a.spec.ts › pays',
    { category: 'TypeError' },
  ),
  fails(
    "Mocha's report",
    '  1) cart\n       sums:\n     TypeError: sum is not a function\n      at Context.<anonymous> (test/a.js:4:5)',
    'cart sums',
    { files: ['test/a.js'] },
  ),
  fails(
    'Jest, naming the suite that cannot load',
    "FAIL src/a.test.js\n  ● Test suite failed to run\n\n    Cannot find module 'dayjs'",
    'src/a.test.js',
  ),
  fails('Jest behind grep', '  ● cart › sums\n  ● cart › sums', 'cart › sums'),
  verdict("Jest's count of suites", 'Test Suites: 1 failed, 1 total', 'failed'),
  counted("Jest's counts", 'Test Suites: 1 passed, 1 total\nTests:       2 skipped, 3 passed, 5 total', 3, 0, 2),
  verdict('Jest, no test', 'No tests found, exiting with code 1', 'ran-nothing'),
  fails("Vitest's list", ' × a.test.ts > cart > sums 3ms', 'a.test.ts > cart > sums'),
  verdict("Vitest's count of files", ' Test Files  1 failed (1)', 'failed'),
  fails(
    'Bun, a file that cannot load',
    "src/a.test.ts:\n\n# Unhandled error between tests\n-------\nerror: Cannot find module 'zod' from '/srv/a.ts'",
    'src/a.test.ts',
    { missing: 'zod' },
  ),
  verdict('Bun, no test', 'error: regex "x" matched 0 tests. Searched 2 files', 'ran-nothing'),
  sample('node:test, a failing to-do', '✖ later (1.2ms) # TODO\n  Error: not yet built\n    at f (a.js:1:1)', {
    verdict: 'unknown',
  }),
  verdict('a crash whose error was cut off', '}\n\n\nNode.js v24.1.0', 'failed'),
  fails("SymPy's runner", '____ sympy/core/tests/test_a.py:test_add ____', 'sympy/core/tests/test_a.py:test_add'),
  verdict('pytest behind head', '==== FAILURES ====', 'failed'),
  verdict('pytest, no test', '==== no tests ran in 0.01s ====', 'ran-nothing'),
  verdict('Django, no test', 'Found 0 test(s).', 'ran-nothing'),
  sample('a traceback cut at both ends', 'Traceback (most recent call last):', { verdict: 'failed' }),
  fails('a Go package that does not build', 'FAIL\tshop/cart [build failed]', 'shop/cart'),
  verdict('a failed Go package', 'FAIL\tshop/cart\t0.01s', 'failed'),
  verdict('go test behind tail', 'ok  \tshop/till\t0.01s\nFAIL', 'failed'),
  verdict('go test, no test', 'ok  \tshop/cart\t0.01s [no tests to run]', 'ran-nothing'),
  fails(
    'a Go test that logs its progress',
    '--- FAIL: TestPay (0.01s)\n    a_test.go:5: Phase one of the payment\n    a_test.go:9: the till should be closed',
    'TestPay',
    { key: 'test-failure: the till should be closed' },
  ),
  fails(
    'a Go test that logs only progress',
    '--- FAIL: TestPay (0.01s)\n    a_test.go:5: Phase one of the payment',
    'TestPay',
    { distinctive: false },
  ),
  fails(
    'Go tests side by side',
    '=== RUN   TestPay\n    a_test.go:9: the till should be closed\n=== RUN   TestAdd\n    b_test.go:3: no rates, so adding at par\n--- FAIL: TestPay (0.01s)',
    'TestPay',
    { files: ['a_test.go'] },
  ),
  fails(
    'testify',
    '--- FAIL: TestPay (0.01s)\n    a_test.go:9: \n        \tError:      \tReceived unexpected error:\n        \t            \tdial tcp 127.0.0.1:5432: connection refused',
    'TestPay',
    { nature: 'environment' },
  ),
  verdict('Maven, no test', '[INFO] No tests to run.', 'ran-nothing'),
  lacks('npm outside a package', 'npm error enoent Could not read package.json: Error: ENOENT'),
  lacks('a stale lockfile', ' ERR_PNPM_OUTDATED_LOCKFILE  Cannot install with "frozen-lockfile"'),
  lacks(
    'mise in a new folder',
    'mise ERROR Config files in ~/shop/mise.toml are not trusted.\nmise ERROR Run with --verbose or MISE_VERBOSE=1 for more information',
  ),
  closes("npm's closing line", ' ELIFECYCLE  Test failed.'),
  closes("just's closing line", 'error: Recipe `lint` failed on line 2 with exit code 3'),
  closes("Turborepo's count", ' Tasks:    1 successful, 2 total'),
  verdict('Turborepo, content', ' Tasks:    2 successful, 2 total', 'passed'),
  verdict('tox, content', '  congratulations :) (2.1 seconds)', 'passed'),
  closes('lint-staged', '[FAILED] eslint --fix [FAILED]'),
  verdict('pre-commit, content', 'ruff.........Passed', 'passed'),
  closes('gh pr checks', 'lint\tfail\t24s\thttps://example.com/runs/1\t\ntest\tpass\t1m\thttps://example.com/runs/2'),
  sample('a signal', './a.sh: line 3: 41 Segmentation fault      (core dumped) ./a', {
    verdict: 'failed',
    error: { category: 'signal' },
  }),
]
