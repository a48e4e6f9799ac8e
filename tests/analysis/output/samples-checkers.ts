import { closes, finds, lacks, sample, verdict } from './sample.ts'

const at = (rule, file, line, more = {}) => ({ rule, file, line, ...more })
const problems = (errors, warnings = 0, rules = []) => ({ problems: { errors, warnings, rules } })

/** Compilers and linters. */
export const CHECKERS = [
  sample(
    'golangci-lint',
    `db/a.go:7:9: Error return value of \`f.Close\` is not checked (errcheck)
	f.Close()
	       ^
db/a.go:6:10: G304: Potential file inclusion via variable (gosec)
	f, _ := os.Open(name)
db/b.go:10: 10-30 lines are duplicate of \`db/b.go:40-60\` (dupl)
db/b.go:3:8: string \`one
two\` has 3 occurrences, make it a constant (goconst)
db/c.go:4:2: SA5011(related information): the pointer may be nil (staticcheck)
db/c.go:1:1: File is not properly formatted (gofmt)
db/d.go:5:2: undefined: rates (typecheck)
7 issues:
* errcheck: 1
* gosec: 1`,
    {
      verdict: 'failed',
      ...problems(7, 0, ['errcheck', 'gosec']),
      diagnostics: [
        at('errcheck', 'db/a.go', 7, { tool: 'golangci-lint', source: 'f.Close()', isStyle: true, severity: 'error' }),
        at('gosec/G304', 'db/a.go', 6, { message: 'Potential file inclusion via variable' }),
        at('dupl', 'db/b.go', 10, { message: 'N lines are duplicate of `db/b.go`' }),
        at('goconst', 'db/b.go', 3),
        { rule: 'format' },
        at('compile', 'db/d.go', 5, { isStyle: false }),
      ],
    },
  ),
  finds('golangci-lint behind tail', '\treturn nil\n\t^\n2 issues:\n* nilerr: 2', {
    rule: 'nilerr',
    file: '',
    source: 'return nil',
  }),
  verdict('golangci-lint, content', '0 issues.', 'passed'),
  finds('staticcheck', 'a.go:3:2: this value is never used (SA4006)', at('SA4006', 'a.go', 3)),
  finds(
    'a Go error that ends like a linter',
    'a.go:3:2: cannot use n as Rate value (constant)',
    at('compile', 'a.go', 3),
  ),
  lacks('a stale go.mod', 'go: updates to go.mod needed; to update it:\n\tgo mod tidy'),
  lacks('a missing build tag', 'package shop/e2e: build constraints exclude all Go files in /srv/shop/e2e'),
  sample(
    "rustc's warnings on a pass",
    `warning: unused import: \`std::fs\`
 --> src/main.rs:1:5
  |
1 | use std::fs;
  = note: \`#[warn(unused_imports)]\` on by default
warning: unused import: \`std::io\`
 --> src/main.rs:2:5
warning: \`shop\` (bin "shop") generated 5 warnings (1 duplicate)
    Finished \`dev\` profile [unoptimized] target(s) in 0.2s`,
    {
      verdict: 'passed',
      ...problems(0, 4),
      diagnostics: [
        at('unused_imports', 'src/main.rs', 1, { severity: 'warning', source: 'use std::fs;' }),
        at('unused_imports', 'src/main.rs', 2),
      ],
    },
  ),
  ...[
    ['unused_variables', 'unused variable: `n`'],
    ['unused_mut', 'variable does not need to be mutable'],
    ['unused_must_use', 'unused `Result` that must be used'],
    ['dead_code', 'function `idle` is never used'],
    ['deprecated', 'use of deprecated function `old`'],
  ].map(([rule, text]) => finds(`rustc's ${rule}, again`, `warning: ${text}\n --> a.rs:2:5`, at(rule, 'a.rs', 2))),
  finds(
    "a Rust warning above another's lint",
    'warning: odd\n --> a.rs:1:1\nwarning: odder\n --> a.rs:2:1\n  = note: `#[warn(unsafe_code)]` on',
    at('compile', 'a.rs', 1),
    at('unsafe_code', 'a.rs', 2),
  ),
  closes("cargo's closing line", 'error: could not compile `shop` (lib) due to 2 previous errors'),
  lacks('cargo outside a crate', 'error: could not find `Cargo.toml` in `/srv` or any parent directory'),
  sample(
    'markdownlint',
    'a.md:72 error MD040/fenced-code-language Fenced code blocks should have a language specified [Context: "```"]\nb.md:3:81 MD013/line-length Line length\nSummary: 2 error(s)',
    { ...problems(2), diagnostics: [at('MD040', 'a.md', 72, { source: '```' }), at('MD013', 'b.md', 3)] },
  ),
  finds(
    'ShellCheck',
    'In a.sh line 2:\necho $1\n     ^-- SC2086 (info): Double quote to prevent globbing.',
    at('SC2086', 'a.sh', 2, { source: 'echo $1' }),
  ),
  finds('yamllint', 'a.yml\n  1:5       error    too many spaces after colon  (colons)', at('colons', 'a.yml', 1)),
  finds(
    'Stylelint',
    'a.css\n  2:3  ✖  Unexpected empty block  block-no-empty',
    at('block-no-empty', 'a.css', 2, { severity: 'error' }),
  ),
  finds(
    'ktlint',
    'src/A.kt:3:1: Wildcard import (standard:no-wildcard-imports)',
    at('standard:no-wildcard-imports', 'src/A.kt', 3),
  ),
  finds(
    'oxlint',
    '  × eslint(no-debugger): `debugger` is not allowed\n   ╭─[src/a.js:5:1]',
    at('eslint(no-debugger)', 'src/a.js', 5),
  ),
  sample(
    "Biome's warnings on a pass",
    ' at src/a.ts:6:3 lint/style/useConst  FIXABLE  ━━━━━━\n\n  ! This let is never reassigned.\n\n  > 6 │   let n = 1\n\nChecked 9 files in 3ms. No fixes applied.\nFound 6 warnings.',
    {
      verdict: 'passed',
      ...problems(0, 6),
      diagnostics: [at('lint/style/useConst', 'src/a.ts', 6, { severity: 'warning', source: 'let n = 1' })],
    },
  ),
  finds("Biome's formatting, cut", '  × Formatter would have printed the following content:', { rule: 'format' }),
  finds("Biome's imports, cut", '  × The imports and exports are not sorted.', {
    rule: 'assist/source/organizeImports',
    file: '',
  }),
  closes("Biome's closing line, cut", '  × Some errors were emitted while running checks.'),
  verdict("ESLint's count", '✖ 3 problems (0 errors, 3 warnings)', 'passed', problems(0, 3)),
  verdict('too many warnings', 'ESLint found too many warnings (maximum: 0).', 'failed'),
  verdict("Prettier's closing line", '[warn] Code style issues found in 2 files.', 'failed'),
  verdict('Prettier, content', 'All matched files use Prettier code style!', 'passed'),
  sample('Prettier, writing', 'src/a.ts 12ms', { rewroteFiles: true }),
  verdict("tsc's count", 'Found 2 errors in 1 file.', 'failed', problems(2)),
  verdict('a failed bundle', 'error during build:', 'failed'),
  verdict('a bundle', '✓ built in 2.1s', 'passed'),
  verdict('mypy, content', 'Success: no issues found in 4 source files', 'passed'),
  sample(
    'Pyright',
    '  /srv/a.py:3:9 - error: Type "int" is not assignable\n    "int" is not "str" (reportAssignmentType)\n1 error, 2 warnings, 0 informations',
    { ...problems(1, 2), diagnostics: [at('reportAssignmentType', '/srv/a.py', 3)] },
  ),
  finds(
    'Ruff, with its excerpt',
    'B006 Do not use mutable defaults\n --> a.py:2:9\n  |\n1 | import os\n2 | def f(x=[]):',
    at('B006', 'a.py', 2, { source: 'def f(x=[]):' }),
  ),
  sample(
    'Ruff, grouped',
    'a.py:\n   1:8  F401 [*] `os` imported but unused\n  12:12 F821 Undefined name `y`\n\nb.py:\n  3:1 E402 Late import',
    {
      diagnostics: [at('F401', 'a.py', 1), at('F821', 'a.py', 12), at('E402', 'b.py', 3)],
    },
  ),
  finds('Pylint', 'a.py:1:0: C0114: Missing module docstring (missing-module-docstring)', at('C0114', 'a.py', 1)),
  finds('ruff format', 'Would reformat: a.py', { rule: 'format', file: 'a.py' }),
  finds('ruff format, with a diff', 'unformatted: File would be reformatted\n  --> a.py:12:12', {
    rule: 'format',
    file: 'a.py',
  }),
  finds(
    'mypy, wrapped',
    'a.py:2: error: Incompatible return value type (got "str", expected\n"int")  [return-value]\n    return "1"',
    at('return-value', 'a.py', 2, { message: 'Incompatible return value type (got "str", expected "int")' }),
  ),
  sample('cargo test, cut to its closing list', 'failures:\n    tz::tests::leap', { failedTests: ['tz::tests::leap'] }),
  finds(
    'Biome, cut to the end of a diff',
    '  825      │ - → → "a",\n  826      │ - → );\n       822 │ + → f("a");\n  827  823 │   });\n\nChecked 2 files in 1ms. No fixes applied.\nFound 1 error.',
    { rule: 'format', file: '' },
  ),
  sample(
    'Biome, cut to the end of a fix',
    '  8    │ - a·==·b;\n     8 │ + a·===·b;\n\nChecked 2 files in 1ms. No fixes applied.\nFound 1 error.',
    { diagnostics: [] },
  ),
  verdict('Ruff, content', 'All checks passed!', 'passed'),
  verdict("black's count", '2 files would be reformatted.', 'failed'),
  verdict('black, writing', '2 files reformatted, 1 file left unchanged.', 'passed', { rewroteFiles: true }),
  verdict('black, content', '3 files would be left unchanged.', 'passed'),
  sample(
    'RuboCop',
    'lib/a.rb:1:10: C: Naming/MethodParameterName: The name is too short.\ndef foo(x)\n        ^\nlib/a.rb:2:8: C: [Corrected] Style/StringLiterals: Prefer single quotes.\n1 file inspected, 2 offenses detected, 1 offense corrected',
    {
      ...problems(1),
      rewroteFiles: true,
      diagnostics: [at('Naming/MethodParameterName', 'lib/a.rb', 1, { source: 'def foo(x)' })],
    },
  ),
  sample(
    'PHPStan',
    '  Line   src/Cart.php\n ------ -------\n  12     Method Cart::sum() has no return type.\n         🪪  missingType.return\n ------ -------\n [ERROR] Found 1 error',
    { ...problems(1), diagnostics: [at('missingType.return', 'src/Cart.php', 12)] },
  ),
  finds(
    'PHP_CodeSniffer',
    'FILE: src/Cart.php\n 2 | ERROR | [ ] Each class must be in a\n   |       |     namespace (PSR1.Classes.ClassDeclaration.MissingNamespace)',
    at('PSR1.Classes.ClassDeclaration.MissingNamespace', 'src/Cart.php', 2),
  ),
  sample(
    'dotnet build, which says each thing twice',
    `${"A.cs(1,39): error CS0103: The name 'qty' does not exist [/srv/a.csproj]\nA.cs(4,2): warning CA1822: Member 'F' can be static [/srv/a.csproj]\n".repeat(2)}    1 Warning(s)\n    1 Error(s)`,
    {
      ...problems(1, 1),
      diagnostics: [
        at('CS0103', 'A.cs', 1, { isStyle: false, message: "The name 'qty' does not exist" }),
        at('CA1822', 'A.cs', 4, { isStyle: true }),
      ],
    },
  ),
  verdict('dotnet build behind tail', '    0 Warning(s)\n    1 Error(s)\nTime Elapsed 00:00:01.20', 'failed'),
  verdict(
    "dotnet's terminal logger",
    'Build failed with 2 error(s) and 1 warning(s) in 1.2s',
    'failed',
    problems(2, 1),
  ),
  lacks(
    'dotnet before a restore',
    "/srv/Sdk.targets(266,5): error NETSDK1004: Assets file 'obj/project.assets.json' not found.",
  ),
  finds(
    'Checkstyle',
    '[WARN] /srv/A.java:3:1: Missing a Javadoc comment. [MissingJavadocType]',
    at('MissingJavadocType', '/srv/A.java', 3, { severity: 'warning' }),
  ),
  finds(
    "Maven's Checkstyle",
    '[ERROR] src/A.java:[3] (imports) AvoidStarImport: Avoid the * form.',
    at('AvoidStarImport', 'src/A.java', 3),
  ),
  finds(
    'javac',
    'A.java:3: warning: [unchecked] unchecked cast\nA.java:9: 错误: 找不到符号',
    at('unchecked', 'A.java', 3, { tool: 'java' }),
    at('compile', 'A.java', 9, { severity: 'error' }),
  ),
  finds(
    'kotlinc',
    "w: file:///srv/A.kt:3:9 Variable 'n' is never used",
    at('compile', '/srv/A.kt', 3, { severity: 'warning' }),
  ),
  verdict('Maven, content', '[INFO] BUILD SUCCESS', 'passed'),
  lacks(
    "Maven's dependencies",
    '[ERROR] Failed to execute goal on project shop: Could not resolve dependencies for project shop',
  ),
  closes(
    "Maven's closing lines",
    '[INFO] BUILD FAILURE\n[ERROR] Re-run Maven using the -X switch to enable full debug logging.',
  ),
  verdict('Gradle, content', 'BUILD SUCCESSFUL in 2s', 'passed'),
  closes("Gradle's closing line", 'BUILD FAILED in 2s'),
  finds('gcc in Chinese', 'a.c:3:5: 错误：‘qty’未声明', at('compile', 'a.c', 3, { severity: 'error' })),
  closes("the linker's closing line", 'collect2: error: ld returned 1 exit status'),
  sample("gcc's own error", 'gcc: fatal error: no input files', { verdict: 'failed', error: { tool: 'gcc' } }),
  verdict("clang's count", '2 errors generated.', 'failed'),
  sample('a broken Makefile', 'Makefile:3: *** missing separator.  Stop.', {
    verdict: 'failed',
    error: { files: ['Makefile'] },
  }),
  closes("make's closing line", 'make: *** [Makefile:3: all] Error 2'),
  finds(
    "a CI job's annotations",
    'X G104: Errors unhandled (gosec)\nlint: db/a.go#31',
    at('gosec/G104', 'db/a.go', 31),
  ),
]
