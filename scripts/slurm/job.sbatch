#!/usr/bin/env bash
# Solves tasks in a job that outlasts preemption and its time limit. See docs/slurm.md.
#
#   sbatch [SBATCH-OPTION...] job.sbatch RESULTS TASKS... [SOLVE-OPTION...]
#
# SUNDER           the program (default: sunder, on the PATH)
# SUNDER_LAUNCHER  its launcher (default: srun --mpi=pmix; or mpirun; for MPICH, srun --mpi=pmi2)
#
#SBATCH --job-name=sunder
#SBATCH --time=1:00:00
#SBATCH --requeue
#SBATCH --open-mode=append
#SBATCH --signal=B:USR1@120
set -euo pipefail

usage='usage: sbatch job.sbatch RESULTS TASKS... [SOLVE-OPTION...]'
results=${1:?$usage}
solve=("${SUNDER:-sunder}" solve --resume)

if [[ ${SLURM_ARRAY_TASK_ID-} ]]; then
    # In an array, each job searches one share, without MPI.
    launcher=()
    # One of the jobs has the ID of the whole array, so that would requeue them all.
    job=${SLURM_ARRAY_JOB_ID}_$SLURM_ARRAY_TASK_ID
    solve+=(--share "$SLURM_ARRAY_TASK_ID/$SLURM_ARRAY_TASK_COUNT")
    solve+=(--output "$results.share-$SLURM_ARRAY_TASK_ID")
    # All shares need the same memory, so it comes from what was asked for, not from the node.
    megabytes=${SLURM_MEM_PER_NODE:-$((${SLURM_MEM_PER_CPU:-0} * ${SLURM_CPUS_PER_TASK:-1}))}
    ((megabytes == 0)) || solve+=(--memory "$((megabytes / 2))M")
else
    read -ra launcher <<<"${SUNDER_LAUNCHER:-srun --mpi=pmix}"
    job=$SLURM_JOB_ID
    solve+=(--output "$results")
fi

# Both launchers pass SIGUSR1 on, and Sunder answers it with a checkpoint. So it does the SIGTERM
# that comes with requeueing, but there mpirun may end the ranks first.
# shellcheck disable=SC2317 # called by a trap
checkpoint_and_requeue() {
    kill -USR1 "$run" || return 0
    sleep 3
    scontrol requeue "$job" || echo 'Submit this job again to go on.' >&2
}

# A shell runs its traps only while the command is in the background. It must also outlive SIGTERM,
# since Slurm kills the rest when it ends.
"${launcher[@]}" "${solve[@]}" "${@:2}" &
run=$!
trap 'signalled=true; checkpoint_and_requeue' USR1
trap 'signalled=true' TERM

signalled=true
while $signalled; do
    signalled=false status=0
    wait "$run" || status=$?
done
exit "$status"
