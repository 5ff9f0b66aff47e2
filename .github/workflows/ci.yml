name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  build:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, windows-latest, macos-latest]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 120
    steps:
      - uses: actions/checkout@v4
      - uses: Swatinem/rust-cache@v2
      - name: Test and lint
        if: runner.os == 'Linux'
        run: .ci/run
      # The program's own tests need a graphics adapter, which only Linux is sure to have in software.
      - name: Test all that draws nothing
        if: runner.os != 'Linux'
        run: cargo test --workspace --exclude sightline --locked && cargo test --locked --test sim --test tools
      - name: Package
        run: cargo tools package
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.os }}
          path: dist/*.zip
