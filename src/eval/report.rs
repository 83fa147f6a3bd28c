//! What running a statement gives, tagged by meaning. Formatting is left to `render`.

use num_bigint::BigUint;

use super::explain::Explanation;
use super::picture::Picture;
use super::sequence::findings::Findings;
use crate::counting::fault::Result;
use crate::counting::value::Value;
use crate::diagnostic::Problem;

/// Takes each report as it is made. An error stops the statement.
pub(crate) type Sink<'a> = dyn FnMut(Report) -> Result<()> + 'a;

#[derive(Clone, Debug)]
pub(crate) enum Report {
    /// A single result. A member from `nth` or a lone `sample` is the text that it prints as.
    Value {
        value: Value,
        reading: Option<String>,
    },
    /// A listing begins; it may turn out to be empty.
    Listing,
    /// Some members of the listing, as UTF-8 lines that each end in a newline.
    Members(Vec<u8>),
    /// The entries of the member whose text is in the next report. It is sent only if
    /// [`Options::entries`] asks for it.
    Entries(Value),
    /// A table begins, with these headings; it may turn out to be empty.
    Table {
        headings: Vec<String>,
    },
    Row(Vec<Value>),
    /// What `check` found. If the two differ, an error follows.
    Check {
        fast: Value,
        listed: Value,
    },
    Explanation(Box<Explanation>),
    /// From a `for` that leaves its names open.
    Sequence(Box<Findings>),
    /// From `show` or `trace`.
    Picture(Box<Picture>),
    Warning(Problem),
}

/// How statements are to be run.
#[derive(Clone, Debug, Default)]
pub(crate) struct Options {
    /// Whether a count comes with the line that says how the question was read.
    pub readings: bool,
    /// How many rows the reader's screen has, if there is one.
    pub screen_rows: Option<usize>,
    /// The slice of each family that is counted or listed, if not the whole.
    pub shard: Option<Shard>,
    /// Whether each member that is printed comes with its entries as a value.
    pub entries: bool,
}

/// The `index`th of `shards` consecutive slices, from 0.
#[derive(Clone, Debug)]
pub(crate) struct Shard {
    pub index: BigUint,
    pub shards: BigUint,
}
