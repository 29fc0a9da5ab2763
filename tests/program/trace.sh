#!/bin/sh
# Traces as a programmer meets them: --spike, and comparing two.
# Usage: trace.sh PROGRAM
set -eu
# shellcheck source=tests/program/support.sh
. "$(dirname "$0")/support.sh"

# Usage: ends STATUS TEXT ARGUMENT...
ends() {
    expected=$1 text=$2 status=0
    shift 2
    "$fyrd" "$@" >out 2>&1 || status=$?
    [ "$status" -eq "$expected" ] || fail "$* ended with $status, not $expected: $(cat out)"
    grep -qF -e "$text" out || fail "'$text' is not in: $(cat out)"
}

# Usage: frames COUNT MOVE_US OTHER_NAME. Each frame holds a tick, which holds 'move' and the other.
frames() {
    jq -n --argjson count "$1" --argjson move "$2" --arg other "$3" '{traceEvents: [range($count) * 1000 |
        {name: "frame", ts: ., dur: (200 + $move)}, {name: "move", ts: (. + 50), dur: $move},
        {name: $other, ts: (. + 20), dur: 7.5}, {name: "tick", ts: (. + 10), dur: (100 + $move)} |
        . + {ph: "X", pid: 1, tid: 0}]}'
}

change_is_laid_to_the_point_that_made_it_frame_for_frame() {
    frames 3 100 old >a.json
    frames 8 400 new >b.json
    "$fyrd" trace compare --json a.json b.json >expected
    holds '.per == "frame" and .all_us == [300, 600] and (.points | map([.name, .change_us])) ==
        [["move", 300], ["new", 7.5], ["old", -7.5]] and .points[1].calls == [0, 1]' expected
    ends 0 '+300.00   +300%      100.00      400.00' trace compare a.json b.json --top 1
    [ "$(tail -n 1 out | awk '{ print $NF }')" = move ] || fail "--top 1 gave: $(cat out)"
    ends 0 'No point changed' trace compare a.json a.json
    ends 0 'per move' trace compare --per move a.json b.json
}

every_form_of_a_trace_gives_the_same_result() {
    jq -c '.traceEvents | reverse' b.json >array.json
    sed 's/]$/,/' array.json >unclosed.json
    { printf '\357\273\277' && sed 's/$/\r/' b.json; } >windows.json
    jq '{metadata: {traceEvents: 1}, traceEvents: [{ph: "M", name: "process_name"}, {ph: "C", name: "move", ts: 1},
        (.traceEvents[] | .tid = "main" | .ts |= (. + 1700000000000000 | tostring))], unit: null}' b.json >foreign.json
    jq '[.traceEvents[] | (.ph = "B"), {ph: "E", pid, tid, ts: (.ts + .dur)}]' b.json >halves.json
    for form in array unclosed windows foreign halves; do
        "$fyrd" trace compare --json a.json $form.json | cmp - expected || fail "$form.json differs"
    done
    jq -c . b.json | "$fyrd" trace compare --json a.json /dev/stdin | cmp - expected
}

threads_do_not_nest_and_unfinished_zones_are_told_of() {
    printf '[{"name":"x","ph":"X","ts":0,"dur":9,"tid":1},{"name":"\\u001b[2J","ph":"X","ts":1,"dur":5,"tid":2},
        {"name":"y","ph":"B","ts":1},{"ph":"E","ts":3,"tid":3},{"name":"z","ph":"X","ts":1}]' >threads.json
    "$fyrd" trace compare --json threads.json a.json >out
    holds '.per == null and .all_us == [14, 900] and .unfinished == [3, 0]' out
    ends 0 'unfinished zones left out: 3' trace compare threads.json a.json
    ! grep -q "$(printf '\033')" out || fail 'a name drove the terminal'
}

# Usage: rejects CONTENT TEXT
rejects() {
    printf '%b' "$1" >bad.json
    ends 1 "$2" trace compare a.json bad.json
}

bad_files_and_bad_usage_are_named() {
    rejects '' 'bad.json:1:1: the file is empty'
    rejects 'frame 12' 'bad.json:1:1: expected a Chrome trace'
    rejects '{"tick": 5}' "no 'traceEvents'"
    rejects '{"traceEvents": 5}' 'bad.json:1:17: expected the array of events'
    rejects '{"traceEvents": []}' 'no timed zones'
    rejects '[\n  7 ]' 'bad.json:2:3: an event must be an object'
    rejects '[{"ph": "X", "name": "a", "ts": "soon"}]' "needs a 'ts'"
    rejects '[{"ph": "X", "name": "a", "ts": 1, "dur": 1e300}]' "'dur' must be"
    rejects '[{"ph": "X", "ts": 1}]' "needs a 'name'"
    rejects '[{"ph" "X"}]' 'bad.json:1:8: this is not JSON'
    rejects '[{}\0000]' 'bad.json:1:4:'
    rejects '[] []' 'more after the end'
    rejects '\0037\0213' gunzip
    rejects '\0377\0376[' UTF-16
    rejects "$(head -c 500 a.json)" 'cut short'
    rejects "$(yes '[' | head -n 999)" 'nest more than 64'
    { printf '["' && head -c 5000000 /dev/zero | tr '\0' x; } >bad.json
    ends 1 'larger than 4 MiB' trace compare bad.json a.json
    ends 1 "cannot read 'missing.json'" trace compare a.json missing.json
    ends 1 'Is a directory' trace compare . a.json
    ends 1 "'old' is not a point of both" trace compare --per old a.json b.json
    ends 2 'takes two traces' trace compare a.json
    ends 2 '--top takes' trace compare --top 0 a.json b.json
    ends 2 "expected 'compare'" trace
    ends 2 '--spike takes milliseconds' --spike soon
    ends 2 '--spike-folder needs' --spike-folder here
    ends 1 '--spike: cannot' --headless --spike 1 --spike-folder a.json/inside
}

spike_says_where_it_wrote_and_spares_earlier_files() {
    echo earlier >fyrd-spike-1.json
    ends 0 'wrote fyrd-spike-2.json' --headless --stress --units 200 --ticks 20 --spike 0.001 --trace whole.json
    [ "$(cat fyrd-spike-1.json)" = earlier ]
    holds '[.traceEvents[] | select(.name == "spike")] | length == 1' fyrd-spike-2.json
    ends 0 'per tick, the mean of 19' trace compare whole.json fyrd-spike-2.json
    ends 0 'frames over 10000 ms: 0; traces written: 0' --headless --units 8 --ticks 5 --spike 10000
}

run_tests change_is_laid_to_the_point_that_made_it_frame_for_frame every_form_of_a_trace_gives_the_same_result \
    threads_do_not_nest_and_unfinished_zones_are_told_of bad_files_and_bad_usage_are_named \
    spike_says_where_it_wrote_and_spares_earlier_files
