#!/usr/bin/env bash
# Proves and copies the text to paste into a judge. See --help.
[[ $0 == */* ]] && scripts=${0%/*} || scripts=.
[[ -L $0 ]] && scripts=$(dirname "$(realpath "$0")")
# shellcheck source=scripts/launch.sh
. "$scripts/launch.sh" || exit 2
launch "$scripts/.." copy "$@"
