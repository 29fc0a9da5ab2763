#!/bin/sh
# Makes a static library that shows only its fyrd_ symbols, so that none of its own can clash with a program's.
# Usage: seal.sh INPUT OUTPUT OBJCOPY AR COMPILER...
set -eu
input=$1 output=$2 objcopy=$3 ar=$4
shift 4
"$@" -r -nostdlib -Wl,--whole-archive "$input" -o "$output.o"
"$objcopy" --wildcard --keep-global-symbol='fyrd_*' "$output.o"
rm -f "$output"
"$ar" rcsD "$output" "$output.o"
rm "$output.o"
