#!/bin/sh
# Writes the C file that holds a checksum of all the code that simulates. Line ends play no part.
# Usage: checksum.sh SOURCE_FOLDER OUTPUT DEPFILE
set -eu

files=$(cd "$1" && find engine/core engine/ecs engine/nav engine/script engine/stats game/ai game/sim \
    -name '*.[ch]' -o -name '*.def' | LC_ALL=C sort)
sum=$(cd "$1" && echo "$files" | xargs cat | tr -d '\r' | cksum)
printf '#include <stdint.h>\nconst uint32_t simulation_checksum = %sU;\n' "${sum%%[!0-9]*}" >"$2"

folder=$(printf '%s' "$1" | sed 's/[ #]/\\&/g')
{
    printf '%s:' "$2"
    for file in $files; do
        printf ' %s/%s' "$folder" "$file"
    done
    echo
} >"$3"
