//! What every aspect does.

pub(crate) trait Aspect {
    /// The state once the letter of this stage is decided, or `None` if no member can come of it.
    /// Whatever is no longer needed must be cleared, so that states with one future are equal.
    fn decide(&self, stage: usize, is_chosen: bool, state: u128) -> Option<u128>;
}

/// What an aspect does at one stage. A list of these is an aspect.
pub(super) trait Step {
    fn decide(&self, is_chosen: bool, state: u128) -> Option<u128>;
}

impl<S: Step> Aspect for Vec<S> {
    fn decide(&self, stage: usize, is_chosen: bool, state: u128) -> Option<u128> {
        self[stage].decide(is_chosen, state)
    }
}
