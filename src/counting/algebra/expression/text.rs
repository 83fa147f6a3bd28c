//! A formula as text of the language, with only the brackets that it needs.

use std::fmt;

use itertools::Itertools;

use super::named::Named;
use super::tree::{Condition, Expression, FoldKind, Relation};
use crate::counting::budget;
use crate::counting::number::Number;

/// How tightly a text holds together, from the loosest.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Grip {
    Phrase,
    Sum,
    /// A `mod`, or a leading minus: fit to be a term, but not a factor.
    Term,
    Product,
    Power,
    Atom,
}

struct Text {
    text: String,
    grip: Grip,
}

impl Text {
    fn new(grip: Grip, text: String) -> Text {
        Text { text, grip }
    }

    /// The text, in brackets unless it holds together at least so tightly.
    fn within(self, needed: Grip) -> String {
        if self.grip < needed {
            return format!("({})", self.text);
        }
        self.text
    }
}

impl fmt::Display for Expression {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(&text(self).text)
    }
}

impl Expression {
    /// How much there is to read. Of two formulas for one thing, the lighter is shown.
    pub fn weight(&self) -> usize {
        let weight_of = |sign: char| match sign {
            ' ' => 0,
            '+' | '-' | '/' => 2,
            _ => 1,
        };
        // To divide by more than a number is worse than its length says.
        let has_divisor = self.contains(&|part| as_divisor(part).is_some());
        let length: usize = self.to_string().chars().map(weight_of).sum();
        length + 3 * usize::from(has_divisor)
    }
}

fn text(formula: &Expression) -> Text {
    budget::deeper(|| match formula {
        Expression::Number(number) => number_text(number),
        Expression::Name(name) => Text::new(Grip::Atom, name.to_string()),
        Expression::Sum(terms) => sum_text(terms),
        Expression::Product(_) => product_text(formula),
        Expression::Power(..) if as_divisor(formula).is_some() => product_text(formula),
        Expression::Power(base, exponent) => {
            let [base, exponent] = [base, exponent].map(|side| text(side).within(Grip::Atom));
            Text::new(Grip::Power, format!("{base}^{exponent}"))
        }
        Expression::Call(function, arguments) => call_text(*function, arguments),
        Expression::Fold(fold) => {
            let word = match fold.kind {
                FoldKind::Sum => "sum",
                FoldKind::Product => "product",
            };
            let [from, to] = [&fold.from, &fold.to].map(|end| text(end).within(Grip::Sum));
            let inside = format!("{} in {from}..{to}: {}", fold.name, fold.body);
            Text::new(Grip::Atom, format!("{word}({inside})"))
        }
        Expression::If(test, then, otherwise) => {
            let then = text(then).within(Grip::Sum);
            let phrase = format!("if {test} then {then} else {otherwise}");
            Text::new(Grip::Phrase, phrase)
        }
    })
}

fn number_text(number: &Number) -> Text {
    let grip = match number {
        _ if number.is_negative() => Grip::Term,
        Number::Ratio(_) => Grip::Product,
        _ => Grip::Atom,
    };
    Text::new(grip, number.to_string())
}

fn sum_text(terms: &[Expression]) -> Text {
    let mut sum = String::new();
    for term in terms {
        if sum.is_empty() {
            sum = text(term).within(Grip::Term);
        } else if term.split_coefficient().0.is_negative() {
            sum = sum + " - " + &text(&-term.clone()).within(Grip::Product);
        } else {
            sum = sum + " + " + &text(term).within(Grip::Term);
        }
    }
    Text::new(Grip::Sum, sum)
}

/// A product as one fraction.
fn product_text(product: &Expression) -> Text {
    let (coefficient, factors) = product.split_coefficient();
    let (numerator, denominator) = coefficient.abs().to_ratio().into_raw();
    let mut above = Vec::new();
    let mut below = Vec::new();
    for factor in factors {
        match as_divisor(factor) {
            Some(divisor) => below.push(divisor),
            None => above.push(factor.clone()),
        }
    }
    let mut fraction = factors_text(numerator.into(), &above);
    let divisor = Expression::from(Number::from(denominator)) * Expression::product(below);
    if divisor.as_integer() != Some(1) {
        let divisor = text(&divisor).within(Grip::Power);
        fraction = Text::new(Grip::Product, format!("{} / {divisor}", fraction.text));
    }
    if coefficient.is_negative() {
        return Text::new(Grip::Term, format!("-{}", fraction.text));
    }
    fraction
}

