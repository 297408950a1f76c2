#!/usr/bin/env python3
"""Checks the reader on a folder with the subfolders read and refuse, and perhaps read-or-refuse.

A folder without them holds only files that must be read. Beside each file is
NAME.expected, with its puzzles and `invalid` for each damaged record, or NAME.refused.
"""

import argparse
import subprocess
import sys
from pathlib import Path

from timing import ROOT


def outcome(gridmill: Path, path: Path) -> str:
    run = subprocess.run([gridmill, "convert", "-q", path], capture_output=True, check=False)
    expected = path.with_name(path.name.split(".")[0] + ".expected")
    status = 1 if b"invalid" in run.stdout else 0
    if run.returncode == status and expected.exists() and run.stdout == expected.read_bytes():
        return "read"
    return "refuse" if run.returncode == 2 and run.stderr and not run.stdout else "misread"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--gridmill", type=Path, default=ROOT / "target/release/gridmill")
    args = parser.parse_args()
    skipped = (".expected", ".refused")
    folders = {kind: args.folder / kind for kind in ("read", "refuse", "read-or-refuse")}
    if not folders["read"].exists():
        folders = {"read": args.folder}
    for kind, folder in folders.items():
        if kind == "read-or-refuse" and not folder.exists():
            continue
        paths = sorted(folder.iterdir())
        files = [path for path in paths if path.suffix not in skipped]
        wrong = [f for f in files if outcome(args.gridmill, f) not in kind.split("-or-")]
        if wrong or not files:
            sys.exit(f"{kind}: {len(files)} files, of which these went wrong: {wrong}")
        print(f"{kind}: all {len(files)} files went as they should")


if __name__ == "__main__":
    main()
