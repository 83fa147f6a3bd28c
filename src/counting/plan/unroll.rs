//! Writes out a test of a whole list as tests of its parts, so that two spellings meet: a binder
//! over `it` and one over the items, or two slices compared whole and entry by entry.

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

/// Two slices of a member with so many entries are equal if each entry of one is that of the other.
/// A search can then turn back as soon as it has seen them.
pub(super) fn slices_by_entries(size: usize, condition: &Term) -> Term {
    condition.rewrite(&mut |part| {
        let Term::Apply(Op::Test(test @ (Test::Equal | Test::NotEqual)), sides) = part else {
            return None;
        };
        let (one, other) = sides
            .iter()
            .map(|side| entries_of_slice(side, size))
            .collect_tuple()?;
        let (one, other) = one
            .zip(other)
            .filter(|(one, other)| one.len() == other.len())?;
        let tests = one
            .into_iter()
            .zip(other)
            .map(|(a, b)| Term::of(*test, [a, b]));
        let join = if *test == Test::Equal {
            Op::And
        } else {
            Op::Or
        };
        Some(normal_form(
            &Term::of(join, tests.collect_vec()),
            Some(size),
        ))
    })
}

/// The entries of `it[a..b]`, if they are numbers or texts, and both ends are inside the member.
fn entries_of_slice(slice: &Term, size: usize) -> Option<Vec<Term>> {
    let Term::Apply(Op::Slice, parts) = slice else {
        return None;
    };
    let [it @ Term::Entries(sort), from, to] = &parts[..] else {
        return None;
    };
    let position =
        |index: &Term| Term::of(Op::Index, [it.clone(), index.clone()]).position(Some(size));
    let positions = position(from)?..=position(to)?;
    (sort.is_single() && !positions.is_empty())
        .then(|| positions.map(|position| it.at(position + 1)).collect())
}
