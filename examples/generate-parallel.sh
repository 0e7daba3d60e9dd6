#!/bin/sh
# Runs `puzzle-engine generate` in shards under GNU parallel, and prints the merged result.
#
#   examples/generate-parallel.sh FOLDER SHARDS RULES [TEMPLATE] [OPTION...]
#   examples/generate-parallel.sh census 16 jumpin --pieces rabbit=3,fox=2,mushroom=3 --hardest
#
# The shards are kept in FOLDER. After a kill, the same command does only those that are lacking.
set -eu

if [ $# -lt 3 ]; then
    echo "usage: $0 FOLDER SHARDS RULES [TEMPLATE] [OPTION...]" >&2
    exit 2
fi
engine=${PUZZLE_ENGINE:-puzzle-engine}
folder=$1
shards=$2
shift 2

mkdir -p "$folder"
seq "$shards" | parallel --quote --halt soon,fail=1 \
    "$engine" generate "$@" --threads 1 --shard "{}/$shards" --output "$folder"
"$engine" merge "$folder"
