#!/bin/sh
# Installs a build, moves it, and uses it as a player and as a programmer would.
# Usage: install.sh PROGRAM BUILD_FOLDER SOURCE_FOLDER
set -eu
build=$2 source=$3
# shellcheck source=tests/program/support.sh
. "$(dirname "$0")/support.sh"

meson install -C "$build" --no-rebuild --quiet --destdir "$work/staged"
mv "$(dirname "$(dirname "$(find staged -path '*/bin/fyrd')")")" prefix
libraries=$(dirname "$(find "$work/prefix" -name libfyrd.a)")

flags() {
    PKG_CONFIG_PATH=$libraries/pkgconfig pkg-config --define-variable=prefix="$work/prefix" "$@" fyrd
}

# Usage: prints_what_it_says PROGRAM SOURCE
prints_what_it_says() {
    sed -n 's|^// Prints: ||p' "$2" >expected
    [ -s expected ] || fail "$2 should say what it prints"
    LD_LIBRARY_PATH=$libraries "$1" | diff expected - || fail "$2 printed something else"
}

game_plays_from_its_own_files() {
    prefix/bin/fyrd --size 64 --frames 2 --screenshot shot.png --json | tail -n 1 >out
    holds '.frames.count == 2' out
    echo 'spearman = { hit_pints = 1 }' >>prefix/share/fyrd/data/units.txt
    ! prefix/bin/fyrd --headless --ticks 1 2>err || fail 'it should read the data that was installed'
    grep -q "prefix/share/fyrd/data/units.txt" err
    for file in bin/fyrd-forge share/fyrd/fyrd.sounds share/applications/fyrd.desktop; do
        [ -s "prefix/$file" ] || fail "$file was not installed"
    done
}

manual_and_completion_know_every_flag() {
    "$fyrd" --help | grep -o '^  --[a-z-]*' | while read -r flag; do
        sed 's/\\-/-/g' prefix/share/man/man6/fyrd.6 | grep -qe "$flag" || fail "the manual lacks $flag"
    done
    for case in '--head:--headless' '--map isl:islands' '--renderer s:software' 'scr:script' 'script ch:check'; do
        # shellcheck disable=SC2016,SC2086 # the dollars are bash's, and a case is several words
        got=$(bash -c '. "$0"; COMP_WORDS=(fyrd "$@") COMP_CWORD=$#; _fyrd; echo "${COMPREPLY[*]}"' \
            prefix/share/bash-completion/completions/fyrd ${case%:*})
        [ "$got" = "${case#*:}" ] || fail "'${case%:*}' completes to '$got'"
    done
}

libraries_show_only_their_own_names() {
    nm -D --defined-only "$libraries/libfyrd.so" >symbols
    nm -g --defined-only "$libraries/libfyrd.a" >>symbols
    [ "$(grep -c ' T fyrd_ecs_create$' symbols)" = 2 ] || fail 'both libraries should have the API'
    ! grep ' [A-Z] ' symbols | grep -v ' fyrd_' || fail 'these should be hidden'
    ! { ldd "$libraries/libfyrd.so" && flags --static --libs; } | grep -i sdl || fail 'libfyrd should not need SDL'
}

examples_build_with_either_library() {
    for example in "$source"/docs/examples/*.c*; do
        case $example in
        *.c) compiler='cc -std=c17' ;;
        *) compiler='c++ -std=c++11' ;;
        esac
        # shellcheck disable=SC2046 # these are several flags
        {
            $compiler -Wall -Wextra -Wconversion -Werror -c "$example" -o example.o $(flags --cflags)
            $compiler example.o -o shared $(flags --libs)
            $compiler example.o -o static $(flags --static --libs | sed 's/-lfyrd/-l:libfyrd.a/')
        }
        prints_what_it_says ./shared "$example"
        prints_what_it_says ./static "$example"
    done
}

run_tests game_plays_from_its_own_files manual_and_completion_know_every_flag libraries_show_only_their_own_names \
    examples_build_with_either_library
