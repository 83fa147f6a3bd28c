//! The switch by which tests force each route in turn. In the product, every route is always
//! allowed.

use super::route::Route;

/// Whether a test is forcing a route, so that small cases must not be answered by a short walk.
pub(crate) fn is_forcing() -> bool {
    !Route::Search.is_allowed()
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
    static FORCED: std::cell::Cell<Option<Route>> = const { std::cell::Cell::new(None) };
    static LAST_TAKEN: std::cell::Cell<Option<Route>> = const { std::cell::Cell::new(None) };
    static WAS_TAKEN: std::cell::Cell<bool> = const { std::cell::Cell::new(false) };
}

#[cfg(test)]
impl Route {
    /// A route that cuts a question into simpler ones leaves those to any that does not cut.
    pub(super) fn is_allowed(self) -> bool {
        match (FORCED.get(), self) {
            (None, _) => true,
            (Some(forced), _) if forced == self => true,
            // This is only how `is_forcing` tells. The search is still the last resort.
            (_, Route::Search) => false,
            // The complement of palindromes has parts that are counted by their halves.
            (Some(Route::Complement), Route::Mirror) => true,
            (Some(forced), _) => forced.cuts() && !self.cuts(),
        }
    }

    fn cuts(self) -> bool {
        matches!(
            self,
            Route::Ties
                | Route::Inverse
                | Route::Support
                | Route::DigitWords
                | Route::DifferentParts
                | Route::Lengths
                | Route::Marginals
                | Route::Mirror
                | Route::Complement
                | Route::Openings
                | Route::Chained
                | Route::DifferentLines
                | Route::Swept
        )
    }

    /// Notes that this route gave an answer.
    pub(super) fn taken(self) -> Route {
        LAST_TAKEN.set(Some(self));
        if FORCED.get() == Some(self) {
            WAS_TAKEN.set(true);
        }
        self
    }
}

/// Runs `work` on this thread with no route but this one, those that its parts may need, and the
/// search as a last resort. Also says whether this route gave an answer.
#[cfg(test)]
pub(crate) fn forced<T>(route: Route, work: impl FnOnce() -> T) -> (T, bool) {
    FORCED.set(Some(route));
    WAS_TAKEN.set(false);
    let result = work();
    FORCED.set(None);
    (result, WAS_TAKEN.get())
}

/// The route that last gave an answer on this thread. One that cuts does so after its parts.
#[cfg(test)]
pub(crate) fn last_taken() -> Option<Route> {
    LAST_TAKEN.take()
}
