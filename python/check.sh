#!/usr/bin/env bash
# Builds the wheel, installs it and checks it. Arguments go to pytest.
# It needs cargo with rustfmt and clippy, a C compiler and Python 3.11 or later, and installs the rest.
set -euo pipefail
cd "$(dirname "$0")"
step() { printf '\n== %s\n' "$*"; "$@"; }

export CARGO_TARGET_DIR=${CARGO_TARGET_DIR:-$(dirname "$PWD")/target}
venv=$CARGO_TARGET_DIR/python-package
wheels=$CARGO_TARGET_DIR/wheels
[ -x "$venv/bin/pip" ] || python3 -m venv "$venv"
export PATH=$venv/bin:$PATH PIP_DISABLE_PIP_VERSION_CHECK=1
install() { pip install --quiet --no-compile "$@"; }

# Compiling gridmill keeps to one core for long, so the other installs and lints meanwhile.
step install "$(grep ^maturin requirements-dev.txt)"
rm -rf "$wheels"
# Clippy stands in for the extension's compiler, which saves a second pass over every dependency.
RUSTC_WORKSPACE_WRAPPER=$(command -v clippy-driver) \
    maturin build --quiet --profile dev --out "$wheels" -- --deny warnings &
building=$!
trap 'kill "$building" 2> /dev/null || true' EXIT
step install --requirement requirements-dev.txt
step cargo fmt --check
step ruff format --check .
step ruff check .
step mypy package bench.py notices.py
step python notices.py --check
step cmp LICENSE-MIT ../LICENSE-MIT
step cmp LICENSE-APACHE ../LICENSE-APACHE
step wait "$building"
trap - EXIT

step install --no-deps --force-reinstall "$wheels"/gridmill-*-abi3-*.whl
step python -m mypy.stubtest --mypy-config-file pyproject.toml gridmill._native

# The tests compare the package with the real command.
[ -n "${GRIDMILL:-}" ] || step cargo build --quiet --manifest-path ../Cargo.toml
GRIDMILL=${GRIDMILL:-$CARGO_TARGET_DIR/debug/gridmill} step pytest --quiet "$@"
