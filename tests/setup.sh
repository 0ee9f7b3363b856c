#!/usr/bin/env bash
# Installs what the tests need and the machine lacks.
set -euo pipefail
cd "$(dirname "$0")/.."

if [[ ! node_modules/.package-lock.json -nt package-lock.json ]]; then
  npm ci --ignore-scripts
fi

if ! command -v "${CHROMIUM:-chromium}" >/dev/null; then
  if [[ -n ${CHROMIUM:-} || $EUID -ne 0 ]] || ! command -v apt-get >/dev/null; then
    echo "The browser tests need Chromium. Install it (sudo apt-get install chromium)," >&2
    echo "or set CHROMIUM to the path of Chromium or Chrome." >&2
    exit 1
  fi
  apt-get update -qq
  DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends chromium
fi
