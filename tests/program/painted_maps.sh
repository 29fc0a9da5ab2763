#!/bin/sh
# Painted maps, as ImageMagick saves them.
# Usage: painted_maps.sh PROGRAM
set -eu
# shellcheck source=tests/program/support.sh
. "$(dirname "$0")/support.sh"
unset DISPLAY

grass='#60C538' water='#102C94'
play="--headless --no-record --threads 1 --ticks 1"

# Usage: hash_of FLAGS...
hash_of() {
    # shellcheck disable=SC2086 # they are several flags
    "$fyrd" $play --json "$@" >out 2>err || fail "$*: $(cat err)"
    sed 's/.*"hash": "\([0-9a-f]\{16\}\)".*/\1/' out
}

# Usage: refuses_map TEXT FLAGS...
refuses_map() {
    text=$1
    shift
    # shellcheck disable=SC2086 # they are several flags
    refuses 1 "$text" "$fyrd" $play "$@"
}

# Usage: same_layers A B
same_layers() {
    for layer in '' .height .objects; do
        cmp -s "$1$layer.png" "$2$layer.png" || fail "$2$layer.png differs from $1$layer.png"
    done
}

every_kind_of_map_is_the_same_after_export() {
    players=2
    for kind in plains forest coastal islands highlands rivers; do
        "$fyrd" map export a.png --map $kind --size $((players * 21 - 10)) --players $players --seed $players
        "$fyrd" map export b.png --map a.png --seed 99 2>err
        same_layers a b
        [ ! -s err ] || fail "$kind: $(cat err)"
        players=$((players + 1))
    done
    "$fyrd" map export isle.png --map coastal --size 64 --seed 3
    expected=$(hash_of --map coastal --size 64 --seed 3)
    [ "$(hash_of --map isle.png --seed 3)" = "$expected" ] || fail 'the exported map makes another world'
}

# Usage: same_world_as FORMAT OPTIONS...
same_world_as() {
    format=$1
    shift
    for layer in '' .height .objects; do
        convert "isle$layer.png" "$@" "$format:form$layer.png"
    done
    found=$(hash_of --map form.png --seed 3)
    if [ "$found" != "$expected" ] || [ -s err ]; then
        fail "saved as $format $*, the map makes another world: $(cat err)"
    fi
}

every_form_of_png_makes_the_same_world() {
    same_world_as PNG8
    same_world_as PNG24 -interlace PNG
    same_world_as PNG48 -set gamma 1.0
    same_world_as PNG64 -interlace PNG
    same_world_as PNG -depth 4
    same_world_as PNG -colorspace Gray -define png:color-type=4
    same_world_as PNG -colorspace Gray -depth 16 -define png:bit-depth=16
    same_world_as PNG48 -colorspace RGB -depth 16
    same_world_as PNG32 -profile "$here/wide.icc"
    same_world_as PNG32 -profile "$here/plain.icc" -profile "$here/wide.icc"
    same_world_as PNG -background white -flatten -channel RGB -evaluate add 3%
}

ground_needs_only_a_few_bits() {
    cp isle.height.png form.height.png
    cp isle.objects.png form.objects.png
    for options in '-depth 2' '-colorspace Gray -depth 4'; do
        # shellcheck disable=SC2086 # they are several options
        convert isle.png $options form.png
        [ "$(hash_of --map form.png --seed 3)" = "$expected" ] || fail "with $options, the ground is another"
    done
}

a_map_of_two_colours_needs_one_bit_and_no_other_layer() {
    convert -size 72x41 "xc:$water" +antialias -fill "$grass" -draw 'rectangle 4,4 66,36' PNG24:strip.png
    "$fyrd" map export a.png --map strip.png
    [ "$(identify -format %wx%h a.objects.png)" = 72x41 ] || fail 'the map has lost its shape'
    for bits in 1 2; do
        convert strip.png -strip -define png:color-type=3 -define png:bit-depth=$bits few.png
        [ "$(od -An -j24 -N1 -tu1 few.png)" -eq $bits ] || fail "ImageMagick did not write $bits bits"
        "$fyrd" map export b.png --map few.png
        same_layers a b
    done
    "$fyrd" map export b.png --map strip.png --seed 2
    ! cmp -s a.objects.png b.objects.png || fail 'the seed does not place the resources'
}

soft_edges_are_taken_and_strange_colours_are_counted() {
    convert -size 64x48 "xc:$water" -fill "$grass" -draw 'ellipse 32,24 28,20 0,360' soft.png
    hash_of --map soft.png >/dev/null
    [ ! -s err ] || fail "a soft edge got a warning: $(cat err)"
    convert soft.png +antialias -fill magenta -draw 'rectangle 5,7 7,8' soft.png
    hash_of --map soft.png >/dev/null
    grep -q "^fyrd: warning: 'soft.png' has 6 pixels far .* at (5, 7)" err || fail "no warning: $(cat err)"
}

paths_may_have_spaces_accents_and_capitals() {
    mkdir 'mes cartes'
    cp isle.png 'mes cartes/Île v1.2.PNG'
    cp isle.height.png 'mes cartes/Île v1.2.height.PNG'
    cp isle.objects.png 'mes cartes/Île v1.2.objects.png'
    [ "$(hash_of --map 'mes cartes/Île v1.2.PNG' --seed 3)" = "$expected" ] || fail 'a layer was missed'
}

a_file_that_cannot_be_a_map_is_refused_with_the_reason() {
    convert isle.png JPEG:bad.png
    refuses_map 'is a JPEG image' --map bad.png
    convert -size 1025x40 "xc:$grass" bad.png
    head -c 33 bad.png >header.png
    refuses_map '1025x40' --map header.png
    convert -size 31x40 "xc:$grass" bad.png
    refuses_map 'too small' --map bad.png
    convert -size 40x40 "xc:$water" bad.png
    refuses_map 'no room for 2 starts' --map bad.png
    head -c 300 isle.png >bad.png
    refuses_map 'cut short' --map bad.png
    cp isle.png bad.png
    printf 'spoilt' | dd of=bad.png bs=1 seek=200 conv=notrunc 2>/dev/null
    refuses_map 'damaged' --map bad.png
    cp isle.png bad.png
    cp strip.png bad.height.png
    refuses_map "'bad.height.png' is the wrong size" --map bad.png
    refuses_map 'has 2 starts' --map isle.png --players 3
    refuses_map 'absent.png' --map absent.png
}

the_shipped_palette_is_the_legend() {
    "$fyrd" map legend | cmp - "$here/../../data/legend.gpl" || fail 'run: fyrd map legend >data/legend.gpl'
}

run_tests every_kind_of_map_is_the_same_after_export every_form_of_png_makes_the_same_world \
    ground_needs_only_a_few_bits \
    a_map_of_two_colours_needs_one_bit_and_no_other_layer soft_edges_are_taken_and_strange_colours_are_counted \
    paths_may_have_spaces_accents_and_capitals a_file_that_cannot_be_a_map_is_refused_with_the_reason \
    the_shipped_palette_is_the_legend
