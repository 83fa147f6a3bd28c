//! What the parser tells completion.

use std::sync::Arc;

use crate::syntax::tree::Base;

/// What may stand at the cursor. It is empty in a string, a number or a comment, and after an error
/// in the same statement.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Expected {
    /// The keywords, each in its main spelling.
    pub words: Vec<&'static str>,
    /// Whether a name, a call or any other operand may stand there.
    pub operand: bool,
    /// The names bound within the statement, innermost first.
    pub locals: Vec<Arc<str>>,
    /// The family that the condition or `by` around the cursor speaks of.
    pub base: Option<Base>,
}
