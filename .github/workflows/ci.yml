name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  check:
    runs-on: ubuntu-latest
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
      - uses: actions/setup-node@v5
        with:
          node-version: 22
      # .ci/run installs actionlint with it.
      - uses: mamba-org/setup-micromamba@v2
      - run: rustup toolchain install 1.95 --component rustfmt,clippy --target wasm32-unknown-unknown
      - run: rustup default 1.95
      - run: .ci/run
