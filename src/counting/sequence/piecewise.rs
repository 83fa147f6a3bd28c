//! Reads a term about a fixed number of integers, and cuts their space until it is linear or
//! constant on every cell (an abstract interpretation).

use itertools::Itertools;

use super::arrangement::Arrangement;
use super::domain::Size;
use super::linear::Linear;
use super::question::OpenQuestion;
use crate::counting::budget;
use crate::counting::measure::{Function, Measure, Op, Reduce, Term, Test, Variable};
use crate::counting::number::Number;
use crate::counting::value::{Kind, Value};

/// A value with more forms or entries than this is declined.
const MOST_FORMS: usize = 256;
const HIGHEST_DEGREE: usize = 12;

/// What a term is across any one cell.
#[derive(Clone)]
pub(super) enum Piecewise {
    Constant(Value),
    /// It has one value, of any sort, whatever n is.
    Settled,
    /// It is one of these forms, or does not exist.
    OneOf(Vec<Linear>),
    /// The least or greatest of these. They need not be ordered for it to be compared.
    Extreme(Vec<Linear>),
    /// A polynomial of at most this degree, which can only be added up.
    Polynomial(usize),
    List(Vec<Piecewise>),
    /// A range or a collection with these ends or items, which can only be tested against.
    Kind(Vec<Linear>),
}

impl Piecewise {
    fn is_settled(&self) -> bool {
        match self {
            Piecewise::Constant(_) | Piecewise::Settled => true,
            Piecewise::List(entries) => entries.iter().all(Piecewise::is_settled),
            _ => false,
        }
    }

    fn constant(&self) -> Option<&Value> {
        match self {
            Piecewise::Constant(value) => Some(value),
            _ => None,
        }
    }

    fn number(&self) -> Option<&Number> {
        self.constant()?.as_number().ok()
    }

    /// Every form that a number in it can be, at any depth.
    fn leaves(&self) -> Option<Vec<Linear>> {
        match self {
            Piecewise::Constant(Value::Number(number)) => {
                Some(vec![Linear::number(number.clone())])
            }
            Piecewise::Constant(Value::List(_)) | Piecewise::List(_) => leaves_of(&self.entries()?),
            Piecewise::OneOf(forms) | Piecewise::Extreme(forms) => Some(forms.clone()),
            _ => None,
        }
    }

    fn entries(&self) -> Option<Vec<Piecewise>> {
        match self {
            Piecewise::List(entries) => Some(entries.clone()),
            Piecewise::Constant(Value::List(list)) => Some(
                list.entries
                    .iter()
                    .cloned()
                    .map(Piecewise::Constant)
                    .collect(),
            ),
            _ => None,
        }
    }
}

fn leaves_of(values: &[Piecewise]) -> Option<Vec<Linear>> {
    let leaves: Vec<_> = values
        .iter()
        .map(Piecewise::leaves)
        .collect::<Option<_>>()?;
    Some(leaves.concat()).filter(|leaves| leaves.len() <= MOST_FORMS)
}

/// How the variables make up a member.
pub(super) trait Variables {
    /// The value of a term that reads the member directly, if this knows how to give it.
    fn read(&mut self, term: &Term, arrangement: &mut Arrangement) -> Option<Piecewise>;
}

/// The variables are the entries.
impl Variables for Vec<Linear> {
    fn read(&mut self, term: &Term, _: &mut Arrangement) -> Option<Piecewise> {
        let entry = |variable: &Linear| Piecewise::OneOf(vec![variable.clone()]);
        matches!(term, Term::Entries(_)).then(|| Piecewise::List(self.iter().map(entry).collect()))
    }
}

pub(super) struct Reading<'a> {
    question: &'a OpenQuestion<'a>,
    name: &'a str,
    member: &'a mut dyn Variables,
    arrangement: &'a mut Arrangement,
    /// The variables of the binders around the term at hand.
    bound: Vec<(Variable, Piecewise)>,
}

