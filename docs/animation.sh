#!/bin/sh
# Make docs/puzzle.gif: a real puzzle, solved in a real xterm.
set -eu
cd "$(dirname "$0")/.."
[ -n "${ON_VIRTUAL_SCREEN:-}" ] || ON_VIRTUAL_SCREEN=1 exec xvfb-run -a -s '-screen 0 1600x1200x24' sh docs/animation.sh

UNDERLOCK_HOME=$(mktemp -d)
export UNDERLOCK_HOME LANG=C.UTF-8
printf 'hearing around\ncatch\nwards\n' >"$UNDERLOCK_HOME/tips.txt" # the tips would crowd the log
./run --version >/dev/null

xterm -tn xterm-256color -fa 'DejaVu Sans Mono' -fs 13 -bg black -fg gray90 -b 10 -geometry 80x24 \
    -e env COLORTERM=truecolor ./run puzzle --hearing around --grade 1 --seed 40 &
terminal=$!
trap 'kill "$terminal"; sleep 1; rm -r "$UNDERLOCK_HOME"' EXIT
window=$(xdotool search --sync --onlyvisible --class xterm)
xdotool mousemove 2 2
sleep 3

# Each step is its keys, and the hundredths of a second for which its frame stays.
steps='
    :200 c,5:220 Left:90 2:150 Return:200
    c,2:130 p,Right:260 c,2,p,b,1,1:130 f,3:60 Return:90 c,1,2:70 d,1,2:70 c,1,Return:90
    a,4,2:60 Return:60 a,5,Return:60 a,2,1:60 Return:60 f,2,2:60 f,4,1:60 f,5,1:60 a,3,3:60 f,1,1:150
    a,1,Return:240 Return:130 Return:400'
frames='' number=0
for step in $steps; do
    for key in $(echo "${step%:*}" | tr , ' '); do
        xdotool key "$key"
        sleep 0.2
    done
    sleep 2 # for the game's own animations to end
    number=$((number + 1))
    import -window "$window" -strip "$UNDERLOCK_HOME/$number.png"
    frames="$frames -delay ${step#*:} $UNDERLOCK_HOME/$number.png"
done
if ! grep -qs '"slips":0,"guesses":0,"call":"right"' "$UNDERLOCK_HOME"/scores/*.json; then
    echo 'These keys no longer solve the puzzle cleanly. Has its seed dealt another floor?' >&2
    exit 1
fi
convert -loop 0 $frames +dither -layers Optimize docs/puzzle.gif
