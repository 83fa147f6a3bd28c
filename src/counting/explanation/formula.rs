//! Text in the language that is built together with its value.

use std::ops::{Add, Div, Mul, RangeInclusive, Sub};

use itertools::Itertools;
use num_rational::BigRational;

use crate::counting::budget;
use crate::counting::measure::Function;
use crate::counting::number::Number;
use crate::counting::value::Value;

/// A sum of more terms than this is written over a range, if it can be.
const MOST_WRITTEN_OUT: usize = 5;

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Formula {
    pub text: String,
    binding: Binding,
    /// The outermost operation with each operand worked out, such as `10 * 35`.
    outline: Option<String>,
    /// None if it is undefined or too large to hold, or if two recurrences in it have one name.
    pub value: Option<Number>,
    /// The recurrences that it calls, each as its name and its `let`.
    recurrences: Vec<(String, String)>,
}

/// How tightly the outermost operator binds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Binding {
    Sum,
    Product,
    Power,
    Whole,
}

pub(crate) fn number(value: impl Into<Number>) -> Formula {
    let value: Number = value.into();
    let binding = match &value {
        value if value.is_negative() => Binding::Sum,
        value if !value.is_integer() => Binding::Product,
        _ => Binding::Whole,
    };
    Formula {
        text: value.to_string(),
        binding,
        outline: None,
        value: Some(value),
        recurrences: Vec::new(),
    }
}

impl From<i128> for Formula {
    fn from(value: i128) -> Formula {
        number(value)
    }
}

pub(crate) fn binomial(n: impl Into<Formula>, k: impl Into<Formula>) -> Formula {
    let k = k.into();
    if k.text == "0" {
        number(1)
    } else {
        Formula::call("C", [n.into(), k])
    }
}

/// How many whole numbers there are from `first` to `last`.
pub(super) fn span(first: i128, last: i128) -> Formula {
    if first == 1 {
        number(last)
    } else {
        number(last) - first + 1
    }
}

/// The ways to fill k places in order from n things.
pub(super) fn falling(n: impl Into<Formula>, k: impl Into<Formula>) -> Formula {
    let (n, k) = (n.into(), k.into());
    match k.text.as_str() {
        "0" => number(1),
        "1" => n,
        all if all == n.text => factorial(n),
        _ => Formula::call("P", [n, k]),
    }
}

pub(crate) fn factorial(n: impl Into<Formula>) -> Formula {
    match n.into() {
        n if n.text == "0" || n.text == "1" => number(1),
        n => Formula {
            text: format!("{}!", n.at_least(Binding::Whole)),
            binding: Binding::Power,
            ..Formula::call("factorial", [n])
        },
    }
}

/// Such as `4! 4! 2!`.
pub(super) fn factorials(sizes: impl IntoIterator<Item = i128>) -> Formula {
    let whole = product(sizes.into_iter().map(factorial));
    Formula {
        text: whole.text.replace(" * ", " "),
        ..whole
    }
}

/// The ways to deal different things into piles of these sizes.
pub(super) fn multinomial(sizes: &[i128]) -> Formula {
    match sizes.iter().copied().filter(|size| *size > 0).collect_vec()[..] {
        [] | [_] => number(1),
        [one, other] => binomial(one + other, one),
        _ => factorial(sizes.iter().sum::<i128>()) / factorials(sizes.iter().copied()),
    }
}

pub(crate) fn power(base: impl Into<Formula>, exponent: impl Into<Formula>) -> Formula {
    let (base, exponent) = (base.into(), exponent.into());
    match (base.text.as_str(), exponent.text.as_str()) {
        (_, "0") | ("1", _) => number(1),
        (_, "1") => base,
        _ => base.join(
            "^",
            exponent,
            Binding::Power,
            [Binding::Whole; 2],
            |a, b| a.pow(b).ok(),
        ),
    }
}

pub(crate) fn sum(terms: impl IntoIterator<Item = Formula>) -> Formula {
    signed_sum(terms.into_iter().map(|term| (true, term)))
}

/// Each term comes with whether it is added or taken away.
pub(super) fn signed_sum(terms: impl IntoIterator<Item = (bool, Formula)>) -> Formula {
    let add = |total: Formula, (is_added, term): (bool, Formula)| {
        if is_added { total + term } else { total - term }
    };
    let mut terms = terms
        .into_iter()
        .filter(|(_, term)| term.text != "0")
        .collect_vec();
    if terms.len() > 1 {
        // Brackets show where one term ends and the next begins.
        for (_, term) in terms
            .iter_mut()
            .filter(|(_, term)| term.binding == Binding::Sum)
        {
            (term.text, term.binding) = (term.at_least(Binding::Whole), Binding::Whole);
        }
    }
    let outline = terms
        .iter()
        .map(|(is_added, term)| (*is_added, term.worked_out()))
        .fold(number(0), add)
        .text;
    Formula {
        outline: Some(outline),
        ..terms.into_iter().fold(number(0), add)
    }
}

