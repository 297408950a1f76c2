"""`gridmill.dask.write`: a frame as a folder of parts, which appear only when all are done."""

import os
import re
import uuid
from contextlib import nullcontext, suppress
from typing import Any, Literal

import dask.dataframe as dd
import pyarrow as pa
import pyarrow.parquet as pq
from distributed import Client
from fsspec import AbstractFileSystem
from fsspec.core import url_to_fs

# Readers of a folder pass over a name that starts with _, or that has another extension.
_UNFINISHED = re.compile(r"_([0-9a-f]{32})-(\d+)\.unfinished")


def write(
    frame: dd.DataFrame | dd.Series,
    folder: str | os.PathLike[str],
    *,
    format: Literal["parquet", "csv"] = "parquet",
    scheduler: str | Client | None = None,
) -> list[str]:
    """Computes a frame into a new or empty folder, and gives the paths of the parts in order.

    `scheduler` is a cluster's address or its client. Without one, the work goes to the current
    client, or else to this machine's cores. Every worker must reach `folder` by the same name.
    An index is written if it has a name. If a task fails, no part is left.
    """
    if format not in ("parquet", "csv"):
        raise ValueError(f"format must be 'parquet' or 'csv', not {format!r}")
    files, path = url_to_fs(os.fspath(folder))
    if not all(_UNFINISHED.fullmatch(name) for name in _names(files, path)):
        raise FileExistsError(f"{folder} is not empty, and old parts would mix with the new")
    # Absolute, since workers have their own current folders.
    target = os.fspath(folder).rstrip("/") if "://" in os.fspath(folder) else path
    table = frame.to_frame() if isinstance(frame, dd.Series) else frame
    run = uuid.uuid4().hex
    try:
        with Client(scheduler) if isinstance(scheduler, str) else nullcontext(scheduler) as client:
            _compute(table, target, f"_{run}-", format, {"scheduler": client})
        # Dask may merge small partitions, so only the folder knows how many parts there are.
        found = [_UNFINISHED.fullmatch(name) for name in _names(files, path)]
        drafts = {
            int(draft[2]): f"{path}/{draft[0]}" for draft in found if draft and draft[1] == run
        }
        if format == "parquet":
            _unify_schemas(files, list(drafts.values()))
        names = {number: f"part-{number:06}.{format}" for number in sorted(drafts)}
        for number, name in names.items():
            files.mv(drafts[number], f"{path}/{name}")
        return [f"{target}/{name}" for name in names.values()]
    finally:
        for name in filter(_UNFINISHED.fullmatch, _names(files, path)):
            with suppress(OSError):
                files.rm(f"{path}/{name}")


def _names(files: AbstractFileSystem, folder: str) -> list[str]:
    files.invalidate_cache(folder)
    paths = files.ls(folder, detail=False) if files.exists(folder) else []
    return [os.path.basename(path) for path in paths]


def _compute(
    table: dd.DataFrame, target: str, prefix: str, format: str, options: dict[str, Any]
) -> None:
    has_index = any(
        name is not None and name not in table.columns for name in table._meta.index.names
    )
    if format == "csv":
        pattern, number = f"{target}/{prefix}*.unfinished", "{:012}".format
        table.to_csv(pattern, index=has_index, name_function=number, compute_kwargs=options)
        return
    # Without the data, Dask takes any column of objects, such as lists, for strings.
    has_objects = any(dtype == "object" for dtype in table.dtypes)
    table.to_parquet(
        target,
        write_index=has_index,
        name_function=f"{prefix}{{}}.unfinished".format,
        schema=None if has_objects else "infer",
        compute_kwargs=options,
    )


def _unify_schemas(files: AbstractFileSystem, parts: list[str]) -> None:
    """Rewrites the parts that had too few values to show a column's type."""
    schemas = [pq.read_schema(part, filesystem=files) for part in parts]
    unified = pa.unify_schemas(schemas, promote_options="permissive")
    for part, schema in zip(parts, schemas, strict=True):
        if schema != unified:
            with files.open(part) as file:
                rows = pq.read_table(file)
            pq.write_table(rows.cast(unified), part, filesystem=files)
