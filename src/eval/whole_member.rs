//! `it` beside a member with boxes. Alone it is only the sizes, which are much quicker to count by,
//! but two groupings with the same sizes are not the same.

use std::sync::Arc;

use super::definitions::UserFunction;
use super::object::Object;
use super::scope::Scope;
use super::written::{Side, is_word};
use crate::counting::fault::OrInternal;
use crate::counting::measure::{Callable, Member, Sort, Term};
use crate::counting::value::{ListStyle, Value};
use crate::syntax::tree::Expr;

impl Scope {
    /// The term of a side, with its boxes if it is `it` and `other` may have some.
    pub fn whole_beside(&self, side: Side, other: &Term) -> Term {
        if self.is_it_with_boxes(side.expr) && may_have_boxes(other) {
            return self.whole_member();
        }
        side.term
    }

    /// Whether this is `it`, in a family whose members are more than their entries.
    pub fn is_it_with_boxes(&self, expr: &Expr) -> bool {
        let has_contents = self.vocabulary().is_some_and(|known| known.has_contents());
        has_contents && is_word(expr, "it") && !self.is_bound("it")
    }

    /// The member of the innermost family, as the item that it would be in a collection.
    pub fn whole_member(&self) -> Term {
        if let Some(member) = self.frame.as_ref().and_then(|frame| frame.member.clone()) {
            return Term::Const(member.into_value(ListStyle::Boxes));
        }
        let put_together = |parts: &[Value]| {
            let parts = parts.first().zip(parts.last());
            let (entries, contents) = parts.or_internal("a member has entries and contents")?;
            let member = Member {
                entries: entries.clone(),
                contents: contents.clone(),
            };
            Ok(member.into_value(ListStyle::Boxes))
        };
        let parts = vec![Term::Entries(Sort::Number), Term::Contents];
        Term::Call(Callable(Arc::new(put_together)), parts)
    }
}

impl Object {
    /// Whether this may be a member with boxes, or a family or a collection of such.
    pub fn may_have_boxes(&self) -> bool {
        match self {
            Object::Family(subject) => subject.vocabulary.has_contents(),
            Object::Term(term) => may_have_boxes(term),
        }
    }
}

impl UserFunction {
    /// Whether it names a member with boxes, or a family or a collection of such.
    pub fn mentions_boxes(&self) -> bool {
        self.clauses.iter().any(|clause| {
            let names = &clause.context.names;
            let mut functions = names.functions.values();
            names.values.values().any(Object::may_have_boxes)
                || functions.any(|function| function.gives_family)
        })
    }
}

/// A part that is worked out afresh for each member may give anything.
fn may_have_boxes(term: &Term) -> bool {
    term.has(&|part| match part {
        Term::Const(value) => value.has_boxes(),
        Term::Call(_, arguments) => arguments.contains(&Term::Contents),
        _ => false,
    })
}
