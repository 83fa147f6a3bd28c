//! What a model is asked to count.

use crate::counting::automaton::{Field, Offers, Program};
use crate::counting::measure::Term;
use crate::counting::question::Question;

#[derive(Clone, Copy)]
pub(crate) struct Task<'a> {
    pub question: &'a Question,
    /// The measure by which members are told apart, as in `by` and `mean`.
    pub key: Option<&'a Term>,
    /// Counts of the members that extend a prefix will be wanted, and not just the total.
    pub needs_prefixes: bool,
}

impl Task<'_> {
    /// The automaton of the condition and the key, for a model that supplies these fields.
    pub(super) fn compile(&self, fields: &[Field]) -> Option<Program> {
        self.compile_for(Offers {
            fields,
            is_grouped: false,
        })
    }

    pub(super) fn compile_for(&self, offers: Offers) -> Option<Program> {
        let question = self.question;
        Program::compile(&question.family, &question.condition, self.key, offers)
    }
}
