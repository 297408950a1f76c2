#!/usr/bin/env python3
"""Fails if some files of a Rust crate import each other in a circle. Unit tests do not count."""

import graphlib
import re
import sys
from collections.abc import Iterator
from pathlib import Path

Name = tuple[str, ...]


def names_in(tree: str) -> Iterator[Name]:
    """`a::{b, c::d}` gives `a::b` and `a::c::d`."""
    prefix: list[Name] = [()]
    for path, sign in re.findall(r"([\w:]*)(?: as \w+)?\s*([{},]|$)", tree):
        name = prefix[-1] + tuple(part for part in path.split("::") if part not in ("", "self"))
        if sign == "{":
            prefix.append(name)
        elif path:
            yield name
        if sign == "}":
            prefix.pop()


class Crate:
    def __init__(self, folder: Path) -> None:
        self.code: dict[Name, str] = {}
        for file in folder.rglob("*.rs"):
            parts = file.relative_to(folder).with_suffix("").parts
            code = re.sub("//.*", "", file.read_text().split("\nmod tests {")[0])
            self.code[parts[:-1] if parts[-1] in ("mod", "lib") else parts] = code

    def uses(self, module: Name) -> Iterator[Name]:
        for tree in re.findall(r"(?m)^(?:pub[^\n]*? )?use ([^;]+);", self.code[module]):
            yield from names_in(tree)

    def home(self, module: Name, name: Name) -> Name | None:
        """The module that defines what `module` calls `name`, unless another crate does."""
        if name[0] not in ("crate", "super") and (*module, name[0]) not in self.code:
            return None
        for part in name:
            if part in ("crate", "super"):
                module = module[:-1] if part == "super" else ()
            elif (*module, part) in self.code:
                module = (*module, part)
            else:
                passed_on = [other for other in self.uses(module) if other[-1] == part]
                return self.home(module, passed_on[0]) if passed_on else module
        return module

    def imports(self, module: Name) -> set[Name]:
        """Without the names that it only passes on."""
        rest = re.sub(r"(?m)^pub[^\n]*? ?use [^;]+;", "", self.code[module])
        used = [name for name in self.uses(module) if re.search(rf"\b{name[-1]}\b", rest)]
        homes = (self.home(module, name) for name in used)
        return {home for home in homes if home is not None and home != module}


def main() -> None:
    for folder in sys.argv[1:]:
        crate = Crate(Path(folder))
        try:
            graphlib.TopologicalSorter({it: crate.imports(it) for it in crate.code}).prepare()
        except graphlib.CycleError as error:
            circle = " <- ".join("::".join(module) for module in error.args[1])
            sys.exit(f"{folder} has a circle of imports: {circle}")


if __name__ == "__main__":
    main()
