//! Conditions that are well formed, but give the same answer for every member because a name was misread.

use itertools::Itertools;

use super::comparison::{Side, is_box_call};
use super::expression::bare;
use super::scope::{Result, Scope, refuse};
use super::subject::{Neighbours, Opposites};
use crate::counting::measure::{Function, Op, Sort, Term};
use crate::counting::value::{Collection, Kind, Value};
use crate::diagnostic::{Problem, Span};
use crate::syntax::tree::{Expr, ExprKind, Relation};

const SUITS: [char; 4] = ['C', 'D', 'H', 'S'];

impl Scope {
    pub fn check_link(&self, left: &Side, relation: Relation, right: &Side) -> Result<()> {
        self.check_two_kinds(left, relation, right)?;
        if matches!(relation, Relation::In | Relation::NotIn) {
            self.check_in_box(left, relation, right)?;
            self.check_run_in_entries(left, relation, right)?;
        }
        if matches!(
            relation,
            Relation::Equal | Relation::NotEqual | Relation::In | Relation::NotIn
        ) {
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
        let (ExprKind::Name(name), Some(value), Some(vocabulary)) =
            (&expr.kind, term.constant(), self.vocabulary())
        else {
            return false;
        };
        self.local(name).is_none()
            && vocabulary.boxes.is_none()
            && match value {
                Value::Kind(_) => true,
                Value::Text(_) => self.is_bare_item(expr, term),
                Value::Collection(items) => items
                    .runs()
                    .first()
                    .is_some_and(|run| vocabulary.has_item(&run.first)),
                _ => false,
            }
    }

    /// `heads = tails` and `H > T`
    fn check_two_kinds(&self, left: &Side, relation: Relation, right: &Side) -> Result<()> {
        let is_membership = matches!(relation, Relation::In | Relation::NotIn);
        if is_membership
            || left.term == right.term
            || ![left, right]
                .iter()
                .all(|it| self.names_a_kind(it.expr, &it.term))
        {
            return Ok(());
        }
        let (span, a, b) = (
            left.expr.span.to(right.expr.span),
            self.text(left.expr.span),
            self.text(right.expr.span),
        );
        let is_order = self
            .vocabulary()
            .is_some_and(|vocabulary| vocabulary.base == "perm");
        let meant = match relation {
            Relation::Less if is_order => format!("before({a}, {b})"),
            Relation::Greater if is_order => format!("before({b}, {a})"),
            _ => format!(
                "count({a}){}count({b})",
                self.between(left.expr.span, right.expr.span)
            ),
        };
        let message =
            format!("this compares `{a}` and `{b}` themselves, so it is the same for every member");
        // Items do have an order, so `H > T` has a meaning.
        if left.term.sort() == Sort::Text
            && !matches!(relation, Relation::Equal | Relation::NotEqual)
        {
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

    /// `"AB" in it` and `[1, 2] in it`
    fn check_run_in_entries(&self, run: &Side, relation: Relation, list: &Side) -> Result<()> {
        let is_run = match (&run.expr.kind, &list.term) {
            (ExprKind::List(_), Term::Entries(Sort::Number | Sort::Text)) => true,
            (ExprKind::Text(text), Term::Entries(Sort::Number | Sort::Text)) => {
                text.chars().count() > 1 && !self.is_item(text)
            }
            _ => false,
        };
        if !is_run {
            return Ok(());
        }
        let (text, not) = (
            self.text(run.expr.span),
            if relation == Relation::In { "" } else { "not " },
        );
        let problem = Problem::error(
            run.expr.span.to(list.expr.span),
            format!("no single entry can be {text}"),
        );
        refuse(problem.did_you_mean(&format!("{not}contains({text})")))
    }

    /// `1 in ann`
    fn check_in_box(&self, item: &Side, relation: Relation, kind: &Side) -> Result<()> {
        match &bare(kind.expr).kind {
            ExprKind::Name(name)
                if self.is_box(name) && !self.is_bound(name) && !self.mood.names_boxes =>
            {
                let (span, sign) = (item.expr.span.to(kind.expr.span), sign_of(relation));
                let problem = Problem::error(
                    span,
                    format!("`{name}` is the size of that box, and not what it holds"),
                );
                refuse(
                    problem
                        .did_you_mean(&format!("box({}) {sign} {name}", self.text(item.expr.span))),
                )
            }
            _ => Ok(()),
        }
    }

    /// Refuses a number in place of a box, where the boxes have names.
    pub fn check_box_name(&self, expr: &Expr, term: &Term) -> Result<()> {
        let is_named = |boxes: &&std::sync::Arc<Collection>| {
            !boxes.is_empty()
                && boxes
                    .runs()
                    .iter()
                    .all(|run| matches!(run.first, Value::Text(_)))
        };
        match self
            .vocabulary()
            .and_then(|vocabulary| vocabulary.boxes.as_ref())
            .filter(is_named)
        {
            Some(boxes) if term.sort() == Sort::Number && !self.mood.is_mixed => {
                let message = format!(
                    "`{}` is a number, but the boxes are {}",
                    self.text(expr.span),
                    boxes.brief()
                );
                let help = "a box's bare name is its size, except beside `box` and in `contents`; \
                    to run over what each box holds, write `all(b in boxes: …)`";
                refuse(Problem::error(expr.span, message).with_help(help))
            }
            _ => Ok(()),
        }
    }

    /// `suit(c) = hearts`, `suit(c) = "hearts"` and `suit(c) = "h"`
    fn check_suit(&self, suit: &Side, relation: Relation, other: &Side) -> Result<()> {
        let is_suit = matches!(suit.term, Term::Apply(Op::Function(Function::Suit), _))
            || matches!(&suit.expr.kind, ExprKind::Call(name, _) if &*name.text == "suit" && suit.term.sort() == Sort::Text);
        let Some(value) = other.term.constant().filter(|_| is_suit) else {
            return Ok(());
        };
        let texts = quoted_texts(other.expr);
        let is_spelt = matches!(
            (relation, &bare(other.expr).kind),
            (Relation::In | Relation::NotIn, ExprKind::Text(_))
        );
        let is_a_suit = |text: &&str| are_suits(text) && (text.len() == 1 || is_spelt);
        let letters = match suit_letters(value) {
            None if texts.iter().all(is_a_suit) => return Ok(()),
            None => texts.iter().map(|text| suits_meant(text)).collect(),
            named => named,
        };
        let (a, b) = (self.text(suit.expr.span), self.text(other.expr.span));
        let is_partly_right = texts.iter().any(|text| {
            is_a_suit(text) || is_spelt && text.contains(SUITS) && text.len() <= SUITS.len()
        });
        let part = if is_partly_right { "a part of " } else { "" };
        let problem = Problem::error(
            suit.expr.span.cover(other.expr.span),
            format!("`{a}` is one of the letters C, D, H and S, so it can never match {part}`{b}`"),
        );
        let Some(letters) = letters else {
            return refuse(problem);
        };
        let sign = match (letters.len(), sign_of(relation)) {
            (1, sign) => sign,
            (_, "=") => "in",
            _ => "not in",
        };
        refuse(problem.did_you_mean(&format!("{a} {sign} \"{letters}\"")))
    }

    /// `perm 6 up to cube where opposite(1, 6)`
    pub fn warn_of_opposite(&self, one: &Expr, other: &Expr, call: Span) {
        let Some(Neighbours::Unknown(opposites)) = self.vocabulary().map(|known| known.neighbours)
        else {
            return;
        };
        let (a, b) = (self.text(one.span), self.text(other.span));
        let is_taken = |name: &&str| {
            self.is_bound(name)
                || self.is_item(name)
                || self
                    .text(call)
                    .split(|it: char| !it.is_alphanumeric())
                    .contains(name)
        };
        let i = ["i", "j", "k", "n"]
            .into_iter()
            .find(|name| !is_taken(name))
            .unwrap_or("index");
        let message = "`opposite` means half the length apart in the list of entries, and not across the shape";
        let warning = Problem::warning(call, message);
        let (what, meant) = match opposites {
            Opposites::InPairs => (
                "opposite faces",
                format!(
                    "any({i} in {{1, 3, 5}}: it[{i}] in {a} and it[{i}+1] in {b} or it[{i}] in {b} and it[{i}+1] in {a})"
                ),
            ),
            Opposites::FromEachEnd => (
                "places opposite through the centre",
                format!(
                    "any({i} in 1..size(it): 2{i} != size(it) + 1 and it[{i}] in {a} and it[-{i}] in {b})"
                ),
            ),
            Opposites::Unknown => {
                let help = format!(
                    "name the positions that you mean, as in `it[1] in {a} and it[2] in {b}`"
                );
                return self.warn(warning.with_help(help));
            }
        };
        self.warn(
            warning
                .with_help(format!("for {what}, write `{meant}`"))
                .with_fix(call, meant),
        );
    }

    /// `numbers 1..99 where has(12)`
    pub fn warn_of_long_digit(&self, kind: &Expr) {
        if let ExprKind::Number(number) = &kind.kind
            && self.is_among_numbers()
            && *number > 9.into()
        {
            let warning = Problem::warning(
                kind.span,
                format!("the entries are digits, so none can be {number}"),
            );
            let help = format!(
                "for digits in a row write `contains(\"{number}\")`, and for the number `value = {number}`"
            );
            self.warn(warning.with_help(help));
        }
    }
}

fn sign_of(relation: Relation) -> &'static str {
    if matches!(relation, Relation::Equal | Relation::In) {
        "="
    } else {
        "!="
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

/// The letters of the suits that a text names in words, or in either case.
fn suits_meant(text: &str) -> Option<String> {
    suit_letters(&Value::Text(text.into()))
        .or_else(|| Some(text.to_uppercase()).filter(|letters| are_suits(letters)))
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
