//! Sets of candidates, numbered from 0 without gaps so that a few words hold them.

pub(super) use crate::board::BitSet as Set;

/// No chains are looked for among more candidates.
pub(in crate::logic) const MOST_CANDIDATES: usize = 2048;

/// Calls a function that is generic over the number of words in a `Set`. It picks the smallest size
/// that holds the candidates of `marks`. Each size makes the build longer, so a grid has only two.
macro_rules! with_fitting_sets {
    ($function:ident($marks:expr $(, $more:expr)*)) => {
        match $marks.candidate_count() {
            count if const { L::IS_BOARD } && count <= 128 => $function::<L, 2>($marks $(, $more)*),
            ..=256 => $function::<L, 4>($marks $(, $more)*),
            _ if const { L::IS_BOARD } => $function::<L, 12>($marks $(, $more)*),
            _ => $function::<L, 32>($marks $(, $more)*),
        }
    };
}
pub(super) use with_fitting_sets;
