//! Questions about how something is written, which need no evaluation.

use crate::counting::measure::Term;
use crate::diagnostic::Span;
use crate::syntax::tree::{Expr, ExprKind, Pattern, Relation, Verb};

pub(super) use crate::syntax::tree::chain_operands as operands;

/// One side of an operator, both as it is written and as it was lowered.
pub(super) struct Side<'a> {
    pub expr: &'a Expr,
    pub term: Term,
}

/// An expression without the brackets around it.
pub(super) fn bare(expr: &Expr) -> &Expr {
    match &expr.kind {
        ExprKind::Group(inner) => bare(inner),
        _ => expr,
    }
}

/// Whether an expression is this word, in any letter case.
pub(super) fn is_word(expr: &Expr, word: &str) -> bool {
    matches!(&bare(expr).kind, ExprKind::Name(name) if name.eq_ignore_ascii_case(word))
}

/// The verb that an expression is, in brackets or not.
pub(super) fn verb_of(expr: &Expr) -> Option<&Verb> {
    match &bare(expr).kind {
        ExprKind::Verb(verb) => Some(verb),
        _ => None,
    }
}

/// Whether this is a family with `skip` or `limit`, and no brackets around it.
pub(super) fn has_window(expr: &Expr) -> bool {
    match &expr.kind {
        ExprKind::Family(family) => family.skip.is_some() || family.limit.is_some(),
        _ => false,
    }
}

/// Whether this is `box(…)`, or a list or braces with such a call.
pub(super) fn is_box_call(expr: &Expr) -> bool {
    match &bare(expr).kind {
        ExprKind::Call(name, _) => name.text.eq_ignore_ascii_case("box"),
        ExprKind::List(parts) | ExprKind::Tuple(parts) => parts.iter().any(is_box_call),
        ExprKind::Braces(elements) => elements.iter().any(|element| is_box_call(&element.item)),
        ExprKind::Comprehension(_, body) => is_box_call(body),
        _ => false,
    }
}

pub(super) fn pattern_span(pattern: &Pattern) -> Span {
    match pattern {
        Pattern::Name(name) => name.span,
        Pattern::Parts(_, span) => *span,
    }
}

/// `in` or `not in`
pub(super) fn is_membership(relation: Relation) -> bool {
    matches!(relation, Relation::In | Relation::NotIn)
}

/// `=` or `!=`
pub(super) fn is_equality(relation: Relation) -> bool {
    matches!(relation, Relation::Equal | Relation::NotEqual)
}

/// Whether the text is more than one character.
pub(super) fn is_several_characters(text: &str) -> bool {
    text.chars().nth(1).is_some()
}
