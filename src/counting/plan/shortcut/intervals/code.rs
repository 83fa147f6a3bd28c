//! A test of some integer names, compiled to steps on a stack of intervals.
//!
//! A truth is an interval too: 1 if it always holds, 0 if it never does, and both if that is not
//! known. So `and` is a minimum, and `or` a maximum.

use super::interval::Interval;
use crate::counting::measure::{Function, Op, Reduce, Sort, Term, Test};
use crate::counting::value::{Kind, Value};

const MOST_STEPS: usize = 2000;
const UNKNOWN: Interval = Interval { low: 0, high: 1 };

pub(super) struct Code {
    steps: Vec<Step>,
    /// How many names there are.
    names: usize,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Step {
    Push(Interval),
    Name(usize),
    Negate,
    Abs,
    Modulo(i128),
    /// Whether the number on top is 0.
    IsZero,
    /// Whether it is above 0.
    IsPositive,
    Not,
    Add,
    Multiply,
    Min,
    Max,
}

pub(super) enum Verdict {
    Always,
    Never,
    Unknown,
}

impl Code {
    /// `None` unless some part of the test is arithmetic that stays small on the `whole` region.
    pub fn of_test(test: &Term, whole: &[Interval]) -> Option<Code> {
        let mut code = Code {
            steps: Vec::new(),
            names: whole.len(),
        };
        code.add_test(test);
        let compares = code
            .steps
            .iter()
            .any(|step| matches!(step, Step::IsZero | Step::IsPositive));
        if !compares && test.reads_member() {
            return None;
        }
        code.checked_result(whole)?;
        Some(code)
    }

    /// An interval that holds every value of a term on a region.
    pub fn range_of(term: &Term, region: &[Interval]) -> Option<Interval> {
        let mut code = Code {
            steps: Vec::new(),
            names: region.len(),
        };
        code.add_number(term)?;
        code.checked_result(region)
    }

    /// Whether the test can be settled on wide regions, all but those along an edge.
    pub fn has_thin_edge(&self) -> bool {
        let is_rough = |step: &Step| matches!(step, Step::Modulo(_) | Step::Push(UNKNOWN));
        let is_equation = |pair: &[Step]| pair[1] == Step::IsZero && !is_rough(&pair[0]);
        !self.steps.iter().any(is_rough) || self.steps.windows(2).any(is_equation)
    }

    pub fn verdict(&self, region: &[Interval], stack: &mut Vec<Interval>) -> Verdict {
        stack.clear();
        for step in &self.steps {
            step.apply(region, stack);
        }
        match stack.last() {
            Some(Interval { low: 1, .. }) => Verdict::Always,
            Some(Interval { high: 0, .. }) => Verdict::Never,
            _ => Verdict::Unknown,
        }
    }

    /// The product of the sizes of the intervals that are compared.
    pub fn doubt(&self, region: &[Interval], stack: &mut Vec<Interval>) -> f64 {
        let mut doubt = 1.0;
        stack.clear();
        for step in &self.steps {
            let compared = stack
                .last()
                .copied()
                .filter(|_| matches!(step, Step::IsZero | Step::IsPositive));
            step.apply(region, stack);
            if let Some(compared) = compared {
                doubt *= compared.size() as u64 as f64;
            }
        }
        doubt
    }

    /// The result on a region, unless some number on the way is too large.
    fn checked_result(&self, region: &[Interval]) -> Option<Interval> {
        let mut stack = Vec::new();
        for step in &self.steps {
            step.apply(region, &mut stack);
            stack.last().filter(|top| top.is_small())?;
        }
        stack.pop()
    }

    /// A test that is beyond it is never known.
    fn add_test(&mut self, test: &Term) {
        let start = self.steps.len();
        if self.add_known_test(test).is_none() {
            self.steps.truncate(start);
            self.steps.push(Step::Push(UNKNOWN));
        }
    }

    fn add_known_test(&mut self, test: &Term) -> Option<()> {
        let Term::Apply(op, parts) = test else {
            let truth = test.constant()?.as_bool().ok()?;
            return self.add(Step::Push(Interval::point(truth.into())));
        };
        let add_test = |code: &mut Code, test: &Term| {
            code.add_test(test);
            Some(())
        };
        match (op, &parts[..]) {
            (Op::And, _) => self.add_each(parts, Step::Min, add_test),
            (Op::Or, _) => self.add_each(parts, Step::Max, add_test),
            (Op::Not, [test]) => {
                self.add_test(test);
                self.add(Step::Not)
            }
            (Op::Test(test), [left, right]) => self.add_comparison(*test, left, right),
            _ => None,
        }
    }

    fn add_comparison(&mut self, test: Test, left: &Term, right: &Term) -> Option<()> {
        let (minuend, subtrahend, steps): (_, _, &[Step]) = match test {
            Test::Equal => (left, right, &[Step::IsZero]),
            Test::NotEqual => (left, right, &[Step::IsZero, Step::Not]),
            Test::Less => (right, left, &[Step::IsPositive]),
            Test::AtMost => (left, right, &[Step::IsPositive, Step::Not]),
            Test::Divides => return self.add_known_test(&has_remainder(right, left.clone(), 0)),
            Test::In => return self.add_known_test(&membership(left, right.constant()?)?),
            Test::NotIn => {
                return self.add_known_test(&membership(left, right.constant()?)?.negated());
            }
        };
        self.add_number(minuend)?;
        self.add_number(subtrahend)?;
        self.steps
            .extend([Step::Negate, Step::Add].iter().chain(steps));
        Some(())
    }

