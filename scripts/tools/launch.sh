# shellcheck shell=bash
# Sourced by the other scripts: builds the harness when its sources have changed, then becomes it.
# Written for bash 3.2. The usual path starts no other program, because it runs before every check.

launch() {
    local root=$1 target cache harness
    shift
    if [[ $OSTYPE == msys* || $OSTYPE == cygwin* ]]; then
        echo "error: on Windows, run this inside WSL: https://learn.microsoft.com/windows/wsl/install" >&2
        exit 2
    fi
    [[ $root == /* ]] || root=$PWD/$root
    cd -P -- "$root" || exit 2
    root=$PWD
    cd -- "$OLDPWD" || exit 2

    target=${CARGO_TARGET_DIR:-$root/target}
    [[ $target == /* ]] || target=$PWD/$target
    # A shared target directory may serve several workspaces, so each gets its own corner.
    cache=$target/harness${CARGO_TARGET_DIR:+-for$root}
    harness=$cache/harness

    is_newer "$harness" "$root"/Cargo.{toml,lock} \
        "$root"/scripts/tools/{harness,input,text,wire}/{Cargo.toml,src/*} ||
        build_harness "$root" "$target" "$harness" || exit 2
    # With RUST_BACKTRACE set, even an error that is handled would cost time for a trace.
    RUST_LIB_BACKTRACE=0 exec "$harness" "$root" "$target" "$cache" "$@"
}

# Whether the first file is newer than the others, and than all that is in those that are folders.
is_newer() {
    local built=$1 file
    shift
    for file; do
        [[ $built -nt $file ]] || return
        [[ $file == *.rs || ! -d $file ]] || is_newer "$built" "$file"/* || return
    done
}

# Cargo names each crate on a line of its own. A terminal gets them in one line, and errors in full.
as_one_line() {
    local line erase=
    [[ ! -t 1 ]] || erase=$'\r\e[K'
    while IFS= read -r line; do
        if [[ ! $line =~ ^\ +(Blocking|Compiling|Download|Finished|Locking|Updating) ]]; then
            printf '%s%s\n' "$erase" "$line"
        elif [[ $erase ]]; then
            printf '%s%.60s' "$erase" "$line"
        fi
    done
    printf %s "$erase"
}

build_harness() (
    root=$1 target=$2 harness=$3
    if ! command -v cargo >/dev/null; then
        echo "error: cargo was not found. Install Rust with rustup (https://rustup.rs)," \
            "open a new terminal, and run this again." >&2
        exit 2
    fi
    if ! command -v cc >/dev/null; then
        echo "error: Rust needs a linker, and cc was not found. Install it with" \
            "'sudo apt install build-essential' (Debian, Ubuntu, WSL), 'sudo dnf install gcc' (Fedora)" \
            "or 'xcode-select --install' (macOS), and run this again." >&2
        exit 2
    fi
    echo "Building the harness (on the first run, and after it changes)..." >&2
    cd -- "$root" && mkdir -p -- "${harness%/*}" || exit 2
    trap 'rm -f -- "$harness.$$"; kill $(jobs -p) 2>/dev/null' EXIT
    unset RUSTUP_TOOLCHAIN RUSTC_BOOTSTRAP CARGO_BUILD_TARGET CARGO_TERM_COLOR
    # For this machine, whatever `[build] target` says in a Cargo configuration.
    host=$(rustc -vV) || exit 2
    host=${host#*host: } host=${host%%$'\n'*}
    where=(--target "$host" --target-dir "$target")
    # The first run needs these crates next, so they take any core that the harness leaves idle.
    # The pause keeps it from the lock on Cargo's cache, which the other would report waiting for.
    if [[ ! -d $target/$host/libraries ]]; then
        (
            sleep 2
            CARGO_ENCODED_RUSTFLAGS='' exec nice -n 19 cargo build "${where[@]}" \
                --profile libraries --package proconio --package itertools
        ) </dev/null &>/dev/null &
    fi
    # The harness forks for every case, which is quicker with no shared libraries.
    static=()
    if [[ $(cc -print-file-name=libc.a 2>/dev/null) == /* ]]; then
        static=(-Ctarget-feature=+crt-static -Crelocation-model=static)
    fi
    # Standard input and output are the command's own. The rename is for a second run at this moment.
    set -o pipefail
    cargo rustc "${where[@]}" --package harness --profile tools -- "${static[@]}" </dev/null 2>&1 |
        as_one_line >&2 &&
        cp -- "$target/$host/tools/harness" "$harness.$$" &&
        mv -f -- "$harness.$$" "$harness" &&
        wait
)
