//! Conditions on which entries are equal, as in poker hands and onto functions.

use itertools::Itertools;

use super::logic::sieve;
use super::slots::Row;
use crate::counting::explanation::condition::{IT, MeasureTest, allowed, is, measure_of};
use crate::counting::explanation::derivation::Derivation;
use crate::counting::explanation::draw::Draw;
use crate::counting::explanation::english::{counted, plural};
use crate::counting::explanation::formula::{
    Formula, binomial, factorial, multinomial, number, power, product,
};
use crate::counting::explanation::listing::{partitions, try_filter};
use crate::counting::explanation::method::SYMMETRY;
use crate::counting::explanation::problem::Problem;
use crate::counting::explanation::solver::Solver;
use crate::counting::measure::{Function, Measure, Member, Op, Reduce, Term};
use crate::counting::value::Value;

/// The ways to send each of `things` to one of `targets` so that none is missed.
pub(super) fn surjections(
    solver: &Solver,
    things: i128,
    targets: i128,
    (thing, target): (&str, &str),
) -> Derivation {
    let j = solver.wording.unused_name("j");
    let all = format!(
        "With no condition, each of the {} has {} to choose from",
        counted(things, thing),
        counted(targets, target)
    );
    let each = format!(
        "There are C({targets}, {j}) ways to pick {j} {} to be missed, and then ({targets} - {j})^{things} ways to miss them",
        plural(target)
    );
    sieve(&j, targets - 1, [all, each], |missed| {
        binomial(targets, missed.clone()) * power((number(targets) - missed).evaluated(), things)
    })
}

/// Words that use a set number of different items.
pub(super) fn onto(solver: &Solver, problem: &Problem) -> Option<Derivation> {
    let draw = problem
        .draw()
        .filter(|draw| draw.repeats && !draw.items.has_copies())?;
    let used = match &problem.tests[..] {
        [test] if is_onto(test, &draw) => draw.stock,
        tests => allowed(
            tests,
            |part| is(part, Reduce::Distinct),
            0..=draw.stock.min(draw.size),
        )?
        .into_iter()
        .exactly_one()
        .ok()?,
    };
    (used > 1 && used < draw.size).then_some(())?;
    let each = match draw.is_ordered {
        true => surjections(solver, draw.size, used, (solver.wording.noun, "value")),
        false => super::equation::stars_and_bars(draw.size - used, used).prefaced(format!(
            "Take one each of the {used} items, which leaves {} to choose freely",
            draw.size - used
        )),
    };
    Some(match used == draw.stock {
        true => each,
        false => each
            .prefaced(format!(
                "Suppose that the {used} values to be used are already chosen"
            ))
            .followed_by(
                format!(
                    "They can be chosen from the {} in C({}, {used}) ways",
                    draw.stock, draw.stock
                ),
                |each| binomial(draw.stock, used) * each,
            ),
    })
}

fn is_onto(term: &Term, draw: &Draw) -> bool {
    matches!(measure_of(term), Some((Measure::Onto, items)) if matches!(items[..], [Value::Collection(items)] if items.letters() == draw.items.letters()))
}

/// The list whose repeats a measure looks at: `it`, or a key of each entry.
fn repeats_in(term: &Term) -> Option<&Term> {
    let Term::Apply(Op::Reduce(Reduce::Distinct | Reduce::Unique | Reduce::Shape), list) = term
    else {
        return None;
    };
    list.first().filter(|list| match list {
        Term::Map(sources, key) => {
            matches!(sources[..], [(_, Term::Entries(_))]) && !key.reads_member()
        }
        list => matches!(list, Term::Entries(_)),
    })
}

