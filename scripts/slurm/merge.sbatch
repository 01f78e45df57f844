#!/usr/bin/env bash
# Merges the records of an array of job.sbatch into RESULTS. submit-array queues it.
#
#   sbatch [SBATCH-OPTION...] merge.sbatch SHARES RESULTS
#
#SBATCH --job-name=sunder-merge
#SBATCH --time=10:00
set -euo pipefail

usage='usage: sbatch merge.sbatch SHARES RESULTS'
shares=${1:?$usage}
results=${2:?$usage}

files=()
for ((share = 0; share < shares; share++)); do
    files+=("$results.share-$share")
done
"${SUNDER:-sunder}" merge --output "$results" -- "${files[@]}"