impl<'a> Reading<'a> {
    pub fn new(
        question: &'a OpenQuestion<'a>,
        name: &'a str,
        member: &'a mut dyn Variables,
        arrangement: &'a mut Arrangement,
    ) -> Reading<'a> {
        Reading {
            question,
            name,
            member,
            arrangement,
            bound: Vec::new(),
        }
    }

    /// Cuts until the condition is settled on each cell, and gives the degree of the summand.
    pub fn settle_question(&mut self) -> Option<usize> {
        let question = self.question;
        if !self.value(&question.condition)?.is_settled() {
            return None;
        }
        let Some(key) = question.summand.key() else {
            return Some(0);
        };
        let key = self.value(key)?;
        Some(self.degree(&key)? * question.summand.power())
    }

    /// Walls a variable into a source of `tuples`, in which a number n stands for `1..n`.
    pub fn draw_from(&mut self, variable: &Linear, source: &Term) -> Option<()> {
        let [first, last] = match source {
            Term::Apply(Op::Range, ends) => [self.form(ends.first()?)?, self.form(ends.get(1)?)?],
            Term::Const(items @ Value::Collection(collection)) => {
                let is_whole = |first: &Value| first.as_integer().is_ok();
                if !collection.runs().iter().all(|run| is_whole(&run.first)) {
                    return None;
                }
                self.sort_by_kind(std::slice::from_ref(variable), items)?;
                <[Number; 2]>::from(collection.bounds()?).map(Linear::number)
            }
            _ => [Linear::number(1), self.form(source)?],
        };
        self.arrangement.wall(&first, variable);
        self.arrangement.wall(variable, &last);
        Some(())
    }

    /// A term that is one form on every cell.
    fn form(&mut self, term: &Term) -> Option<Linear> {
        let value = self.value(term)?;
        self.forms(&value)?.into_iter().exactly_one().ok()
    }

    fn value(&mut self, term: &Term) -> Option<Piecewise> {
        budget::poll().ok()?;
        if let Some(value) = self.member.read(term, self.arrangement) {
            return Some(value);
        }
        budget::deeper(|| match term {
            Term::Const(value) => Some(Piecewise::Constant(value.clone())),
            Term::Var(variable) => self.variable(variable),
            Term::Apply(op, arguments) => {
                let arguments = self.values(arguments)?;
                self.apply(*op, &arguments)
            }
            Term::Map(sources, body) => self.map(sources, body).map(Piecewise::List),
            Term::Call(_, arguments) => {
                let are_settled = self.values(arguments)?.iter().all(Piecewise::is_settled);
                are_settled.then_some(Piecewise::Settled)
            }
            Term::Fail(_) | Term::Entries(_) | Term::Contents => None,
        })
    }

    fn values(&mut self, terms: &[Term]) -> Option<Vec<Piecewise>> {
        terms.iter().map(|term| self.value(term)).collect()
    }

    fn variable(&self, variable: &Variable) -> Option<Piecewise> {
        if let Some((_, value)) = self.bound.iter().rfind(|(own, _)| own == variable) {
            return Some(value.clone());
        }
        let size = Size::of(self.question.symbol(variable)?, self.name)?;
        Some(Piecewise::OneOf(vec![size.into()]))
    }

    /// The body's values, as the variables run over lists of known length.
    fn map(&mut self, sources: &[(Variable, Term)], body: &Term) -> Option<Vec<Piecewise>> {
        let Some(((variable, source), later)) = sources.split_first() else {
            return Some(vec![self.value(body)?]);
        };
        let mut values = Vec::new();
        for entry in self.value(source)?.entries()? {
            self.bound.push((variable.clone(), entry));
            values.extend(self.map(later, body)?);
            self.bound.pop();
        }
        Some(values)
    }

    fn apply(&mut self, op: Op, arguments: &[Piecewise]) -> Option<Piecewise> {
        // These are given the items of the family, which may be open.
        if let Op::Measure(Measure::Onto | Measure::Fixed | Measure::CycleType) = op {
            return None;
        }
        if let Some(value) = rearranged(op, arguments) {
            return Some(value);
        }
        match (op, arguments) {
            (Op::List(_), _) => Some(Piecewise::List(arguments.to_vec())),
            _ if arguments.iter().all(Piecewise::is_settled) => Some(Piecewise::Settled),
            (Op::Braces | Op::Range, _) => self.kind_of(arguments),
            (Op::Test(test), [left, right]) => self.test(test, left, right),
            (Op::Reduce(reduce), [list]) => self.reduce(reduce, &list.entries()?),
            (Op::Measure(measure), [list, others @ ..]) => self.measure(measure, list, others),
            _ => self.arithmetic(op, arguments),
        }
    }

    fn kind_of(&mut self, parts: &[Piecewise]) -> Option<Piecewise> {
        let forms = parts.iter().map(|part| self.forms(part));
        Some(Piecewise::Kind(forms.collect::<Option<Vec<_>>>()?.concat()))
    }

    fn arithmetic(&mut self, op: Op, arguments: &[Piecewise]) -> Option<Piecewise> {
        match (op, arguments) {
            (Op::Add, _) => self.sum(arguments),
            (Op::Multiply, _) => self.product(arguments),
            (Op::Negate, [inner]) => self.scaled(inner, &Number::from(-1)),
            (Op::Divide, [inner, divisor]) => {
                self.scaled(inner, &Number::ONE.over(divisor.number()?).ok()?)
            }
            (Op::Modulo, [inner, modulus]) => self.remainder(inner, modulus.number()?),
            (Op::Power, [base, exponent]) => {
                let exponent = usize::try_from(exponent.number()?.to_i128()?).ok()?;
                polynomial(self.degree(base)?.checked_mul(exponent)?)
            }
            (Op::Function(Function::Abs), [inner]) => {
                let forms = self.forms(inner)?;
                self.arrangement.cut_between(&forms, &[Linear::default()]);
                let opposites = forms.iter().map(|form| Linear::default().minus(form));
                Some(Piecewise::OneOf(opposites.chain(forms.clone()).collect()))
            }
            (Op::If, [test, then, otherwise]) if test.is_settled() => Some(Piecewise::OneOf(
                [self.forms(then)?, self.forms(otherwise)?].concat(),
            )),
            _ => None,
        }
    }

    /// The forms of a number, with enough cuts for each cell to settle which it is.
    fn forms(&mut self, value: &Piecewise) -> Option<Vec<Linear>> {
        match value {
            Piecewise::Extreme(forms) => self.arrangement.cut_among(forms),
            Piecewise::Constant(Value::Number(_)) | Piecewise::OneOf(_) => {}
            _ => return None,
        }
        value.leaves().filter(|forms| forms.len() <= MOST_FORMS)
    }

    fn degree(&mut self, value: &Piecewise) -> Option<usize> {
        match value {
            Piecewise::Polynomial(degree) => Some(*degree),
            _ if value.is_settled() => Some(0),
            _ => self.forms(value).map(|_| 1),
        }
    }

    fn degrees(&mut self, values: &[Piecewise]) -> Option<Vec<usize>> {
        values.iter().map(|value| self.degree(value)).collect()
    }

    fn sum(&mut self, terms: &[Piecewise]) -> Option<Piecewise> {
        let mut sums = vec![Linear::default()];
        for term in terms {
            let Some(forms) = self.forms(term) else {
                return polynomial(self.degrees(terms)?.into_iter().max()?);
            };
            let pairs = sums.iter().cartesian_product(&forms);
            sums = pairs.map(|(sum, form)| sum.plus(form)).unique().collect();
            if sums.len() > MOST_FORMS {
                return None;
            }
        }
        Some(Piecewise::OneOf(sums))
    }

    fn product(&mut self, factors: &[Piecewise]) -> Option<Piecewise> {
        let others = factors.iter().filter(|factor| factor.number().is_none());
        let Ok(only) = others.exactly_one() else {
            return polynomial(self.degrees(factors)?.into_iter().sum());
        };
        let numbers = factors.iter().filter_map(Piecewise::number);
        self.scaled(
            only,
            &numbers.fold(Number::ONE, |product, number| &product * number),
        )
    }

    fn scaled(&mut self, value: &Piecewise, factor: &Number) -> Option<Piecewise> {
        let Some(forms) = self.forms(value) else {
            return polynomial(self.degree(value)?);
        };
        Some(Piecewise::OneOf(
            forms.iter().map(|form| form.scaled(factor)).collect(),
        ))
    }

    fn remainder(&mut self, value: &Piecewise, modulus: &Number) -> Option<Piecewise> {
        for form in self.forms(value)? {
            self.arrangement.split_by_remainder(&form, modulus)?;
        }
        Some(Piecewise::Settled)
    }

    fn test(&mut self, test: Test, left: &Piecewise, right: &Piecewise) -> Option<Piecewise> {
        match test {
            Test::Divides => return self.remainder(right, left.number()?),
            Test::In | Test::NotIn => self.test_against(left, right)?,
            Test::Equal | Test::NotEqual | Test::Less | Test::AtMost => {
                self.arrangement
                    .cut_between(&left.leaves()?, &right.leaves()?);
            }
        }
        Some(Piecewise::Settled)
    }

    /// Cuts until each number in `tested` is of the kind across a cell, or nowhere in it.
    fn test_against(&mut self, tested: &Piecewise, kind: &Piecewise) -> Option<()> {
        // Whether an extreme is in a range or is even depends on which form it is.
        let forms = match tested {
            Piecewise::List(entries) => {
                let forms = entries.iter().map(|entry| self.forms(entry));
                forms.collect::<Option<Vec<_>>>()?.concat()
            }
            _ => self.forms(tested)?,
        };
        for form in &forms {
            self.arrangement.split_by_remainder(form, &Number::ONE)?;
        }
        match kind {
            Piecewise::Constant(kind) => return self.sort_by_kind(&forms, kind),
            Piecewise::Kind(marks) => self.arrangement.cut_between(&forms, marks),
            _ => self.arrangement.cut_between(&forms, &kind.leaves()?),
        }
        Some(())
    }

    fn sort_by_kind(&mut self, forms: &[Linear], kind: &Value) -> Option<()> {
        let mut marks = Vec::new();
        match kind {
            Value::Number(number) => marks.push(number.clone()),
            Value::Collection(items) if items.runs().len() <= MOST_FORMS => {
                for run in items.runs() {
                    let first = run.first.as_number().ok()?;
                    marks.extend([first.clone(), &(first + &run.length) - &Number::ONE]);
                }
            }
            Value::Kind(Kind::Even | Kind::Odd) => {
                for form in forms {
                    self.arrangement.split_by_remainder(form, &2.into())?;
                }
            }
            _ => return None,
        }
        let marks = marks.into_iter().map(Linear::number).collect_vec();
        self.arrangement.cut_between(forms, &marks);
        Some(())
    }

    fn reduce(&mut self, reduce: Reduce, entries: &[Piecewise]) -> Option<Piecewise> {
        let are_numbers = entries.iter().all(|entry| entry.entries().is_none());
        match reduce {
            Reduce::Size => Some(Piecewise::Constant(Value::number(entries.len()))),
            Reduce::Sum => self.sum(entries),
            Reduce::Product => self.product(entries),
            Reduce::Min | Reduce::Max if are_numbers => {
                Some(Piecewise::Extreme(leaves_of(entries)?))
            }
            Reduce::Distinct | Reduce::Unique | Reduce::Shape => {
                self.arrangement.cut_among(&leaves_of(entries)?);
                Some(Piecewise::Settled)
            }
            Reduce::Sorted if are_numbers => {
                let forms = leaves_of(entries)?;
                self.arrangement.cut_among(&forms);
                Some(Piecewise::List(vec![
                    Piecewise::OneOf(forms);
                    entries.len()
                ]))
            }
            _ => None,
        }
    }

    fn measure(
        &mut self,
        measure: Measure,
        list: &Piecewise,
        arguments: &[Piecewise],
    ) -> Option<Piecewise> {
        use Measure::*;
        let entries = list.entries()?;
        let leaves = leaves_of(&entries)?;
        match measure {
            Sums => {
                let sums = (1..=entries.len()).map(|length| self.sum(entries.get(..length)?));
                return sums.collect::<Option<_>>().map(Piecewise::List);
            }
            Trend(_) | Palindrome | Inversions | Descents { .. } | Ascents { .. } | Avoids => {
                self.arrangement.cut_among(&leaves);
                return arguments
                    .iter()
                    .all(Piecewise::is_settled)
                    .then_some(Piecewise::Settled);
            }
            Contains { .. } | Occurrences { .. } | Starts | Ends => {
                self.arrangement
                    .cut_between(&leaves, &leaves_of(arguments)?);
                return Some(Piecewise::Settled);
            }
            Runs { .. } => self.arrangement.cut_among(&leaves),
            CountOf | Has | AllOf | Position | Before | Opposite => {}
            Together { .. } | Apart { .. } | Adjacent { .. } => {}
            _ => return None,
        }
        for kind in arguments {
            self.test_against(list, kind)?;
        }
        Some(Piecewise::Settled)
    }
}