pub(crate) fn product(factors: impl IntoIterator<Item = Formula>) -> Formula {
    let factors = factors.into_iter().collect_vec();
    let outline = factors
        .iter()
        .map(Formula::worked_out)
        .fold(number(1), Mul::mul)
        .text;
    Formula {
        outline: Some(outline),
        ..factors.into_iter().fold(number(1), Mul::mul)
    }
}

/// A product in which a factor that comes several times in a row is a power.
pub(super) fn powers(factors: impl IntoIterator<Item = Formula>) -> Formula {
    product(
        factors
            .into_iter()
            .dedup_with_count()
            .map(|(times, factor)| power(factor, times as i128)),
    )
}

/// The sum of `term` at each of these ascending values of `letter`.
pub(super) fn series(letter: &str, values: &[i128], term: impl Fn(Formula) -> Formula) -> Formula {
    match values {
        [first, .., last]
            if values.len() > MOST_WRITTEN_OUT && last - first + 1 == values.len() as i128 =>
        {
            over_range(letter, *first..=*last, term)
        }
        [first, second, ..]
            if values.len() > 2 * MOST_WRITTEN_OUT
                && values
                    .iter()
                    .tuple_windows()
                    .all(|(a, b)| b - a == second - first) =>
        {
            over_range(letter, 0..=values.len() as i128 - 1, |index| {
                term(number(second - first) * index + *first)
            })
        }
        _ => sum(values.iter().map(|value| term(number(*value)))),
    }
}

/// `term(0) - term(1) + term(2) - …`, as far as `last`.
pub(super) fn alternating(letter: &str, last: i128, term: impl Fn(Formula) -> Formula) -> Formula {
    if last >= MOST_WRITTEN_OUT as i128 {
        return over_range(letter, 0..=last, |index| {
            power(-1, index.clone()) * term(index)
        });
    }
    let terms = (0..=last)
        .map(|index| (index % 2 == 0, term(number(index))))
        .filter(|(_, term)| !term.is_zero());
    signed_sum(terms)
}

fn over_range(
    letter: &str,
    range: RangeInclusive<i128>,
    term: impl Fn(Formula) -> Formula,
) -> Formula {
    const MOST_TERMS: i128 = 5000;
    let at = |value: i128| {
        term(Formula {
            text: letter.to_owned(),
            binding: Binding::Whole,
            ..number(value)
        })
    };
    let (first, last, body) = (*range.start(), *range.end(), at(*range.start()));
    let add = |total: Number, value| {
        budget::poll()
            .ok()
            .and_then(|()| Some(&total + &at(value).value?))
    };
    let value = (last - first < MOST_TERMS)
        .then(|| range.into_iter().try_fold(Number::ZERO, add))
        .flatten();
    let text = format!("sum({letter} in {first}..{last}: {})", body.text);
    Formula {
        text,
        binding: Binding::Whole,
        outline: None,
        value,
        ..body
    }
}

impl Formula {
    /// A call of one of the language's functions.
    pub fn call(name: &str, arguments: impl Into<Vec<Formula>>) -> Formula {
        let arguments = arguments.into();
        let values: Option<Vec<Value>> = arguments
            .iter()
            .map(|part| part.value.clone().map(Value::Number))
            .collect();
        let value = Function::named(&name.to_lowercase()).zip(values).and_then(
            |((function, _), values)| function.apply(&values).ok()?.as_number().ok().cloned(),
        );
        let text = format!(
            "{name}({})",
            arguments.iter().map(|part| &part.text).join(", ")
        );
        let call = Formula {
            text,
            binding: Binding::Whole,
            outline: None,
            value,
            recurrences: Vec::new(),
        };
        arguments
            .into_iter()
            .fold(call, |call, argument| call.needing(argument.recurrences))
    }

    pub(super) fn least(self, other: Formula) -> Formula {
        let value = self.value.clone().min(other.value.clone());
        Formula {
            value,
            ..Formula::call("min", [self, other])
        }
    }

    /// A call of a recurrence, whose value the caller has worked out. `rule` is what follows the name in its `let`.
    pub(super) fn recurrence(name: &str, rule: &str, arguments: &[i128], value: Number) -> Formula {
        Formula {
            text: format!("{name}({})", arguments.iter().join(", ")),
            binding: Binding::Whole,
            outline: None,
            value: Some(value),
            recurrences: vec![(name.to_owned(), format!("let {name}{rule}; "))],
        }
    }

    /// The text, after the recurrences that it needs.
    pub fn script(&self) -> String {
        self.recurrences
            .iter()
            .map(|(_, definition)| definition)
            .chain([&self.text])
            .join("")
    }

