#!/usr/bin/env bash
# Runs all tests. Needs Rust and Node; installs the npm packages and, with apt, Chromium.
set -euo pipefail
cd "$(dirname "$0")/.."

bash tests/setup.sh
# One profile for everything, so that the dependencies are built once. This also builds the binary
# and the examples, which the JavaScript tests run.
cargo test --release --locked --no-fail-fast
find tests/js -name '*.test.mjs' -print0 | sort -z | xargs -0 node --test --test-reporter=spec
