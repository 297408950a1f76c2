"""The Python examples in the manual work as they are shown."""

import re

import pytest

from reference import ROOT


@pytest.mark.parametrize("page", ["docs/python.md", "docs/clusters.md", "python/README.md"])
def test_every_example_runs(page, tmp_path, monkeypatch):
    (tmp_path / "datasets").symlink_to(ROOT / "datasets")
    monkeypatch.chdir(tmp_path)
    # Blocks marked `py` need a cluster.
    examples = re.findall(r"```python\n(.*?)```", (ROOT / page).read_text(), re.DOTALL)
    assert examples
    exec("\n".join(examples), {})
