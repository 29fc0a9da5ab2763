#!/bin/sh
# Network matches between real processes, on loopback. Usage: network.sh FYRD PEER RELAY
set -eu
peer=$(realpath "$2")
relay=$(realpath "$3")
# shellcheck source=tests/program/support.sh
. "$(dirname "$0")/support.sh"
# shellcheck source=tests/program/peers.sh
. "$here/peers.sh"

says() {
    grep -qF -- "$2" "$1" || fail "$1 does not say '$2': $(cat "$1")"
}

# Usage: is_refused STATUS MESSAGE FLAG...
is_refused() {
    expected=$1 message=$2 status=0
    shift 2
    "$fyrd" --headless "$@" 2>refused.log || status=$?
    [ "$status" = "$expected" ] || fail "$* ended with $status"
    says refused.log "$message"
}

# Usage: replays_to_the_same_hash NAME
replays_to_the_same_hash() {
    "$fyrd" --headless --json --replay "$(find "$1.home/fyrd/replays" -type f)" >replay.json 2>replay.log
    holds "[.tick, .hash] == $(jq -c '[.tick, .hash]' "$1.all")" replay.json
    [ ! -s replay.log ] || fail "$(cat replay.log)"
}

sockets_of() {
    find "/proc/$(cat "$1.pid")/fd" -lname 'socket:*' | wc -l
}

flags_that_clash_are_refused() {
    is_refused 2 '--host cannot go with --join' --host 127.0.0.1:0 --join 127.0.0.1:1
    is_refused 2 '--humans needs --host' --humans 2
    is_refused 2 '--humans is more than --players' --host 127.0.0.1:0 --humans 3 --players 2
    is_refused 2 "--map cannot go with --join" --join 127.0.0.1:1 --map forest
    is_refused 2 '--host: expected [ADDRESS:]PORT' --host 127.0.0.1:70000
    is_refused 1 'the match has only 1' --host 127.0.0.1:0 --scenario "$here/levy.txt"
}

no_socket_is_opened_unless_asked() {
    launch alone "$fyrd" --headless --scenario "$here/levy.txt" --record alone.replay </dev/null
    launch host "$fyrd" --headless --host 127.0.0.1:0 </dev/null
    wait_for test -e alone.replay
    is_refused 1 'cannot listen on 127.0.0.1:' --host "$(address_of host)"
    [ "$(sockets_of alone) $(sockets_of host)" = '0 1' ] || fail "sockets: $(sockets_of alone) and $(sockets_of host)"
    kill "$(cat alone.pid)" "$(cat host.pid)"
    ended alone
    ended host
}

only_those_with_the_password_and_the_rules_get_in() {
    launch host "$fyrd" --headless --json --host 127.0.0.1:0 --humans 3 --players 4 --password 'wæs hæl' --ticks 3000
    address=$(address_of host)
    is_refused 1 'another --password' --join "$address"
    is_refused 1 'other rules' --join "$address" --password 'wæs hæl' --mod "$here/../game/ai/mods/lean"
    launch first "$fyrd" --headless --json --join "$address" --password 'wæs hæl' --ticks 3000 --threads 1
    launch second env FYRD_PASSWORD='wæs hæl' "$fyrd" --headless --json --join "$address" --ecs-layout pools
    agree host first second
    holds '.tick == 3000 and [.players[].gathered > 0] == [false, false, false, true]' host.all
}

a_battle_and_a_save_can_be_hosted() {
    for match in '--stress --units 300 --save battle.save' '--load battle.save'; do
        # shellcheck disable=SC2086 # several flags
        launch host "$fyrd" --headless --json --host 127.0.0.1:0 --ticks 200 $match
        launch guest "$fyrd" --headless --json --join "$(address_of host)"
        agree host guest
    done
    holds '.tick == 400' guest.all
}

four_agree_through_a_bad_connection_and_so_do_their_replays() {
    play_through_relay "$peer" "$relay" 500 2
    says one.log ', two: %s "hæl"[2J'
    replays_to_the_same_hash one
    replays_to_the_same_hash three
}

a_desync_is_reported_by_both_sides_and_mended() {
    launch judge "$peer" plays --headless --json --host 127.0.0.1:0 --players 3 --real-time --speed 2 --ticks 400
    launch stray "$peer" strays --headless --json --join "$(address_of judge)"
    agree judge stray
    for side in judge stray; do
        says "$(find $side.home/fyrd/desyncs -type f)" "entity $(sed -n 's/^harmed entity //p' stray.log): health.points is"
        replays_to_the_same_hash $side
    done
}

one_who_is_killed_rejoins() {
    launch host "$peer" plays --headless --json --host 127.0.0.1:0 --humans 3 --real-time --speed 2
    address=$(address_of host)
    launch steady "$fyrd" --headless --json --join "$address"
    launch victim "$peer" plays --headless --join "$address" --name Edda
    wait_for grep -q 'Edda: ' steady.log
    kill -KILL "$(cat victim.pid)"
    ended victim || true
    launch back "$peer" plays --headless --json --join "$address" --name Edda
    wait_for grep -q 'Edda: ' back.log
    kill "$(cat host.pid)"
    agree host steady back
    says host.log 'left (the connection was lost)'
    replays_to_the_same_hash back
}

rogues_are_ignored_or_dropped_and_the_rest_play_on() {
    launch host "$fyrd" --headless --json --host 127.0.0.1:0 --humans 5 --real-time --speed 2 --ticks 400
    address=$(address_of host)
    launch honest "$fyrd" --headless --json --join "$address"
    for deed in steals floods garbles; do
        launch $deed "$peer" $deed --headless --json --join "$address" --name $deed
    done
    agree host honest steals
    holds '.tick == 400 and (.players[0].defeated | not) and .players[0].population > 0' host.all
    holds '.commands[0] == 0 and .commands[.seat - 1] > 0' steals.all
    ! ended floods || fail 'one who flooded played to the end'
    ! ended garbles || fail 'one who sent garbage played to the end'
    grep -q 'left (it sent too much): .*floods' host.log || fail "$(cat host.log)"
    grep -q 'left (it sent what is not in the protocol): .*garbles' host.log || fail "$(cat host.log)"
}

run_tests flags_that_clash_are_refused no_socket_is_opened_unless_asked \
    only_those_with_the_password_and_the_rules_get_in a_battle_and_a_save_can_be_hosted \
    four_agree_through_a_bad_connection_and_so_do_their_replays a_desync_is_reported_by_both_sides_and_mended \
    one_who_is_killed_rejoins rogues_are_ignored_or_dropped_and_the_rest_play_on
