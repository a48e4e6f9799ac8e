name: test

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  test:
    runs-on: ubuntu-latest
    # Ubuntu's Chromium is a snap, so the tests run in Debian.
    container:
      image: node:24-bookworm
      options: --init
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v4
      - name: Trust the checkout, which another user owns
        run: git config --global --add safe.directory "$GITHUB_WORKSPACE"
      - uses: actions/setup-node@v4
        with:
          node-version: 24.0.0
      - name: Keep the oldest Node 24 for the release tests
        run: echo "TMEM_TEST_NODES=$(dirname "$(command -v node)"):/usr/local/bin" >> "$GITHUB_ENV"
      - uses: actions/setup-node@v4
        with:
          node-version: 22.19.0
      - name: Add the oldest Node 22, on which all other tests run
        run: echo "TMEM_TEST_NODES=$(dirname "$(command -v node)"):$TMEM_TEST_NODES" >> "$GITHUB_ENV"
      - run: ./dev test

  # The rest of the suite needs Linux: its sessions run Bash, and its browser is Debian's.
  other-systems:
    strategy:
      fail-fast: false
      matrix:
        os: [windows-latest, macos-latest]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 20
    defaults:
      run:
        shell: bash
    steps:
      - name: Keep the line ends of the fixtures
        run: git config --global core.autocrlf false
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with:
          node-version: 24
      - run: npm ci --include=dev --ignore-scripts
      - name: Install the package as a user does
        run: npm install --global "./$(npm pack --silent)"
      - name: Test the reading of commands, output and paths
        run: npx vitest run tests/analysis
      - name: Install DSH
        run: npx pnpm --dir tests/host install --frozen-lockfile --ignore-scripts
      - name: Set up a repository, check it, and take the plugin out again
        env:
          DSH_HOME: ${{ runner.temp }}/dsh-home
          DSH_TELEMETRY_DISABLED: "1"
        run: |
          PATH="$PWD/tests/host/node_modules/.bin:$PATH"
          git init "$RUNNER_TEMP/A Shop"
          cd "$RUNNER_TEMP/A Shop"
          tmem init
          tmem doctor
          tmem fact add "npm test"
          tmem fact list | grep "npm test"
          tmem uninstall
          dsh --profile headless --dump-config > /dev/null
