#!/usr/bin/env bash
# Lints the benchmark, then runs it briefly for its checks of answers.
source .ci/lib.sh

need_conda geos geos=3.14
cargo fmt --manifest-path bench/Cargo.toml --check

# No time is judged, so the peers are not optimised, in a folder that a real run does not use.
bench=(-q --manifest-path bench/Cargo.toml --target-dir target/bench-checks --release --locked)
for setting in opt-level=0 lto=\"off\" codegen-units=16; do bench+=(--config "profile.release.$setting"); done
cargo clippy "${bench[@]}" -- -D warnings
cargo run "${bench[@]}" -- --quick --geos "$TOOLS/geos/lib/libgeos_c.so" | tail -n 1
