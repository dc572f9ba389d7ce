#!/bin/sh
# Runs the tests that open real windows. Needs Xvfb, xdotool and ImageMagick.
# Arguments go to cargo, such as --release.
set -e
cd "$(dirname "$0")/.."
cargo build "$@" --example numbers --example shooter --example platformer
exec cargo test "$@" --test all game::window -- --ignored --test-threads 1 --nocapture
