#!/bin/sh
# Includes point one way, only the platform sees SDL, only it and the core see the operating system, and nothing
# deterministic can see a clock or a measurement.
# Usage: includes.sh SOURCE_FOLDER
set -eu

# Prints each include of a file in the folders ($1) that matches a pattern ($2).
forbid() {
    for folder in $1; do
        [ ! -d "$folder" ] ||
            grep -rnE --include='*.[ch]' --include='*.def' "^[[:space:]]*#[[:space:]]*include[[:space:]]*[\"<]($2)" "$folder" || true
    done
}

offences() {
    forbid 'include src' '\.\./|[^">]*/\.\./'
    forbid 'include' 'engine/|game/|platform/|app/|forge/'
    forbid 'src/engine' 'game/|platform/|app/|forge/'
    forbid 'src/engine/core src/engine/ecs src/engine/stats src/engine/script src/engine/nav' 'engine/gfx/'
    forbid 'src/platform' 'game/|app/|forge/'
    forbid 'src/forge' 'game/|platform/|app/'
    forbid 'src/game' 'platform/|app/|forge/'
    forbid 'src/game/sim' 'game/(ai|view|ui|menu|probe|store|net)/|engine/gfx/'
    forbid 'src/game/ai src/game/store src/game/net' 'game/(view|ui|menu|probe)/|engine/gfx/'
    forbid 'src/game/view src/game/sound' 'game/(ai|ui|menu|probe|store|net)/'
    forbid 'src/game/ui' 'game/(menu|probe)/'
    forbid 'include src/engine src/game src/app src/forge' 'SDL'
    forbid "include src/game src/app src/forge $(echo src/engine/*/ | sed 's,src/engine/core/,,')" \
        '(unistd|dirent|fcntl|pthread|sched|strings|poll|utime|windows)\.h|sys/'
    forbid 'src/game/sim src/game/ai src/engine/ecs src/engine/nav src/engine/stats src/engine/script' \
        'fyrd/profile_report|engine/core/(clock|profile_local)|(sys/)?time\.h'
}

# First on a tree with known faults, so that a check which finds nothing is known to be looking.
planted=$(mktemp -d)
trap 'rm -rf "$planted"' EXIT
mkdir -p "$planted/src/game/sim" "$planted/src/app"
printf '#include "game/view/view.h"\n# include <fyrd/profile_report.h>\n#include <fyrd/profile.h>\n' >"$planted/src/game/sim/a.c"
printf '#include <SDL.h>\n#include <unistd.h>\n#include "game/ui/ui.h"\n' >"$planted/src/app/b.h"
[ "$(cd "$planted" && offences | wc -l)" -eq 4 ]

cd "$1"
[ -d src/game/sim ]
found=$(offences)
if [ -n "$found" ]; then
    printf 'These includes point the wrong way:\n%s\n' "$found" >&2
    exit 1
fi
