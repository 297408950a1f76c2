//! Some pieces of work, shared between the threads of the current rayon pool.

use std::sync::Mutex;

use rayon::prelude::*;

use crate::locks::{lock, unpoisoned};

/// What `work` makes of each item, in order. An item should take a microsecond or more.
///
/// Each parallel iterator of rayon's is compiled anew, which adds half a second to the build. All callers of
/// this share one.
pub(crate) fn map<I: Send, T: Send>(
    items: impl IntoIterator<Item = I>,
    work: impl Fn(I) -> T + Sync,
) -> Vec<T> {
    let slots = Vec::from_iter(items.into_iter().map(|item| Mutex::new((Some(item), None))));
    for_each_below(slots.len(), &|index| {
        let (item, result) = &mut *lock(&slots[index]);
        *result = item.take().map(&work);
    });
    slots.into_iter().filter_map(|slot| unpoisoned(slot.into_inner()).1).collect()
}

/// The same for work that makes several things of each item, or fails.
pub(crate) fn try_flat_map<I: Send, T: Send, E: Send>(
    items: impl IntoIterator<Item = I>,
    work: impl Fn(I) -> Result<Vec<T>, E> + Sync,
) -> Result<Vec<T>, E> {
    map(items, work).into_iter().collect::<Result<_, _>>().map(joined)
}

/// The same for work that cannot fail.
pub(crate) fn flat_map<I: Send, T: Send>(
    items: impl IntoIterator<Item = I>,
    work: impl Fn(I) -> Vec<T> + Sync,
) -> Vec<T> {
    joined(map(items, work))
}

fn joined<T>(parts: Vec<Vec<T>>) -> Vec<T> {
    let mut all = Vec::with_capacity(parts.iter().map(Vec::len).sum());
    parts.into_iter().for_each(|mut part| all.append(&mut part));
    all
}

fn for_each_below(end: usize, work: &(dyn Fn(usize) + Sync)) {
    (0..end).into_par_iter().for_each(work);
}
