//! Lints for the items of a family, and for how its members are weighed.

use crate::counting::family::{Family, Source};
use crate::counting::measure::Term;
use crate::counting::value::{Collection, Kind, Value, card};
use crate::diagnostic::{Problem, Span};
use crate::eval::named_kinds::names_kinds;
use crate::eval::scope::Scope;
use crate::eval::stop::{Result, refuse};
use crate::eval::subject::Subject;
use crate::syntax::tree::{Element, ExprKind, Likeness};

/// A set of kinds is never longer than the list of all kinds.
const MOST_KINDS: usize = 16;

impl Scope {
    /// Warns of `choose 2 of {aces, kings}`, whose items are two names and not eight cards. `base`
    /// is the family as written, in which quotes show that names are meant.
    pub fn warn_of_kinds_as_items(&self, subject: &Subject, base: Span) {
        let family = &subject.vocabulary.family;
        let sources: Vec<&Collection> = match (family, family.pool()) {
            (Family::Tuples(tuples), _) => {
                tuples.sources.iter().filter_map(written_items).collect()
            }
            (_, pool) => pool.iter().map(|pool| &*pool.items).collect(),
        };
        let mut firsts = sources.iter().filter_map(|items| items.runs().first());
        let has_cards = firsts.any(|run| starts_with_card(&run.first));
        for items in sources {
            self.warn_if_all_name_kinds(items, has_cards, base);
            self.warn_if_all_are_declared(items, subject, base);
        }
    }

    /// The same for `tuples k in {men, women}, x in S`, where S declares those kinds.
    fn warn_if_all_are_declared(&self, items: &Collection, subject: &Subject, base: Span) {
        let is_declared = |item: Value| match item {
            Value::Text(name) => matches!(self.declared_kind(&name, &[]), Ok(Some(_))),
            _ => false,
        };
        let is_of_tuples = matches!(subject.vocabulary.family, Family::Tuples(_));
        if is_of_tuples && !items.is_empty() && items.items().all(is_declared) {
            let help = "to take each kind in turn, write `sum(k in …: …)` round the query";
            self.warn(names_are_items(items, base).with_help(help));
        }
    }

    /// Warns of `let K = {even, prime}; K - 2`, which takes nothing from two names.
    pub fn warn_of_names_left(&self, before: &Term, after: &Term, span: Span) {
        if let Some(Value::Collection(items)) = before.constant()
            && names_kinds(items)
            && before == after
        {
            self.warn(names_are_items(items, span).with_help(Kind::HOW_TO_COLLECT));
        }
    }

    /// The four suits are meant as names, unless there are cards beside them.
    fn warn_if_all_name_kinds(&self, items: &Collection, has_cards: bool, base: Span) {
        if items.runs().len() > MOST_KINDS || items.has_copies() {
            return;
        }
        let kinds: Option<Vec<Kind>> = items.items().map(|item| Kind::named_by(&item)).collect();
        let Some(kinds) = kinds.filter(|kinds| !kinds.is_empty()) else {
            return;
        };
        let suits = kinds.iter().filter(|kind| matches!(kind, Kind::Suit(_)));
        if suits.count() == 4 && !has_cards || self.text(base).contains(['"', '\'', '“', '‘']) {
            return;
        }
        let source = match kinds[0] {
            Kind::Suit(_) | Kind::Face(_) => "deck",
            Kind::Vowel | Kind::Consonant => "\"A\"..\"Z\"",
            _ => "1..100",
        };
        let names = items.brief();
        let help = format!(
            "to collect those, write `{{x in {source}: x in {names}}}`; \
             to keep the names as items, put them in quotes"
        );
        self.warn(names_are_items(items, base).with_help(help));
    }

    /// Refuses `let red = {hearts, diamonds}; red - aces`, which tests two names and not 26 cards.
    pub fn check_names_against_kind(&self, tested: &Term, kind: &Term, span: Span) -> Result<()> {
        let name = match (tested.constant(), kind.constant()) {
            (_, Some(Value::Kind(Kind::Union(_)))) => None,
            (Some(Value::Collection(items)), Some(Value::Kind(_))) => {
                items.runs().first().map(|run| &run.first)
            }
            (item, Some(Value::Kind(_))) => item,
            _ => None,
        };
        let Some(name) = name.filter(|name| Kind::named_by(name).is_some()) else {
            return Ok(());
        };
        let message = format!(
            "`{}` is one item here, and not all of its kind",
            name.brief()
        );
        refuse(Problem::error(span, message).with_help(Kind::HOW_TO_COLLECT))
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

fn written_items(source: &Source) -> Option<&Collection> {
    match source.items.constant()? {
        Value::Collection(items) => Some(items),
        _ => None,
    }
}

fn names_are_items(items: &Collection, span: Span) -> Problem {
    let names = items.brief();
    let message = format!("each name in `{names}` is one item here, and not all of its kind");
    Problem::warning(span, message)
}

/// Whether it is a card, or a hand of them.
fn starts_with_card(item: &Value) -> bool {
    match item {
        Value::List(list) => list.entries.first().is_some_and(starts_with_card),
        _ => card(item).is_some(),
    }
}
