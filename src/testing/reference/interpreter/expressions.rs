//! Evaluates an expression by walking its tree.

use std::rc::Rc;

use itertools::Itertools;

use super::arithmetic::{self, ONE, Rational, TOO_LARGE, ZERO};
use super::collections::{self, Builder, collection_of, entries_of, is_of_kind, named_item};
use super::kinds;
use super::order::{self, compare, position, test_equal};
use super::scope::Scope;
use super::squares;
use super::stop::{Result, Stop, false_if_missing, mistake, unsettled, unsettled_if_missing};
use super::value::{Collection, Value};
use crate::syntax::tree::{Binding, Element, Expr, ExprKind, Factor, Likeness, Relation, Sign};

impl Scope {
    pub fn evaluate(&self, expr: &Expr) -> Result<Value> {
        self.spend(1)?;
        Ok(match &expr.kind {
            ExprKind::Number(number) => {
                Value::Number(number.to_string().parse().or(Err(TOO_LARGE))?)
            }
            ExprKind::Bool(truth) => Value::Truth(*truth),
            ExprKind::Text(text) | ExprKind::Card(text) => Value::text(text),
            ExprKind::Name(name) => self.meaning(name)?.unwrap_or_else(|| Value::text(name)),
            ExprKind::Group(inner) => self.evaluate(inner)?,
            ExprKind::Tuple(parts) | ExprKind::List(parts) => {
                let entries: Result<Vec<Value>> =
                    parts.iter().map(|part| self.single(part)).collect();
                let entries = unsettled_if_missing(entries)?;
                let is_pair = matches!(expr.kind, ExprKind::Tuple(_));
                match squares::domino_of(&entries) {
                    Some(domino) if is_pair && self.is_among_dominoes() => domino,
                    _ => Value::list(entries),
                }
            }
            ExprKind::Comprehension(bindings, body) => {
                let scopes = self.bind(bindings)?;
                let entries: Result<Vec<Value>> =
                    scopes.iter().map(|scope| scope.single(body)).collect();
                Value::list(unsettled_if_missing(entries)?)
            }
            ExprKind::Braces(elements) => Value::Collection(Rc::new(self.braces(elements)?)),
            ExprKind::Filter(binding, test) => {
                Value::Collection(Rc::new(self.filter(binding, test)?))
            }
            ExprKind::Range(low, high) => Value::Collection(Rc::new(self.range(low, high)?)),
            ExprKind::Sum(first, terms) => self.sum(first, terms)?,
            ExprKind::Product(first, factors) => Value::Number(self.product(first, factors)?),
            ExprKind::Negate(operand) => Value::Number(-self.number(operand)?),
            ExprKind::Power(base, exponent) => Value::Number(self.power(base, exponent)?),
            ExprKind::Factorial(n) => Value::Number(arithmetic::factorial(self.integer(n)?)?),
            ExprKind::Compare(first, links) => {
                Value::Truth(false_if_missing(self.chain(first, links))?)
            }
            ExprKind::Not(test) => Value::Truth(!self.holds(test)?),
            ExprKind::And(tests) => Value::Truth(!self.any_is(false, tests)?),
            ExprKind::Or(tests) => Value::Truth(self.any_is(true, tests)?),
            ExprKind::Implies(test, then) => Value::Truth(!self.holds(test)? || self.holds(then)?),
            ExprKind::If {
                test,
                then,
                otherwise,
            } => {
                let branch = if self.holds(test)? { then } else { otherwise };
                self.evaluate(branch)?
            }
            ExprKind::Index(list, index) => self.index(list, index)?,
            ExprKind::Call(name, arguments) => self.call(&name.text, arguments)?,
            ExprKind::Binder(name, bindings, body) => self.binder(&name.text, bindings, body)?,
            ExprKind::Family(family) => Value::Family(Rc::new(self.family(family)?)),
            ExprKind::Verb(verb) => self.verb(verb)?,
            _ => return unsettled("an expression that the reference lacks"),
        })
    }

