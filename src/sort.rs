//! Sorting in a bounded amount of stack.
//!
//! The standard sort recurses up to twice for each doubling of the length. For items of 12 to 20
//! bytes, each of those frames also holds most of a kilobyte of scratch space.

use std::cmp::Ordering;

/// The longest run for a sort near the top of a call, and for one that a search may lead to.
pub(crate) const LONG_RUN: usize = 4096;
pub(crate) const SHORT_RUN: usize = 128;

/// Splits the items at medians, until the standard sort is given runs of at most `run`.
pub(crate) fn sort_in_runs<T>(
    items: &mut [T],
    run: usize,
    order: impl Fn(&T, &T) -> Ordering + Copy,
) {
    if items.len() <= run {
        return items.sort_unstable_by(order);
    }
    let (lower, _, upper) = items.select_nth_unstable_by(items.len() / 2, order);
    sort_in_runs(lower, run, order);
    sort_in_runs(upper, run, order);
}
