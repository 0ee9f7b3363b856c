# Builds the program for each system, the npm package and the studio. A tag such as v0.2.0 also makes
# a draft release of them, and puts the studio on GitHub Pages.
name: Release
on:
  push:
    tags: ["v*"]
  workflow_dispatch:
permissions:
  contents: read
env:
  RUST: "1.95"
defaults:
  run:
    shell: bash

jobs:
  program:
    strategy:
      fail-fast: false
      matrix:
        include:
          # An older system, so that the program needs no new C library.
          - { os: ubuntu-22.04, target: x86_64-unknown-linux-gnu }
          - { os: ubuntu-22.04-arm, target: aarch64-unknown-linux-gnu }
          - { os: macos-latest, target: aarch64-apple-darwin }
          - { os: macos-15-intel, target: x86_64-apple-darwin }
          - { os: windows-latest, target: x86_64-pc-windows-msvc }
    runs-on: ${{ matrix.os }}
    env:
      NAME: transpile-${{ matrix.target }}
    steps:
      - uses: actions/checkout@v5
      - run: rustup toolchain install "$RUST" --profile minimal && rustup default "$RUST"
      - run: cargo install --locked --path . --root installed
      - name: Try it
        run: |
          installed/bin/transpile build examples/catch.sb3 -o tried
          for engine in node embedded; do
            installed/bin/transpile run tried --frames 30 --engine "$engine"
            installed/bin/transpile test examples/grading/boat/right-messages.sb3 \
              --scenario examples/grading/boat.test.js --engine "$engine"
          done
      - name: Pack it with its licences
        run: |
          mkdir -p "$NAME/fonts"
          cp installed/bin/* README.md LICENSE-* "$NAME"
          cp src/media/fonts/{LICENSES.md,OFL.txt} "$NAME/fonts"
          if [[ $RUNNER_OS == Windows ]]; then
            7z a "$NAME.zip" "$NAME"
          else
            tar -czf "$NAME.tar.gz" "$NAME"
          fi
      - uses: actions/upload-artifact@v4
        with:
          name: release-${{ matrix.target }}
          path: |
            *.zip
            *.tar.gz
          if-no-files-found: error

  web:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-node@v5
        with:
          node-version: 22
      - run: rustup toolchain install "$RUST" --profile minimal && rustup default "$RUST"
      - run: npm ci --ignore-scripts
      - run: npm run studio:build
      - run: npm pack --ignore-scripts
      - run: cd studio/dist && zip -r ../../transpile-studio.zip .
      - uses: actions/upload-artifact@v4
        with:
          name: release-web
          path: |
            *.tgz
            transpile-studio.zip
          if-no-files-found: error
      - uses: actions/upload-pages-artifact@v4
        with:
          path: studio/dist

  release:
    if: github.ref_type == 'tag'
    needs: [program, web]
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v5
        with:
          pattern: release-*
          merge-multiple: true
      - run: gh release create "$GITHUB_REF_NAME" ./* --draft --verify-tag --notes "See CHANGELOG.md."
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}

  site:
    if: github.ref_type == 'tag'
    needs: [program, web]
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
