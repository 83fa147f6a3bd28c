//! The public face of the crate. Whatever is exported here is promised for good, so it is little,
//! and names no type of a dependency.

mod collector;
mod entries;
mod family;
mod formula;
mod limits;
mod members;
mod number;
mod outcome;
mod runs;
mod session;
mod value;

pub use family::Family;
pub use formula::{Formula, FormulaKind};
pub use limits::Limits;
pub use members::Members;
pub use number::{Fraction, Integer};
pub use outcome::{Diagnostic, Outcome, Output};
// For `embed` alone.
pub use runs::{Run, Runs, Tails};
pub use session::Session;
pub use value::{Surd, Table, Value};
