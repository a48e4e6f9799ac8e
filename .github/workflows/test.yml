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
          node-version: 22
      - name: Keep Node 22 for the release tests
        run: echo "TMEM_TEST_NODES=$(dirname "$(command -v node)"):/usr/local/bin" >> "$GITHUB_ENV"
      - run: ./dev test
