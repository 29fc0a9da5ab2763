#!/bin/sh
# Saves and replays as a script sees them.
# Usage: stored_files.sh PROGRAM
set -eu
# shellcheck source=tests/program/support.sh
. "$(dirname "$0")/support.sh"
unset DISPLAY

hash_of() {
    "$fyrd" --headless --json --threads 1 "$@" | tail -n 1 | jq -r .hash
}

# Usage: has_hash HASH FLAG...
has_hash() {
    expected=$1
    shift
    [ -n "$expected" ] || fail "the run before $* failed"
    [ "$(hash_of "$@")" = "$expected" ] || fail "$* has another hash than $expected"
}

match_that_is_saved_or_recorded_comes_to_the_same_hash() {
    half=$(hash_of --stress --units 200 --ticks 300 --save half)
    whole=$(hash_of --stress --units 200 --ticks 600 --record whole)
    [ "$half" != "$whole" ] || fail 'nothing happened in 300 ticks'
    has_hash "$whole" --load half --ticks 300 --ecs-layout pools --save half
    has_hash "$whole" --load half --ticks 0
    has_hash "$whole" --replay whole
    has_hash "$half" --replay whole --seek 300 --ticks 0
    "$fyrd" --headless --json --replay whole >out
    holds '.replay == {first_tick: 0, last_tick: 600, keyframes: 2, approximate: false, cut_short: false, chat: []}' out
}

bad_file_is_refused_in_one_line_and_nothing_is_written_over() {
    cp half kept
    head -c 5000 half >short
    refuses 1 "cannot load 'short': it is cut short" "$fyrd" --headless --load short --save kept --record whole
    refuses 1 'it is a replay, not a save' "$fyrd" --headless --load whole
    refuses 1 'it is not a Fyrd replay' "$fyrd" --headless --replay "$fyrd"
    refuses 1 'Is a directory' "$fyrd" --headless --load .
    refuses 1 'it is not a file' "$fyrd" --headless --load /dev/zero
    refuses 1 "--save: cannot write 'absent/a'" "$fyrd" --headless --stress --save absent/a
    refuses 1 'No space left' "$fyrd" --headless --size 32 --ticks 1 --no-record --save /dev/full
    refuses 2 '--players cannot go with --load' "$fyrd" --load half --players 3
    cmp half kept
}

painted_map_scenario_and_mod_can_be_gone() {
    mkdir gone
    "$fyrd" map export gone/land.png --map rivers --size 48
    echo 'villager = { speed = 2 }' >gone/units.txt
    printf 'map = "land.png"\nvictory = none\nplayer = { id = 1 control = human }\n' >gone/scenario.txt
    set -- --mod gone --map gone/land.png --ai-only
    game=$(hash_of "$@" --ticks 600 --record game.replay)
    hash_of "$@" --ticks 300 --save game.save >/dev/null
    scenario=$(hash_of --scenario gone/scenario.txt --ticks 20 --save scenario.save)
    rm -r gone
    has_hash "$game" --load game.save --ticks 300
    has_hash "$game" --replay game.replay
    has_hash "$scenario" --load scenario.save --ticks 0
}

has_grown() {
    [ -f killed ] && size=$(wc -c <killed) && [ "$size" -gt "${first_size:=$size}" ]
}

recording_of_a_game_that_is_killed_plays_as_far_as_it_got() {
    "$fyrd" --headless --stress --units 100 --threads 1 --record killed &
    children=$!
    wait_for has_grown
    kill -KILL "$children"
    wait "$children" 2>/dev/null || children=''
    "$fyrd" --headless --json --replay killed >out 2>err
    holds '.replay.cut_short and .tick == .replay.last_tick and .tick > 0' out
    grep -q 'is cut short' err || fail "there was no warning: $(cat err)"
    has_hash "$(jq -r .hash out)" --stress --units 100 --ticks "$(jq .tick out)" --no-record
}

every_match_is_recorded_and_autosaves_rotate() {
    rm -rf share
    last=$(hash_of --size 32 --ticks 625 --autosave 2)
    [ "$(find share/fyrd/saves -type f | wc -l)" -eq 3 ] || fail "the autosaves are: $(ls -A share/fyrd/saves)"
    has_hash "$last" --replay share/fyrd/replays/*.fyrdreplay
}

run_tests match_that_is_saved_or_recorded_comes_to_the_same_hash \
    bad_file_is_refused_in_one_line_and_nothing_is_written_over painted_map_scenario_and_mod_can_be_gone \
    recording_of_a_game_that_is_killed_plays_as_far_as_it_got every_match_is_recorded_and_autosaves_rotate
