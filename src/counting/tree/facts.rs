//! What a family knows of all its members without looking at any.

/// What is true of every member, for reading conditions and for planning.
#[derive(Clone, Debug, Default)]
pub(crate) struct Facts {
    /// The number of entries, if every member has the same.
    pub size: Option<usize>,
    /// No member has more entries than this.
    pub longest: Option<usize>,
    /// The last entry is next to the first.
    pub wraps: bool,
    /// States hardly ever repeat, as when they hold every square visited, so a sweep would gain
    /// nothing on a search.
    pub rarely_merges: bool,
}

impl Facts {
    /// For members that share out `total` among so many `parts`, or among any number of parts that
    /// are not empty.
    pub fn of_parts(parts: Option<i128>, total: i128) -> Facts {
        let size = parts.and_then(|parts| usize::try_from(parts).ok());
        Facts {
            size,
            longest: size.or(usize::try_from(total).ok()),
            ..Facts::default()
        }
    }
}
