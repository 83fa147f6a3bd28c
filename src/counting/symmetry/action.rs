//! Symmetries that know for themselves what they do to a family's members.

use num_bigint::BigUint;

use super::motion::Motion;
use crate::counting::fault::Result;
use crate::counting::measure::Term;
use crate::counting::plan::Rows;
use crate::counting::question::Question;
use crate::counting::tree::Choice;

/// Takes the choices of an image, and says whether to go on.
pub(crate) type TakeImage<'a> = &'a mut dyn FnMut(&[Choice]) -> Result<bool>;

/// Symmetries that act alike, as a line of Burnside's table.
pub(crate) struct Kind {
    /// What one of them does to the vertices.
    pub motion: Motion,
    /// The ascending lengths of the cycles in which it moves the edges, if members are made of those.
    pub cycles_of_edges: Option<Vec<usize>>,
    pub symmetries: BigUint,
    /// How many members each leaves unchanged.
    pub fixed: BigUint,
}

pub(crate) trait Action: Send + Sync {
    /// Hands over the image of a member under each symmetry, until `take` says false.
    fn each_image(&self, member: &[Choice], take: TakeImage) -> Result<()>;

    /// Whether the term is sure to have one value across each class.
    fn keeps(&self, term: &Term) -> bool;

    /// How many classes have each value of a key that is kept. `None` if they must be listed.
    fn tally(&self, question: &Question, key: &Term) -> Result<Option<Rows>>;

    /// Burnside's table, if the classes can be counted by one with no more than so many lines.
    fn table(&self, question: &Question, most: usize) -> Result<Option<Vec<Kind>>>;

    /// Whether a member is the first of its class to meet the condition, if that can be told
    /// without trying every image.
    fn is_first(&self, _question: &Question, _member: &[Choice]) -> Result<Option<bool>> {
        Ok(None)
    }

    /// False only if no member that starts so is the first of its class to meet the condition.
    fn may_begin_first(&self, _question: &Question, _prefix: &[Choice]) -> bool {
        true
    }
}
