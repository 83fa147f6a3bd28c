//! The names of the routes, and the switch by which tests force each in turn.

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) enum Route {
    Formula,
    Search,
}

impl Route {
    #[cfg(test)]
    pub const ALL: &[Route] = &[Route::Formula, Route::Search];

    /// Passes on what this route gave.
    pub(super) fn then<T>(self, outcome: T) -> T {
        self.taken();
        outcome
    }

    /// How a count was made, as the end of a sentence that starts "It was counted".
    pub fn describe(self) -> &'static str {
        match self {
            Route::Formula => "by the family's own formula or table",
            Route::Search => "by a search that visits each member and turns back where the condition cannot hold",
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
        FORCED.get().is_none_or(|(forced, _)| forced == self)
    }

    pub(super) fn taken(self) -> Route {
        FORCED.set(FORCED.get().map(|(forced, is_taken)| (forced, is_taken || forced == self)));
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
