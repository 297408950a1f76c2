#!/usr/bin/env bash
# Checks that the library and the command compile on the Rust that the manifest and the README state.
# It installs that Rust with rustup, or else from conda-forge with micromamba.
set -euo pipefail
cd "$(dirname "$0")/.."
version=$(sed -n 's/^rust-version = "\(.*\)"/\1/p' Cargo.toml)
grep -q "^rust-version = \"$version\"" python/Cargo.toml
grep -q "Rust $version or later" README.md

toolchain=$PWD/target/rust-$version
if [ -x "$toolchain/bin/cargo" ]; then
    export PATH=$toolchain/bin:$PATH
elif rustup toolchain install --no-self-update --profile minimal "$version" > /dev/null 2>&1; then
    export RUSTUP_TOOLCHAIN=$version
else
    micromamba create --quiet --yes --no-deps --prefix "$toolchain" --channel conda-forge \
        "rust=$version" "rust-std-$(rustc --print host-tuple)=$version" libzlib
    export PATH=$toolchain/bin:$PATH
fi
rustc --version | grep "^rustc $version"

export CARGO_TARGET_DIR=$PWD/target/oldest-rust
cargo check --quiet --locked --all-features --config profile.dev.package.zstd-sys.opt-level=0
