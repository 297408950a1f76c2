#!/usr/bin/env bash
# Makes the samples in datasets/ with the generator. An argument names another folder for them.
set -euo pipefail
root=$(cd "$(dirname "$0")/.." && pwd)
folder=${1:-$root/datasets}
[ -n "${GRIDMILL:-}" ] || cargo build --quiet --release --manifest-path "$root/Cargo.toml"
gridmill() { "${GRIDMILL:-$root/target/release/gridmill}" "$@" --quiet; }

sample() {
    local name=$1
    shift
    { echo "# gridmill generate $*"; gridmill generate "$@"; } > "$folder/$name"
}

sample easy.txt -n 200 --seed 1 --singles 50 --clues 36..38
sample typical.txt -n 200 --seed 2
sample few-clues.txt -n 100 --seed 3 --clues 20..21
gridmill generate -n 100 --seed 4 --symmetry rotate180 -o "$folder/symmetric.csv"
gridmill generate -n 5 --seed 5 --quads 12 --pairs 6 -o "$folder/printable.grid"