    /// The value of an expression, where a family is its count.
    pub fn single(&self, expr: &Expr) -> Result<Value> {
        self.evaluate(expr).map(Value::or_count)
    }

    pub fn number(&self, expr: &Expr) -> Result<Rational> {
        self.evaluate(expr)?.to_number()
    }

    pub fn integer(&self, expr: &Expr) -> Result<i64> {
        self.evaluate(expr)?.to_integer()
    }

    pub fn size(&self, expr: &Expr) -> Result<usize> {
        self.evaluate(expr)?.to_size()
    }

    pub fn holds(&self, test: &Expr) -> Result<bool> {
        false_if_missing(self.evaluate(test).and_then(|value| value.to_truth()))
    }

    /// A scope for each way to give the names their values, in order.
    pub fn bind(&self, bindings: &[Binding]) -> Result<Vec<Scope>> {
        let Some((binding, later)) = bindings.split_first() else {
            return Ok(vec![self.clone()]);
        };
        let mut scopes = Vec::new();
        for value in entries_of(&self.evaluate(&binding.source)?)? {
            scopes.extend(self.with_pattern(&binding.pattern, &value)?.bind(later)?);
        }
        Ok(scopes)
    }

    /// What a bare word means, if anything. The user's names and items hide the built-in ones.
    fn meaning(&self, name: &str) -> Result<Option<Value>> {
        match self.look_up(name) {
            Some(Value::Missing) => return Err(Stop::Missing),
            Some(value) => return Ok(Some(value)),
            None => {}
        }
        if name == "deck" {
            let deck = collections::of_different(kinds::deck());
            return Ok(Some(Value::Collection(Rc::new(deck))));
        }
        if let Some(kind) = kinds::named(name) {
            return Ok(Some(kind));
        }
        match self.subject() {
            Ok(subject) => match squares::square_of(&Value::text(name)) {
                Some(square) if !subject.traits.squares.is_empty() => {
                    Ok(Some(squares::value_of(square)))
                }
                _ => subject.measure(name, &[]),
            },
            Err(_) => Ok(None),
        }
    }

    /// Stops at the first test that has this outcome.
    fn any_is(&self, outcome: bool, tests: &[Expr]) -> Result<bool> {
        for test in tests {
            if self.holds(test)? == outcome {
                return Ok(true);
            }
        }
        Ok(false)
    }

    fn chain(&self, first: &Expr, links: &[(Relation, Expr)]) -> Result<bool> {
        let mut left = self.evaluate(first)?;
        for (relation, operand) in links {
            let right = self.evaluate(operand)?;
            if !is_related(&left, *relation, &right)? {
                return Ok(false);
            }
            left = right;
        }
        Ok(true)
    }

    fn sum(&self, first: &Expr, terms: &[(Sign, Expr)]) -> Result<Value> {
        // In quotes, `"AD"` is two letters and no card.
        let part = |expr: &Expr| match (&expr.kind, self.evaluate(expr)?) {
            (ExprKind::Text(_), string) => {
                collection_of(&string).map(|it| Value::Collection(it.into()))
            }
            (_, value) => Ok(value),
        };
        let mut sum = part(first)?;
        for (sign, term) in terms {
            let term = match sign {
                Sign::Plus => part(term)?,
                Sign::Minus => self.evaluate(term)?,
            };
            sum = match (sum.to_number(), term.to_number(), sign) {
                (Ok(a), Ok(b), Sign::Plus) => Value::Number(arithmetic::add(a, b)?),
                (Ok(a), Ok(b), Sign::Minus) => Value::Number(arithmetic::subtract(a, b)?),
                (_, _, Sign::Plus) => Value::Collection(Rc::new(joined(&sum, &term)?)),
                (_, _, Sign::Minus) => {
                    Value::Collection(Rc::new(collections::without(collection_of(&sum)?, &term)))
                }
            };
        }
        Ok(sum)
    }

