#!/usr/bin/env bash
# Runs all tests. Needs Rust and Node; installs the npm packages, the wasm target and, with apt, Chromium.
# Arguments go to `cargo test`.
set -euo pipefail
cd "$(dirname "$0")/.."

bash tests/setup.sh
# Most of the studio's build keeps only one core busy, so it goes on beside Rust's.
npm run --silent studio:build &
studio=$!
# One profile for everything, so that the dependencies are built once. This also builds the binary
# and the examples, which the JavaScript tests run.
cargo test --release --locked --no-fail-fast "$@"
wait "$studio"
find tests/js -name '*.test.mjs' -print0 | sort -z | xargs -0 node --test --test-reporter=spec
