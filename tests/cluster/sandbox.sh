# shellcheck shell=bash
# What with-slurm and with-hosts share.

PATH=$PATH:/usr/sbin

fail() {
    echo "${0##*/}: $*" >&2
    exit 2
}

# enter_sandbox ARGUMENT...: starts the calling script again as the first process of new process,
# network and mount namespaces. When it ends, however that happens, the kernel ends all that it
# started and drops its links and mounts. /run is its own, and empty.
enter_sandbox() {
    if [[ ${SUNDER_SANDBOX-} != entering ]]; then
        (($#)) || fail "usage: $0 COMMAND [ARGUMENT...]"
        ((EUID == 0)) || fail 'only root can make the namespaces'
        # unshare ignores SIGINT and SIGTERM while it waits, so this shell answers them.
        SUNDER_SANDBOX=entering setpriv --pdeathsig KILL \
            unshare --pid --fork --kill-child --mount-proc --net --ipc --uts "$BASH" "$0" "$@" <&0 &
        wait $!
        exit
    fi
    unset SUNDER_SANDBOX "${!SLURM_@}"
    mount -t tmpfs -o mode=755 none /run
    mount -t tmpfs none /dev/shm
    ip link set lo up
    export OMPI_ALLOW_RUN_AS_ROOT=1 OMPI_ALLOW_RUN_AS_ROOT_CONFIRM=1
    export OMPI_MCA_pml=ob1 OMPI_MCA_btl=self,tcp
    # The nodes pretend to have cores of their own.
    export OMPI_MCA_hwloc_base_binding_policy=none OMPI_MCA_mpi_yield_when_idle=1
}

# name_hosts LINE...: replaces /etc/hosts, in the sandbox only.
name_hosts() {
    printf '%s\n' "$@" >/run/hosts
    mount --bind /run/hosts /etc/hosts
}
