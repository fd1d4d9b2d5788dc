name: Desktop bundles

on:
  workflow_dispatch:
  push:
    tags: ["v*"]

permissions:
  contents: read

jobs:
  bundle:
    strategy:
      fail-fast: false
      matrix:
        include:
          - { os: ubuntu-22.04, program: dist/narrviz/narrviz }
          - { os: windows-2022, program: dist/narrviz/narrviz-cli.exe }
          - { os: macos-14, program: dist/narrviz/narrviz }
    runs-on: ${{ matrix.os }}
    defaults:
      run: { shell: bash }
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with: { python-version: "3.11" }
      - name: Install Qt's system libraries, so that they are bundled
        if: runner.os == 'Linux'
        run: QT_QPA_PLATFORM=xcb python -c "import start; start.install_system_libraries(True)"
      - run: python -m pip install ".[bundle]"
      - run: python packaging/build.py
      - name: Run the bundle on the samples
        run: ${{ matrix.program }} analyze resources/samples -o build/results
      - uses: actions/upload-artifact@v4
        with:
          name: narrviz-${{ runner.os }}
          path: dist/narrviz-*.*
