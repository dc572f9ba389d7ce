#!/bin/sh
# Draws every picture in the README and docs again. The overlay's needs xvfb-run, xdotool and ImageMagick.
# Arguments go to cargo in place of --release.
set -eu
cd "$(dirname "$0")/.."
[ $# -gt 0 ] || set -- --release
started=$(mktemp)
trap 'rm "$started"' EXIT
cargo build "$@" --examples

# picture, example, seconds, and for an animation its frames a second
while read -r picture example seconds fps; do
    HALFCART_RECORD=docs/images/$picture HALFCART_SECONDS=$seconds HALFCART_FPS=$fps \
        cargo run --quiet "$@" --example "$example"
done <<END
showcase.gif showcase 5 20
showcase.png showcase 1.7
showcase-glitched.png showcase 3.6
numbers.png numbers 2.3
shooter.png shooter 12
platformer.png platformer 8
labels.png labels 2
dialogue.png dialogue 9.5
END

cargo run --quiet "$@" --example effects -- --pictures docs/images/effects

env -u WAYLAND_DISPLAY HALFCART_DEBUG=1 HALFCART_SECONDS=5 \
    xvfb-run --auto-servernum --server-args '-screen 0 960x540x24 -noreset' sh -c '
        cargo run --quiet "$@" --example showcase &
        xdotool search --sync --onlyvisible --name halfcart windowfocus --sync key F3 mousemove 480 296 sleep 2.7
        import -silent -window root -strip png24:docs/images/overlay.png
        wait' sh "$@"

stale=$(find docs/images -type f ! -newer "$started")
[ -z "$stale" ] || { echo "This script does not draw: $stale" >&2; exit 1; }
