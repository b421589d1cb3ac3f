name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  check:
    name: ${{ matrix.script }}
    runs-on: ubuntu-latest
    timeout-minutes: 60
    container:
      image: debian:12
      # The sanitizers need to turn address randomisation off.
      options: --security-opt seccomp=unconfined
    strategy:
      fail-fast: false
      matrix:
        script: [test, lint, test-clients, test-address, test-threads, test-packaging]
    steps:
      - run: apt-get update && apt-get install --yes --no-install-recommends bzip2 ca-certificates git
      - uses: actions/checkout@v4
      - run: git config --global --add safe.directory '*'
      - uses: mamba-org/setup-micromamba@v2
      - run: scripts/${{ matrix.script }}
