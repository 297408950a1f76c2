#!/usr/bin/env bash
# Runs the engine tests under qemu on NEON and on an x86 without AVX2. For Debian or Ubuntu on
# x86-64. It installs the emulators, a cross linker and Rust's library for Arm if they are missing.
set -euo pipefail
cd "$(dirname "$0")/.."
arm=aarch64-unknown-linux-gnu
conda_rust=1.93.1

if ! { command -v qemu-x86_64 && command -v qemu-aarch64 && command -v aarch64-linux-gnu-gcc; } > /dev/null; then
    as_root=$([ "$(id -u)" = 0 ] || echo sudo)
    $as_root apt-get update -qq
    $as_root apt-get install -qq --yes --no-install-recommends \
        qemu-user gcc-aarch64-linux-gnu libc6-dev-arm64-cross > /dev/null
fi

# These spend minutes under emulation, nearly all in the scalar search that every backend shares.
skipped=(--skip in_any_disguise)

# The tests fail unless the best backend is this one, so a run cannot pass on another.
echo "== x86 without AVX2"
GRIDMILL_EMULATED_BACKEND=sse4.2 \
    CARGO_TARGET_X86_64_UNKNOWN_LINUX_GNU_RUNNER="qemu-x86_64 -cpu Nehalem" \
    cargo test --all-features --test engines -- "${skipped[@]}"

echo "== NEON"
if [ ! -d "$(rustc --print target-libdir --target $arm)" ] && ! rustup target add $arm 2> /dev/null; then
    if ! command -v micromamba > /dev/null; then
        echo "Rust's library for $arm is needed: install it with rustup, or install micromamba." >&2
        exit 2
    fi
    toolchain=$PWD/target/arm-toolchain
    [ -x "$toolchain/bin/cargo" ] || micromamba create --quiet --yes --prefix "$toolchain" \
        --channel conda-forge "rust=$conda_rust" "rust-std-$arm=$conda_rust"
    export PATH=$toolchain/bin:$PATH
fi
GRIDMILL_EMULATED_BACKEND=neon RUSTFLAGS='--cfg engines_only' \
    CARGO_TARGET_AARCH64_UNKNOWN_LINUX_GNU_LINKER=aarch64-linux-gnu-gcc \
    CARGO_TARGET_AARCH64_UNKNOWN_LINUX_GNU_RUNNER="qemu-aarch64 -L /usr/aarch64-linux-gnu" \
    cargo test --no-default-features --target $arm --target-dir target/arm --test engines \
    -- "${skipped[@]}"
