#!/usr/bin/env bash
# Makes the two files in fonts/ from Noto Sans, as Debian 12 has it in fonts-noto-core 20201225-1.
# It needs that package, and pyftsubset from `pip install fonttools`.
#
# It keeps the Latin, Greek and Cyrillic letters, with punctuation and common signs. It drops the
# hinting and the layout tables, which a book does not use.
set -euo pipefail
cd "$(dirname "$0")/../fonts"
for weight in Regular Bold; do
    pyftsubset "/usr/share/fonts/truetype/noto/NotoSans-$weight.ttf" \
        --unicodes=20-7E,A0-52F,1E00-206F,20A0-20BF,2100-218F,2212 \
        --no-hinting --layout-features= --drop-tables+=GSUB,GPOS,GDEF \
        --name-IDs='*' --notdef-outline --output-file="NotoSans-$weight.ttf"
done
