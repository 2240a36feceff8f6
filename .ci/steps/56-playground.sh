#!/usr/bin/env bash
# The playground: linted, built, used in Chromium, and its exported programs run in each language.
source bindings/csharp/Scripts~/tools.sh
source scripts/lib.sh

need_apt chromium chromium
need_apt c++ g++
need_python
need_node

if grep -n '"resolved"' playground/package-lock.json; then fail "the lock file names a registry"; fi

# In a subshell, because the exported Rust needs the toolchain that built the library.
(
    need_cross_rust
    quietly make -C playground build
    make -s -C playground lint test
)

export PIP_DISABLE_PIP_VERSION_CHECK=1
wheels=("$TARGET"/python/tested/polyhit-*.whl)
if [[ ! -e ${wheels[0]} ]]; then
    CARGO_TARGET_DIR=$TARGET/python quietly pip wheel --wheel-dir "$WORK/wheels" ./bindings/python
    wheels=("$WORK"/wheels/polyhit-*.whl)
fi
quietly pip install --no-index --target "$WORK/python" "${wheels[-1]}"

# This lane starts before the library is built.
quietly cargo build --release --locked

cd playground || exit
POLYHIT_LIBRARY=$LIBRARY PYTHONPATH=$WORK/python node --test-reporter=spec test/out/exports.test.js
