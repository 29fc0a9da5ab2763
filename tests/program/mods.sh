#!/bin/sh
# The example mod of the modding guide, and the mistakes that a modder makes.
# Usage: mods.sh PROGRAM FORGE
set -eu
forge=$(realpath "$2")
# shellcheck source=tests/program/support.sh
. "$(dirname "$0")/support.sh"
unset DISPLAY
docs=$here/../../docs
cp -R "$docs/examples/fenland" 'my mod'

# Usage: says TEXT
says() {
    grep -qF -e "$1" out || fail "expected '$1' in: $(cat out)"
}

# Each block of the guide that follows the name of a file is that file.
the_guide_shows_the_example_as_it_is() {
    "$fyrd" script check 'my mod' >out
    says '0 errors, 0 warnings'
    for file in $(cd 'my mod' && find . -name '*.txt' | cut -c 3-); do
        awk -v name="\`$file\`:" '/^```/ { if (inside) exit; inside = due; next } inside; index($0, name) { due = 1 }' \
            "$docs/modding.md" | cmp -s - "my mod/$file" || fail "docs/modding.md does not show $file as it is"
    done
}

the_example_s_technology_and_decision_work() {
    cat >fair.txt <<'END'
map = "fen.png" population = 50 victory = none
player = { id = 1 control = computer }
player = { id = 2 }
group = { player = 1 type = mill from = { 30 48 } }
group = { player = 1 type = house from = { 34 48 } }
group = { player = 2 type = house from = { 110 48 } }
event = { effect = { grant_technology = eel_traps add_food = 200 } }
END
    "$fyrd" --mod 'my mod' --scenario fair.txt --headless --no-record --ticks 200 --dump dump.json
    holds '[.entities[] | select(.type == "fenman") | .hp] == [55, 55, 55]' dump.json
}

a_save_and_a_replay_need_neither_the_mod_nor_the_map() {
    cp -R 'my mod' lent
    set -- --mod lent --map fen.png --ai-only --headless --json --threads 1
    "$fyrd" "$@" --ticks 120 --record whole.replay >whole
    "$fyrd" "$@" --ticks 60 --no-record --save half.save >/dev/null
    rm -r lent
    "$fyrd" --load half.save --headless --no-record --ticks 60 --json >out
    holds ".hash == $(jq .hash whole)" out
    "$fyrd" --replay whole.replay --headless --json >out
    holds ".hash == $(jq .hash whole)" out
}

# Usage: picture FILE FLAGS...
picture() {
    file=$1
    shift
    "$fyrd" --scenario parade.txt --no-record --resolution 320x240 --ticks-per-frame 0 --zoom 2 --screenshot "$file" "$@" >out 2>&1 ||
        fail "$(cat out)"
}

a_model_is_baked_once_and_its_exported_sheet_looks_the_same() {
    mkdir -p carved/models
    cat >carved/models/post.txt <<'END'
post = graphic {
    directions = 8
    box = { material = livery size = { 20 20 70 } }
    ball = { material = straw at = { 25 0 60 } size = 30 }
}
END
    echo 'spearman = { graphic = post }' >carved/units.txt
    printf 'size = 32 victory = none look = { 9 9 }\nplayer = { id = 2 control = human }\n' >parade.txt
    echo 'group = { player = 2 type = spearman from = { 9 9 } facing = 3 }' >>parade.txt
    picture plain.png
    picture carved.png --mod carved
    says 'baking'
    picture again.png --mod carved
    ! grep -q baking out || fail 'the model was baked twice'
    cmp carved.png again.png
    "$forge" --data "$here/../../data" --mod carved --export post --output drawn/sprites
    cp carved/units.txt drawn
    picture drawn.png --mod drawn
    # A sheet cannot hold a highlight on top of full player colour, which so loses a little.
    [ "$(compare -metric AE -fuzz 8% carved.png plain.png null: 2>&1)" -gt 500 ] || fail 'the model is not drawn'
    [ "$(compare -metric AE -fuzz 8% carved.png drawn.png null: 2>&1)" -eq 0 ] || fail 'the sheet differs from the model'
}

a_file_that_nothing_reads_gets_a_warning() {
    mkdir -p odd/scripts odd/script/old odd/sprites odd/sounds odd/art odd/.git
    touch odd/unit.txt odd/Technologies.txt odd/economy.json odd/zebra.txt odd/scripts/a.txt odd/script/b.script \
        odd/script/old/c.txt odd/sprites/d.png odd/sounds/e.txt
    touch odd/README.txt odd/LICENSE odd/units.txt~ odd/art/f.xcf odd/.git/g.txt odd/stats.txt
    "$fyrd" --mod odd --headless --no-record --size 48 --ticks 1 2>out
    says "'odd/unit.txt' is not read, as the game has no such file; did you mean 'units.txt'?"
    says "did you mean 'script'?"
    for name in Technologies.txt economy.json zebra.txt script/b.script script/old sprites sounds; do
        says "'odd/$name'"
    done
    [ "$(wc -l <out)" -eq 9 ] || fail "too many warnings: $(cat out)"
    "$fyrd" script check odd >out
    says '0 errors, 9 warnings'
}

a_check_finds_mistakes_in_art() {
    cp -R 'my mod' slips
    sed -i 's/frames = 6/frames = 9/' slips/sprites/fenman.txt
    "$fyrd" script check slips/sprites/fenman.txt >out && fail 'too many frames were let pass'
    says "slips/sprites/fenman.txt:12:"
    sed -i 's/wicker/wikker/' slips/models/icons.txt
    "$fyrd" script check slips >out && fail 'an unknown material was let pass'
    says "did you mean 'wicker'"
}

a_mod_reads_no_map_outside_itself() {
    mkdir -p nosy/scenarios nosy/maps
    cp 'my mod/maps/fen.png' private.png
    printf 'map = "../../private.png"\nplayer = { id = 1 }\n' >nosy/scenarios/peek.txt
    refuses 1 'leads outside' "$fyrd" --mod nosy --scenario nosy/scenarios/peek.txt --headless --ticks 1
    cp private.png nosy/maps/own.png
    ln -s ../../private.png nosy/maps/own.height.png
    refuses 1 'leads outside' "$fyrd" --mod nosy --map own.png --headless --ticks 1
}

run_tests the_guide_shows_the_example_as_it_is the_example_s_technology_and_decision_work \
    a_save_and_a_replay_need_neither_the_mod_nor_the_map a_model_is_baked_once_and_its_exported_sheet_looks_the_same \
    a_file_that_nothing_reads_gets_a_warning a_check_finds_mistakes_in_art a_mod_reads_no_map_outside_itself
