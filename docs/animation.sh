#!/bin/sh
# Make docs/descent.gif: the first turns of a real game, played in a real xterm.
set -eu
cd "$(dirname "$0")/.."
[ -n "${ON_VIRTUAL_SCREEN:-}" ] || ON_VIRTUAL_SCREEN=1 exec xvfb-run -a -s '-screen 0 1600x1200x24' sh docs/animation.sh

UNDERLOCK_HOME=$(mktemp -d)
export UNDERLOCK_HOME LANG=C.UTF-8
printf 'sums\npencil\nplan\n' >"$UNDERLOCK_HOME/tips.txt" # the tips would crowd the log
./run --version >/dev/null

xterm -tn xterm-256color -fa 'DejaVu Sans Mono' -fs 13 -bg black -fg gray90 -b 10 -geometry 80x24 \
    -e env COLORTERM=truecolor ./run descent --seed 17 &
terminal=$!
trap 'kill "$terminal"; sleep 1; rm -r "$UNDERLOCK_HOME"' EXIT
window=$(xdotool search --sync --onlyvisible --class xterm)
xdotool mousemove 2 2
sleep 3

# Each step is a key, and the hundredths of a second for which its frame stays.
frames='' number=0
for step in :180 Left:110 Left:220 h:380 Return:200 Down:300 2:170 1:170 a:260; do
    [ -z "${step%:*}" ] || xdotool key "${step%:*}"
    sleep 1
    number=$((number + 1))
    import -window "$window" -strip "$UNDERLOCK_HOME/$number.png"
    frames="$frames -delay ${step#*:} $UNDERLOCK_HOME/$number.png"
done
convert -loop 0 $frames +dither -layers Optimize docs/descent.gif
