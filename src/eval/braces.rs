//! Collections in braces: `{a, b}`, `{red: 3, blue: 2}`, `{men: 4 distinct}` and
//! `{H: 0.75, T: 0.25}`.

use std::sync::Arc;

use indexmap::IndexMap;

use super::scope::Scope;
use super::stop::{At, Result, Stop, refuse};
use crate::counting::board::Shape;
use crate::counting::budget;
use crate::counting::fault::Fault;
use crate::counting::measure::{Op, Sort, Term};
use crate::counting::number::Number;
use crate::counting::value::{Builder, Collection, Run, Text, Value, deck};
use crate::diagnostic::{Problem, Span};
use crate::syntax::tree::{Element, Expr, ExprKind, Likeness};

/// About how much memory one numbered item takes.
const BYTES_PER_ITEM: f64 = 400.0;

impl Scope {
    /// `{ELEMENTS}`. They may depend on a member only if none has a number of copies.
    pub fn braces(&self, elements: &[Element], span: Span) -> Result<Term> {
        if elements.iter().all(|element| element.copies.is_none()) {
            let parts = elements.iter().map(|element| self.element(&element.item));
            return self.apply(Op::Braces, parts.collect::<Result<Vec<_>>>()?, span);
        }
        let numbers = elements.iter().map(|element| self.number_after(element));
        let numbers = numbers.collect::<Result<Vec<_>>>()?;
        if numbers.iter().flatten().any(is_of_tiles) {
            return self.coloured_tiles(elements, numbers);
        }
        let is_fraction = |number: &Value| matches!(number, Value::Number(n) if !n.is_integer());
        if numbers.iter().flatten().any(is_fraction) {
            let items = self.with_chances(elements, &numbers, span)?;
            return Ok(Term::Const(items.into()));
        }
        let mut builder = Builder::default();
        for (element, number) in elements.iter().zip(numbers) {
            self.add_element(&mut builder, element, number)?;
        }
        let collection = builder.finish().with_copies_checked().at(span)?;
        Ok(Term::Const(collection.into()))
    }

    /// The value after an element's colon, if it has one.
    fn number_after(&self, element: &Element) -> Result<Option<Value>> {
        let Some((after, _)) = &element.copies else {
            return Ok(None);
        };
        match &after.kind {
            ExprKind::Name(name) if !self.is_bound(name) && Shape::named(name).is_some() => {
                Ok(Some(Value::text(name)))
            }
            _ => self.value(after).map(Some),
        }
    }

    /// `{red: "##", blue: dominoes}`, away from `tilings`: each colour is paired with its tiles.
    fn coloured_tiles(&self, elements: &[Element], drawn: Vec<Option<Value>>) -> Result<Term> {
        let mut tiles = Vec::new();
        for (Element { item, .. }, drawn) in elements.iter().zip(drawn) {
            tiles.push(match (&item.kind, drawn) {
                (_, None) => self.constant_element(item)?,
                (ExprKind::Name(colour), Some(drawn)) if is_of_tiles(&drawn) => {
                    Value::pair(Value::Text(Text::bare(colour.clone())), drawn)
                }
                _ => {
                    let message = "among tiles, a colon is between a colour and its tiles";
                    let help = "write them as in `{red: \"##\", blue: \"#\"}`";
                    return refuse(Problem::error(item.span, message).with_help(help));
                }
            });
        }
        Ok(Term::Const(Collection::from_iter(tiles).into()))
    }

    /// `{H: 0.75, T: 0.25}`. Each item of a range has the chance that is written after it.
    fn with_chances(
        &self,
        elements: &[Element],
        chances: &[Option<Value>],
        span: Span,
    ) -> Result<Collection> {
        let mut items = Vec::new();
        for (element, chance) in elements.iter().zip(chances) {
            let (Some((written, Likeness::Unsaid)), Some(chance)) = (&element.copies, chance)
            else {
                let message = "where one item has a chance, each needs one and nothing more";
                let help = "write them as in `{H: 0.75, T: 0.25}`";
                return refuse(Problem::error(element.item.span, message).with_help(help));
            };
            let chance = chance.as_number().at(written.span)?;
            if chance.is_negative() {
                return Err(Fault::undefined("a chance cannot be negative")).at(written.span);
            }
            let alike = match self.constant_element(&element.item)? {
                Value::Collection(alike) => alike.to_vec().at(element.item.span)?,
                item => vec![item],
            };
            items.extend(alike.into_iter().map(|item| (item, chance.clone())));
        }
        let total = items
            .iter()
            .fold(Number::ZERO, |total, (_, chance)| &total + chance);
        if total != Number::ONE {
            let total = Value::Number(total).brief();
            let fault =
                Fault::undefined(format!("chances must add up to 1, but these give {total}"));
            let help = "a third is `1/3`; whole numbers are copies, which may add up to anything";
            return Err(fault.with_help(help)).at(span);
        }
        Collection::with_chances(merged(items)).at(span)
    }

