#!/bin/sh
# Script as a designer meets it: checking and explaining files, and playing with mods.
# Usage: script.sh PROGRAM
set -eu
# shellcheck source=tests/program/support.sh
. "$(dirname "$0")/support.sh"
data=$here/../../data

# Usage: check STATUS ARGUMENT...
check() {
    expected=$1 status=0
    shift
    "$fyrd" script check "$@" >out 2>&1 || status=$?
    [ "$status" -eq "$expected" ] || fail "script check $* ended with $status, not $expected: $(cat out)"
}

says() {
    grep -qF -e "$1" out || fail "'$1' is not in: $(cat out)"
}

shipped_files_and_the_example_in_the_manual_are_clean() {
    awk '/^```/ { fences++; next } fences == 3' "$here/../../docs/scenarios.md" >example.txt
    check 0 "$data" "$data"/*.txt "$data"/script/*.txt "$data"/scenarios/*.txt example.txt
    says '0 errors, 0 warnings'
    cp -r "$data" copy
    check 0 copy
    says '0 errors, 0 warnings'
    "$fyrd" --headless --no-record --ai-only --size 48 --ticks 300 --json >plain
    "$fyrd" --headless --no-record --ai-only --size 48 --ticks 300 --json --mod copy >out
    holds ".hash == $(jq .hash plain)" out
    "$fyrd" --headless --scenario example.txt --json >out
    holds '.winner == 1 and .objectives[0].state == "completed"' out
}

every_error_of_a_mod_is_reported_in_one_run() {
    mkdir -p bad/script bad/scenarios
    printf 'spearman = { hitpoints = 3 }\narcher = { speed = 1,5 }\n' >bad/units.txt
    printf 'mail = { after = chain }\n' >bad/technologies.txt
    printf 'battle = { army = { pikemen = 3 } }\n' >bad/armies.txt
    printf 'victroy = "Won"\n' >bad/text.txt
    printf 'feast = { available = { unit_cuont > 3 health > 1 } }\na = { b = yes }\nb = { a = yes }\n' >bad/script/feast.txt
    printf 'player = { id = 1 }\nevent = { effect = { winn = yes } }\n' >bad/scenarios/short.txt
    check 1 bad
    for place in units.txt:1:14 units.txt:2: technologies.txt:1: armies.txt:1: text.txt:1:1 script/feast.txt:1:25 \
        script/feast.txt:1:40 script/feast.txt:[23]: scenarios/short.txt:2:22; do
        grep -q "^bad/$place" out || fail "nothing is said of $place: $(cat out)"
    done
    says "did you mean 'unit_count'?"
    check 1 --json bad/units.txt
    holds '.file == "bad/units.txt" and .blocks == 2 and .errors[0].line == 1 and .errors[0].column == 14' out
    holds '[.errors[] | select(has("file") | not)] | length == 2' out
    check 0 --syntax-only --json bad/units.txt
    holds '. == {"file": "bad/units.txt", "blocks": 2, "errors": [], "warnings": []}' out
}

file_of_any_name_is_checked_as_what_it_resembles() {
    printf 'pikeman = { class = infantry hit_points = 50 radius = 0.2 sihgt = 4 }\n' >mine.txt
    printf 'feast = { available = { kills > 3 } complete_effect = { mesage = hello } }\n' >ideas.txt
    check 1 mine.txt ideas.txt absent/units.txt
    says "did you mean 'sight'?"
    says "did you mean 'message'?"
    says '3 files: 3 errors'
    check 1 --mod absent "$data/units.txt"
    says "cannot read the mod 'absent'"
    check 2
}

mods_add_patch_and_remove_and_their_conflicts_are_told() {
    mkdir -p one/script two/script
    printf 'spearman = { hit_points = 70 }\npikeman = { class = infantry hit_points = 50 radius = 0.2 }\n' >one/units.txt
    printf 'spearman = { hit_points = 90 }\n' >two/units.txt
    printf 'call_levy = { ai_will_do = { base = 1 } }\n' >one/script/eager.txt
    printf 'remove = { call_levy }\n' >two/script/none.txt
    check 0 one two
    says 'two/units.txt:1:14: warning'
    says 'one/units.txt:1'
    printf 'victory = none player = { id = 1 control = computer }
        group = { player = 1 type = tower from = { 9 9 } } group = { player = 1 type = pikeman from = { 3 3 } }\n' >camp.txt
    "$fyrd" --headless --ticks 5 --scenario camp.txt --mod one --json --dump dump.json >out
    holds '.players[0].decisions == 1 and .players[0].population == 9' out
    holds '[.entities[] | select(.type == "spearman") | .hp] | unique == [70]' dump.json
    "$fyrd" --headless --ticks 5 --scenario camp.txt --mod one --mod two --json >out 2>err
    holds '.players[0].decisions == 0 and .players[0].population == 1' out
    "$fyrd" --headless --ticks 200 --stress --units 300 --mod one --json | tail -n 1 >out
    holds '.units.end == 300' out
}

explain_and_the_profiler_name_lines_of_script() {
    "$fyrd" script explain "$data/script/decisions.txt" >out
    says 'per target'
    says 'wakes on health of FROM'
    "$fyrd" script explain "$data/scenarios/ashford.txt" >out
    says "objective 'farmers'"
    ! grep -q call_levy out || fail "explain strayed into another file"
    "$fyrd" --headless --ticks 600 --scenario "$data/scenarios/ashford.txt" --perf >out
    grep -qE '^script=.*ashford.txt:[0-9]+ total_us=[0-9]+ runs=38 evaluations=' out || fail "no line of script: $(cat out)"
}

match_is_the_same_in_every_mode_and_however_its_file_is_saved() {
    scenario=$here/../game/sim/scenarios/scripted.txt
    tr '[:lower:]' '[:upper:]' <"$scenario" | sed 's/$/\r/; s/ = /\t=/g' | iconv -t UTF-16 >saved.txt
    for way in "naive $scenario" "hoisted $scenario" "incremental $scenario" "incremental saved.txt"; do
        "$fyrd" --headless --ticks 1000 --json --script-mode "${way%% *}" --scenario "${way#* }" | jq -r .hash
    done >out
    [ "$(wc -l <out) $(sort -u out | wc -l)" = '4 1' ] || fail "the hashes differ: $(cat out)"
}

text_stays_text_in_json() {
    printf 'player = { id = 1 } victory = none event = { effect = { message = "%%s%%n \\"\\\\ \033[2J\n}" } }' >odd.txt
    "$fyrd" --headless --ticks 1 --scenario odd.txt --json >out
    holds '.messages == [{"tick": 1, "player": 1, "text": "%s%n \"\\ \u001b[2J\n}"}]' out
}

run_tests shipped_files_and_the_example_in_the_manual_are_clean \
    every_error_of_a_mod_is_reported_in_one_run \
    file_of_any_name_is_checked_as_what_it_resembles \
    mods_add_patch_and_remove_and_their_conflicts_are_told \
    explain_and_the_profiler_name_lines_of_script \
    match_is_the_same_in_every_mode_and_however_its_file_is_saved \
    text_stays_text_in_json