/// What a power with a negative number as its exponent divides by.
fn as_divisor(factor: &Expression) -> Option<Expression> {
    let Expression::Power(base, exponent) = factor else {
        return None;
    };
    let exponent = exponent.as_number().filter(|number| number.is_negative())?;
    Some(base.as_ref().clone().pow(-exponent))
}

/// A natural number times some factors. The `*` is left out only as in `3n`, `3x^2` and `3a(n)`.
fn factors_text(coefficient: Number, factors: &[Expression]) -> Text {
    let mut texts: Vec<String> = factors
        .iter()
        .map(|factor| text(factor).within(Grip::Power))
        .collect();
    match factors {
        [] => return number_text(&coefficient),
        [_] if coefficient == Number::ONE => return Text::new(Grip::Power, texts.concat()),
        _ if coefficient == Number::ONE => {}
        [first, ..] if is_letter_or_its_power(first) => {
            texts[0].insert_str(0, &coefficient.to_string())
        }
        _ => texts.insert(0, coefficient.to_string()),
    }
    Text::new(Grip::Product, texts.join(" * "))
}

fn is_letter_or_its_power(factor: &Expression) -> bool {
    match factor {
        Expression::Name(name) => {
            matches!(name.as_bytes(), [b'a'..=b'z'] | [b'a'..=b'z', b'(', ..])
        }
        Expression::Power(base, _) => {
            matches!(**base, Expression::Name(_)) && is_letter_or_its_power(base)
        }
        _ => false,
    }
}

fn call_text(function: Named, arguments: &[Expression]) -> Text {
    let postfix = |operand, mark| Text::new(Grip::Power, text(operand).within(Grip::Atom) + mark);
    let list = |entries: &[Expression]| {
        let mut texts = entries.iter().map(|entry| text(entry).within(Grip::Sum));
        texts.join(", ")
    };
    match (function, arguments) {
        (Named::Factorial, [n]) => postfix(n, "!"),
        (Named::DoubleFactorial, [n]) => postfix(n, "!!"),
        (Named::Mod, [x, modulus]) => {
            let [x, modulus] = [x, modulus].map(|side| text(side).within(Grip::Power));
            Text::new(Grip::Term, format!("{x} mod {modulus}"))
        }
        (Named::Cycle, [n, entries @ ..]) => {
            let place = format!("{} mod {} + 1", text(n).within(Grip::Power), entries.len());
            Text::new(Grip::Power, format!("[{}][{place}]", list(entries)))
        }
        _ => {
            let word = function.word().unwrap_or("?");
            Text::new(Grip::Atom, format!("{word}({})", list(arguments)))
        }
    }
}

impl fmt::Display for Condition {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let operand = |part: &Condition| match part {
            Condition::All(_) | Condition::Any(_) => format!("({part})"),
            _ => part.to_string(),
        };
        match self {
            Condition::Compare(left, relation, right) => {
                let [left, right] = [left, right].map(|side| text(side).within(Grip::Sum));
                let sign = match relation {
                    Relation::Equal => "=",
                    Relation::NotEqual => "!=",
                    Relation::Less => "<",
                    Relation::AtMost => "<=",
                };
                write!(out, "{left} {sign} {right}")
            }
            Condition::Not(inner) => write!(out, "not {}", operand(inner)),
            Condition::All(parts) if parts.is_empty() => out.write_str("true"),
            Condition::Any(parts) if parts.is_empty() => out.write_str("false"),
            Condition::All(parts) => out.write_str(&parts.iter().map(operand).join(" and ")),
            Condition::Any(parts) => out.write_str(&parts.iter().map(operand).join(" or ")),
        }
    }
}
