#!/bin/sh
# The program itself on a display, as a newcomer starts it: it fills the screen with its menu, and keys alone play it.
# Usage: xvfb-run first_run.sh PROGRAM
set -eu
# shellcheck source=tests/program/support.sh
. "$(dirname "$0")/support.sh"

# A window is visible a moment before it takes the keyboard, and keys that are sent between are lost.
is_ready() {
    kill -0 "$children" 2>/dev/null || fail "the game ended early: $(cat err)"
    window=$(xdotool search --onlyvisible --name '^Fyrd$' 2>/dev/null) &&
        [ "$(xdotool getwindowfocus -f 2>/dev/null)" = "$window" ]
}

start() {
    timeout --kill-after 5 60 "$fyrd" --json --mute >out 2>err &
    children=$!
    wait_for is_ready
}

has_size() {
    xdotool getwindowgeometry "$window" | grep -q "$1"
}

# With no window manager, SDL takes the keyboard for itself, so the window is never activated.
press() {
    xdotool mousemove --window "$window" 500 300 key "$@"
}

await_end() {
    wait "$children" || fail "the game failed, or the keys did not end it: $(cat err)"
    children=''
}

keys_start_a_match_and_quit_it() {
    start
    has_size 1024x640 || fail 'the window should fill the screen'
    press Return Return F10 Up Return Return
    await_end
    holds '(.players | length) == 2 and .players[0].age == 1 and .players[0].population > 0' out
    [ ! -e config ] || fail 'settings that were never changed should not be written'
}

choice_of_a_window_applies_at_once_and_is_kept_for_the_next_run() {
    start
    press F11
    wait_for grep -sqx 'fullscreen = no' config/fyrd/settings.txt
    wait_for has_size 853x479
    press Up Return
    await_end
    start
    has_size 853x479 || fail 'the window should be smaller than the screen'
    press Up Return
    await_end
}

run_tests keys_start_a_match_and_quit_it choice_of_a_window_applies_at_once_and_is_kept_for_the_next_run