    fn product(&self, first: &Expr, factors: &[(Factor, Expr)]) -> Result<Rational> {
        let mut product = self.number(first)?;
        for (operator, factor) in factors {
            let factor = self.number(factor)?;
            product = match operator {
                Factor::Times => arithmetic::multiply(product, factor)?,
                Factor::Over => arithmetic::divide(product, factor)?,
                Factor::Mod => arithmetic::modulo(product, factor)?,
                Factor::Choose => arithmetic::binomial(product.to_integer(), factor.to_integer())?,
            };
        }
        Ok(product)
    }

    fn power(&self, base: &Expr, exponent: &Expr) -> Result<Rational> {
        match (self.evaluate(base)?, self.integer(exponent)?) {
            (Value::Root(square), 2) => Ok(square),
            (base, exponent) => arithmetic::power(base.to_number()?, exponent),
        }
    }

    /// `L[2]`, `L[-1]`, `L[2..3]`, or the `it[ann]` of `functions`.
    fn index(&self, list: &Expr, index: &Expr) -> Result<Value> {
        let entries = entries_of(&self.evaluate(list)?)?;
        let entry = |place: Option<usize>| entries.get(place?).cloned();
        if let ExprKind::Range(low, high) = &index.kind {
            let (low, high) = (self.integer(low)?, self.integer(high)?);
            if low < 1 || high < 0 {
                return unsettled("a slice from the end");
            }
            let places = low as usize - 1..entries.len().min(high as usize);
            return Ok(Value::list(places.map(|place| entries[place].clone())));
        }
        let is_by_box =
            matches!(&list.kind, ExprKind::Name(name) if ["it", "boxes"].contains(&&**name));
        let place = match self.evaluate(index)? {
            name @ (Value::Text(_) | Value::BoxName(..))
                if is_by_box && !self.subject()?.traits.boxes.is_empty() =>
            {
                position(&name, &self.subject()?.traits.boxes)
            }
            argument @ Value::Text(_) => position(&argument, &self.subject()?.traits.arguments),
            number => match number.to_integer()? {
                from_end @ ..0 => entries.len().checked_sub(from_end.unsigned_abs() as usize),
                from_start => (from_start as usize).checked_sub(1),
            },
        };
        entry(place).ok_or(Stop::Missing)
    }

    /// `1..4`, `a..d` or `b1..b3`.
    fn range(&self, low: &Expr, high: &Expr) -> Result<Collection> {
        let (low, high) = (self.evaluate(low)?, self.evaluate(high)?);
        let (Value::Text(low), Value::Text(high)) = (&low, &high) else {
            return collections::of_integers(low.to_integer()?, high.to_integer()?);
        };
        if let (Some(low), Some(high)) = (low.letter(), high.letter()) {
            return collections::of_values(
                (low..=high).map(|letter| Value::text(&letter.to_string())),
            );
        }
        let stem = low
            .spelling
            .trim_end_matches(|last: char| last.is_ascii_digit());
        let number = |name: &str| name.strip_prefix(stem)?.parse::<usize>().ok();
        match (number(&low.spelling), number(&high.spelling)) {
            (Some(low), Some(high)) if low <= high => numbered(stem, low, high),
            _ => unsettled("a range that may be a rectangle"),
        }
    }

    fn filter(&self, binding: &Binding, test: &Expr) -> Result<Collection> {
        let source = self.evaluate(&binding.source)?;
        let mut collection = collection_of(&source)?;
        if let Value::Text(string) = &source {
            // A binder goes through a string as it is written.
            let characters = string.characters();
            let is_number = |value: &Value| matches!(value, Value::Number(_));
            let place =
                |value: &Value| order::position(value, &characters).filter(|_| !is_number(value));
            collection.items.sort_by_key(|item| place(&item.value));
        }
        for item in std::mem::take(&mut collection.items) {
            if self
                .with_pattern(&binding.pattern, &item.value)?
                .holds(test)?
            {
                collection.items.push(item);
            }
        }
        collection.written = None;
        Ok(collection)
    }

