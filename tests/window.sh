#!/usr/bin/env bash
# Drives the real window with a real pointer: drags a box, ticks a layer, steps, saves, and checks the file.
# It needs Xvfb and xdotool. Usage: tests/window.sh PROGRAM
set -euo pipefail
program="$(realpath "$1")"
folder="$(mktemp -d)"
trap 'kill ${editor:-} ${server:-} 2>/dev/null || true; rm -rf "$folder"' EXIT
cd "$folder"

fail() {
    echo "window test failed: $1" >&2
    cat level.ron editor.log >&2
    exit 1
}

eventually() {
    for _ in $(seq 150); do
        "${@:2}" && return
        sleep 0.2
    done
    fail "$1"
}

title_is() { [ "$(xdotool getwindowname "$window")" = "$1" ]; }
click() { xdotool mousemove --window "$window" "$1" "$2" sleep 0.5 click 1 sleep 0.5; }

# The sword fills the middle of the canvas. The slime is too small for its edges to be snapped to.
cat >level.ron <<'RON'
Level(
    version: 1,
    field: (400, 300),
    layers: ["enemy"],
    boxes: [
        (name: "sword", at: (200, 150), shape: Rect(160, 160)), // keep me
        (name: "slime",   at: (320.0, 150.0), shape: Rect(2, 2), src: ["enemy"]),
    ],
)
RON

Xvfb -displayfd 3 -screen 0 1366x768x24 -nolisten tcp 3>display 2>/dev/null &
server=$!
touch editor.log
eventually "Xvfb did not start" test -s display
DISPLAY=":$(cat display)"
export DISPLAY XDG_DATA_HOME="$folder/data"
unset WAYLAND_DISPLAY
start() {
    "$program" level.ron >editor.log 2>&1 &
    editor=$!
    window="$(timeout 60 xdotool search --sync --onlyvisible --name 'level.ron - Hitscope')" || fail "no window opened"
    xdotool windowmove "$window" 0 0 windowfocus "$window" sleep 2
}

start
xdotool mousemove --window "$window" 630 300 sleep 0.5 mousedown 1 sleep 0.5 \
    mousemove_relative 60 0 sleep 0.5 mousemove_relative 60 0 sleep 0.5 mouseup 1
eventually "the drag left no unsaved mark" title_is '*level.ron - Hitscope'
click 1290 164 # "hits (dst)" of the layer enemy
click 254 655  # Hit log, which opens the dock
click 371 408  # Step
xdotool key Escape sleep 0.5
click 600 487  # the log's first row, which selects the sword and the slime
xdotool key e sleep 0.5 key ctrl+s
eventually "the save did not clear the mark" title_is 'level.ron - Hitscope'

grep -Eq '^        \(name: "sword", at: \(2[5-9][0-9], 150\), shape: Rect\(160, 160\), dst: \["enemy"\], enabled: false\), // keep me$' level.ron ||
    fail "the sword was not moved, ticked and switched off"
grep -q '"slime".*enabled: false' level.ron || fail "the step logged no hit to click on"

xdotool key Escape sleep 0.5 key j sleep 0.5 key Down
eventually "the nudge was not backed up" grep -rqs ', 151)' data/hitscope/recovery
kill -KILL "$editor"
wait "$editor" 2>/dev/null || true
start
xdotool key Return # Recover
eventually "nothing was recovered after a kill" title_is '*level.ron - Hitscope'
xdotool key ctrl+s
eventually "the recovered nudge was not saved" grep -q ', 151)' level.ron
echo "window: 2 passed, 0 failed"
