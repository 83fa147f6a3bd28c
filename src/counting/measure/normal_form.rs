//! The normal form of a condition, so that two spellings of one question look alike.
//!
//! The routes and the explanations both match it. Constants are worked out, `all` and `any` of a
//! written list are `and` and `or`, `not` is moved inward, and a binder over a written list of
//! entries, such as a grid's `rows`, is unrolled. The explanations go a step further, and also
//! [unfold](unfolded) the measures that are short for tests of single entries.

use super::op::{Op, Test};
use super::reduce::Reduce;
use super::sequence::Measure;
use super::sort::Sort;
use super::term::{Term, Variable};
use crate::counting::value::{ListStyle, Value};

/// The same test in normal form. It is an error for just the members for which it was one before.
/// `size` is the number of entries, if every member has the same.
pub(crate) fn normal_form(test: &Term, size: Option<usize>) -> Term {
    Normaliser {
        size,
        unfolds: false,
    }
    .normalise(test)
}

/// The normal form, with shorthands such as `starts`, `last` and `max = 5` written out, and with
/// the sort of `it` forgotten. It is for a test that is known to be an error for no member.
pub(crate) fn unfolded(test: &Term, size: Option<usize>) -> Term {
    Normaliser {
        size,
        unfolds: true,
    }
    .normalise(test)
}

const IT: Term = Term::Entries(Sort::Unknown);

/// A binder is unrolled into no more terms than this.
const MOST_UNROLLED: usize = 50_000;

struct Normaliser {
    size: Option<usize>,
    unfolds: bool,
}

impl Normaliser {
    /// Works from the leaves up, so each rule sees parts that are in normal form already.
    fn normalise(&self, term: &Term) -> Term {
        let (op, parts) = match term {
            Term::Apply(op, parts) => (*op, parts),
            Term::Entries(_) if self.unfolds => return IT,
            Term::Map(sources, body) => {
                return self.unrolled(sources, body).unwrap_or_else(|| term.clone());
            }
            _ => return term.clone(),
        };
        let parts: Vec<Term> = parts.iter().map(|part| self.normalise(part)).collect();
        let rewritten = self
            .worked_out(op, &parts)
            .or_else(|| self.logic(op, &parts))
            .or_else(|| self.picked(op, &parts))
            .or_else(|| self.unfold(op, &parts));
        rewritten.unwrap_or(Term::Apply(op, parts))
    }

    /// The list of a binder's values, if each of its sources is a written list of entries.
    fn unrolled(&self, sources: &[(Variable, Term)], body: &Term) -> Option<Term> {
        let mut bodies = vec![body.clone()];
        for (variable, source) in sources {
            let source = self.normalise(source);
            let items = self.written_entries(&source)?;
            if bodies.len().saturating_mul(items.len()) > MOST_UNROLLED {
                return None;
            }
            let is_variable = |part: &Term| matches!(part, Term::Var(own) if own.id == variable.id);
            let at = |body: &Term, item: &Term| {
                body.rewrite(&mut |part| is_variable(part).then(|| item.clone()))
            };
            let each_item = |body| items.iter().map(move |item| at(body, item));
            bodies = bodies.iter().flat_map(each_item).collect();
        }
        let values = bodies.iter().map(|body| self.normalise(body));
        Some(Term::Apply(Op::List(ListStyle::Brackets), values.collect()))
    }

