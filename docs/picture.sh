#!/bin/sh
# Make docs/delve.png: the first turns of a real game, in a real xterm.
set -eu
cd "$(dirname "$0")/.."
[ -n "${ON_VIRTUAL_SCREEN:-}" ] || ON_VIRTUAL_SCREEN=1 exec xvfb-run -a -s '-screen 0 1600x1200x24' sh docs/picture.sh

UNDERLOCK_HOME=$(mktemp -d)
export UNDERLOCK_HOME LANG=C.UTF-8
# The careful bot's commands, up to a fight that shows the game well, are typed into plain mode.
./run simulate delve --games 1 --seed 5 --record "$UNDERLOCK_HOME/bot" >/dev/null
.venv/bin/python -c 'import json, sys; print(*json.load(sys.stdin)["commands"][:93], sep="\n")' \
    <"$UNDERLOCK_HOME/bot/delve-careful-5.json" | ./run delve --seed 5 >/dev/null

xterm -tn xterm-256color -fa 'DejaVu Sans Mono' -fs 14 -bg black -fg gray90 -b 10 -geometry 80x24 \
    -e env COLORTERM=truecolor ./run &
terminal=$!
trap 'kill "$terminal"; sleep 1; rm -r "$UNDERLOCK_HOME"' EXIT
window=$(xdotool search --sync --onlyvisible --class xterm)
sleep 2
import -window "$window" -strip docs/delve.png
