# shellcheck shell=sh
# Hosts, guests and relays in the background, on loopback alone. It follows support.sh.

# Usage: launch NAME COMMAND... It writes NAME.json and NAME.log, and keeps its files in NAME.home.
launch() {
    launched=$1
    shift
    : >"$launched.log"
    XDG_DATA_HOME="$PWD/$launched.home" "$@" >"$launched.json" 2>"$launched.log" &
    echo $! >"$launched.pid"
    children="$children $!"
}

# Usage: address_of NAME
address_of() {
    wait_for grep -q ' on 127.0.0.1:' "$1.log"
    sed -n 's/.* on \(127.0.0.1:[0-9]*\).*/\1/p' "$1.log"
}

# Usage: ended NAME. Its status is that of NAME.
ended() {
    ended_pid=$(cat "$1.pid")
    children=$(echo "$children " | sed "s/ $ended_pid / /")
    wait "$ended_pid"
}

# Usage: agree NAME... They all end well, on the same tick, with the same hash, and having allocated nothing.
agree() {
    for agreeing in "$@"; do
        ended "$agreeing" || fail "$agreeing failed: $(cat "$agreeing.log")"
        grep '^{' "$agreeing.json" | jq -cs add >"$agreeing.all"
        holds "[.tick, .hash] == $(jq -c '[.tick, .hash]' "$1.all") and .allocations + (.mallocs // 0) == 0" "$agreeing.all"
    done
}

# Four humans who give orders, and two computer players. Every guest's way to the host is through the relay.
# Usage: play_through_relay PEER RELAY TICKS SPEED
play_through_relay() {
    launch one "$1" plays --headless --json --real-time --host 127.0.0.1:0 --humans 4 --players 6 \
        --teams 1,2,1,2,1,2 --ticks "$3" --speed "$4"
    address=$(address_of one)
    launch relay "$2" "${address#*:}" 150 30 5
    address=$(address_of relay)
    for guest in two three four; do
        launch $guest "$1" plays --headless --json --join "$address" --name "$guest"
    done
    agree one two three four
    kill "$(cat relay.pid)"
    ended relay
    holds ".tick == $3 and all(.commands[0:4][]; . > $3 / 10) and all(.commands[4:6][]; . > 0)" one.all
    holds '.lost > .datagrams / 40' relay.json
    ! grep 'desync\|left (' one.log || fail 'the match did not go smoothly'
}
