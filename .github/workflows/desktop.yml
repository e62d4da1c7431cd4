name: Desktop

on:
  push:
    branches: [main]
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

jobs:
  desktop:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, macos-latest, windows-latest]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 45
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-node@v5
        with:
          node-version: 24
          cache: npm
      - name: Install the packages and Electron
        run: |
          node build/install.js
          npx --no install-electron
      - name: Lint, format and types
        if: runner.os == 'Linux'
        run: npm run lint && npm run format -- --check && npm run types
      - name: Test, end to end in Electron
        run: ${{ runner.os == 'Linux' && 'xvfb-run --auto-servernum --server-args="-screen 0 1920x1080x24"' || '' }} npm test
        env:
          # The runners have Chrome too, which must not stand in unnoticed.
          ANCHORFOLD_REQUIRE_ELECTRON: "1"
      - name: Build the installers
        if: ${{ !cancelled() }}
        run: npm run package -- -c.extraMetadata.homepage="$GITHUB_SERVER_URL/$GITHUB_REPOSITORY"
      - uses: actions/upload-artifact@v5
        if: ${{ !cancelled() }}
        with:
          name: anchorfold-${{ runner.os }}
          path: release/anchorfold-*
          if-no-files-found: error
