//! NumPy's files: `.npy` holds one array, and `.npz` is a zip archive of several.

mod array;
mod header;
mod read;
mod row;
mod write_npy;
mod write_npz;

pub(super) use read::open;
pub(super) use write_npy::NPY_WRITER;
pub(super) use write_npz::NPZ_WRITER;
