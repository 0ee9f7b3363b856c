#!/usr/bin/env bash
# Installs the binary as a user would, outside the checkout, and has it build and run an example:
# once from the packaged crate, and once with `cargo install --git` from the last commit.
# Set CARGO_TARGET_DIR to reuse built dependencies. That replaces release/transpile in it.
# Arguments go to `cargo install`.
set -euo pipefail

MAX_CRATE_BYTES=10000000
cargo_flags=("$@")
repository=$(cd "$(dirname "$0")/.." && pwd)
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
mkdir -p "${CARGO_TARGET_DIR:=$work/target}"
CARGO_TARGET_DIR=$(cd "$CARGO_TARGET_DIR" && pwd)
export CARGO_TARGET_DIR

fail() {
  echo "$1" >&2
  exit 1
}

install() {
  # This checks that nothing is missing, not speed, so the crate itself is left unoptimised.
  cargo install --quiet --locked --config profile.release.package.sb3-transpile.opt-level=0 \
    "${cargo_flags[@]}" --root "$work/$1" "${@:2}"
}

try() (
  cd "$work/$1"
  cp "$repository"/examples/{catch,factors}.sb3 .
  bin/transpile build catch.sb3 -o out --quiet
  [[ -s out/index.html && -s out/Basket.js ]] || fail "$1: the build is incomplete"
  bin/transpile build catch.sb3 --single-file -o catch.html --quiet
  [[ -s catch.html ]] || fail "$1: there is no single file"
  said=$(printf '91\n\n' | bin/transpile run factors.sb3 --engine node)
  [[ $said == *"91 = 7 × 13"* ]] || fail "$1: in Node the example said: $said"
  said=$(printf '91\n\n' | PATH=/nonexistent bin/transpile run factors.sb3)
  [[ $said == *"91 = 7 × 13"* ]] || fail "$1: with no Node the example said: $said"
  echo "Installed from $1: builds and runs."
)

cd "$work"
cargo package --quiet --locked --no-verify --allow-dirty --target-dir packaged \
  --manifest-path "$repository/Cargo.toml"
crate=$(echo packaged/package/*.crate)
size=$(wc -c <"$crate")
echo "The crate has $size bytes."
((size < MAX_CRATE_BYTES)) || fail "The crate must be under $MAX_CRATE_BYTES bytes."
mkdir source
tar -xzf "$crate" -C source --strip-components 1
install crate --path source
rm -r source
try crate

install git --git "file://$repository" --rev "$(git -C "$repository" rev-parse HEAD)" sb3-transpile
try git
