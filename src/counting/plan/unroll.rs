//! Writes out a binder over `it` as tests of the items, so that the two spellings meet.

use itertools::Itertools;

use crate::counting::measure::{Measure, Op, Reduce, Sort, Term, Test, Variable, normal_form};
use crate::counting::value::{Collection, ListStyle, Value};

/// A binder is left as it is if it would make more tests than this.
const MOST_TESTS: i128 = 20_000;

const IT: Term = Term::Entries(Sort::Number);

/// The entries of a permutation are all the items. A body that looks into the member can be
/// followed only if it knows which item it is about.
pub(super) fn over_all_items(items: &Collection, condition: &Term) -> Term {
    unrolled(condition, &|binder| {
        if !binder.body.reads_member() {
            return None;
        }
        Some(
            binder
                .passes(items)?
                .into_iter()
                .map(|(_, test)| test)
                .collect(),
        )
    })
}

/// The entries of a set are the items that it has. A test of several entries at once becomes tests
/// of which items it has, if it asks nothing else of the set.
pub(super) fn over_chosen_items(items: &Collection, condition: &Term) -> Term {
    let has = |item: &Value| {
        if !items.contains(item) {
            return Term::FALSE;
        }
        Term::of(Measure::Has, [IT, Term::Const(item.clone())])
    };
    let by_has = |part: &Term| match part {
        Term::Apply(Op::Test(test @ (Test::In | Test::NotIn)), sides) => match &sides[..] {
            [Term::Const(item @ Value::Number(_)), Term::Entries(_)] if *test == Test::In => {
                Some(has(item))
            }
            [Term::Const(item @ Value::Number(_)), Term::Entries(_)] => Some(has(item).negated()),
            _ => None,
        },
        Term::Apply(Op::Measure(Measure::Has), sides) => match &sides[..] {
            [Term::Entries(_), Term::Const(item @ Value::Number(_))] => Some(has(item)),
            _ => None,
        },
        _ => None,
    };

    unrolled(condition, &|binder| {
        if binder.variables.len() == 1 && !binder.body.reads_member() || binder.body.may_fail() {
            return None;
        }
        let mut tests = Vec::new();
        for (entries, test) in binder.passes(items)? {
            let test = normal_form(&test.rewrite(&mut &by_has), None);
            let beyond_has =
                test.rewrite(&mut |part| part.is_of_entries(Measure::Has).then_some(Term::TRUE));
            if beyond_has.reads_member() {
                return None;
            }
            let are_there = entries.iter().unique().map(has);
            tests.push(match binder.reduce {
                Reduce::All if test == Term::TRUE => continue,
                Reduce::All => Term::of(
                    Op::Or,
                    are_there
                        .map(|has| has.negated())
                        .chain([test])
                        .collect_vec(),
                ),
                _ if test == Term::FALSE => continue,
                _ => Term::all(are_there.chain([test])),
            });
        }
        Some(tests)
    })
}

/// `all`, `any` or `count`, with every name over `it`.
struct Binder<'a> {
    reduce: Reduce,
    variables: Vec<&'a Variable>,
    body: &'a Term,
}

/// The condition with each such binder replaced by the tests that `tests_of` has for it.
fn unrolled(condition: &Term, tests_of: &dyn Fn(&Binder) -> Option<Vec<Term>>) -> Term {
    let mut has_changed = false;
    let written_out = condition.rewrite(&mut |part| {
        let binder = Binder::of(part)?;
        let tests = tests_of(&binder).filter(|tests| !tests.is_empty())?;
        has_changed = true;
        Some(Term::of(
            binder.reduce,
            [Term::of(Op::List(ListStyle::Brackets), tests)],
        ))
    });
    if has_changed {
        normal_form(&written_out, None)
    } else {
        written_out
    }
}

impl Binder<'_> {
    fn of(term: &Term) -> Option<Binder<'_>> {
        let Term::Apply(Op::Reduce(reduce @ (Reduce::All | Reduce::Any | Reduce::Count)), list) =
            term
        else {
            return None;
        };
        let [Term::Map(sources, body)] = &list[..] else {
            return None;
        };
        let is_over_entries = sources
            .iter()
            .all(|(_, source)| matches!(source, Term::Entries(_)));
        let variables = sources.iter().map(|(variable, _)| variable).collect();
        (is_over_entries && term.is_closed()).then_some(Binder {
            reduce: *reduce,
            variables,
            body,
        })
    }

    /// Each way to give the names items, with the body for it. The items must be numbers.
    fn passes(&self, items: &Collection) -> Option<Vec<(Vec<Value>, Term)>> {
        let passes = items
            .letters()
            .checked_pow(self.variables.len().try_into().ok()?)?;
        if passes > MOST_TESTS || !items.has_only_numbers() {
            return None;
        }
        let each = self.variables.iter().map(|_| items.items().collect_vec());
        let pass = |values: Vec<Value>| {
            let test = self.body.rewrite(&mut |part| {
                let at = self
                    .variables
                    .iter()
                    .position(|variable| matches!(part, Term::Var(used) if used == *variable))?;
                Some(Term::Const(values[at].clone()))
            });
            (values, normal_form(&test, None))
        };
        Some(each.multi_cartesian_product().map(pass).collect())
    }
}
