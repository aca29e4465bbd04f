#!/bin/sh
# Make docs/descent.gif: a real first floor, played in a real xterm.
set -eu
cd "$(dirname "$0")/.."
[ -n "${ON_VIRTUAL_SCREEN:-}" ] || ON_VIRTUAL_SCREEN=1 exec xvfb-run -a -s '-screen 0 1600x1200x24' sh docs/animation.sh

UNDERLOCK_HOME=$(mktemp -d)
export UNDERLOCK_HOME LANG=C.UTF-8
./run --version >/dev/null

xterm -tn xterm-256color -fa 'DejaVu Sans Mono' -fs 11 -bg black -fg gray90 -b 10 -geometry 100x30 \
    -e env COLORTERM=truecolor ./run descent --seed 23 &
terminal=$!
trap 'kill "$terminal"; sleep 1; rm -r "$UNDERLOCK_HOME"' EXIT
window=$(xdotool search --sync --onlyvisible --class xterm)
xdotool mousemove 2 2
sleep 5

# Each step is its keys, and the hundredths of a second for which its frame stays.
steps='
    :200 Right:60 Up:300 m,c,3,3:120 m,A,3,2:70 m,b,3,2:120 Up:220 l,1:80 3:80 2:80 1:220 Return:200
    m,d,3,1:100 Left:100 1,3,1:90 Up:70 Right:160 m,c,2,1:70 Right:120 m,d,2,1:60 Right:120
    m,b,1,1:50 m,c,1,1:50 m,E,1,2:50 m,E,2,1:110 Down:70 Right:220 Return:90 d:220 Return:260 Return:240 1,Return:450'
frames='' number=0
for step in $steps; do
    for key in $(echo "${step%:*}" | tr , ' '); do
        xdotool key "$key"
        sleep 0.3
    done
    sleep 2 # for the game's own animations to end
    number=$((number + 1))
    import -window "$window" -strip "$UNDERLOCK_HOME/$number.png"
    frames="$frames -delay ${step#*:} $UNDERLOCK_HOME/$number.png"
done
if ! grep -qs 'Perfect!' "$UNDERLOCK_HOME/saves/descent.json"; then
    echo 'These keys no longer end in a perfect roll call. Has their seed dealt another floor?' >&2
    exit 1
fi
convert -loop 0 $frames +dither -layers Optimize docs/descent.gif