    fn braces(&self, elements: &[Element]) -> Result<Collection> {
        let mut builder = Builder::new();
        let mut kinds = Vec::new();
        let mut chances = Vec::new();
        for Element { item, copies } in elements {
            let Some((amount, likeness)) = copies else {
                match self.element(item)? {
                    Value::Collection(part) => builder.add_all(&part)?,
                    value => builder.add(value, 1, ONE)?,
                }
                continue;
            };
            let amount = self.evaluate(amount)?;
            if let (ExprKind::Name(name), Likeness::Distinct) = (&item.kind, likeness) {
                let part = numbered(name, 1, amount.to_size()?)?;
                builder.add_all(&part)?;
                kinds.push((Rc::from(&**name), Value::Collection(Rc::new(part))));
            } else if amount.to_number()?.is_integer() {
                builder.add(self.element(item)?, amount.to_size()?, ONE)?;
            } else {
                builder.add(self.element(item)?, 1, amount.to_number()?)?;
                chances.push(amount.to_number()?);
            }
        }
        let mut collection = builder.finish();
        collection.kinds.extend(kinds);
        if !chances.is_empty() {
            if chances.len() < elements.len() || arithmetic::total(chances)? != ONE {
                return mistake("chances that do not add up to 1");
            }
            collection.has_chances = true;
        }
        Ok(collection)
    }

    /// In braces, a word that means nothing else is a named item. Only on a board is it a square.
    fn element(&self, item: &Expr) -> Result<Value> {
        let value = match &item.kind {
            ExprKind::Name(name) => self.meaning(name)?.unwrap_or_else(|| named_item(name)),
            _ => self.single(item)?,
        };
        let is_on_board = self
            .subject()
            .is_ok_and(|subject| !subject.traits.squares.is_empty());
        let square = squares::square_of(&value).filter(|_| is_on_board);
        Ok(square.map_or(value, squares::value_of))
    }
}

/// The named items from `b1` to `b3`, say.
fn numbered(stem: &str, low: usize, high: usize) -> Result<Collection> {
    let names = (low..=high).map(|number| named_item(&format!("{stem}{number}")));
    collections::of_values(names.collect_vec())
}

/// `A + B`. A number, a named item or a card is one item, and any other string its characters.
fn joined(one: &Value, other: &Value) -> Result<Collection> {
    let mut builder = Builder::new();
    for part in [one, other] {
        match part {
            Value::Number(_) => builder.add(part.clone(), 1, ONE)?,
            Value::Text(text) if text.roster.is_some() || kinds::place_in_deck(text).is_some() => {
                builder.add(part.clone(), 1, ONE)?;
            }
            _ => builder.add_all(&collection_of(part)?)?,
        }
    }
    Ok(builder.finish())
}

fn is_related(left: &Value, relation: Relation, right: &Value) -> Result<bool> {
    let left = left.clone().or_count();
    let single = right.clone().or_count();
    Ok(match relation {
        Relation::Equal => test_equal(&left, &single)?,
        Relation::NotEqual => !test_equal(&left, &single)?,
        Relation::Less => compare(&left, &single)?.is_lt(),
        Relation::AtMost => compare(&left, &single)?.is_le(),
        Relation::Greater => compare(&left, &single)?.is_gt(),
        Relation::AtLeast => compare(&left, &single)?.is_ge(),
        Relation::In => is_in(&left, right)?,
        Relation::NotIn => !is_in(&left, right)?,
        Relation::Divides => match (left.to_integer()?, right.to_integer()?) {
            (0, multiple) => multiple == 0,
            (divisor, multiple) => arithmetic::modulo(multiple.into(), divisor.into())? == ZERO,
        },
    })
}

fn is_in(value: &Value, container: &Value) -> Result<bool> {
    let Value::List(entries, _) = container else {
        return Ok(is_of_kind(value, container));
    };
    for entry in entries.iter() {
        if test_equal(value, entry)? {
            return Ok(true);
        }
    }
    Ok(false)
}
