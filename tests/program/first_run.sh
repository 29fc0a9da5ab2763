#!/bin/sh
# The program itself on a display, as a newcomer starts it: it fills the screen with its menu, and keys alone play it.
# Usage: xvfb-run first_run.sh PROGRAM
set -eu
# shellcheck source=tests/program/support.sh
. "$(dirname "$0")/support.sh"

is_shown() {
    kill -0 "$children" 2>/dev/null || fail "the game ended early: $(cat err)"
    window=$(xdotool search --onlyvisible --name '^Fyrd$' 2>/dev/null)
}

# With no window manager, the keyboard follows the pointer, so the window is never activated.
play() {
    "$fyrd" --json --mute >out 2>err &
    children=$!
    wait_for is_shown
    xdotool getwindowgeometry "$window" >geometry
    xdotool mousemove --window "$window" 500 300 key "$@"
    wait "$children" || fail "the game failed: $(cat err)"
    children=''
}

keys_start_a_match_and_quit_it() {
    play Return Return F10 Up Return Return
    grep -q 1024x640 geometry || fail "the window should fill the screen: $(cat geometry)"
    holds '(.players | length) == 2 and .players[0].age == 1 and .players[0].population > 0' out
    [ ! -e config ] || fail 'settings that were never changed should not be written'
}

choice_of_a_window_is_kept_for_the_next_run() {
    play F11 Up Return
    grep -qx 'fullscreen = no' config/fyrd/settings.txt
    play Up Return
    grep -q 853x479 geometry || fail "the window should be smaller than the screen: $(cat geometry)"
}

run_tests keys_start_a_match_and_quit_it choice_of_a_window_is_kept_for_the_next_run
