//! A formula and its operators. They leave out `+ 0` and `* 1`, and add only needed brackets.

use std::ops::{Add, Div, Mul, Sub};

use itertools::Itertools;
use num_rational::BigRational;

use crate::counting::algebra::Expression;
use crate::counting::measure::Function;
use crate::counting::number::Number;
use crate::counting::value::Value;

/// An expression of the language, and its value.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Formula {
    pub text: String,
    /// None if it is undefined or too large to hold, or if two recurrences in it have one name.
    pub value: Option<Number>,
    pub(super) precedence: Precedence,
    /// The outermost operation with each operand worked out, such as `10 * 35`.
    pub(super) outline: Option<String>,
    /// The recurrences that it calls.
    pub(super) recurrences: Vec<Recurrence>,
}

/// How tightly the outermost operator binds, the loosest first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Precedence {
    Sum,
    Product,
    Power,
    /// A number, a name, a call, or anything in brackets.
    Atom,
}

#[derive(Clone, Debug, PartialEq)]
pub(super) struct Recurrence {
    name: String,
    /// The whole `let`, with the `; ` that ends it.
    definition: String,
}

/// How a binary operator is written and worked out.
struct Operator {
    sign: &'static str,
    precedence: Precedence,
    /// The loosest left operand that needs no brackets.
    left: Precedence,
    /// The same on the right.
    right: Precedence,
    apply: fn(&Number, &Number) -> Option<Number>,
}

const PLUS: Operator = Operator {
    sign: " + ",
    precedence: Precedence::Sum,
    left: Precedence::Sum,
    right: Precedence::Sum,
    apply: |a, b| Some(a + b),
};
const MINUS: Operator = Operator {
    sign: " - ",
    precedence: Precedence::Sum,
    left: Precedence::Sum,
    right: Precedence::Product,
    apply: |a, b| Some(a - b),
};
const TIMES: Operator = Operator {
    sign: " * ",
    precedence: Precedence::Product,
    left: Precedence::Product,
    right: Precedence::Product,
    apply: |a, b| a.times(b).ok(),
};
const OVER: Operator = Operator {
    sign: " / ",
    precedence: Precedence::Product,
    left: Precedence::Product,
    right: Precedence::Power,
    apply: |a, b| a.over(b).ok(),
};
const MODULO: Operator = Operator {
    sign: " mod ",
    precedence: Precedence::Sum,
    left: Precedence::Product,
    right: Precedence::Power,
    apply: |a, b| a.modulo(b).ok(),
};
const TO_THE: Operator = Operator {
    sign: "^",
    precedence: Precedence::Power,
    left: Precedence::Atom,
    right: Precedence::Atom,
    apply: |a, b| a.pow(b).ok(),
};

/// A number as a formula. A minus sign or a fraction's bar counts as an operator.
pub(crate) fn number(value: impl Into<Number>) -> Formula {
    let value: Number = value.into();
    let precedence = if value.is_negative() {
        Precedence::Sum
    } else if value.is_integer() {
        Precedence::Atom
    } else {
        Precedence::Product
    };
    Formula {
        precedence,
        ..Formula::atom(value.to_string(), Some(value))
    }
}

pub(crate) fn power(base: impl Into<Formula>, exponent: impl Into<Formula>) -> Formula {
    let base = base.into();
    let exponent = exponent.into();
    match (base.text.as_str(), exponent.text.as_str()) {
        (_, "0") | ("1", _) => number(1),
        (_, "1") => base,
        _ => base.join(TO_THE, exponent),
    }
}

impl Formula {
    /// Text that never needs brackets, with the value that the caller has worked out.
    pub(super) fn atom(text: String, value: Option<Number>) -> Formula {
        Formula {
            text,
            value,
            precedence: Precedence::Atom,
            outline: None,
            recurrences: Vec::new(),
        }
    }

    /// The text and the value of a formula that has no names.
    pub fn of_tree(tree: &Expression) -> Formula {
        Formula {
            precedence: Precedence::Sum,
            ..Formula::atom(tree.to_string(), tree.evaluate(&[]).ok())
        }
    }

    /// A call of one of the language's functions.
    pub fn call(name: &str, arguments: impl Into<Vec<Formula>>) -> Formula {
        let arguments = arguments.into();
        let written = arguments.iter().map(|argument| &argument.text).join(", ");
        let mut call = Formula::atom(
            format!("{name}({written})"),
            value_of_call(name, &arguments),
        );
        for argument in arguments {
            call = call.needing(argument.recurrences);
        }
        call
    }

    /// A call of a recurrence, whose value the caller has worked out. `rule` is what follows the
    /// name in its `let`.
    pub fn recurrence(name: &str, rule: &str, arguments: &[i128], value: Number) -> Formula {
        let text = format!("{name}({})", arguments.iter().join(", "));
        let recurrence = Recurrence {
            name: name.to_owned(),
            definition: format!("let {name}{rule}; "),
        };
        Formula::atom(text, Some(value)).needing(vec![recurrence])
    }

    /// `min(self, other)`.
    pub fn least(self, other: Formula) -> Formula {
        let value = self.value.clone().min(other.value.clone());
        Formula {
            value,
            ..Formula::call("min", [self, other])
        }
    }

    pub fn negated(self) -> Formula {
        Formula {
            text: format!("-{}", self.as_operand(Precedence::Power)),
            ..number(0) - self
        }
    }

    pub fn modulo(self, divisor: Formula) -> Formula {
        self.join(MODULO, divisor)
    }

