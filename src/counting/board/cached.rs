//! Tables that are built on first use, so that making a family is instant.

use std::sync::OnceLock;

use crate::counting::fault::Result;

/// Builds a table on first use. A failure is not kept, since the next query may have more time.
pub(super) fn cached<T>(cell: &OnceLock<T>, build: impl FnOnce() -> Result<T>) -> Result<&T> {
    if let Some(table) = cell.get() {
        return Ok(table);
    }
    let table = build()?;
    Ok(cell.get_or_init(|| table))
}
