#!/bin/sh
#SBATCH --job-name=gpuexam
#SBATCH --gres=gpu:1
#SBATCH --time=00:20:00
# Measures the papers on this machine's GPU. Run it from its own folder; see README.txt.
set -eu

program=${1:-gpuexam}

# A cluster's home folder is often a network disk, whose locks SQLite cannot rely on.
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cp exam/exam.ini exam/exam.db "$work"

# The status 3 says that the GPU contradicts an answer, which is evidence too.
"$program" solve "$work" --gpu require --format none || [ $? -eq 3 ]
cp "$work/exam.db" evidence.db
echo "$PWD/evidence.db"
