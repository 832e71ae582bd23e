#!/usr/bin/env bash
# Runs a solution once, on the terminal, a pipe or a stored case. See --help.
[[ $0 == */* ]] && scripts=${0%/*} || scripts=.
[[ -L $0 ]] && scripts=$(unset CDPATH; cd -P "$scripts" && cd -P "$(dirname "$(readlink "$0")")" && pwd)
# shellcheck source=scripts/tools/launch.sh
. "$scripts/tools/launch.sh" || exit 2
launch "$scripts/.." run "$@"
