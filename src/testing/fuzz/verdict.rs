//! How a trial went.

/// Those from `Panicked` on are faults.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Verdict {
    Answered,
    NotParsed,
    Refused,
    Stopped,
    Panicked,
    WouldNotStop,
    Swelled,
}
