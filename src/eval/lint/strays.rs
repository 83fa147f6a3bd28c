//! Lints for a kind that holds other things than were meant. Written out, most of these are unknown
//! names; by way of `let` they are just items that never come.

use itertools::Itertools;

use crate::counting::measure::{Sort, Term};
use crate::counting::value::{Collection, Kind, Run, Text, Value, belongs, is_card};
use crate::diagnostic::{Problem, Span, nearest};
use crate::eval::scope::Scope;
use crate::eval::written::{Side, bare, is_several_characters};
use crate::syntax::tree::{Expr, ExprKind};

/// No more of a kind's names than this are compared with the items for a slip.
const MOST_STRAYS: usize = 20;
/// No more of a family's items than this are looked at.
const MOST_ITEMS: usize = 1000;

impl Scope {
    /// Warns of a kind with a part that is of another sort than these items, as in `deck - (2..5)`.
    pub fn warn_of_foreign_kind(&self, written: &Expr, kind: &Term, items: &Collection) {
        let Some(kind) = kind
            .constant()
            .filter(|_| !items.is_empty() && !self.mood.is_mixed)
        else {
            return;
        };
        let is_number = |run: &Run| matches!(run.first, Value::Number(_));
        let has_numbers = items.runs().iter().any(is_number) || self.is_among_sizes();
        let has_texts = items.texts().next().is_some();
        let are_cards = has_texts && items.texts().all(|item| is_card(item));
        let is_foreign = |part: &&Value| match part {
            Value::Number(_) => !has_numbers,
            Value::Text(text) => !has_texts || are_cards && !is_card(text),
            _ => false,
        };
        if let Some(foreign) = parts_of(kind).into_iter().find(is_foreign) {
            let message = format!("`{}` is unlike every item here", foreign.brief());
            let help = format!("the items are {}", items.brief());
            self.warn(Problem::warning(written.span, message).with_help(help));
        }
    }

    /// Warns of a set of the user's own that has none of a family's items, or has a slip for one.
    pub fn warn_of_strays(&self, written: &Expr, kind: &Term, items: &Collection) {
        let is_declared =
            matches!(&bare(written).kind, ExprKind::Name(name) if !self.is_bound(name));
        // Other passes of a loop may match.
        let Some(kind) = kind
            .constant()
            .filter(|_| !is_declared && !self.is_in_loop())
        else {
            return;
        };
        let parts = parts_of(kind);
        let is_stray = |part: &&&Value| matches!(part, Value::Text(_)) && !items.contains(part);
        let strays = parts.iter().filter(is_stray).collect_vec();
        let text = self.text(written.span);
        if strays.len() == parts.len() && !parts.is_empty() && !items.is_empty() {
            let message = format!("none of the items here is in `{text}`");
            let help = format!("the items are {}", items.brief());
            return self.warn(Problem::warning(written.span, message).with_help(help));
        }
        // Cards and numbered names are all near one another.
        let is_word = |stray: &String| stray.chars().all(char::is_alphabetic) && !is_card(stray);
        let is_left_out = |item: &&Text| !parts.contains(&&Value::Text((*item).clone()));
        let names = strays.iter().take(MOST_STRAYS).map(|stray| stray.brief());
        for stray in names.filter(is_word) {
            let left_out = items.texts().take(MOST_ITEMS).filter(is_left_out);
            if let Some(near) = nearest(&stray, left_out.map(|item| &**item)) {
                let message = format!("`{text}` holds `{stray}`, which is no item here");
                let help = format!("there is an item `{near}`");
                return self.warn(Problem::warning(written.span, message).with_help(help));
            }
        }
    }

    /// Whether the entries are the sizes of boxes, and not the family's items.
    fn is_among_sizes(&self) -> bool {
        self.vocabulary().is_some_and(|known| known.boxes.is_some())
    }

