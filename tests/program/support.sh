# shellcheck shell=sh
# What the tests of the whole program share. They take the program as their first argument, and run in a folder of
# their own.

fyrd=$(realpath "$1")
here=$(dirname "$(realpath "$0")")
work=$(mktemp -d)
children=''
export fyrd here XDG_CONFIG_HOME="$work/config" XDG_DATA_HOME="$work/share" XDG_CACHE_HOME="$work/cache"
unset WAYLAND_DISPLAY XDG_RUNTIME_DIR SDL_VIDEODRIVER

clean_up() {
    for child in $children; do
        kill "$child" 2>/dev/null || true
    done
    rm -rf "$work"
}
trap clean_up EXIT
cd "$work" || exit 1

fail() {
    printf 'FAILED: %s\n' "$*" >&2
    exit 1
}

# Usage: holds JQ_CONDITION FILE
holds() {
    jq -e "$1" "$2" >/dev/null || fail "$1 is not true of $(head -c 2000 "$2")"
}

# Usage: refuses STATUS TEXT COMMAND...
refuses() {
    expected=$1 text=$2 status=0
    shift 2
    "$@" >out 2>err || status=$?
    [ "$status" -eq "$expected" ] || fail "$* ended with $status, not $expected: $(cat err)"
    [ "$(wc -l <err)" -eq 1 ] || fail "$* should say one line: $(cat err)"
    grep -qF -e "$text" err || fail "$* should say '$text': $(cat err)"
}

# Runs a command until it succeeds, for a minute at most.
wait_for() {
    for _ in $(seq 3000); do
        if "$@"; then
            return 0
        fi
        sleep 0.02
    done
    fail "waited in vain for: $*"
}

run_tests() {
    for name in "$@"; do
        echo "$name"
        "$name"
    done
}
