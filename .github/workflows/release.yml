# A tag such as v0.2.0 makes a release with the binaries, the wheels and the playground, and puts
# the playground on GitHub Pages. Run by hand on a branch, it builds them all and publishes nothing.
name: Release

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  native:
    strategy:
      fail-fast: false
      matrix:
        include:
          - { runner: ubuntu-22.04, target: x86_64-unknown-linux-gnu }
          - { runner: ubuntu-22.04-arm, target: aarch64-unknown-linux-gnu }
          - { runner: macos-15, target: aarch64-apple-darwin }
          - { runner: macos-15-intel, target: x86_64-apple-darwin }
          - { runner: windows-latest, target: x86_64-pc-windows-msvc }
    runs-on: ${{ matrix.runner }}
    env:
      TARGET: ${{ matrix.target }}
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.10"
      - run: rustup toolchain install 1.95 --profile minimal
      - run: rustup default 1.95

      - name: Build the binary, and try it
        run: |
          cargo install --locked --path . --root staged --target "$TARGET"
          staged/bin/ways -e "assert (perm 'MISSISSIPPI') = 34650"
          cp README.md LICENSE staged/bin
          mkdir dist
      - if: runner.os != 'Windows'
        run: tar -czf "dist/ways-$TARGET.tar.gz" -C staged/bin .
      - if: runner.os == 'Windows'
        run: 7z a "dist/ways-$TARGET.zip" ./staged/bin/*

      - name: Build the wheel
        uses: PyO3/maturin-action@v1
        with:
          target: ${{ matrix.target }}
          rust-toolchain: "1.95"
          manylinux: 2_28
          args: --release --locked --manifest-path bindings/python/Cargo.toml --out dist
      - name: Try the wheel
        run: |
          python -m pip install dist/*.whl
          python -c "import ways; assert len(list(ways.family('perm 5'))) == 120"
          ways -e "assert (perm 5) = 120"

      - uses: actions/upload-artifact@v4
        with:
          name: release-${{ matrix.target }}
          path: dist

  playground:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-node@v5
        with:
          node-version: 22
      - run: rustup toolchain install 1.95 --profile minimal --target wasm32-unknown-unknown
      - run: rustup default 1.95
      - run: bindings/web/build
      - uses: actions/upload-artifact@v4
        with:
          name: release-playground
          path: target/web/ways.html
      - run: mkdir site && cp target/web/ways.html site/index.html
      - uses: actions/upload-pages-artifact@v4
        with:
          path: site

  release:
    if: github.ref_type == 'tag'
    needs: [native, playground]
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v5
        with:
          pattern: release-*
          merge-multiple: true
          path: dist
      - run: gh release create "$GITHUB_REF_NAME" dist/* --verify-tag --generate-notes
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}

  # In the repository's settings, Pages must have GitHub Actions as its source, and the environment
  # github-pages must let tags deploy.
  pages:
    needs: release
    runs-on: ubuntu-latest
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deployment.outputs.page_url }}
    steps:
      - id: deployment
        uses: actions/deploy-pages@v4
