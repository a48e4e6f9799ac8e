/** What tmem knows about programs. Adding one is a word in a row here, and a test. */
import { list, setOf } from '../../base/strings.ts'

export const CHECK_PURPOSES = ['test', 'lint', 'types', 'build'] as const

/** `fix` rewrites files; `setup` changes the environment; `script` runs code whose aim is unknown. */
export const PURPOSES = [...CHECK_PURPOSES, 'commit', 'fix', 'setup', 'script', 'other'] as const
export type Purpose = (typeof PURPOSES)[number]

/** Whether nothing is known of what a command is for. */
export const isUnknown = (purpose: Purpose): boolean => purpose === 'script' || purpose === 'other'

const BY_PURPOSE: [Purpose, string][] = [
  ['test', 'pytest, py.test, unittest, nose2, django test, django-admin test, doctest'],
  ['test', 'jest, vitest, vitest run, mocha, ava, tap, playwright test, cypress run, bun test, deno test'],
  ['test', 'go test, gotestsum, ginkgo, cargo test, cargo nextest run, ctest, dotnet test, swift test, mix test'],
  ['test', 'rspec, rails test, phpunit, pest, prove, bats, bazel test, flutter test, dart test'],
  ['lint', 'eslint, biome check, biome lint, biome ci, biome format, oxlint, stylelint, prettier, deno lint, knip'],
  ['lint', 'ruff, ruff check, flake8, pylint, pre-commit run, go vet, golangci-lint run, staticcheck, gofmt'],
  ['lint', 'cargo clippy, rubocop, standardrb, phpcs, shellcheck, clang-tidy, clang-format, goimports, gofumpt, shfmt'],
  ['lint', 'markdownlint, markdownlint-cli, markdownlint-cli2, yamllint, hadolint, actionlint, ktlint, swiftlint'],
  ['lint', 'mix credo, dart analyze, flutter analyze, lefthook run, tflint, terraform validate, tofu validate'],
  ['types', 'tsc, tsgo, vue-tsc, svelte-check, mypy, pyright, ty check, cargo check, deno check, phpstan, psalm'],
  ['types', 'mix dialyzer'],
  ['build', 'go build, cargo build, gcc, g++, cc, c++, clang, clang++, javac, rustc, cmake --build, ninja'],
  ['build', 'dotnet build, swift build, bazel build, vite build, next build, webpack, tsup, bun build, py_compile'],
  ['build', 'docker compose build, docker-compose build'],
  ['fix', 'black, isort, ruff format, cargo fmt, rustfmt, go fmt, deno fmt, dotnet format, cargo fix, mix format'],
  ['fix', 'phpcbf, php-cs-fixer fix, pint, swiftformat'],
  ['setup', 'npm install, npm i, npm ci, npm rebuild, pnpm install, pnpm i, pnpm add, yarn install, yarn add'],
  ['setup', 'npm update, npm link, npm dedupe, pnpm update, pnpm up, pnpm rebuild, pnpm dedupe, yarn upgrade, yarn up'],
  ['setup', 'bun install, bun i, bun add, bun update, corepack enable, playwright install, prisma generate'],
  ['setup', 'prisma migrate, prisma db push, pip install, uv sync, uv add, uv lock, uv pip install, uv venv, venv'],
  ['setup', 'poetry install, poetry add, poetry lock, poetry update, conda install, go mod, go get, go generate'],
  ['setup', 'go install, go work sync, cargo fetch, cargo install, cargo add, cargo update, rustup, cmake, protoc'],
  ['setup', 'bundle install, bundle update, gem install, composer install, composer update, composer require'],
  ['setup', 'composer dump-autoload, dotnet restore, dotnet tool restore, mix deps.get, apt install, apt-get'],
  ['setup', 'brew install, brew services start, brew services restart, createdb, alembic upgrade, git submodule'],
  ['setup', 'docker compose up, docker compose start, docker compose restart, docker-compose up, docker start'],
  ['setup', 'podman compose up, git lfs pull, mkdir, chmod, ln, source, ., export, unset, nvm use, conda activate'],
  ['setup', 'npm uninstall, npm remove, pnpm remove, yarn remove, bun remove, cargo remove, uv remove, poetry remove'],
  ['setup', 'bundle add, bundle remove, composer remove, mise use, mise trust, direnv allow, uv python install'],
  ['setup', 'dart pub get, flutter pub get, swift package resolve, terraform init, tofu init, nx sync'],
]

export const TOOLS = new Map(BY_PURPOSE.flatMap(([purpose, row]) => list(row).map(name => [name, purpose] as const)))

export interface Wrapper {
  /** How many words stand between its options and the command. With `Infinity`, the command follows a `--`. */
  operands: number
  /** Whether the command has files and processes of its own, as in a container. */
  isolates?: boolean
}

