name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  test:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, macos-latest, windows-latest]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 90
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with:
          node-version: 20
          cache: npm
      - uses: actions/setup-python@v5
        with:
          python-version: '3.11'
      - if: runner.os == 'Linux'
        run: |
          sudo apt-get update
          sudo apt-get install -y adb espeak-ng ffmpeg fonts-dejavu-core fonts-liberation xauth xvfb
          # Chromium's sandbox needs user namespaces, which Ubuntu restricts.
          sudo sysctl -w kernel.apparmor_restrict_unprivileged_userns=0
      - if: runner.os == 'macOS'
        run: |
          # The plain formula lacks zscale and libwebp, and this one is not linked into PATH.
          brew install espeak-ng ffmpeg-full
          echo "$(brew --prefix ffmpeg-full)/bin" >> "$GITHUB_PATH"
          echo "$ANDROID_HOME/platform-tools" >> "$GITHUB_PATH"
      - if: runner.os == 'Windows'
        run: |
          choco install --yes adb espeak-ng ffmpeg
          echo 'C:\Program Files\eSpeak NG' >> "$GITHUB_PATH"
      - run: bash .ci/run
      - run: npm run package -- --dir

  simulator:
    runs-on: macos-latest
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with:
          node-version: 20
          cache: npm
      - run: npm run setup
      - run: bash scripts/simulator-smoke.sh
