"""The Python examples in the manual work as they are shown."""

import importlib.metadata
import re
import subprocess

import numpy as np
import pytest

import gridmill
from reference import ROOT


@pytest.mark.parametrize(
    "page", ["docs/python.md", "docs/clusters.md", "docs/variants.md", "python/README.md"]
)
def test_every_example_runs(page, tmp_path, monkeypatch):
    (tmp_path / "datasets").symlink_to(ROOT / "datasets")
    monkeypatch.chdir(tmp_path)
    # Blocks marked `py` need a cluster.
    examples = re.findall(r"```python\n(.*?)```", (ROOT / page).read_text(), re.DOTALL)
    assert examples
    exec("\n".join(examples), {})


def test_the_training_set_loads(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    page = (ROOT / "docs/training-set.md").read_text()
    script = "".join(re.findall(r"```sh\n(.*?)```", page, re.DOTALL))
    command = 'gridmill() { "$GRIDMILL" "$@"; }\n'
    subprocess.run(["bash", "-ec", command + script], check=True)
    exec(re.search(r"```python\n(.*?)```", page, re.DOTALL)[1], {})
    train = {path.stem[5:]: np.load(path) for path in (tmp_path / "sudoku/train").glob("*.npy")}
    assert (gridmill.solve(train["inputs"] - 1).solutions + 1 == train["labels"]).all()
    groups = np.split(gridmill.canon(train["inputs"] - 1), train["group_indices"][1:-1])
    assert all(len(group) == 10 and (group == group[0]).all() for group in groups)


def test_the_wheel_has_the_licences_of_what_it_links():
    files = {path.name: path for path in importlib.metadata.files("gridmill")}
    assert {"LICENSE-MIT", "LICENSE-APACHE"} <= files.keys()
    notices = files["THIRD-PARTY-NOTICES.txt"].read_text()
    for words in (
        "pyo3 (",
        "zstd-sys (",
        "Meta Platforms",
        "parquet (",
        "Apache Software Foundation",
    ):
        assert words in notices
