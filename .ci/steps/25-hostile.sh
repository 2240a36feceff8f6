#!/usr/bin/env bash
# The release build under a 4 GiB cap: hostile shapes at full size, loading and unloading, and the stack.
source .ci/lib.sh
source scripts/lib.sh

cc -std=gnu99 -Wall -Wextra -Werror -Iinclude tests/host/unload.c -ldl -pthread -o "$WORK/unload"
# Freed blocks in glibc's per-thread cache would count as in use.
GLIBC_TUNABLES=glibc.malloc.tcache_count=0 "$WORK/unload" "$LIBRARY/libpolyhit.so"

quietly cargo test --release --locked --test stack
quietly cargo test --locked --no-default-features --config profile.dev.opt-level=0 --test stack

built=$(cargo test --release --locked --test hostile --no-run 2>&1) || fail "$built"
program=$(sed -n 's/.*Executable.*(\(.*\))$/\1/p' <<<"$built")
(
    ulimit -v $((4 * 1024 * 1024))
    POLYHIT_HOSTILE_VERTICES=200000 timeout 900 "$program" --nocapture --test-threads 2 >"$WORK/log"
) || fail "a hostile shape got a wrong answer, crashed or hung"

# At this size a test accepts a refusal as too much work, but their number must not grow.
refusals=$(grep -c ': refused$' "$WORK/log")
((refusals <= 200)) || fail "$refusals calls on hostile shapes were refused, which is more than before"

# For the reader only: the other lanes share the machine, so no time is judged.
grep -E '^[0-9.]+ s: ' "$WORK/log" | sort -rn >"$WORK/times" || fail "no call was timed"
echo "The slowest of $(wc -l <"$WORK/times") calls on hostile shapes:"
head -n 5 "$WORK/times"
