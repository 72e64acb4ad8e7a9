#!/usr/bin/env bash
# usage: run.sh BUILD_FOLDER [SECONDS [READER...]]
# Fuzzes each reader in turn. Corpora, logs and any input that fails are left in BUILD_FOLDER/fuzzing.
set -euo pipefail
build=$(cd "$1" && pwd) seconds=${2:-600} readers=("${@:3}")
cd "$(dirname "$0")/../.."
((${#readers[@]})) || readers=(toml svg xsp sat table scores settings words formula link film recording autosave)

TIMEFORMAT='with %0U s of user and %0S s of system time'
status=0
for reader in "${readers[@]}"; do
    work=$build/fuzzing/$reader
    mkdir -p "$work/corpus"
    case $reader in
    toml) find scenes tests/samples -name '*.toml' -size -8 -exec cp -t "$work/corpus" {} + ;;
    words | formula) split --lines=1 tests/fuzz/words.txt "$work/corpus/" ;;
    autosave) cp tests/samples/{autosave,recent}-*.txt "$work/corpus" ;;
    *) find tests/samples -name "*$reader*" -exec cp -t "$work/corpus" {} + ;;
    esac
    if { time WOBBLE_READER=$reader XDG_CACHE_HOME=$work XDG_STATE_HOME=$work "$build/fuzz" -max_total_time="$seconds" \
        -max_len=4096 -timeout=30 -artifact_prefix="$work/" "$work/corpus"; } 2>"$work/log"; then
        echo "$reader: $(tail -n 2 "$work/log" | paste -s -d ' ')"
    else
        echo "$reader: failed; see $work/log"
        status=1
    fi
done
exit $status
