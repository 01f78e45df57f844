# shellcheck shell=bash
# What scripts/setup, scripts/test and .ci/run share.

missing=()

# need PACKAGE COMMAND...: notes the Debian package unless the command succeeds. Asking for the
# tool rather than the package accepts one from a module system or a home folder.
need() {
    "${@:2}" >/dev/null 2>&1 || missing+=("$1")
}

install_missing() {
    ((${#missing[@]})) || return 0
    local as_root=()
    ((EUID == 0)) || as_root=(sudo)
    local apt=("${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get -q -o DPkg::Lock::Timeout=120)
    if command -v apt-get >/dev/null && "${as_root[@]}" true 2>/dev/null; then
        echo "Installing ${missing[*]}" >&2
        # One unreachable source fails the update, yet the others may have all that is needed.
        "${apt[@]}" update || true
        if "${apt[@]}" install -y --no-install-recommends "${missing[@]}"; then
            missing=()
            return
        fi
    fi
    cat >&2 <<END
These are missing and could not be installed (the names are Debian's):
    ${missing[*]}
Install them or load their modules, then run this again, or build by hand:
    meson setup build && meson compile -C build
END
    exit 1
}

can_link_c() {
    echo 'int main(void) { return 0; }' | "${CC:-cc}" -include stdio.h -x c -o /dev/null -
}

install_build_tools() {
    need build-essential can_link_c
    need meson command -v meson
    need ninja-build command -v ninja
    need pkg-config command -v pkg-config
    need openmpi-bin command -v mpirun
    need libopenmpi-dev mpicc -include mpi.h -E -x c /dev/null
    need libcjson-dev pkg-config --exists libcjson
    need libxxhash-dev pkg-config --exists libxxhash
    need libgmp-dev pkg-config --exists gmp
    need libutf8proc-dev pkg-config --exists libutf8proc
    need libopenblas-dev pkg-config --exists openblas
    need libcurl4-openssl-dev pkg-config --exists libcurl
    need libcsv-dev "${CC:-cc}" -include csv.h -E -x c /dev/null
    install_missing
}

install_test_tools() {
    need libcmocka-dev pkg-config --exists cmocka
    need cvc5 command -v cvc5
    need python3 command -v python3
    need python3-matplotlib sh -c 'python3 -c "import matplotlib" || /usr/bin/python3 -c "import matplotlib"'
    install_missing
}

# Call after install_build_tools. Debian ranks Open MPI above MPICH, so mpirun and mpicc stay.
install_cluster_tools() {
    local PATH=$PATH:/usr/sbin
    need iproute2 command -v ip
    need munge command -v munged
    need slurmctld command -v slurmctld
    need slurmd command -v slurmd
    need slurm-client command -v sbatch
    need mpich command -v mpirun.mpich
    need libmpich-dev pkg-config --exists mpich
    install_missing
}

# configure FOLDER [MESON-SETUP-OPTION...]
configure() {
    if [[ -f $1/build.ninja ]]; then
        # Finds whatever has been installed since.
        meson setup --reconfigure "$@"
    else
        meson setup "$@"
    fi
}

# build FOLDER [MESON-SETUP-OPTION...]
build() {
    configure "$@"
    meson compile -C "$1"
}

# Lets Open MPI start as root, and with more ranks than cores.
allow_any_mpirun() {
    export OMPI_ALLOW_RUN_AS_ROOT=1 OMPI_ALLOW_RUN_AS_ROOT_CONFIRM=1
    export OMPI_MCA_rmaps_base_oversubscribe=1                      # Open MPI 4
    export PRTE_MCA_rmaps_default_mapping_policy=core:oversubscribe # Open MPI 5
}