    /// Warns of `face(c) in {10, "J"}`, where a number is looked for among texts too.
    pub(super) fn warn_of_texts_among_numbers(&self, number: &Side, kind: &Side) {
        let Some(Value::Collection(members)) = kind.term.constant() else {
            return;
        };
        let is_open_number = number.term.constant().is_none() && number.term.sort() == Sort::Number;
        if !is_open_number || self.is_entry(number) || self.is_among_sizes() {
            return;
        }
        if let Some(text) = members.texts().next() {
            let message = format!(
                "`{}` is a number, so it is never `{text}`",
                self.text(number.expr.span)
            );
            self.warn(Problem::warning(kind.expr.span, message));
        }
    }

    /// Warns of `has("11")`, and of `count("HT")` on coins. A string that is meant as a kind neither
    /// repeats a character nor has every item.
    pub fn warn_of_run_as_kind(&self, kind: &Expr) {
        let ExprKind::Text(run) = &bare(kind).kind else {
            return;
        };
        let items = self.vocabulary().and_then(|known| known.items.as_ref());
        let has_every_item =
            items.is_some_and(|items| items.letters() == run.chars().count() as i128);
        let is_odd_kind = !run.chars().all_unique() || has_every_item && is_several_characters(run);
        if !is_odd_kind || self.is_item(run) {
            return;
        }
        let text = self.text(kind.span);
        let message = format!("as a kind, {text} is any one of its characters");
        let help = format!("for those in a row, write `contains({text})` or `occurrences({text})`");
        self.warn(Problem::warning(kind.span, message).with_help(help));
    }

    /// Warns of `runs(even)`, in which a 2 and then a 4 are two runs.
    pub fn warn_of_mixed_runs(&self, written: &Expr, kind: &Term, call: Span) {
        let of_family = self.vocabulary().and_then(|known| known.items.as_ref());
        let (kind, items) = match (kind.constant(), of_family) {
            (Some(kind), Some(items)) | (Some(kind @ Value::Collection(items)), None) => {
                (kind, items)
            }
            _ => return,
        };
        let is_of_kind = |item: &Value| belongs(item, kind) == Ok(true);
        let mut of_kind = items.items().take(MOST_ITEMS).filter(is_of_kind);
        if of_kind.nth(1).is_none() {
            return;
        }
        let text = self.text(written.span);
        let message =
            format!("a run repeats one item, so two different items in `{text}` make two runs");
        let help = format!(
            "for a stretch of k entries of that kind, \
             write `any(i in 1..size - k + 1: all({text}, it[i..i + k - 1]))`"
        );
        self.warn(Problem::warning(call, message).with_help(help));
    }

    /// Warns of `all(k in {men, women}: has(k))`, which runs over the people and not the two kinds.
    pub fn warn_of_joined_kinds(&self, source: &Expr) {
        let ExprKind::Braces(elements) = &bare(source).kind else {
            return;
        };
        let names_collection = |item: &Expr| {
            let is_collection = |term: Term| matches!(term.sort(), Sort::Collection(_));
            matches!(item.kind, ExprKind::Name(_)) && self.term(item).is_ok_and(is_collection)
        };
        let items = || elements.iter().map(|element| &element.item);
        if !self.is_in_condition() || elements.len() < 2 || !items().all(names_collection) {
            return;
        }
        let names = items().map(|item| self.text(item.span)).collect_vec();
        let message = "braces join these collections, so this runs over their items one by one";
        let help = format!(
            "for each collection in turn write `[{}]`, and for their items `{}`",
            names.join(", "),
            names.join(" + ")
        );
        self.warn(Problem::warning(source.span, message).with_help(help));
    }
}

/// The single items and built-in kinds that a kind is made of. A range is given by its first number.
fn parts_of(kind: &Value) -> Vec<&Value> {
    match kind {
        Value::Kind(Kind::Union(kinds)) => kinds.iter().flat_map(parts_of).collect(),
        Value::Collection(items) => items.runs().iter().map(|run| &run.first).collect(),
        single => vec![single],
    }
}