const WRAPPER_ROWS: [Wrapper, string][] = [
  [
    { operands: 0 },
    `time, env, nice, nohup, timeout, sudo, exec, stdbuf, xvfb-run, cross-env, xargs, npx, bunx, uvx, bun x, npm exec,
    pnpm exec, pnpm dlx, yarn exec, yarn dlx, uv run, uv tool run, pipx run, poetry run, pipenv run, pdm run, hatch run,
    rye run, pixi run, conda run, micromamba run, bundle exec, composer exec, coverage run, go tool, asdf exec,
    rbenv exec, pyenv exec, fnm exec, volta run, devbox run, doppler run, op run, infisical run, dotenvx run`,
  ],
  [{ operands: 1 }, 'direnv exec, flock, envchain, rustup run'],
  [{ operands: Infinity }, 'mise exec, mise x, aws-vault exec, chamber exec, lerna exec'],
  [
    { operands: 1, isolates: true },
    `docker exec, docker run, docker compose exec, docker compose run, docker-compose exec, docker-compose run,
    podman exec, podman run, podman compose exec, podman compose run`,
  ],
  [{ operands: Infinity, isolates: true }, 'kubectl exec'],
]

/** Programs that start the command that follows them. */
export const WRAPPERS = new Map(WRAPPER_ROWS.flatMap(([wrapper, row]) => list(row).map(name => [name, wrapper])))

/** Programs that may name another without running it here. */
export const NEVER_WRAPPERS =
  setOf(`ssh, pkill, pgrep, killall, kill, brew, apt, apt-cache, dpkg, asdf, tldr, help, alias,
  hash, curl, wget, git, rm, rmdir, cp, mv, touch, patch`)

export const PACKAGE_MANAGERS = setOf('npm, pnpm, yarn, bun')

export interface TaskRunner {
  /** The file that defines its tasks, under its usual name. */
  file?: string
  /** Whether more words are more tasks, and not the first one's arguments. */
  runsSeveral?: boolean
  /** The options that name the task, where no word does. */
  taskOptions?: string[]
  /** What it does when no task is named. */
  byDefault?: Purpose
}

/** Programs that run named tasks. Any other is taken for one by a word such as `run lint`. */
export const TASK_RUNNERS = new Map<string, TaskRunner>([
  ['make', { file: 'Makefile', runsSeveral: true, byDefault: 'build' }],
  ['just', { file: 'justfile' }],
  ['mise', { file: 'mise.toml' }],
  ['task', { file: 'Taskfile.yml', runsSeveral: true }],
  ['nx', { taskOptions: ['-t', '--target', '--targets'] }],
  ['tox', { taskOptions: ['-e'], byDefault: 'test' }],
  ['nox', { taskOptions: ['-s', '--session', '--sessions'], byDefault: 'test' }],
  ...list('mvn, gradle, rake, sbt, ant').map(
    name => [name, { runsSeveral: true, byDefault: 'build' }] as [string, TaskRunner],
  ),
  ...list('turbo, mage, invoke, moon').map(name => [name, { runsSeveral: true }] as const),
  ...list('lerna, poe, rush, bazel run, deno task, cargo make, cargo xtask').map(name => [name, {}] as const),
])

export const INTERPRETERS = setOf('python, py, node, bun, deno, tsx, ts-node, ruby, perl, php, bash, sh, zsh')

/** Programs that show a file's text. */
export const READERS = setOf('cat, head, tail, nl, sed, awk, less, more, bat, get-content')

/** Programs that only look, or that pass text along. A non-zero exit from one is an answer, not a failure. */
export const OBSERVERS =
  setOf(`grep, egrep, fgrep, rg, ag, find, fd, ls, tree, pwd, wc, diff, cmp, file, stat, du, df, which, whereis, type,
    command, echo, printf, true, false, test, [, :, sleep, date, whoami, id, uname, printenv, ps, lsof, sort, uniq, cut,
    tr, jq, yq, xxd, od, hexdump, basename, dirname, realpath, readlink, man, tee, cd, pushd, popd, set-location, exit,
    wait, set, column, paste, open, code, npm ls, npm view, pip list, pip show, pip freeze, go version, go env, go list,
    docker ps, gh`)

/** Every program in these tables, with its subcommands. */
export const NAMES = [TOOLS, WRAPPERS, TASK_RUNNERS, OBSERVERS, READERS, PACKAGE_MANAGERS, INTERPRETERS].flatMap(
  table => [...table.keys()],
)

/** `/usr/bin/python3.11`, `gradlew`, `prettier@3` and `NPM.cmd` are `python`, `gradle`, `prettier` and `npm`. */
export function programName(word: string): string {
  if (/^[a-z-]*[a-vx-z]$/.test(word)) return word
  return word
    .slice(word.lastIndexOf('/') + 1)
    .toLowerCase()
    .replace(/\.(?:exe|cmd|bat)$|(?<=\w)@[\w.^~-]{1,40}$/, '')
    .replace(/^(python|pip)[\d.]+$/, '$1')
    .replace(/^(gradle|mvn)w$/, '$1')
}
