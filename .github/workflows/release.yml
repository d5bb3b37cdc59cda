name: Release

on:
  push:
    tags: ["v*"]
  workflow_dispatch: # builds and tests, and publishes nothing

permissions:
  contents: read

env:
  UV_PYTHON: "3.11"
  UV_PYTHON_PREFERENCE: only-system
  UV_LOCKED: "1"
  DEBIAN_FRONTEND: noninteractive

jobs:
  build:
    strategy:
      fail-fast: false
      matrix:
        include:
          # A Linux bundle runs only where glibc is at least as new as its builder's, hence the old Ubuntu.
          - { os: ubuntu-24.04, container: "ubuntu:22.04" }
          - { os: windows-2025, container: "" }
          - { os: macos-15, container: "" }
    runs-on: ${{ matrix.os }}
    container: ${{ matrix.container }}
    timeout-minutes: 45
    defaults:
      run:
        shell: bash
    steps:
      - name: Prepare the container
        if: runner.os == 'Linux'
        run: |
          apt-get update
          apt-get install -y --no-install-recommends ca-certificates git python3 xvfb xauth # python3 for its libraries
          # The runner's own Pythons are built for its newer glibc. An empty tool cache makes setup-python fetch one.
          mkdir /opt/tools
          echo AGENT_TOOLSDIRECTORY=/opt/tools >>"$GITHUB_ENV"
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
      - run: python -m pip install uv

      - name: Check that the tag is the version
        if: github.ref_type == 'tag'
        run: test "$GITHUB_REF_NAME" = "v$(python -c 'import sandbox; print(sandbox.__version__, end="")')"

      - name: Install the tools and Qt's system libraries
        if: runner.os == 'Linux'
        run: uv run packaging/linux_needs.py | xargs apt-get install -y --no-install-recommends
      - name: Install NSIS
        if: runner.os == 'Windows'
        run: choco install nsis --yes --no-progress

      - run: uv run packaging/build.py

      - name: Install and test the .deb and the .tar.gz
        if: runner.os == 'Linux'
        run: |
          apt-get install -y ./dist/*.deb
          xvfb-run -a neurocade self-test
          apt-get remove -y neurocade
          tar -xf dist/*.tar.gz -C "$RUNNER_TEMP"
          xvfb-run -a "$RUNNER_TEMP"/neurocade-*/neurocade self-test
      - name: Install and test the setup program
        if: runner.os == 'Windows'
        shell: pwsh
        run: |
          $setup = Start-Process (Get-Item dist\*-setup.exe).FullName /S -Wait -PassThru
          if ($setup.ExitCode) { exit $setup.ExitCode }
          & "$env:LOCALAPPDATA\Programs\Neurocade\neurocade.com" self-test
          exit $LASTEXITCODE
      - name: Install and test the .dmg
        if: runner.os == 'macOS'
        run: |
          hdiutil attach dist/*.dmg -nobrowse -mountpoint "$RUNNER_TEMP/volume"
          ditto "$RUNNER_TEMP/volume/Neurocade.app" /Applications/Neurocade.app
          hdiutil detach "$RUNNER_TEMP/volume"
          /Applications/Neurocade.app/Contents/MacOS/neurocade self-test

      - uses: actions/upload-artifact@v4
        with:
          name: ${{ runner.os }}
          path: dist/neurocade*
          if-no-files-found: error
          compression-level: 0

  publish:
    if: github.event_name == 'push'
    needs: build
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/checkout@v5
      - uses: actions/download-artifact@v5
        with:
          merge-multiple: true
          path: dist
      - name: Add the source, which the installers' licence asks for
        run: |
          name=neurocade-${GITHUB_REF_NAME#v}
          git archive --prefix "$name/" --output "dist/$name-source.tar.gz" HEAD
      - run: sha256sum neurocade* > SHA256SUMS
        working-directory: dist
      - run: gh release create "$GITHUB_REF_NAME" dist/* --verify-tag --generate-notes --notes "$TERMS"
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
          TERMS: >-
            The installers are under the GNU General Public License, version 3. Neurocade's own source, which is under
            the MIT licence, is the `-source.tar.gz` below. Each `-sources.txt` gives the source of the libraries in
            that system's installers.
