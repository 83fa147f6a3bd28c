//! Conditions that are well formed, but give the same answer for every member because a name was misread.

use super::comparison::{Side, is_box_call};
use super::expression::bare;
use super::scope::{Result, Scope, refuse};
use crate::counting::measure::{Function, Op, Sort, Term};
use crate::counting::value::{Collection, Kind, Value};
use crate::diagnostic::Problem;
use crate::syntax::tree::{Expr, ExprKind, Relation};

impl Scope {
    pub fn check_link(&self, left: &Side, relation: Relation, right: &Side) -> Result<()> {
        self.check_two_kinds(left, relation, right)?;
        if matches!(relation, Relation::In | Relation::NotIn) {
            self.check_in_box(left, relation, right)?;
        }
        if matches!(relation, Relation::Equal | Relation::NotEqual | Relation::In | Relation::NotIn) {
            for (one, other) in [(left, right), (right, left)] {
                self.check_suit(one, relation, other)?;
                if is_box_call(one.expr) {
                    self.check_box_name(other.expr, &other.term)?;
                }
            }
        }
        Ok(())
    }

    /// Whether this is the name of an item or a kind, which a beginner may take for how many of them there are.
    fn names_a_kind(&self, expr: &Expr, term: &Term) -> bool {
        let (ExprKind::Name(name), Some(value), Some(vocabulary)) = (&expr.kind, term.constant(), self.vocabulary())
        else {
            return false;
        };
        self.local(name).is_none()
            && vocabulary.boxes.is_none()
            && match value {
                Value::Kind(_) => true,
                Value::Text(_) => self.is_bare_item(expr, term),
                Value::Collection(items) => items.runs().first().is_some_and(|run| vocabulary.has_item(&run.first)),
                _ => false,
            }
    }

    /// `heads = tails` and `H > T`
    fn check_two_kinds(&self, left: &Side, relation: Relation, right: &Side) -> Result<()> {
        let is_membership = matches!(relation, Relation::In | Relation::NotIn);
        if is_membership
            || left.term == right.term
            || ![left, right].iter().all(|it| self.names_a_kind(it.expr, &it.term))
        {
            return Ok(());
        }
        let (span, a, b) = (left.expr.span.to(right.expr.span), self.text(left.expr.span), self.text(right.expr.span));
        let meant = format!("count({a}){}count({b})", self.between(left.expr.span, right.expr.span));
        let message = format!("this compares `{a}` and `{b}` themselves, so it is the same for every member");
        // Items do have an order, so `H > T` has a meaning.
        if left.term.sort() == Sort::Text && !matches!(relation, Relation::Equal | Relation::NotEqual) {
            self.warn(Problem::warning(span, message).did_you_mean(&meant));
            return Ok(());
        }
        refuse(Problem::error(span, message).did_you_mean(&meant))
    }

    /// `F by heads`
    pub fn check_key(&self, key: &Expr, term: &Term) -> Result<()> {
        if !self.names_a_kind(key, term) {
            return Ok(());
        }
        let text = self.text(key.span);
        let problem = Problem::error(key.span, format!("`{text}` is the same for every member"));
        refuse(problem.did_you_mean(&format!("count({text})")))
    }

    /// `1 in ann`
    fn check_in_box(&self, item: &Side, relation: Relation, kind: &Side) -> Result<()> {
        match &bare(kind.expr).kind {
            ExprKind::Name(name) if self.is_box(name) && !self.is_bound(name) && !self.mood.names_boxes => {
                let (span, sign) = (item.expr.span.to(kind.expr.span), sign_of(relation));
                let problem = Problem::error(span, format!("`{name}` is the size of that box, and not what it holds"));
                refuse(problem.did_you_mean(&format!("box({}) {sign} {name}", self.text(item.expr.span))))
            }
            _ => Ok(()),
        }
    }

    /// Refuses a number in place of a box, where the boxes have names.
    pub fn check_box_name(&self, expr: &Expr, term: &Term) -> Result<()> {
        let is_named = |boxes: &&std::sync::Arc<Collection>| {
            !boxes.is_empty() && boxes.runs().iter().all(|run| matches!(run.first, Value::Text(_)))
        };
        match self.vocabulary().and_then(|vocabulary| vocabulary.boxes.as_ref()).filter(is_named) {
            Some(boxes) if term.sort() == Sort::Number && !self.mood.is_mixed => {
                let message = format!("`{}` is a number, but the boxes are {}", self.text(expr.span), boxes.brief());
                let help = "a box's bare name is its size, except beside `box` and in `contents`; \
                    to run over what each box holds, write `all(b in boxes: …)`";
                refuse(Problem::error(expr.span, message).with_help(help))
            }
            _ => Ok(()),
        }
    }

    /// `suit(c) = hearts` and `suit(c) = "hearts"`
    fn check_suit(&self, suit: &Side, relation: Relation, other: &Side) -> Result<()> {
        let is_suit = matches!(suit.term, Term::Apply(Op::Function(Function::Suit), _))
            || matches!(&suit.expr.kind, ExprKind::Call(name, _) if &*name.text == "suit" && suit.term.sort() == Sort::Text);
        let Some(letters) = other.term.constant().filter(|_| is_suit).and_then(suit_letters) else { return Ok(()) };
        let (a, b) = (self.text(suit.expr.span), self.text(other.expr.span));
        let sign = match (letters.len(), sign_of(relation)) {
            (1, sign) => sign,
            (_, "=") => "in",
            _ => "not in",
        };
        let problem = Problem::error(
            suit.expr.span.cover(other.expr.span),
            format!("`{a}` is one of the letters C, D, H and S, so it can never match `{b}`"),
        );
        refuse(problem.did_you_mean(&format!("{a} {sign} \"{letters}\"")))
    }

    /// `numbers 1..99 where has(12)`
    pub fn warn_of_long_digit(&self, kind: &Expr) {
        if let ExprKind::Number(number) = &kind.kind
            && self.is_among_numbers()
            && *number > 9.into()
        {
            let warning = Problem::warning(kind.span, format!("the entries are digits, so none can be {number}"));
            let help =
                format!("for digits in a row write `contains(\"{number}\")`, and for the number `value = {number}`");
            self.warn(warning.with_help(help));
        }
    }
}

fn sign_of(relation: Relation) -> &'static str {
    if matches!(relation, Relation::Equal | Relation::In) { "=" } else { "!=" }
}

/// The letters of the suits that a value names in words.
fn suit_letters(value: &Value) -> Option<String> {
    match value {
        Value::Kind(Kind::Suit(letter)) => Some(letter.to_string()),
        Value::Kind(Kind::Union(kinds)) => kinds.iter().map(suit_letters).collect(),
        Value::Text(name) => suit_letters(&Value::Kind(Kind::named(&name.to_lowercase())?)),
        _ => None,
    }
}
