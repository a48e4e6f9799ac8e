import { closes, counts, finds, lacks, launch, sample, verdict } from './sample.ts'

const fails = (name, output, test, error = undefined) =>
  sample(name, output, { verdict: 'failed', failedTests: [test], error })
const ends = (name, output, ...numbers) => sample(name, output, { tests: counts(...numbers) })
const blames = (name, output, key) => sample(name, output, { error: { key, distinctive: true } })
const vague = (name, output) => sample(name, output, { error: { distinctive: false } })
const lint = (rule, file, line) => ({ rule, file, line, isStyle: true })
const wentWrong = reason => `* What went wrong:\nExecution failed for task ':app:check'.\n> ${reason}`

// biome-ignore format: one sample a line
export const ECOSYSTEMS = [
  fails('ExUnit', '  1) test adds (Shop.CartTest)\n     test/cart_test.exs:8\n     Assertion with == failed', 'test/cart_test.exs adds (Shop.CartTest)', { distinctive: false }),
  ends('ExUnit’s counts', '1 doctest, 12 tests, 1 failure', 11, 1),
  launch('an unknown task of Mix', '** (Mix) The task "credo" could not be found', 'credo'),
  finds('Elixir’s compiler', 'error: undefined function x/0\n  │\n3 │   x()\n  │\n  └─ lib/a.ex:3:5: Shop.a/0', { file: 'lib/a.ex', line: 3, severity: 'error' }),
  closes('Elixir’s last line', '== Compilation error in file lib/a.ex =='),
  finds('Credo', '┃ [R] → Modules should have a @moduledoc tag.\n┃       lib/a.ex:1:11 #(Shop.A)', lint('modules-should-have-moduledoc-tag', 'lib/a.ex', 1)),
  verdict('Credo’s count', '20 mods/funs, found no issues.', 'passed'),
  fails('Flutter', '00:01 +3 -1: /srv/shop/test/cart_test.dart: adds up [E]\n  Expected: <2>', 'test/cart_test.dart: adds up'),
  ends('Dart’s counts', '00:02 +13 ~2 -1: Some tests failed.', 13, 1, 2),
  finds('flutter analyze', "   info • Don't invoke 'print' • lib/a.dart:20:18 • avoid_print", lint('avoid_print', 'lib/a.dart', 20)),
  finds('dart analyze', "  error - lib/a.dart:2:1 - Undefined name 'x'. - undefined_identifier", { rule: 'undefined_identifier', isStyle: false }),
  verdict('a clean analysis', 'No issues found! (ran in 2.0s)', 'passed'),
  finds('Dart’s compiler', "lib/a.dart:3:6: Error: Type 'User' not found.", { file: 'lib/a.dart', rule: 'compile' }),
  fails('XCTest', "Test Case '-[ShopTests.CartTests testAdds]' failed (0.002 seconds).", 'CartTests.testAdds'),
  fails('XCTest’s assertion', 'Tests/A.swift:12: error: CartTests.testAdds : XCTAssertTrue failed', 'CartTests.testAdds', { distinctive: false }),
  ends('XCTest’s counts', ['CartTests', 'All tests'].map(suite => `Test Suite '${suite}' failed at noon.\n\t Executed 9 tests, with 1 failure (0 unexpected) in 1 second`).join('\n'), 8, 1),
  ends('Swift Testing’s count', '✔ Test run with 4 tests in 2 suites passed after 0.003 seconds.', 4, 0),
  fails('Swift Testing', '✘ Test "adds up" failed after 0.002 seconds with 1 issue.', '"adds up"'),
  verdict('xcodebuild’s success', '** BUILD SUCCEEDED **', 'passed'),
  closes('xcodebuild’s failure', '** TEST FAILED **'),
  fails('Deno', 'adds => ./cart_test.ts:3:6\nerror: AssertionError: Values are not equal.', 'cart_test.ts adds', { distinctive: false }),
  ends('Deno’s counts', 'FAILED | 5 passed | 1 failed (20ms)', 5, 1),
  closes('Deno’s last line', 'error: Type checking failed.'),
  finds('deno check', "TS2304 [ERROR]: Cannot find name 'x'.\n    at file:///srv/shop/a.ts:1:7", { rule: 'TS2304', file: '/srv/shop/a.ts' }),
  finds('deno lint', 'error[no-explicit-any]: `any` type is not allowed\n --> a.ts:3:10', lint('no-explicit-any', 'a.ts', 3)),
  verdict('a clean deno lint', 'Checked 12 files', 'passed'),
  fails('Bazel', '//shop:cart_test    FAILED in 0.4s', '//shop:cart_test'),
  ends('Bazel’s counts', 'Executed 1 out of 3 tests: 2 tests pass and 1 fails locally.', 2, 1),
  verdict('Bazel’s success', 'INFO: Build completed successfully, 4 total actions', 'passed'),
  closes('Bazel’s failure', 'ERROR: Build did NOT complete successfully'),
  finds('TFLint', 'Warning: `region` variable has no type (terraform_typed_variables)\n\n  on a.tf line 1:\n   1: variable "region" {', lint('terraform_typed_variables', 'a.tf', 1)),
  finds('Terraform', '╷\n│ Error: Unsupported argument\n│\n│   on main.tf line 4, in module "net":\n╵', { file: 'main.tf', line: 4 }),
  verdict('a valid configuration', 'Success! The configuration is valid.', 'passed'),
  finds('Hadolint', 'Dockerfile:4 DL3008 warning: Pin versions in apt get install.', lint('DL3008', 'Dockerfile', 4)),
  fails('CTest', '\t  3 - cart_adds (Failed)', 'cart_adds'),
  ends('CTest’s counts', '90% tests passed, 1 tests failed out of 10', 9, 1),
  fails('GoogleTest', '[  FAILED  ] 1 test, listed below:\n[  FAILED  ] Cart.Adds', 'Cart.Adds'),
  verdict('GoogleTest’s success', '[  PASSED  ] 8 tests.', 'passed'),
  fails('nextest', '        FAIL [   0.005s] shop cart::adds', 'cart::adds'),
  ends('nextest’s counts', '     Summary [   0.020s] 8 tests run: 7 passed, 1 failed, 0 skipped', 7, 1),
  fails('gotestsum', '✖  cart (10ms)\n=== FAIL: cart TestAdds (0.00s)', 'TestAdds'),
  ends('gotestsum’s counts', 'DONE 40 tests, 2 skipped, 1 failure in 1.2s', 37, 1, 2),
  fails('Jest behind grep', 'FAIL src/cart.test.ts\nTests:       1 failed, 11 passed, 12 total', 'src/cart.test.ts'),
  fails('Maven behind tail', '[ERROR]   CartTest.adds:12 expected: <1> but was: <2>', 'CartTest.adds'),
  fails('ScalaTest', '[info] - should add *** FAILED ***', 'should add'),
  ends('ScalaTest’s counts', '[info] Tests: succeeded 8, failed 1, canceled 0, ignored 0, pending 0', 8, 1),
  fails('Pest', '   FAILED  Tests\\HomeTest > it loads   MissingAppKeyException\n  No key has been specified.', 'Tests\\HomeTest > it loads', { category: 'MissingAppKeyException' }),
  lacks('Rails’ migrations', 'Migrations are pending. To resolve this issue, run:'),
  lacks('Node’s heap', 'FATAL ERROR: Reached heap limit Allocation failed - JavaScript heap out of memory'),
  launch('a file that Node cannot run', 'TypeError [ERR_UNKNOWN_FILE_EXTENSION]: Unknown file extension ".ts" for a.ts', '.ts'),
  blames('any code of npm', 'npm error code EBADPLATFORM\nnpm error Unsupported platform for fsevents', 'EBADPLATFORM: Unsupported platform for fsevents'),
  blames('Maven’s reason', '[ERROR] Failed to execute goal a:b:1:check (default) on project shop: The licence header is missing -> [Help 1]', 'error: The licence header is missing'),
  blames('Gradle’s reason', wentWrong('The licence header is missing'), 'error: The licence header is missing'),
  vague('Gradle without a reason', wentWrong('Compilation failed; see the compiler error output for details.')),
  blames('the cause of a Java exception', 'java.lang.IllegalStateException: Failed to load the context\n\tat a.B.c(B.java:1)\nCaused by: java.io.IOException: The pool is closed\n\tat a.B.d(B.java:2)', 'IOException: The pool is closed'),
  blames('the cause of a failed step', 'error: failed to run a build command\n\nCaused by:\n  --- stderr\n  protoc is missing', 'error: failed to run a build command: protoc is missing'),
]