    fn add_element(
        &self,
        builder: &mut Builder,
        element: &Element,
        number: Option<Value>,
    ) -> Result<()> {
        let item = &element.item;
        let (Some((written, likeness)), Some(number)) = (&element.copies, number) else {
            match self.constant_element(item)? {
                Value::Collection(items) => builder.splice(&items),
                value => builder.add(value, 1),
            }
            return Ok(());
        };
        let copies = self.size_of(&number, written.span)?;
        if *likeness == Likeness::Distinct {
            return add_numbered(builder, item, copies);
        }
        if copies > 1 {
            builder.notes.counted = true;
            builder.notes.ambiguous |= *likeness == Likeness::Unsaid;
        }
        match self.constant_element(item)? {
            Value::Collection(items) => add_copies_of_each(builder, &items, copies),
            value => builder.add(value, copies),
        }
        Ok(())
    }

    /// An element that must be a known item or collection.
    fn constant_element(&self, expr: &Expr) -> Result<Value> {
        match self.settle(self.element(expr)?, expr.span)? {
            kind @ Value::Kind(_) => Err(kind.is_not("an item")).at(expr.span),
            value => Ok(value),
        }
    }

    /// One element, where a word that is not the user's own may make a new item.
    fn element(&self, expr: &Expr) -> Result<Term> {
        match &expr.kind {
            ExprKind::Name(name) if !self.is_bound(name) => self.word_in_braces(expr, name),
            ExprKind::Bool(_) if !self.mood.reads_braces || self.truth_as_item(expr).is_some() => {
                Ok(Term::Const(Value::Text(Text::bare(
                    self.text(expr.span).into(),
                ))))
            }
            _ => self.term(expr),
        }
    }

    /// A bare word in braces: a new item, or else what it means outside them.
    fn word_in_braces(&self, expr: &Expr, word: &Arc<str>) -> Result<Term> {
        let new_item = Term::Const(Value::Text(Text::bare(word.clone())));
        if self.mood.reads_braces {
            let has_items_to_check = self.is_in_condition() || self.items_at_hand.is_some();
            return match self.term(expr) {
                Err(_) if !has_items_to_check => Ok(new_item),
                meaning => meaning,
            };
        }
        if self.is_in_condition() {
            // A family inside a condition may bring new items, but the member's own words keep
            // their meaning.
            return match self.term(expr) {
                Ok(term) if term.sort() != Sort::Kind => Ok(term),
                Err(stop @ Stop::NeedsMember(_)) => Err(stop),
                _ => Ok(new_item),
            };
        }
        if word.eq_ignore_ascii_case("deck") {
            return Ok(Term::Const(deck().into()));
        }
        Ok(new_item)
    }
}

/// Whether it is the drawing of a tile or the name of a set of them, or starts with one.
pub(super) fn is_of_tiles(value: &Value) -> bool {
    match value {
        Value::Text(text) => text.contains('#') || Shape::named(text).is_some(),
        Value::List(list) => list.entries.first().is_some_and(is_of_tiles),
        Value::Collection(items) => is_of_tiles(&items.item(0)),
        _ => false,
    }
}

/// Each item once, with the sum of its chances.
fn merged(items: Vec<(Value, Number)>) -> Vec<(Value, Number)> {
    let mut totals: IndexMap<Value, Number> = IndexMap::new();
    for (item, chance) in items {
        let total = totals.entry(item.into_item()).or_insert(Number::ZERO);
        *total = &*total + &chance;
    }
    totals.into_iter().collect()
}

/// `men: 4 distinct` adds the items `men1` to `men4`, and makes `men` the name of their kind.
fn add_numbered(builder: &mut Builder, item: &Expr, copies: i128) -> Result<()> {
    let (ExprKind::Name(name) | ExprKind::Text(name)) = &item.kind else {
        let message = "`distinct` numbers a name, as in `{men: 4 distinct}`";
        return refuse(Problem::error(item.span, message));
    };
    budget::reserve(copies as f64 * BYTES_PER_ITEM, "this collection").at(item.span)?;
    let numbered = |number| Value::Text(Text::bare(format!("{name}{number}").into()));
    let kind: Collection = (1..=copies).map(numbered).collect();
    builder.splice(&kind);
    builder.notes.kinds.push((name.clone(), Arc::new(kind)));
    Ok(())
}

/// `1..3: 2` adds each item of the collection so many times over.
fn add_copies_of_each(builder: &mut Builder, items: &Collection, copies: i128) {
    for run in items.runs() {
        builder.add_run(Run {
            copies: run.copies.saturating_mul(copies),
            ..run.clone()
        });
    }
}
