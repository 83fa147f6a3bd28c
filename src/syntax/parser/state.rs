//! What the rules share while a text is read. nom copies its input freely, so the input holds only
//! a reference to this, and what changes is in cells.

use std::cell::{Cell, RefCell};

use super::expected::Expected;
use crate::builtins::Builtin;
use crate::diagnostic::Problem;
use crate::syntax::layout::Layout;
use crate::syntax::names::bound::BoundNames;
use crate::syntax::names::log::NameLog;

/// A position here is an index into the layout's tokens.
pub(super) struct State<'a> {
    pub source: &'a str,
    pub layout: Layout,
    pub statement_start: Cell<usize>,
    pub context: Cell<Context>,
    /// The latest position at which a word or sign was tried.
    pub tried_at: Cell<Option<usize>>,
    /// All that were tried there, in order.
    pub tried: RefCell<Vec<&'static str>>,
    /// The warnings and errors so far.
    pub problems: RefCell<Vec<Problem>>,

    /// Whether earlier input bound a name.
    pub is_bound_earlier: &'a dyn Fn(&str) -> bool,
    pub bound: RefCell<BoundNames>,
    /// Whether `name_log` is kept. Only an editor needs it.
    pub logs_names: bool,
    pub name_log: RefCell<NameLog>,

    /// How many levels of nesting are open.
    pub depth: Cell<usize>,
    /// How deep the operand at hand reaches. A postfix operator pushes all of it one level down.
    pub deepest: Cell<usize>,
    /// How many tokens' worth of tree has been copied, for names that share a source.
    pub copied_tokens: Cell<usize>,

    /// The position of the token that stands for the cursor, which matches nothing.
    pub cursor: Option<usize>,
    /// Set once a rule has reached the cursor.
    pub at_cursor: RefCell<Option<Expected>>,
}

impl<'a> State<'a> {
    pub fn new(source: &'a str, layout: Layout, is_bound: &'a dyn Fn(&str) -> bool) -> State<'a> {
        State {
            source,
            layout,
            statement_start: Cell::new(0),
            context: Cell::default(),
            tried_at: Cell::new(None),
            tried: RefCell::default(),
            problems: RefCell::default(),
            is_bound_earlier: is_bound,
            bound: RefCell::default(),
            logs_names: false,
            name_log: RefCell::default(),
            depth: Cell::new(0),
            deepest: Cell::new(0),
            copied_tokens: Cell::new(0),
            cursor: None,
            at_cursor: RefCell::new(None),
        }
    }
}

/// What surrounds the text being read.
#[derive(Clone, Copy, Default)]
pub(super) struct Context {
    pub clause_owner: ClauseOwner,
    pub in_brackets: bool,
    /// The text speaks of one member, as after `where` or `by`.
    pub in_condition: bool,
    /// Boxes may have names such as `C1`, which the parser cannot know.
    pub among_boxes: bool,
    /// The family or verb whose own words are being read.
    pub form: Option<&'static Builtin>,
    /// The position at which the nearest family starts.
    pub family_start: usize,
}

/// Who owns a clause, such as `where` or `limit`, that comes next.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) enum ClauseOwner {
    /// Whatever stands before it, even a bare name.
    #[default]
    AnyOperand,
    /// A family that starts with its keyword here, or else one further out.
    SpeltFamily,
    /// The family whose argument starts at this position. No other may start here.
    OuterFamily { argument_start: usize },
}
