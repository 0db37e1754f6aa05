name: Release

on:
  push:
    tags: ["v*"]

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  build:
    strategy:
      fail-fast: false
      matrix:
        # The program needs the glibc that it was built with, so that is an old one.
        os: [ubuntu-22.04, windows-latest, macos-latest]
    runs-on: ${{ matrix.os }}
    env:
      # A designer's Windows may not have the C runtime's DLL.
      CARGO_TARGET_X86_64_PC_WINDOWS_MSVC_RUSTFLAGS: -C target-feature=+crt-static
    steps:
      - uses: actions/checkout@v4
      - run: rustup toolchain install 1.95 --profile minimal && rustup default 1.95
      - if: runner.os == 'Windows'
        run: choco install rcedit --yes
      - run: .ci/release
      # Games choose their own C runtime.
      - run: env -u CARGO_TARGET_X86_64_PC_WINDOWS_MSVC_RUSTFLAGS bindings/pack c lua
      - uses: actions/upload-artifact@v4
        with:
          name: packages-${{ matrix.os }}
          path: target/packages
      - uses: actions/upload-artifact@v4
        with:
          name: runtimes-${{ matrix.os }}
          path: target/bindings/runtimes

  # One NuGet package holds the native libraries of all systems, and the npm package is the same for all.
  publish:
    needs: build
    runs-on: ubuntu-22.04
    permissions:
      contents: write
    defaults:
      run:
        # A login shell has what micromamba installs.
        shell: bash -el {0}
    steps:
      - uses: actions/checkout@v4
      - run: rustup toolchain install 1.95 --profile minimal --target wasm32-unknown-unknown && rustup default 1.95
      - uses: actions/setup-node@v4
        with:
          node-version: 22
      - uses: mamba-org/setup-micromamba@v2
        with:
          environment-name: tools
          create-args: --channel conda-forge dotnet-sdk=8 binaryen=121
      - uses: actions/download-artifact@v4
        with:
          pattern: packages-*
          merge-multiple: true
          path: target/packages
      - uses: actions/download-artifact@v4
        with:
          pattern: runtimes-*
          merge-multiple: true
          path: target/bindings/runtimes
      - run: PATH="$CONDA_PREFIX/lib/dotnet:$PATH" bindings/pack csharp js
      - run: gh release create "$GITHUB_REF_NAME" --draft --title "Hitscope $GITHUB_REF_NAME" --notes "" target/packages/*
        env:
          GH_TOKEN: ${{ github.token }}
