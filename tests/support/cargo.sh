#!/bin/sh
# The `cargo` of a test's workspace. prebuilt.rs links it into target/tmp/e2e/bin.
here=${0%/*}
PATH=${PATH#*"$here":}

case "$*" in
    *"--package harness"*) exit 0 ;;
    *"--package bundle"*) exec cat "$here/inliner.json" ;;
    *--profile=libraries*) [ -z "${BUILDS_ITS_OWN_CRATES-}" ] || exec cargo "$@" ;;
    *) exec cargo "$@" ;;
esac

# Asks for the same crates as `cargo test` has built them.
for argument; do
    shift
    case $argument in
        --profile=libraries) set -- "$@" --profile=test ;;
        --target=host-tuple) ;;
        "$CARGO_TARGET_DIR") set -- "$@" "${here%/*/*/*}" ;;
        *) set -- "$@" "$argument" ;;
    esac
done
exec cargo "$@"
