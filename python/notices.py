#!/usr/bin/env python3
"""Writes THIRD-PARTY-NOTICES.txt: the licences of the crates and the font that the wheel links.

With --check, it fails if that file is out of date, and changes nothing.
"""

import json
import re
import subprocess
import sys
from collections import defaultdict
from pathlib import Path
from typing import Any

HERE = Path(__file__).resolve().parent
NOTICES = HERE / "THIRD-PARTY-NOTICES.txt"
FONT_LICENCE = HERE.parent / "fonts/LICENSE-OFL"
LICENCE_FILE = re.compile(r"(licen[cs]e|copying|copyright|notice|unlicense)", re.IGNORECASE)
INTRODUCTION = """\
The gridmill wheel links Rust's standard library (MIT OR Apache-2.0, copyright The Rust Project
Developers), and the font and the crates below. Where a crate offers a choice of licences that
includes MIT, it is used under that. python/notices.py writes this file.
"""


def cargo(*arguments: str) -> str:
    command = ["cargo", *arguments, "--locked", "--manifest-path", str(HERE / "Cargo.toml")]
    return subprocess.run(command, stdout=subprocess.PIPE, text=True, check=True).stdout


def linked_crates() -> list[dict[str, Any]]:
    """Those of Linux, macOS and Windows together. Macros and build scripts are not linked."""
    targets = ["x86_64-unknown-linux-gnu", "aarch64-apple-darwin", "x86_64-pc-windows-msvc"]
    options = ["--edges=normal,no-proc-macro", "--prefix=none"]
    tree = cargo("tree", *options, *(f"--target={target}" for target in targets))
    linked = {tuple(line.split()[:2]) for line in tree.splitlines()}
    packages = json.loads(cargo("metadata", "--format-version=1"))["packages"]
    crates = [p for p in packages if p["source"] and (p["name"], f"v{p['version']}") in linked]
    return sorted(crates, key=lambda crate: crate["name"])


def licence_texts(crate: dict[str, Any]) -> list[str]:
    folder = Path(crate["manifest_path"]).parent
    # One folder down is where a crate keeps the C library that it bundles.
    candidates = sorted([*folder.glob("*"), *folder.glob("*/*")])
    files = [path for path in candidates if path.is_file() and LICENCE_FILE.match(path.name)]
    if "AND" not in crate["license"] and any("MIT" in path.name.upper() for path in files):
        files = [path for path in files if not re.search("APACHE|UNLICENSE", path.name.upper())]
    # zstd offers BSD or GPL, and COPYING is the latter.
    files = [path for path in files if path.parts[-2:] != ("zstd", "COPYING")]
    texts = [path.read_text(errors="replace") for path in files]
    authors = ", ".join(author.split(" <")[0] for author in crate["authors"]) or "its authors"
    fallback = f"Copyright {authors}. Licensed under {crate['license']}; see {crate['repository']}."
    return ["\n".join(map(str.rstrip, text.strip().splitlines())) for text in texts] or [fallback]


def notices() -> str:
    users: dict[str, dict[str, None]] = defaultdict(dict)
    users[FONT_LICENCE.read_text().strip()]["the font Noto Sans (OFL-1.1)"] = None
    for crate in linked_crates():
        for text in licence_texts(crate):
            users[text][f"{crate['name']} ({crate['license']})"] = None
    rule = "=" * 100
    sections = ["\n".join([rule, *crates, rule, "", text, ""]) for text, crates in users.items()]
    return "\n".join([INTRODUCTION, *sections])


def main() -> None:
    if "--check" not in sys.argv:
        NOTICES.write_text(notices())
    elif NOTICES.read_text() != notices():
        sys.exit(f"{NOTICES.name} is out of date: run python/notices.py")


if __name__ == "__main__":
    main()
