//! Lints for the items of a family, and for how its members are weighed.

use crate::counting::value::{Kind, Value};
use crate::diagnostic::{Problem, Span};
use crate::eval::scope::Scope;
use crate::eval::subject::Subject;
use crate::syntax::tree::{Element, ExprKind, Likeness};

/// A set of kinds is never longer than the list of all kinds.
const MOST_KINDS: usize = 16;

impl Scope {
    /// Warns of `choose 2 of {aces, kings}`, whose items are two names and not eight cards. `base`
    /// is the family as written, in which quotes show that names are meant.
    pub fn warn_of_kinds_as_items(&self, subject: &Subject, base: Span) {
        let Some(pool) = subject.vocabulary.family.pool() else {
            return;
        };
        let items = &pool.items;
        if items.runs().len() > MOST_KINDS || items.has_copies() {
            return;
        }
        let kinds: Option<Vec<Kind>> = items.items().map(|item| plural_kind(&item)).collect();
        let Some(kinds) = kinds.filter(|kinds| !kinds.is_empty()) else {
            return;
        };
        let suits = kinds.iter().filter(|kind| matches!(kind, Kind::Suit(_)));
        if suits.count() == 4 || self.text(base).contains(['"', '\'', '“', '‘']) {
            return;
        }
        let source = match kinds[0] {
            Kind::Suit(_) | Kind::Face(_) => "deck",
            Kind::Vowel | Kind::Consonant => "\"A\"..\"Z\"",
            _ => "1..100",
        };
        let names = items.brief();
        let message = format!("each name in `{names}` is one item here, and not all of its kind");
        let help = format!(
            "to collect those, write `{{x in {source}: x in {names}}}`; \
             to keep the names as items, put them in quotes"
        );
        self.warn(Problem::warning(base, message).with_help(help));
    }

    /// Warns of `{red: red}`, whose key is the user's number and not an item called `red`.
    pub fn warn_of_bound_keys(&self, elements: &[Element]) {
        if self.is_in_condition() {
            return;
        }
        let is_new_name = |element: &Element| match &element.item.kind {
            ExprKind::Name(name) => !self.is_bound(name),
            _ => false,
        };
        let is_among_names = elements.iter().any(is_new_name);
        for Element { item, copies } in elements {
            let (ExprKind::Name(name), Some((_, likeness))) = (&item.kind, copies) else {
                continue;
            };
            let Some(value) = self.bound_to(name).and_then(|object| object.constant()) else {
                continue;
            };
            let is_suspect = match value {
                Value::Number(_) => true,
                Value::Collection(_) => is_among_names,
                _ => false,
            };
            if !is_suspect || *likeness == Likeness::Distinct {
                continue;
            }
            let value = value.brief();
            let message = format!("`{name}` is your own name, so the item here is {value}");
            let help =
                format!("write `\"{name}\"` for an item of that name, or `({name})` for {value}");
            let warning = Problem::warning(item.span, message).with_help(help);
            self.warn(warning.with_fix(item.span, format!("\"{name}\"")));
        }
    }

    /// Warns that the table of `F by KEY`, at `span`, does not show how likely each value is.
    pub fn warn_of_unweighed_table(&self, subject: &Subject, span: Span) {
        if !subject.is_uneven() || subject.caveat.is_some() {
            return;
        }
        let message = "this counts each different member once, \
                       though in a real draw some are more likely";
        let table = self.text_on_one_line(span);
        let help = format!("for the chance of each value, write `prob {table}`");
        self.warn(Problem::warning(span, message).with_help(help));
    }
}

/// The kind that an item is named after, in the plural. Heads and tails are single items anyway.
fn plural_kind(item: &Value) -> Option<Kind> {
    let Value::Text(name) = item else {
        return None;
    };
    let name = name.to_lowercase();
    let kind = Kind::named(&name).filter(|_| name.ends_with('s'))?;
    Some(kind).filter(|kind| !matches!(kind, Kind::Heads | Kind::Tails))
}
