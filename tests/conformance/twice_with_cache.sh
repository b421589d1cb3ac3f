#!/bin/sh
# twice_with_cache.sh OCLZE COMMAND...: both runs must pass, and the second must load builds.
set -eu
oclze=$1
shift
folder=$(mktemp -d)
trap 'rm -r "$folder"' EXIT
export OCLZE_CACHE_DIR="$folder/cache"
"$oclze" run -q --cache -o "$folder/first" -- "$@"
"$oclze" run -q --cache -o "$folder/second" -- "$@"
"$oclze" report "$folder/second" | grep -E '^ *[1-9][0-9]+ +loaded from the program cache'
