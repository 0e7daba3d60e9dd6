#!/bin/sh
# Runs one shard of `puzzle-engine generate` as a task of a Slurm job array.
#
#   job=$(sbatch --parsable --array=1-16 examples/generate-slurm.sh census 16 \
#       jumpin --pieces rabbit=3,fox=2,mushroom=3 --hardest)
#   sbatch --dependency=afterok:$job --wrap 'puzzle-engine merge census --output hardest.txt'
#
# The arguments are FOLDER SHARDS RULES [TEMPLATE] [OPTION...]. Every node must see the folder, the
# rules and the template. When the array is submitted again, tasks whose shard is there end at once.
#
#SBATCH --job-name=generate
#SBATCH --cpus-per-task=1
set -eu

if [ $# -lt 3 ] || [ -z "${SLURM_ARRAY_TASK_ID:-}" ]; then
    echo "usage: sbatch --array=1-SHARDS $0 FOLDER SHARDS RULES [TEMPLATE] [OPTION...]" >&2
    exit 2
fi
folder=$1
shards=$2
shift 2

mkdir -p "$folder"
exec "${PUZZLE_ENGINE:-puzzle-engine}" generate "$@" --threads "${SLURM_CPUS_PER_TASK:-1}" \
    --shard "$SLURM_ARRAY_TASK_ID/$shards" --output "$folder"
