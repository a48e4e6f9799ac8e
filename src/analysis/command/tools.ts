/** What tmem knows about programs. Adding one is a word in a row here, and a test. */

export const CHECK_PURPOSES = ['test', 'lint', 'types', 'build'] as const

/** `fix` rewrites files; `setup` changes the environment; `script` runs code whose aim is unknown. */
export type Purpose = (typeof CHECK_PURPOSES)[number] | 'commit' | 'fix' | 'setup' | 'script' | 'other'

const list = (text: string): string[] => text.split(',').map(entry => entry.trim())

const BY_PURPOSE: [Purpose, string][] = [
  ['test', 'pytest, py.test, unittest, nose2, tox, nox, django test, django-admin test, doctest'],
  ['test', 'jest, vitest, vitest run, mocha, ava, tap, playwright test, cypress run, bun test, deno test'],
  ['test', 'go test, gotestsum, cargo test, cargo nextest run, ctest, dotnet test, swift test, mix test'],
  ['test', 'rspec, rails test, phpunit, pest, prove, bats, bazel test, flutter test, dart test'],
  ['lint', 'eslint, biome check, biome lint, biome ci, biome format, oxlint, stylelint, prettier, deno lint'],
  ['lint', 'ruff, ruff check, flake8, pylint, pre-commit run, go vet, golangci-lint run, staticcheck, gofmt'],
  ['lint', 'cargo clippy, rubocop, phpcs, shellcheck, clang-tidy, clang-format'],
  ['types', 'tsc, vue-tsc, mypy, pyright, cargo check, deno check, phpstan'],
  ['build', 'go build, cargo build, gcc, g++, cc, c++, clang, clang++, javac, rustc, cmake --build, ninja'],
  ['build', 'dotnet build, swift build, bazel build, vite build, next build, webpack, tsup, bun build, py_compile'],
  ['fix', 'black, isort, ruff format, cargo fmt, rustfmt, go fmt, deno fmt, dotnet format, cargo fix, mix format'],
  ['setup', 'npm install, npm i, npm ci, npm rebuild, pnpm install, pnpm i, pnpm add, yarn install, yarn add'],
  ['setup', 'bun install, bun i, bun add, corepack enable, playwright install, prisma generate, prisma migrate'],
  ['setup', 'pip install, uv sync, uv add, uv pip install, uv venv, venv, poetry install, conda install'],
  ['setup', 'go mod, go get, go generate, go install, cargo fetch, cargo install, cargo add, rustup, cmake, protoc'],
  ['setup', 'bundle install, gem install, composer install, dotnet restore, apt install, apt-get, brew install'],
  ['setup', 'docker compose up, docker-compose up, docker start, alembic upgrade, git submodule, git lfs pull'],
  ['setup', 'mkdir, chmod, ln, source, ., export, nvm use, conda activate'],
]

export const TOOLS = new Map(BY_PURPOSE.flatMap(([purpose, row]) => list(row).map(name => [name, purpose] as const)))

/** Programs that start the command that follows them. */
export const WRAPPERS = new Set(
  list(`time, env, nice, nohup, timeout, sudo, exec, stdbuf, xvfb-run, cross-env, xargs, npx, bunx, uvx, bun x,
    npm exec, pnpm exec, pnpm dlx, yarn exec, yarn dlx, uv run, poetry run, pipenv run, pdm run, hatch run,
    conda run, bundle exec, coverage run`),
)

export const PACKAGE_MANAGERS = new Set(list('npm, pnpm, yarn, bun'))

/** Programs that run named tasks, with the file that defines them where it is always the same. */
export const TASK_RUNNERS = new Map<string, string | undefined>([
  ['make', 'Makefile'],
  ['just', 'justfile'],
  ...list('mvn, gradle, rake, task, turbo, nx, sbt').map(name => [name, undefined] as const),
])

export const INTERPRETERS = new Set(list('python, py, node, bun, deno, tsx, ts-node, ruby, perl, php, bash, sh, zsh'))

/** Programs that show a file's text. */
export const READERS = new Set(list('cat, head, tail, nl, sed, awk, less, more, bat, get-content'))

/** Programs that only look, or that pass text along. A non-zero exit from one is an answer, not a failure. */
export const OBSERVERS = new Set(
  list(`grep, egrep, fgrep, rg, ag, find, fd, ls, tree, pwd, wc, diff, cmp, file, stat, du, df, which, whereis, type,
    command, echo, printf, true, false, test, [, :, sleep, date, whoami, id, uname, printenv, ps, lsof, sort, uniq, cut,
    tr, jq, yq, xxd, od, hexdump, basename, dirname, realpath, readlink, man, tee, cd, pushd, popd, set-location, exit, wait, column, paste,
    npm ls, npm view, pip list, pip show, pip freeze, go version, go env, go list, docker ps, gh`),
)

export const FIX_OPTIONS = /^(?:--fix(?:=.*)?|--write|--apply(?:-unsafe)?|--autocorrect|-w)$/
export const CHECK_ONLY_OPTIONS = /^(?:--check(?:-only)?|--diff|--dry-run|--verify-no-changes)$/

/** Options that choose which tests run. */
export const SELECTOR_OPTIONS = new Set(
  list(`-k, -m, -t, -g, -run, -skip, --grep, --filter, --testNamePattern, --test-name-pattern, --test-skip-pattern,
    --tests, --test, -Dtest, --deselect, --ignore, --exclude, --skip, --testPathIgnorePatterns, --package, --lf`),
)

/** Other options whose value is the next word. */
export const VALUE_OPTIONS = new Set(
  list(`-c, -C, -o, -p, -n, -f, -X, -W, -I, -L, -r, -F, --config, --project, --prefix, --cwd, --dir, --workspace,
    --settings, --reporter, --tb, --import, --require, --loader, --with, --extra, --python, --features, --target,
    --manifest-path, --rootdir, --format, --env`),
)

const NAMED_PURPOSES: [Purpose, RegExp][] = [
  ['fix', /(?:^| )(?:fix|format|fmt|apply)$|^fix /],
  ['types', /(?:^| )(?:typecheck|type check|check types|types|tsc|mypy)(?: |$)/],
  ['lint', /(?:^| )(?:lint|eslint|clippy|vet)(?: |$)|(?:format|fmt) check/],
  ['test', /(?:^| )(?:tests?|runtests|doctest|specs?|e2e|check|verify|ci)(?: |$)/],
  ['build', /(?:^| )(?:build|compile|bundle|package|assemble|all)(?: |$)/],
  ['setup', /(?:^| )(?:install|setup|bootstrap|deps|gen|generate|codegen|migrate|makemigrations|configure)(?: |$)/],
]

/** What a project's own script or task is for, going by its name. */
export function purposeNamed(name: string): Purpose | undefined {
  const words = name
    .replace(/(?<=[a-z])(?=[A-Z])/g, ' ')
    .toLowerCase()
    .replace(/[^a-z\d]+/g, ' ')
    .trim()
  return NAMED_PURPOSES.find(([, pattern]) => pattern.test(words))?.[0]
}

/** `/usr/bin/python3.11`, `gradlew` and `NPM.cmd` are `python`, `gradle` and `npm`. */
export function programName(word: string): string {
  return word
    .slice(word.lastIndexOf('/') + 1)
    .toLowerCase()
    .replace(/\.(?:exe|cmd|bat)$/, '')
    .replace(/^(python|pip)[\d.]+$/, '$1')
    .replace(/^(gradle|mvn)w$/, '$1')
}