fn polynomial(degree: usize) -> Option<Piecewise> {
    (degree <= HIGHEST_DEGREE).then_some(Piecewise::Polynomial(degree))
}

/// An operator that only picks and moves the entries of a list. It is run on their indices.
fn rearranged(op: Op, arguments: &[Piecewise]) -> Option<Piecewise> {
    let only_moves = matches!(
        op,
        Op::Index
            | Op::Slice
            | Op::Part { .. }
            | Op::Reduce(Reduce::List | Reduce::Reverse)
            | Op::Measure(Measure::Pairs { .. })
    );
    if !only_moves {
        return None;
    }
    let (list, others) = arguments.split_first()?;
    let entries = list.entries()?;
    let mut values = vec![Value::list((0..entries.len()).map(Value::number))];
    for other in others {
        values.push(other.constant()?.clone());
    }
    at_indices(&op.apply(&values).ok()?, &entries)
}

fn at_indices(indices: &Value, entries: &[Piecewise]) -> Option<Piecewise> {
    let Value::List(list) = indices else {
        return entries
            .get(usize::try_from(indices.to_i128()?).ok()?)
            .cloned();
    };
    let picked = list.entries.iter().map(|inner| at_indices(inner, entries));
    picked.collect::<Option<_>>().map(Piecewise::List)
}
