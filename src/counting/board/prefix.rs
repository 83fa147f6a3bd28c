//! Compares a prefix with the one before, so that a counter can keep the work that they share.

use crate::counting::tree::Choice;

/// How many choices two prefixes have in common at their start.
///
/// In a descent that is nearly always all but the last, which one comparison of slices confirms.
pub(super) fn shared_start(old: &[Choice], new: &[Choice]) -> usize {
    let likely = old.len().min(new.len()).saturating_sub(1);
    let confirmed = if old[..likely] == new[..likely] {
        likely
    } else {
        0
    };
    let rest = old[confirmed..].iter().zip(&new[confirmed..]);
    confirmed + rest.take_while(|(old, new)| old == new).count()
}
