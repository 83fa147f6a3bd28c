//! The limit on the memory of a search for distances.

use crate::counting::budget;
use crate::counting::fault::Result;

/// Refuses to go on if the distances and the queue of a search would take more than is allowed.
pub(super) fn reserve_distances(bytes: f64) -> Result<()> {
    budget::reserve(bytes, "the table of distances")
}
