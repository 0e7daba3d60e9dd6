#!/bin/sh
# Remakes every picture in this folder. PUZZLE_ENGINE names a binary to use rather than build one.
set -eu
cd "$(dirname "$0")/../.."

# render FILE RULES BOARD [OPTION...]
render() {
    file=$1 rules=$2 board=$3
    shift 3
    ${PUZZLE_ENGINE:-cargo run --quiet --} render "$rules" "puzzles/$rules/$board.txt" -o "docs/images/$file" "$@"
}

render jumpin.gif jumpin junior20 --cell 64
render path.svg ice-maze rinks --level 1 --path --cell 48

while read -r rules board level; do
    render "$rules.svg" "$rules" "$board" --level "$level" --cell 48
done <<LIST
jumpin junior20 1
cow-snatchers easy00 1
biathlon example 1
castle five-rooms 1
river wolf-goat-cabbage 1
rush-hour jams 2
klotski huarong-dao 1
sokoban storerooms 2
tiles small 2
lunar-lockout landings 2
ricochet-robots arenas 2
peg-solitaire figures 2
triangle-solitaire triangles 1
lights-out panels 3
knights guarini 1
missionaries crossings 1
bridge-and-torch crossings 1
ice-maze rinks 3
dungeon vaults 1
mine shafts 3
LIST
