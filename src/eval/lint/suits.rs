//! The lint for a card's suit, which is one capital letter, compared with a suit spelt otherwise.

use itertools::Itertools;

use super::wording::{equality_sign, membership_sign};
use crate::counting::measure::{Function, Op, Sort, Term};
use crate::counting::value::{Kind, Value};
use crate::diagnostic::Problem;
use crate::eval::scope::Scope;
use crate::eval::stop::{Result, refuse};
use crate::eval::written::{Side, bare, is_membership};
use crate::syntax::tree::{Expr, ExprKind, Relation};

const SUITS: [char; 4] = ['C', 'D', 'H', 'S'];

impl Scope {
    /// Refuses `suit(c) = hearts`, `suit(c) = "hearts"` and `suit(c) = "h"`.
    pub(super) fn check_suit(&self, suit: &Side, relation: Relation, other: &Side) -> Result<()> {
        if !is_suit_call(suit) {
            return Ok(());
        }
        let Some(value) = other.term.constant() else {
            return Ok(());
        };
        let texts = quoted_texts(other.expr);
        // In `suit(c) in "HD"`, the one string stands for its letters.
        let is_spelt =
            is_membership(relation) && matches!(bare(other.expr).kind, ExprKind::Text(_));
        let is_right = |text: &&str| are_suits(text) && (text.len() == 1 || is_spelt);
        let letters_meant = match suit_letters(value) {
            Some(letters) => Some(letters),
            None if texts.iter().all(is_right) => return Ok(()),
            None => texts.iter().map(|text| suits_meant(text)).collect(),
        };

        let has_a_suit = |text: &&str| text.contains(SUITS) && text.len() <= SUITS.len();
        let is_partly_right =
            texts.iter().any(is_right) || is_spelt && texts.iter().any(has_a_suit);
        let part = if is_partly_right { "a part of " } else { "" };
        let call = self.text(suit.expr.span);
        let written = self.text(other.expr.span);
        let message = format!(
            "`{call}` is one of the letters C, D, H and S, so it can never match {part}`{written}`"
        );
        let problem = Problem::error(suit.expr.span.cover(other.expr.span), message);
        let Some(letters) = letters_meant else {
            return refuse(problem);
        };
        let sign = match letters.len() {
            1 => equality_sign(relation),
            _ => membership_sign(relation),
        };
        refuse(problem.did_you_mean(&format!("{call} {sign} \"{letters}\"")))
    }
}

/// Whether this is `suit(…)`, which has been worked out already if its card is a constant.
fn is_suit_call(side: &Side) -> bool {
    match (&side.term, &side.expr.kind) {
        (Term::Apply(Op::Function(Function::Suit), _), _) => true,
        (term, ExprKind::Call(name, _)) => &*name.text == "suit" && term.sort() == Sort::Text,
        _ => false,
    }
}

/// The texts in quotes that an expression is, or is made up of.
fn quoted_texts(expr: &Expr) -> Vec<&str> {
    match &bare(expr).kind {
        ExprKind::Text(text) => vec![text],
        ExprKind::List(parts) => parts.iter().flat_map(quoted_texts).collect(),
        ExprKind::Braces(elements) => elements
            .iter()
            .flat_map(|element| quoted_texts(&element.item))
            .collect(),
        _ => Vec::new(),
    }
}

fn are_suits(letters: &str) -> bool {
    !letters.is_empty() && letters.chars().all(|letter| SUITS.contains(&letter))
}

/// The letters of the suits that a text names in words, or by letters in either case.
fn suits_meant(text: &str) -> Option<String> {
    if let Some(letters) = suit_letters(&Value::Text(text.into())) {
        return Some(letters);
    }
    let letters = text.to_uppercase();
    are_suits(&letters).then_some(letters)
}

/// The letters of the suits that a value names in words.
fn suit_letters(value: &Value) -> Option<String> {
    match value {
        Value::Kind(Kind::Suit(letter)) => Some(letter.to_string()),
        Value::Kind(Kind::Union(kinds)) => {
            let letters: String = kinds.iter().map(suit_letters).collect::<Option<_>>()?;
            Some(letters.chars().unique().collect())
        }
        Value::Collection(names) if !names.is_empty() => {
            names.items().map(|name| suit_letters(&name)).collect()
        }
        Value::Text(name) => suit_letters(&Value::Kind(Kind::named(&name.to_lowercase())?)),
        _ => None,
    }
}