    /// Such as `C(5, 2) = 10`. A very long value is left for the last line.
    pub fn working(&self) -> String {
        const LONGEST: usize = 400;
        match &self.value {
            Some(value) if self.text.len() > LONGEST => Value::Number(value.clone()).brief(),
            _ => self.with_value(&self.text),
        }
    }

    /// Such as `10 * 35 = 350`, for a step whose operands the steps before it have worked out.
    pub(super) fn summary(&self) -> String {
        self.outline
            .as_ref()
            .filter(|outline| outline.len() <= 80)
            .map_or_else(|| self.working(), |outline| self.with_value(outline))
    }

    fn with_value(&self, text: &str) -> String {
        match self.short_value().map(Number::to_string) {
            Some(value) if value == text.replace(" / ", "/") => value,
            Some(value) => format!("{text} = {value}"),
            None => text.to_owned(),
        }
    }

    fn short_value(&self) -> Option<&Number> {
        let is_short = |ratio: BigRational| ratio.numer().bits() + ratio.denom().bits() < 128;
        self.value
            .as_ref()
            .filter(|value| is_short(value.to_ratio()))
    }

    /// For an outline: the value in place of the text, if it is short.
    fn worked_out(&self) -> Formula {
        self.short_value().map_or_else(
            || Formula {
                value: None,
                ..self.clone()
            },
            |value| number(value.clone()),
        )
    }

    /// The value in place of the text, unless the text has a letter in it.
    pub(super) fn evaluated(self) -> Formula {
        match &self.value {
            Some(value) if !self.text.contains(char::is_alphabetic) => number(value.clone()),
            _ => self,
        }
    }

    pub fn negated(self) -> Formula {
        Formula {
            text: format!("-{}", self.at_least(Binding::Power)),
            ..number(0) - self
        }
    }

    pub fn modulo(self, divisor: Formula) -> Formula {
        self.join(
            " mod ",
            divisor,
            Binding::Sum,
            [Binding::Product, Binding::Power],
            |a, b| a.modulo(b).ok(),
        )
    }

    pub fn is_zero(&self) -> bool {
        self.value.as_ref().is_some_and(Number::is_zero)
    }

    fn at_least(&self, binding: Binding) -> String {
        if self.binding >= binding {
            self.text.clone()
        } else {
            format!("({})", self.text)
        }
    }

    fn needing(mut self, recurrences: Vec<(String, String)>) -> Formula {
        for recurrence in recurrences {
            match self
                .recurrences
                .iter()
                .find(|known| known.0 == recurrence.0)
            {
                Some(known) if *known != recurrence => self.value = None,
                Some(_) => {}
                None => self.recurrences.push(recurrence),
            }
        }
        self
    }

    fn join(
        self,
        sign: &str,
        other: Formula,
        binding: Binding,
        [left, right]: [Binding; 2],
        apply: impl Fn(&Number, &Number) -> Option<Number>,
    ) -> Formula {
        let text = format!("{}{sign}{}", self.at_least(left), other.at_least(right));
        let outline = Some(format!(
            "{}{sign}{}",
            self.worked_out().at_least(left),
            other.worked_out().at_least(right)
        ));
        let value = self.value.zip(other.value).and_then(|(a, b)| apply(&a, &b));
        Formula {
            text,
            binding,
            outline,
            value,
            recurrences: self.recurrences,
        }
        .needing(other.recurrences)
    }
}

impl<Other: Into<Formula>> Add<Other> for Formula {
    type Output = Formula;

    fn add(self, other: Other) -> Formula {
        match other.into() {
            other if self.text == "0" => other,
            other if other.text == "0" => self,
            other => self.join(" + ", other, Binding::Sum, [Binding::Sum; 2], |a, b| {
                Some(a.add(b))
            }),
        }
    }
}

impl<Other: Into<Formula>> Sub<Other> for Formula {
    type Output = Formula;

    fn sub(self, other: Other) -> Formula {
        match other.into() {
            other if other.text == "0" => self,
            other => self.join(
                " - ",
                other,
                Binding::Sum,
                [Binding::Sum, Binding::Product],
                |a, b| Some(a.sub(b)),
            ),
        }
    }
}

impl<Other: Into<Formula>> Mul<Other> for Formula {
    type Output = Formula;

    fn mul(self, other: Other) -> Formula {
        match other.into() {
            other if self.text == "1" => other,
            other if other.text == "1" => self,
            other => self.join(
                " * ",
                other,
                Binding::Product,
                [Binding::Product; 2],
                |a, b| a.times(b).ok(),
            ),
        }
    }
}

impl<Other: Into<Formula>> Div<Other> for Formula {
    type Output = Formula;

    fn div(self, other: Other) -> Formula {
        match other.into() {
            other if other.text == "1" => self,
            other => self.join(
                " / ",
                other,
                Binding::Product,
                [Binding::Product, Binding::Power],
                |a, b| a.over(b).ok(),
            ),
        }
    }
}
