//! Noun phrases for what a test compares: "the sum of the digits", "the position of ann", "x + 2y".

use itertools::Itertools;

use super::nouns::card_noun;
use crate::counting::explanation::english::{listed, ordinal};
use crate::counting::explanation::wording::Wording;
use crate::counting::measure::{Function, GraphMeasure, Measure, Op, Reduce, Term};
use crate::counting::value::Value;

impl Wording {
    /// A noun phrase for a term, if there are words for it.
    pub(in crate::counting::explanation) fn phrase(&self, term: &Term) -> Option<String> {
        if let Some((_, letter)) = self.letters.iter().find(|(named, _)| named == term) {
            return Some((*letter).to_owned());
        }
        if let Some(things) = self.things_counted(term) {
            return Some(format!("the number of {}", things.many));
        }
        if !self.sets.is_empty() && term.reads_member() {
            return None;
        }
        if let Some(elements) = self.element(term) {
            return Some(format!("the {}", elements.many));
        }
        match term {
            Term::Const(Value::Text(_)) if self.noun == "toss" => {
                Some(self.thing(term.constant()?).many)
            }
            Term::Const(value) => Some(self.kind(value)),
            Term::Apply(Op::Index, sides) => self.indexed(sides.first()?, sides.last()?),
            Term::Apply(Op::List(_), parts) => Some(listed(self.phrases(parts)?)),
            Term::Apply(Op::Reduce(reduce), lists) => self.reduced(*reduce, lists.first()?),
            Term::Apply(Op::Measure(measure), parts) => self.measured(*measure, parts),
            Term::Apply(Op::Function(function), parts) => self.called(*function, parts),
            Term::Apply(op, parts) => self.arithmetic(term, *op, parts),
            Term::Map(sources, body) => {
                let (inner, ranges) = self.binding(sources, body)?;
                Some(format!(
                    "the values of {} for each {ranges}",
                    inner.phrase(body)?
                ))
            }
            _ => None,
        }
    }

    fn phrases(&self, terms: &[Term]) -> Option<Vec<String>> {
        terms.iter().map(|term| self.phrase(term)).collect()
    }

    /// An element of a list: "the last digit", "the second largest value", "digit i".
    fn indexed(&self, list: &Term, index: &Term) -> Option<String> {
        let Some(index) = index.constant() else {
            return Some(format!(
                "{} number {}",
                self.element(list)?.one,
                self.operand(index)?
            ));
        };
        let index = index.to_i128().filter(|index| *index != 0)?;
        let distance = usize::try_from(index.unsigned_abs()).ok()?;
        let from_an_end = |end: &str| match distance {
            1 => format!("the {end}"),
            _ => format!("the {} {end}", ordinal(distance)),
        };
        Some(match list {
            Term::Entries(_) if index > 0 && self.has_sizes() => {
                format!("the size of {}", self.entry(distance - 1))
            }
            Term::Entries(_) if index > 0 => self.entry(distance - 1),
            Term::Entries(_) => format!("{} {}", from_an_end("last"), self.noun),
            Term::Apply(Op::Graph(GraphMeasure::Degrees), parts) if index > 0 => {
                let named = parts.last()?.constant()?.to_graph()?;
                let vertex = (distance <= named.graph.order()).then(|| named.name(distance - 1))?;
                format!("the degree of vertex {}", vertex.brief())
            }
            Term::Apply(Op::Reduce(Reduce::Sorted), lists) => {
                let end = if index > 0 { "smallest" } else { "largest" };
                format!("{} {}", from_an_end(end), self.element(lists.first()?)?.one)
            }
            _ if index > 0 => format!("the {} {}", ordinal(distance), self.element(list)?.one),
            _ => format!("{} {}", from_an_end("last"), self.element(list)?.one),
        })
    }

    fn reduced(&self, reduce: Reduce, list: &Term) -> Option<String> {
        if let (Reduce::Count, Term::Map(sources, test)) = (reduce, list) {
            let (inner, ranges) = self.binding(sources, test)?;
            let test = inner.statement(test, true)?;
            return Some(format!("the number of cases of {ranges} in which {test}"));
        }
        let is_member = matches!(list, Term::Entries(_));
        let is_obvious = is_member && self.noun != "digit";
        let elements = self.phrase(list)?;
        Some(match (reduce, self.element(list)) {
            (Reduce::Sum, _) if is_member && self.noun == "die" && self.last == Some(0) => {
                "the roll".to_owned()
            }
            (Reduce::Sum, _) if is_obvious => "the sum".to_owned(),
            (Reduce::Product, _) if is_obvious => "the product".to_owned(),
            (Reduce::Sum, _) => format!("the sum of {elements}"),
            (Reduce::Product, _) => format!("the product of {elements}"),
            (Reduce::Min, Some(element)) => format!("the smallest {}", element.one),
            (Reduce::Max, Some(element)) => format!("the largest {}", element.one),
            (Reduce::Min, None) => format!("the smallest of {elements}"),
            (Reduce::Max, None) => format!("the largest of {elements}"),
            (Reduce::Size, _) => format!("the number of {}", elements.strip_prefix("the ")?),
            (Reduce::Shape, _) => format!("the pattern of repeats among {elements}"),
            (Reduce::Sorted, _) => format!("{elements} in rising order"),
            (Reduce::Reverse, _) => format!("{elements} in reverse"),
            (Reduce::List, _) => elements,
            _ => return None,
        })
    }