    /// The value in place of the text, unless the text has a letter in it: `5 - 2` becomes `3`,
    /// and `5 - k` stays.
    pub fn evaluated(self) -> Formula {
        match &self.value {
            Some(value) if !self.text.contains(char::is_alphabetic) => number(value.clone()),
            _ => self,
        }
    }

    pub fn is_zero(&self) -> bool {
        self.value.as_ref().is_some_and(Number::is_zero)
    }

    /// A script that gives the value: the recurrences that the text needs, and then the text.
    pub fn script(&self) -> String {
        let definitions = self
            .recurrences
            .iter()
            .map(|recurrence| &recurrence.definition);
        definitions.chain([&self.text]).join("")
    }

    /// Such as `C(5, 2) = 10`. A long value is left for the last line, and of a very long text
    /// only the value is shown.
    pub fn working(&self) -> String {
        const LONGEST_TEXT: usize = 400;
        match &self.value {
            Some(value) if self.text.len() > LONGEST_TEXT => Value::Number(value.clone()).brief(),
            _ => self.equation(&self.text),
        }
    }

    /// Such as `10 * 35 = 350`, for a step whose operands the steps before it have worked out.
    pub fn summary(&self) -> String {
        const LONGEST_OUTLINE: usize = 80;
        match &self.outline {
            Some(outline) if outline.len() <= LONGEST_OUTLINE => self.equation(outline),
            _ => self.working(),
        }
    }

    /// `text = value`, unless the value is long or says the same as the text.
    fn equation(&self, text: &str) -> String {
        match self.short_value().map(Number::to_string) {
            Some(value) if value == text.replace(" / ", "/") => value,
            Some(value) => format!("{text} = {value}"),
            None => text.to_owned(),
        }
    }

    /// The value, if it is short enough to write in a step. A fraction must be shorter than a count.
    fn short_value(&self) -> Option<&Number> {
        const TOO_MANY_BITS: u64 = 128;
        const MOST_BITS_BELOW: u64 = 22;
        let value = self.value.as_ref()?;
        let ratio: BigRational = value.to_ratio();
        let bits = ratio.numer().bits() + ratio.denom().bits();
        let is_short = bits < TOO_MANY_BITS && ratio.denom().bits() <= MOST_BITS_BELOW;
        is_short.then_some(value)
    }

    /// How it appears in an outline: as its value if that is short. Otherwise it keeps its text
    /// and drops its value, so that no long arithmetic is done twice.
    pub(super) fn for_outline(&self) -> Formula {
        match self.short_value() {
            Some(value) => number(value.clone()),
            None => Formula {
                value: None,
                ..self.clone()
            },
        }
    }

    /// The text, in brackets if it binds more loosely than `needed`.
    pub(super) fn as_operand(&self, needed: Precedence) -> String {
        if self.precedence >= needed {
            self.text.clone()
        } else {
            format!("({})", self.text)
        }
    }

    /// Adds recurrences to those that it calls. Two different ones of one name leave it no value.
    pub(super) fn needing(mut self, recurrences: Vec<Recurrence>) -> Formula {
        for recurrence in recurrences {
            let namesake = self
                .recurrences
                .iter()
                .find(|known| known.name == recurrence.name);
            match namesake {
                Some(known) if *known != recurrence => self.value = None,
                Some(_) => {}
                None => self.recurrences.push(recurrence),
            }
        }
        self
    }

    /// `self operator other`, with nothing left out.
    fn join(self, operator: Operator, other: Formula) -> Formula {
        let text = operator.write(&self, &other);
        let outline = operator.write(&self.for_outline(), &other.for_outline());
        let operands = self.value.zip(other.value);
        let joined = Formula {
            text,
            value: operands.and_then(|(left, right)| (operator.apply)(&left, &right)),
            precedence: operator.precedence,
            outline: Some(outline),
            recurrences: self.recurrences,
        };
        joined.needing(other.recurrences)
    }
}

impl Operator {
    fn write(&self, left: &Formula, right: &Formula) -> String {
        let left = left.as_operand(self.left);
        let right = right.as_operand(self.right);
        format!("{left}{}{right}", self.sign)
    }
}

/// What the language's function of this name gives for the values of these arguments.
fn value_of_call(name: &str, arguments: &[Formula]) -> Option<Number> {
    let (function, _) = Function::named(&name.to_lowercase())?;
    let mut values = Vec::new();
    for argument in arguments {
        values.push(Value::Number(argument.value.clone()?));
    }
    let result = function.apply(&values).ok()?;
    result.as_number().ok().cloned()
}

impl From<i128> for Formula {
    fn from(value: i128) -> Formula {
        number(value)
    }
}

impl<Other: Into<Formula>> Add<Other> for Formula {
    type Output = Formula;

    fn add(self, other: Other) -> Formula {
        match other.into() {
            other if self.text == "0" => other,
            other if other.text == "0" => self,
            other => self.join(PLUS, other),
        }
    }
}

impl<Other: Into<Formula>> Sub<Other> for Formula {
    type Output = Formula;

    fn sub(self, other: Other) -> Formula {
        match other.into() {
            other if other.text == "0" => self,
            other => self.join(MINUS, other),
        }
    }
}

impl<Other: Into<Formula>> Mul<Other> for Formula {
    type Output = Formula;

    fn mul(self, other: Other) -> Formula {
        match other.into() {
            other if self.text == "1" => other,
            other if other.text == "1" => self,
            other => self.join(TIMES, other),
        }
    }
}

impl<Other: Into<Formula>> Div<Other> for Formula {
    type Output = Formula;

    fn div(self, other: Other) -> Formula {
        match other.into() {
            other if other.text == "1" => self,
            other => self.join(OVER, other),
        }
    }
}