    /// The items of a list that is written out in entries that are sure to exist, or in such lists.
    fn written_entries<'t>(&self, list: &'t Term) -> Option<&'t [Term]> {
        let Term::Apply(Op::List(_), items) = list else {
            return None;
        };
        let is_sure = |item: &Term| {
            let is_entry = self.size.is_some() && item.position(self.size).is_some();
            is_entry || self.written_entries(item).is_some()
        };
        items.iter().all(is_sure).then_some(items)
    }

    /// What an index or a pattern takes from a written list of entries.
    fn picked(&self, op: Op, parts: &[Term]) -> Option<Term> {
        let (items, position) = match (op, parts) {
            (Op::Index, [list, index @ Term::Const(_)]) => {
                let items = self.written_entries(list)?;
                let of_member = Term::of(Op::Index, [IT, index.clone()]);
                (items, of_member.position(Some(items.len()))?)
            }
            (Op::Part { part, parts }, [list]) => {
                let items = self.written_entries(list)?;
                if items.len() != parts {
                    return None;
                }
                (items, part)
            }
            _ => return None,
        };
        items.get(position).cloned()
    }

    /// The value of an operator whose arguments are all constants.
    fn worked_out(&self, op: Op, parts: &[Term]) -> Option<Term> {
        let values: Option<Vec<Value>> =
            parts.iter().map(|part| part.constant().cloned()).collect();
        op.apply(&values?).ok().map(Term::Const)
    }

    fn logic(&self, op: Op, parts: &[Term]) -> Option<Term> {
        Some(match (op, parts) {
            (Op::And | Op::Or, _) => self.joined(op, parts),
            (Op::Reduce(Reduce::All), [Term::Apply(Op::List(_), tests)]) => {
                self.joined(Op::And, tests)
            }
            (Op::Reduce(Reduce::Any), [Term::Apply(Op::List(_), tests)]) => {
                self.joined(Op::Or, tests)
            }
            (Op::Not, [test]) => self.opposite(test),
            _ => return None,
        })
    }

    /// `and` or `or`, without the parts that are settled.
    fn joined(&self, op: Op, parts: &[Term]) -> Term {
        let decisive = Term::Const(Value::Bool(op == Op::Or));
        let neutral = Term::Const(Value::Bool(op == Op::And));
        let mut open: Vec<Term> = parts
            .iter()
            .filter(|part| **part != neutral)
            .cloned()
            .collect();
        if let Some(at) = open.iter().position(|part| *part == decisive) {
            // The parts before it are still evaluated, and might be errors.
            if self.unfolds || at == 0 {
                return decisive;
            }
            open.truncate(at + 1);
        }
        if open.len() > 1 {
            return Term::Apply(op, open);
        }
        open.pop().unwrap_or(neutral)
    }

    /// `not test`, by De Morgan's law, or as the opposite comparison.
    fn opposite(&self, test: &Term) -> Term {
        let Term::Apply(op, parts) = test else {
            return test.negated();
        };
        // A test of what does not exist is false, and so is its opposite.
        let all_exist = || parts.iter().all(|part| self.exists(part));
        match op {
            Op::Or => Term::all(parts.iter().map(Term::negated)),
            Op::Test(Test::NotIn) if all_exist() => Term::of(Test::In, parts.clone()),
            Op::Test(Test::NotEqual) if all_exist() => Term::of(Test::Equal, parts.clone()),
            _ => test.negated(),
        }
    }

    /// Whether a term is sure to have a value.
    fn exists(&self, term: &Term) -> bool {
        if let Some(position) = term.position(None) {
            return self.size.is_some_and(|size| position < size);
        }
        match term.constant() {
            Some(value) => *value != Value::Missing,
            None => term.is_of_entries(Measure::Value) && self.size > Some(0),
        }
    }

    /// A shorthand, in terms of plainer tests.
    fn unfold(&self, op: Op, parts: &[Term]) -> Option<Term> {
        if !self.unfolds {
            return None;
        }
        match (op, parts) {
            (Op::Test(test @ (Test::Equal | Test::NotEqual)), [a, b])
                if a.sort() == Sort::Bool && b.sort() == Sort::Bool =>
            {
                let b = if test == Test::Equal {
                    b.clone()
                } else {
                    b.negated()
                };
                Some(self.both_or_neither(a, &b))
            }
            (Op::Test(Test::Equal), [Term::Entries(_), Term::Const(run)]) => {
                let run = run.to_entries().ok()?;
                (self.size == Some(run.len())).then(|| self.entry_by_entry(&run, 1))
            }
            (Op::Test(Test::Equal), [extreme, bound @ Term::Const(_)]) => reached(extreme, bound),
            (Op::Reduce(Reduce::Size), [Term::Entries(_)]) => self.size.map(Term::number),
            (Op::Index, [Term::Entries(_), Term::Const(index)]) => {
                let from_end = index.to_i128().filter(|index| *index < 0)?;
                let position = usize::try_from(self.size? as i128 + from_end).ok()?;
                Some(IT.at(position + 1))
            }
            (Op::Measure(measure), [Term::Entries(_), arguments @ ..]) => {
                self.unfold_measure(measure, arguments)
            }
            _ => None,
        }
    }

    fn unfold_measure(&self, measure: Measure, arguments: &[Term]) -> Option<Term> {
        let touches_itself = |ring, kind| Term::of(Measure::Apart { ring }, [IT, kind]).negated();
        match (measure, arguments) {
            (Measure::Starts, [Term::Const(run)]) => {
                Some(self.entry_by_entry(&run.to_entries().ok()?, 1))
            }
            (Measure::Ends, [Term::Const(run)]) => {
                let run = run.to_entries().ok()?;
                Some(self.entry_by_entry(&run, -(run.len() as i128)))
            }
            (Measure::Adjacent { ring }, [a, b]) if a == b => Some(touches_itself(ring, a.clone())),
            (Measure::Contains { ring }, [Term::Const(run)]) => {
                let [a, b] = &*run.to_entries().ok()? else {
                    return None;
                };
                let is_doubled_item = a == b && !matches!(a, Value::List(_));
                is_doubled_item.then(|| touches_itself(ring, Term::Const(a.clone())))
            }
            _ => None,
        }
    }

    fn both_or_neither(&self, a: &Term, b: &Term) -> Term {
        let both = Term::all([a.clone(), b.clone()]);
        let neither = Term::all([a.negated(), b.negated()]);
        self.normalise(&Term::of(Op::Or, [both, neither]))
    }

    /// The test that these items stand side by side, from the index `first` on.
    fn entry_by_entry(&self, run: &[Value], first: i128) -> Term {
        let is_at = |(item, index): (&Value, i128)| {
            Term::of(Test::Equal, [IT.at(index), Term::Const(item.clone())])
        };
        self.normalise(&Term::all(run.iter().zip(first..).map(is_at)))
    }
}

/// `max = 5` as `max <= 5 and has(5)`, and likewise for `min`.
fn reached(extreme: &Term, bound: &Term) -> Option<Term> {
    let sides = if extreme.is_of_entries(Reduce::Max) {
        [extreme.clone(), bound.clone()]
    } else if extreme.is_of_entries(Reduce::Min) {
        [bound.clone(), extreme.clone()]
    } else {
        return None;
    };
    let is_there = Term::of(Measure::Has, [IT, bound.clone()]);
    Some(Term::all([Term::of(Test::AtMost, sides), is_there]))
}
