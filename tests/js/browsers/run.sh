#!/usr/bin/env bash
# Tests the player in Firefox and WebKitGTK, and the studio in Firefox. That takes minutes, and so is
# no part of `npm test`. It needs what `npm test` builds, and on Debian:
#   apt-get install firefox-esr webkit2gtk-driver xvfb xauth pulseaudio libgl1-mesa-dri libgles2 \
#     gstreamer1.0-plugins-good
# The arguments are Node's, such as --test-name-pattern=music.
set -euo pipefail
cd "$(dirname "$0")"

# A sound server of its own, whose speakers the tests can hear.
home=$(mktemp -d)
export PULSE_SERVER=unix:$home/socket
HOME=$home XDG_RUNTIME_DIR=$home pulseaudio -n --exit-idle-time=-1 --log-level=error \
  -L module-null-sink -L "module-native-protocol-unix auth-anonymous=1 socket=$home/socket" &
trap 'kill $!; wait; rm -rf "$home"' EXIT
for tests in play.mjs studio.mjs; do
  xvfb-run --auto-servernum node --experimental-websocket --test-reporter=spec "$@" "$tests"
done
