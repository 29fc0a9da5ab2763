#!/bin/sh
# The program as a script sees it: exit statuses, errors, signals and the files that it writes.
# Usage: command_line.sh PROGRAM [sanitized]
set -eu
# shellcheck source=tests/program/support.sh
. "$(dirname "$0")/support.sh"
sanitized=${2:-}
unset DISPLAY

help_and_version_succeed() {
    "$fyrd" --help | grep -q -e '--ticks-per-frame N'
    "$fyrd" --version | grep -qE '^fyrd [0-9]+\.[0-9]+'
}

manual_has_every_flag_and_every_field_of_the_summary() {
    manual=$here/../../docs/command-line.md
    "$fyrd" --help | sed -n 's/^  \(--[a-z-]*\).*/\1/p' >names
    "$fyrd" --scenario "$here/../../data/scenarios/tutorial.txt" --resolution 320x180 --frames 2 --ticks-per-frame 40 \
        --autosave 1 --record recording --json | tail -n 1 >summaries
    "$fyrd" --headless --replay recording --json >>summaries
    jq -r 'del(.systems) | paths | .[-1] | strings' summaries | sort -u >>names
    [ "$(grep -cxE -e '--seed|keyframes' names)" -eq 2 ] || fail "names are missing: $(cat names)"
    while read -r name; do
        grep -qE -e "\`${name}[\` ]" "$manual" || fail "the manual lacks $name"
    done <names
}

bad_input_gets_one_line_that_names_the_cause() {
    refuses 2 "'--nonsense'" "$fyrd" --nonsense
    refuses 2 '--threads' "$fyrd" --threads 0
    refuses 1 'plains' "$fyrd" --headless --map moon
    refuses 1 '--look' "$fyrd" --size 64 --look 64 3 --frames 1
    refuses 1 'absent.txt' "$fyrd" --headless --scenario absent.txt
    refuses 1 'absent' "$fyrd" --headless --ticks 1 --mod absent
    printf 'size = 48\nvictry = none\n' >typo.txt
    refuses 1 'typo.txt:2:1' "$fyrd" --headless --scenario typo.txt
    refuses 2 'would write over' "$fyrd" --headless --scenario typo.txt --dump ./typo.txt
    refuses 1 '--headless or --screenshot' "$fyrd"
}

file_that_cannot_be_written_is_refused_before_the_run_or_spares_the_rest() {
    refuses 1 "--dump: cannot write 'absent/a.json'" "$fyrd" --headless --stress --dump absent/a.json
    refuses 1 '--screenshot' "$fyrd" --screenshot .
    refuses 1 'No space left' "$fyrd" --headless --ticks 1 --dump /dev/full --json
    holds '.tick == 1' out
    # shellcheck disable=SC2016 # the inner shell expands it
    refuses 1 'standard output' sh -c '"$fyrd" --headless --ticks 1 --json >/dev/full'
}

copied_program_finds_its_files_and_needs_no_pack_when_headless() {
    mkdir -p 'moved/a game'
    copy='moved/a game/fyrd'
    cp "$fyrd" "$copy"
    cp -R "$here/../../data" 'moved/a game/data'
    ln -s "$copy" link
    ./link --headless --ticks 1
    refuses 1 'fyrd.pack' ./link --frames 1
    head -c 100000 "$(dirname "$fyrd")/fyrd.pack" >"$copy.pack"
    refuses 1 'rebuild' ./link --frames 1
    ln -sf "$(dirname "$fyrd")/fyrd.pack" "$copy.pack"
    echo 'victory = {' >>'moved/a game/data/text.txt'
    refuses 1 'text.txt:' ./link --frames 1
    rm 'moved/a game/data/units.txt'
    refuses 1 'units.txt' ./link --headless
}

# A sanitizer cannot start under such a limit.
match_too_large_for_memory_is_refused() {
    [ -z "$sanitized" ] || return 0
    refuses 1 'not enough memory' prlimit --as=120000000 "$fyrd" --headless --stress --units 250000 --ticks 1 --threads 1
}

summary_and_dump_describe_the_match() {
    sed 's/name = spears/name = "a \\"b\\" \\\\ æ"/' "$here/skirmish.txt" >named.txt
    "$fyrd" --headless --scenario named.txt --ticks 5 --json --dump dump.json >out
    holds '.tick == 5 and (.hash | test("^[0-9a-f]{16}$")) and .winner == null and .allocations == 0' out
    holds '(has("frames") | not) and .units.end == 9 and [.players[] | .id, .population] == [1, 7, 2, 2]' out
    holds '.tick_us.mean > 0 and .tick_us.p99 <= .tick_us.worst and .systems.movement.mean_us > 0' out
    holds '[.entities[] | select(.group == "a \"b\" \\ æ")] | length == 4' dump.json
    holds '.entities[] | select(.group == "prey") | [.type, .player, .x, .y] == ["villager", 2, 22.5, 23.5]' dump.json
}

frames_are_reported_and_traced_with_no_display() {
    "$fyrd" --stress --units 200 --resolution 320x180 --frames 3 --ticks-per-frame 2 --json --trace trace.json >out
    grep -q '^frames=3 ' out
    tail -n 1 out >summary.json
    holds '.tick == 6 and .frames.count == 3 and .frames.sprites > 0 and .allocations == 0' summary.json
    holds '.frames.stages_ms | length == 7 and .standing > 0' summary.json
    holds '[.traceEvents[] | select(.ph == "X") | .name | select(. == "frame" or . == "tick")] | length == 9' trace.json
}

signal_ends_the_run_with_its_reports() {
    for signal in TERM INT; do
        rm -f out
        "$fyrd" --headless --stress --units 200 --json --dump dump.json >out &
        children=$!
        # The mask has bit 14 once the program catches SIGTERM, which it does after SIGINT.
        wait_for grep -qE '^SigCgt:.*[4-7c-f]...$' "/proc/$children/status"
        kill -s "$signal" "$children"
        wait "$children" || fail "SIG$signal should end the run normally"
        children=''
        grep -q '^stress=.* movement=' out
        tail -n 1 out >summary.json
        holds ".tick == $(jq .tick dump.json)" summary.json
    done
}

screenshot_is_the_same_for_every_kernel_and_thread_count() {
    for zoom in 1 0.7; do
        set -- --stress --units 600 --resolution 642x361 --zoom "$zoom" --frames 2 --ticks-per-frame 40
        "$fyrd" "$@" --simd scalar --threads 1 --screenshot "$zoom.png" >out
        threads=2
        for simd in sse2 avx2 neon; do
            "$fyrd" --headless --ticks 0 --simd "$simd" 2>err || continue
            "$fyrd" "$@" --simd "$simd" --threads "$threads" --screenshot other.png >out
            cmp "$zoom.png" other.png
            threads=$((threads + 2))
        done
    done
    if cmp -s 1.png 0.7.png; then
        fail 'different views gave the same picture'
    fi
}

run_tests help_and_version_succeed \
    manual_has_every_flag_and_every_field_of_the_summary \
    bad_input_gets_one_line_that_names_the_cause \
    file_that_cannot_be_written_is_refused_before_the_run_or_spares_the_rest \
    copied_program_finds_its_files_and_needs_no_pack_when_headless \
    match_too_large_for_memory_is_refused \
    summary_and_dump_describe_the_match \
    frames_are_reported_and_traced_with_no_display \
    signal_ends_the_run_with_its_reports \
    screenshot_is_the_same_for_every_kernel_and_thread_count
