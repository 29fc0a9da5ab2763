#!/bin/sh
# A C++ project takes Fyrd as a Meson subproject from a git repository, and gets the library alone.
# Usage: subproject.sh SOURCE_FOLDER
set -eu
source=$1
# shellcheck source=tests/program/support.sh
. "$(dirname "$0")/support.sh"

mkdir -p upstream/src user/subprojects
cp -r "$source/meson.build" "$source/meson_options.txt" "$source/include" upstream
cp -r "$source/src/engine" upstream/src
git -C upstream init -q
git -C upstream add .
git -C upstream -c user.name=test -c user.email=test@example.com -c commit.gpgsign=false commit -qm 'The engine'

cp "$source/docs/examples/stats.cpp" user
printf '[wrap-git]\nurl = file://%s/upstream\nrevision = HEAD\n[provide]\ndependency_names = fyrd\n' "$work" \
    >user/subprojects/fyrd.wrap
echo "project('user', 'cpp')
executable('user', 'stats.cpp', dependencies: dependency('fyrd'))" >user/meson.build
meson setup built user --buildtype=plain --force-fallback-for=fyrd -Ddefault_library=static
ninja -C built user
built/user | grep -qx 'banner: 18' || fail 'the example should run'
