//! The values that names have at one place in a query.

use std::iter::successors;
use std::sync::Arc;

use super::definitions::{Context, Names, UserFunction};
use super::excerpt::Excerpt;
use super::mood::Mood;
use super::object::Object;
use super::setting::Setting;
use super::subject::Vocabulary;
use crate::counting::board::Board;
use crate::counting::measure::Member;
use crate::counting::value::{Collection, Value};
use crate::diagnostic::Span;

/// An environment. Its locals and frames are shared linked lists, innermost first, so an inner
/// scope is a cheap clone with something added.
#[derive(Clone)]
pub(super) struct Scope {
    pub context: Arc<Context>,
    pub locals: Option<Arc<Local>>,
    /// The innermost family whose condition this is part of.
    pub frame: Option<Arc<Frame>>,
    /// A collection whose items may be written as bare names, though it is no family's.
    pub items_at_hand: Option<Arc<Collection>>,
    pub setting: Option<Arc<Setting>>,
    /// How many families and verbs enclose this place.
    pub level: usize,
    /// The function whose body this is, which may call itself.
    pub function: Option<Arc<UserFunction>>,
    /// How many calls of the user's functions are under way.
    pub depth: usize,
    pub mood: Mood,
}

/// A name bound by `for`, a binder, a parameter or `tuples`.
pub(super) struct Local {
    pub name: Arc<str>,
    pub object: Object,
    /// The level of the scope that bound it.
    pub level: usize,
    /// It runs over the entries of a member.
    pub is_entry: bool,
    /// It runs over boxes that were written by name, and stands for a size wherever they would.
    pub is_box: bool,
    pub outer: Option<Arc<Local>>,
}

/// One by one, since a recursion down a long list of names would overflow the stack.
impl Drop for Local {
    fn drop(&mut self) {
        let mut outer = self.outer.take();
        while let Some(mut local) = outer.and_then(Arc::into_inner) {
            outer = local.outer.take();
        }
    }
}

/// A family whose condition is being read.
pub(super) struct Frame {
    pub vocabulary: Arc<Vocabulary>,
    /// The level of the condition's scope.
    pub level: usize,
    /// The member, when part of a condition is evaluated afresh for each one.
    pub member: Option<Member>,
    pub outer: Option<Arc<Frame>>,
}

impl Scope {
    /// The outermost scope of a statement or of a function's body.
    pub fn new(context: Arc<Context>) -> Scope {
        Scope {
            context,
            locals: None,
            frame: None,
            items_at_hand: None,
            setting: None,
            level: 0,
            function: None,
            depth: 0,
            mood: Mood::default(),
        }
    }

    /// The outermost scope of the statement at this span.
    pub fn of_statement(names: &Names, source: &str, span: Span) -> Scope {
        let mut names = names.clone();
        names.random_source.begin_statement();
        Scope::new(Context::new(names, Excerpt::new(source, span)))
    }

    /// The scope of a family's or a verb's own arguments.
    pub fn nested(&self) -> Scope {
        Scope {
            level: self.level + 1,
            mood: self.mood.nested(),
            ..self.clone()
        }
    }

    /// The scope of a condition on a family.
    pub fn inside(&self, vocabulary: &Arc<Vocabulary>) -> Scope {
        let mut scope = self.nested();
        scope.mood.reads_braces = true;
        scope.mood.is_ragged |= vocabulary.is_ragged();
        scope.enter_setting(vocabulary);
        scope.frame = Some(Arc::new(Frame {
            vocabulary: vocabulary.clone(),
            level: scope.level,
            member: None,
            outer: self.frame.clone(),
        }));
        for (at, name) in vocabulary.entry_names.iter().enumerate() {
            scope.bind(name.clone(), Object::Term(vocabulary.named_entry(at)), true);
        }
        scope
    }

    /// A copy of this scope, with a change to its mood.
    pub fn with_mood(&self, change: impl FnOnce(&mut Mood)) -> Scope {
        let mut scope = self.clone();
        change(&mut scope.mood);
        scope
    }

    /// Adds a local name, which hides any other of the same spelling.
    pub fn bind(&mut self, name: Arc<str>, object: Object, is_entry: bool) {
        self.locals = Some(Arc::new(Local {
            name,
            object,
            level: self.level,
            is_entry,
            is_box: false,
            outer: self.locals.take(),
        }));
    }

    /// Adds a local name for a box.
    pub fn bind_box(&mut self, name: Arc<str>, which: Value) {
        self.locals = Some(Arc::new(Local {
            name,
            object: which.into(),
            level: self.level,
            is_entry: false,
            is_box: true,
            outer: self.locals.take(),
        }));
    }

    /// Takes on a family's setting. One that has none leaves the setting around it in force.
    pub fn enter_setting(&mut self, vocabulary: &Vocabulary) {
        let own = Setting::of(vocabulary);
        if own.is_some() {
            self.setting = own;
        }
    }

    /// The local names, innermost first.
    pub fn each_local(&self) -> impl Iterator<Item = &Local> {
        successors(self.locals.as_deref(), |local| local.outer.as_deref())
    }

    /// The enclosing families, innermost first.
    pub fn each_frame(&self) -> impl Iterator<Item = &Frame> {
        successors(self.frame.as_deref(), |frame| frame.outer.as_deref())
    }

    pub fn local(&self, name: &str) -> Option<&Local> {
        self.each_local().find(|local| &*local.name == name)
    }

    /// What the user has bound to this name, locally or by `let`.
    pub fn bound_to(&self, name: &str) -> Option<&Object> {
        match self.local(name) {
            Some(local) => Some(&local.object),
            None => self.context.names.values.get(name),
        }
    }

    /// Whether the user has given this name a value.
    pub fn is_bound(&self, name: &str) -> bool {
        self.bound_to(name).is_some()
    }

    /// The function that `let` has given this name.
    pub fn defined_function(&self, name: &str) -> Option<&Arc<UserFunction>> {
        self.context.names.functions.get(name)
    }

    pub fn is_in_condition(&self) -> bool {
        self.frame.is_some()
    }

    /// Whether this place may be read again, with other values for some names.
    pub fn is_in_loop(&self) -> bool {
        self.each_local().any(|local| !local.is_entry)
    }

    /// The names that the innermost family brings to its condition.
    pub fn vocabulary(&self) -> Option<&Vocabulary> {
        Some(&self.frame.as_ref()?.vocabulary)
    }

    /// The items of the family whose entries are at hand, unless they are all numbers.
    pub fn items_of_setting(&self) -> Option<&Collection> {
        self.setting.as_ref()?.items.as_deref()
    }

    /// The board on which a text such as `c3` names a square.
    pub fn board_at_hand(&self) -> Option<&Board> {
        self.setting.as_ref()?.board.as_ref()
    }
}