pub(super) fn by_shape(solver: &Solver, problem: &Problem) -> Option<Derivation> {
    let mut draw = problem
        .draw()
        .filter(|draw| draw.is_ordered || !draw.repeats)?;
    let row = if draw.is_ordered && !draw.is_multiset {
        Some(Row::of(problem)?)
    } else {
        None
    };
    draw.repeats = row.as_ref().map_or(draw.repeats, |row| row.repeats);
    let measure_test = MeasureTest::of(
        row.as_ref().map_or(&problem.tests, |row| &row.rest),
        |part| repeats_in(part).is_some(),
    )?;
    let list = match measure_test
        .measures
        .iter()
        .filter_map(repeats_in)
        .dedup()
        .at_most_one()
        .ok()?
    {
        None | Some(Term::Entries(_)) if draw.is_multiset && !draw.is_permutation() => &IT,
        list => list.filter(|_| !draw.is_multiset)?,
    };
    let key = |object: Value| {
        list.evaluate(&Member::of([object]), problem.order.as_deref())
            .ok()
    };
    let classes = draw
        .objects()?
        .into_iter()
        .map(key)
        .collect::<Option<Vec<_>>>()?
        .into_iter()
        .counts();
    let stocks = classes
        .values()
        .map(|stock| *stock as i128)
        .sorted()
        .rev()
        .collect_vec();
    let each = if draw.is_multiset {
        1
    } else {
        *stocks.iter().all_equal_value().ok()?
    };
    let passes = |shape: &Vec<i128>| {
        let sample = Value::list(
            shape
                .iter()
                .enumerate()
                .flat_map(|(at, times)| vec![Value::number(at); *times as usize]),
        );
        let measure = |term: &Term| {
            if let Term::Apply(op, _) = term {
                op.apply(std::slice::from_ref(&sample), None).ok()
            } else {
                None
            }
        };
        let fits = draw.repeats
            || shape
                .iter()
                .zip(&stocks)
                .all(|(times, stock)| times <= stock);
        Some(
            fits && measure_test.holds(
                measure_test
                    .measures
                    .iter()
                    .map(measure)
                    .collect::<Option<Vec<_>>>()?,
                None,
            )?,
        )
    };
    let shapes = try_filter(partitions(draw.size, stocks.len() as i128)?, passes)
        .filter(|shapes| shapes.len() <= 8)?;
    let uses = |function| {
        list.has(&|part| matches!(part, Term::Apply(Op::Function(used), _) if *used == function))
    };
    let noun = if uses(Function::Face) {
        "face"
    } else if uses(Function::Suit) {
        "suit"
    } else if draw.is_multiset {
        solver.wording.item()
    } else {
        "value"
    };
    let hand = Hand {
        draw,
        stocks,
        each,
        noun,
        item: solver.wording.item(),
    };
    let derivation = hand.of_shapes(&shapes);
    match &row
        .iter()
        .flat_map(|row| row.slots.iter().enumerate())
        .filter(|(_, slot)| (slot.len() as i128) < hand.draw.stock)
        .collect_vec()[..]
    {
        [] => Some(derivation),
        [(place, slot)] => {
            let (name, fitting, stock) = (
                solver.wording.entry(*place),
                slot.len() as i128,
                hand.draw.stock,
            );
            let words = format!(
                "Each of the {stock} items is {name} equally often, and {fitting} of them may be"
            );
            Some(
                derivation
                    .prefaced(format!("For now, let {name} be anything"))
                    .followed_by(words, |all| all * fitting / stock)
                    .under_method(SYMMETRY),
            )
        }
        _ => None,
    }
}

/// A draw from classes of objects.
struct Hand {
    draw: Draw,
    /// How many objects each class has.
    stocks: Vec<i128>,
    /// How many of those can be told apart.
    each: i128,
    /// What a class is called, and one of its objects.
    noun: &'static str,
    item: &'static str,
}

impl Hand {
    fn of_shapes(&self, shapes: &[Vec<i128>]) -> Derivation {
        let ways =
            |shape: &Vec<i128>| product(self.choices(shape).into_iter().map(|(_, ways)| ways));
        match shapes {
            [] => Derivation::impossible("No pattern of repeats meets the condition"),
            [shape] => Derivation::multiplying(self.choices(shape)),
            _ => {
                let then = match (self.draw.is_ordered, self.draw.is_multiset) {
                    (true, _) => " and then their places",
                    (false, false) => " and then the items of each",
                    (false, true) => "",
                };
                let enough = if self.draw.is_multiset {
                    " from those with enough copies"
                } else {
                    ""
                };
                let words = format!(
                    "List the patterns of repeats, where 2 + 1 means a pair and a single. For each, choose the {}{enough}{then}",
                    plural(self.noun)
                );
                Derivation::tabulating(
                    words,
                    &["pattern"],
                    shapes
                        .iter()
                        .map(|shape| (vec![shape.iter().join(" + ")], ways(shape)))
                        .collect(),
                )
            }
        }
    }

    fn choices(&self, shape: &[i128]) -> Vec<(String, Formula)> {
        let (mut used, mut choices) = (0, Vec::new());
        for (alike, times) in shape.iter().dedup_with_count() {
            let (alike, each) = (alike as i128, self.each);
            let left = self
                .stocks
                .iter()
                .filter(|stock| self.draw.repeats || *stock >= times)
                .count() as i128
                - used;
            let how_often = match times {
                1 => "once".to_owned(),
                2 => "twice".to_owned(),
                _ => format!("{times} times"),
            };
            let pool = format!(
                "{left} {}{}",
                if used > 0 { "other " } else { "" },
                plural(self.noun)
            );
            let (objects, words) = match self.draw.repeats {
                _ if each == 1 => (number(1), String::new()),
                true => (
                    power(each, *times),
                    format!(", with {} to pick from each time", counted(each, self.item)),
                ),
                false => (
                    binomial(each, *times),
                    match alike {
                        1 => format!(", and {times} of its {}", counted(each, self.item)),
                        _ => format!(", and for each {times} of its {}", counted(each, self.item)),
                    },
                ),
            };
            choices.push((
                format!("Choose {alike} of the {pool} to occur {how_often}{words}"),
                binomial(left, alike) * power(objects, alike),
            ));
            used += alike;
        }
        let orders = if self.draw.repeats || self.draw.is_multiset {
            multinomial(shape)
        } else {
            factorial(self.draw.size)
        };
        choices.extend(
            (self.draw.is_ordered && orders.text != "1")
                .then(|| ("Arrange them in a row".to_owned(), orders)),
        );
        choices
    }
}