    fn measured(&self, measure: Measure, parts: &[Term]) -> Option<String> {
        Some(match (measure, parts) {
            (Measure::Value, [Term::Entries(_)]) => "the number".to_owned(),
            (Measure::Value, [list]) => format!("the number made of {}", self.phrase(list)?),
            (Measure::CountOf, [Term::Entries(_), item]) => {
                format!("the number of times that {} occurs", self.phrase(item)?)
            }
            (Measure::Position, [Term::Entries(_), Term::Const(kind)]) if self.is_single(kind) => {
                format!("the position of {}", kind.brief())
            }
            (Measure::Position, [Term::Entries(_), Term::Const(kind)]) => {
                format!("the position of the first {}", self.thing(kind).one)
            }
            (Measure::BoxOf, [_, item, _]) => format!("the box of {}", self.phrase(item)?),
            _ => return None,
        })
    }

    fn called(&self, function: Function, parts: &[Term]) -> Option<String> {
        if let (Function::Abs, [Term::Apply(Op::Add, terms)]) = (function, parts)
            && let [one, Term::Apply(Op::Negate, other)] = &terms[..]
        {
            let [one, other] = [self.phrase(one)?, self.phrase(other.first()?)?];
            return Some(format!("the difference between {one} and {other}"));
        }
        let name = match (function, parts.len()) {
            (Function::Abs, _) => "absolute value",
            (Function::Gcd, _) => "greatest common divisor",
            (Function::Lcm, _) => "least common multiple",
            (Function::Floor, _) => "floor",
            (Function::Ceil, _) => "ceiling",
            (Function::Sqrt, _) => "square root",
            (Function::Factorial, _) => "factorial",
            (Function::Digits, 1) => "digits",
            (Function::Divisors, _) => "divisors",
            _ => card_noun(function)?,
        };
        let arguments = parts.iter().map(|part| self.operand(part));
        let arguments: Vec<String> = arguments.collect::<Option<_>>()?;
        Some(format!("the {name} of {}", listed(arguments)))
    }

    /// Arithmetic is written with signs if it is of letters and numbers alone, and else in words.
    fn arithmetic(&self, whole: &Term, op: Op, parts: &[Term]) -> Option<String> {
        let is_algebra = self.is_algebra(whole);
        let pick = |sign: &'static str, word: &'static str| if is_algebra { sign } else { word };
        let operands =
            || -> Option<Vec<String>> { parts.iter().map(|part| self.operand(part)).collect() };
        Some(match (op, parts) {
            (Op::Add, _) => self.sum(parts, is_algebra)?,
            (Op::Negate, [inner]) => format!("{}{}", pick("-", "minus "), self.operand(inner)?),
            (Op::Multiply, [Term::Const(_), Term::Var(_) | Term::Apply(Op::Index, _)])
                if is_algebra =>
            {
                let factors = operands()?;
                let is_letter = factors.last()?.chars().count() == 1;
                factors.join(if is_letter { "" } else { " × " })
            }
            (Op::Multiply, _) => operands()?.join(pick(" × ", " times ")),
            (Op::Divide, _) => operands()?.join(pick(" / ", " divided by ")),
            (Op::Power, _) => operands()?.join(pick("^", " to the power ")),
            (Op::Modulo, _) => format!("the remainder of {}", operands()?.join(" on division by ")),
            _ => return None,
        })
    }

    fn sum(&self, terms: &[Term], is_algebra: bool) -> Option<String> {
        let places: Option<Vec<usize>> = terms.iter().map(|term| term.position(None)).collect();
        if let Some(places) = places.filter(|places| places.iter().all_unique())
            && self.entries.is_empty()
            && places.len() <= 4
        {
            return Some(format!("the sum of {}", self.entries(&places)));
        }
        let [plus, minus] = if is_algebra {
            [" + ", " - "]
        } else {
            [" plus ", " minus "]
        };
        let (first, later) = terms.split_first()?;
        let mut text = self.phrase(first)?;
        for term in later {
            let (sign, amount) = match term {
                Term::Apply(Op::Negate, inner) => (minus, self.operand(inner.first()?)?),
                Term::Const(Value::Number(number)) if number.is_negative() => {
                    (minus, number.abs().to_string())
                }
                _ => (plus, self.phrase(term)?),
            };
            text += &format!("{sign}{amount}");
        }
        Some(text)
    }

    /// A phrase, in brackets if it is itself arithmetic.
    fn operand(&self, term: &Term) -> Option<String> {
        let phrase = self.phrase(term)?;
        let needs_brackets = match term {
            Term::Apply(op, _) => is_arithmetic(*op),
            Term::Const(Value::Number(number)) => number.is_negative() || !number.is_integer(),
            _ => false,
        };
        Some(if needs_brackets {
            format!("({phrase})")
        } else {
            phrase
        })
    }

    /// Whether a term is made by arithmetic from numbers and names of one word.
    fn is_algebra(&self, term: &Term) -> bool {
        match term {
            Term::Apply(op, parts) if is_arithmetic(*op) && *op != Op::Modulo => {
                parts.iter().all(|part| self.is_algebra(part))
            }
            Term::Const(_) => true,
            _ if self.letters.iter().any(|(named, _)| named == term) => true,
            _ => {
                term.position(None)
                    .and_then(|place| self.entries.get(place))
                    .is_some_and(|name| !name.contains(' '))
                    && !self.has_sizes()
            }
        }
    }
}

fn is_arithmetic(op: Op) -> bool {
    matches!(
        op,
        Op::Add | Op::Negate | Op::Multiply | Op::Divide | Op::Power | Op::Modulo
    )
}
