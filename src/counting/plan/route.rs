//! The names of the routes, and the switch by which tests force each in turn.

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) enum Route {
    Formula,
    Distribution,
    Mirror,
    Complement,
    Openings,
    Chained,
    Hits,
    Sizes,
    Tree,
    Bag,
    Merging,
    Slots,
    Parts,
    Product,
    Sums,
    Boxes,
    Ranks,
    Homes,
    Cycles,
    Search,
}

impl Route {
    #[cfg(test)]
    pub const ALL: &[Route] = &[
        Route::Formula,
        Route::Distribution,
        Route::Mirror,
        Route::Complement,
        Route::Openings,
        Route::Chained,
        Route::Hits,
        Route::Sizes,
        Route::Tree,
        Route::Bag,
        Route::Merging,
        Route::Slots,
        Route::Parts,
        Route::Product,
        Route::Sums,
        Route::Boxes,
        Route::Ranks,
        Route::Homes,
        Route::Cycles,
        Route::Search,
    ];

    /// Passes on what this route gave.
    pub(super) fn then<T>(self, outcome: T) -> T {
        self.taken();
        outcome
    }

    /// How a count was made, as the end of a sentence that starts "It was counted".
    pub fn describe(self) -> &'static str {
        match self {
            Route::Formula => "by the family's own formula or table",
            Route::Distribution => {
                "from the known distribution of the one statistic that the condition speaks of"
            }
            Route::Mirror => "from the first half of each palindrome, which settles the second",
            Route::Complement => {
                "by counting more members than are wanted, and taking the others away"
            }
            Route::Openings => "case by case, for each way in which a member can begin",
            Route::Chained => "by building the comparisons between the names into a simpler family",
            Route::Hits => {
                "by inclusion and exclusion over the places, or the neighbours, that the condition marks"
            }
            Route::Sizes => "by a sweep across the board that keeps the members of each size apart",
            Route::Tree => "choice by choice, adding up the prefixes that leave the same question",
            Route::Bag => {
                "entry by entry, taking together the items that the condition cannot tell apart"
            }
            Route::Merging => {
                "entry by entry, taking items together as soon as the condition can no longer tell them apart"
            }
            Route::Slots => "kind by kind, by how many items of each kind are taken",
            Route::Parts => "size by size, by how many parts there are of each",
            Route::Product => {
                "name by name, taking together the items that the condition cannot tell apart"
            }
            Route::Sums => {
                "as a coefficient of a generating function, with a factor for each entry"
            }
            Route::Boxes => "box by box, by how many items of each kind go in it",
            Route::Ranks => "entry by entry, by each one's rank among the items that are left",
            Route::Homes => {
                "by inclusion and exclusion over the positions that hold their own item"
            }
            Route::Cycles => "cycle by cycle",
            Route::Search => {
                "by a search that visits each member and turns back where the condition cannot hold"
            }
        }
    }
}

#[cfg(not(test))]
impl Route {
    pub(super) fn is_allowed(self) -> bool {
        true
    }

    pub(super) fn taken(self) -> Route {
        self
    }
}

#[cfg(test)]
thread_local! {
    /// The route that is forced, and whether it has been taken.
    static FORCED: std::cell::Cell<Option<(Route, bool)>> = const { std::cell::Cell::new(None) };
}

#[cfg(test)]
impl Route {
    pub(super) fn is_allowed(self) -> bool {
        // A route that cuts a question into simpler ones leaves those to any other.
        let cuts = |route| {
            matches!(
                route,
                Route::Mirror | Route::Complement | Route::Openings | Route::Chained
            )
        };
        let serves = |forced| {
            cuts(forced) && !cuts(self) || (forced, self) == (Route::Complement, Route::Mirror)
        };
        FORCED
            .get()
            .is_none_or(|(forced, _)| forced == self || serves(forced) && self != Route::Search)
    }

    pub(super) fn taken(self) -> Route {
        FORCED.set(
            FORCED
                .get()
                .map(|(forced, is_taken)| (forced, is_taken || forced == self)),
        );
        self
    }
}

/// Runs `work` on this thread with no route but this one and the search. Also says whether it was taken.
#[cfg(test)]
pub(crate) fn forced<T>(route: Route, work: impl FnOnce() -> T) -> (T, bool) {
    FORCED.set(Some((route, false)));
    let result = work();
    (result, FORCED.take().is_some_and(|(_, is_taken)| is_taken))
}

/// Whether a test is forcing a route, so that small cases must not be answered by a short walk.
pub(crate) fn is_forcing() -> bool {
    !Route::Search.is_allowed()
}