    fn add_number(&mut self, term: &Term) -> Option<()> {
        if let Some(name) = term.position(None) {
            return self.add(Step::Name(name)).filter(|()| name < self.names);
        }
        let Term::Apply(op, parts) = term else {
            return self.add(Step::Push(Interval::point(term.constant()?.to_i128()?)));
        };
        let word = |term: &Term| i64::try_from(term.constant()?.to_i128()?).ok();
        match (op, &parts[..]) {
            (Op::Add, _) => self.add_each(parts, Step::Add, Code::add_number),
            (Op::Multiply, _) => self.add_each(parts, Step::Multiply, Code::add_number),
            (Op::Negate, [inner]) => self.add_number(inner).and_then(|()| self.add(Step::Negate)),
            (Op::Function(Function::Abs), [inner]) => {
                self.add_number(inner).and_then(|()| self.add(Step::Abs))
            }
            (Op::Modulo, [inner, divisor]) => {
                self.add_number(inner)?;
                self.add(Step::Modulo(
                    word(divisor).filter(|divisor| *divisor > 0)?.into(),
                ))
            }
            (Op::Power, [base, exponent]) => {
                let exponent = usize::try_from(word(exponent)?)
                    .ok()
                    .filter(|exponent| *exponent < 64)?;
                // An even power is never negative, which a product of intervals does not know.
                let base = if exponent % 2 == 0 {
                    Term::of(Function::Abs, [base.clone()])
                } else {
                    base.clone()
                };
                self.add_each(&vec![base; exponent], Step::Multiply, Code::add_number)
            }
            (Op::Reduce(reduce), [list]) => self.add_reduction(*reduce, list),
            _ => None,
        }
    }

    fn add_reduction(&mut self, reduce: Reduce, list: &Term) -> Option<()> {
        let step = match reduce {
            Reduce::Sum => Step::Add,
            Reduce::Product => Step::Multiply,
            Reduce::Min => Step::Min,
            Reduce::Max => Step::Max,
            _ => return None,
        };
        let parts = match list {
            Term::Entries(_) => (1..=self.names)
                .map(|index| Term::Entries(Sort::Number).at(index))
                .collect(),
            Term::Apply(Op::List(_), parts) => parts.clone(),
            _ => return None,
        };
        self.add_each(&parts, step, Code::add_number)
    }

    /// Adds the parts, of which there must be some, with the step that joins two after each.
    fn add_each(
        &mut self,
        parts: &[Term],
        join: Step,
        add: impl Fn(&mut Code, &Term) -> Option<()>,
    ) -> Option<()> {
        let (first, others) = parts.split_first()?;
        add(self, first)?;
        for part in others {
            add(self, part)?;
            self.add(join)?;
        }
        Some(())
    }

    fn add(&mut self, step: Step) -> Option<()> {
        self.steps.push(step);
        (self.steps.len() <= MOST_STEPS).then_some(())
    }
}

fn has_remainder(number: &Term, divisor: Term, remainder: i64) -> Term {
    let found = Term::of(Op::Modulo, [number.clone(), divisor]);
    Term::of(Test::Equal, [found, Term::number(remainder)])
}

/// `number in kind` as comparisons, for a parity or a range.
pub(super) fn membership(number: &Term, kind: &Value) -> Option<Term> {
    match kind {
        Value::Kind(Kind::Even) => Some(has_remainder(number, Term::number(2), 0)),
        Value::Kind(Kind::Odd) => Some(has_remainder(number, Term::number(2), 1)),
        Value::Collection(items) if items.runs().len() == 1 => {
            let (least, most) = items.bounds()?;
            let is_above = Term::of(Test::AtMost, [Term::number(least), number.clone()]);
            let is_below = Term::of(Test::AtMost, [number.clone(), Term::number(most)]);
            Some(Term::all([is_above, is_below]))
        }
        _ => None,
    }
}

impl Step {
    /// The code leaves each step the operands that it takes.
    #[inline]
    fn apply(self, region: &[Interval], stack: &mut Vec<Interval>) {
        let truth = |always: bool, sometimes: bool| Interval {
            low: always.into(),
            high: sometimes.into(),
        };
        let mut top = || stack.pop().unwrap_or(UNKNOWN);
        let result = match self {
            Step::Push(interval) => interval,
            Step::Name(name) => region[name],
            Step::Negate => top().negated(),
            Step::Abs => top().abs(),
            Step::Modulo(divisor) => top().modulo(divisor),
            Step::IsZero => {
                let Interval { low, high } = top();
                truth(low == 0 && high == 0, low <= 0 && 0 <= high)
            }
            Step::IsPositive => {
                let Interval { low, high } = top();
                truth(low > 0, high > 0)
            }
            Step::Not => top().negated().plus(Interval::point(1)),
            Step::Add => top().plus(top()),
            Step::Multiply => top().times(top()),
            Step::Min => top().min(top()),
            Step::Max => top().max(top()),
        };
        stack.push(result);
    }
}
