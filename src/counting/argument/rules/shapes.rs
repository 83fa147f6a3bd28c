//! Conditions on which entries are equal, as in poker hands and onto functions.

use itertools::Itertools;

use super::slots::Row;
use crate::counting::argument::clue::{Gauge, allowed, is, measure_of};
use crate::counting::argument::formula::{
    Formula, alternating, binomial, factorial, multinomial, number, power, product, sum,
};
use crate::counting::argument::problem::{Draw, Problem, keep, partitions};
use crate::counting::argument::step::{CASES, INCLUSION_EXCLUSION, PRODUCT_RULE, SYMMETRY};
use crate::counting::argument::voice::{counted, plural};
use crate::counting::argument::{Argument, Step, Tutor};
use crate::counting::measure::{Function, Measure, Member, Op, Reduce, Term};
use crate::counting::value::Value;

/// The ways to send each of `things` to one of `targets` so that none is missed.
pub(super) fn surjections(tutor: &Tutor, things: i128, targets: i128, (thing, target): (&str, &str)) -> Argument {
    let letter = tutor.voice.letter("j");
    let total = alternating(&letter, targets, |missed| {
        binomial(targets, missed.clone()) * power((number(targets) - missed).folded(), things)
    });
    let steps = [
        Step::gives(
            format!(
                "With no condition, each of the {} has {} to choose from",
                counted(things, thing),
                counted(targets, target)
            ),
            &power(targets, things),
        ),
        Step::says(format!(
            "There are C({targets}, {letter}) ways to pick {letter} {} to be missed, and then ({targets} - {letter})^{things} ways to miss them",
            plural(target)
        )),
        Step::gives("Take away those that miss one, add back those that miss two, and so on", &total),
    ];
    Argument::new(INCLUSION_EXCLUSION, steps, total)
}

/// Words that use a set number of different items.
pub(super) fn onto(tutor: &Tutor, problem: &Problem) -> Option<Argument> {
    let draw = problem.draw().filter(|draw| draw.repeats && !draw.items.has_copies())?;
    let used = match &problem.tests[..] {
        [test] if is_onto(test, &draw) => draw.stock,
        tests => allowed(tests, |part| is(part, Reduce::Distinct), 0..=draw.stock.min(draw.size))?
            .into_iter()
            .exactly_one()
            .ok()?,
    };
    (used > 1 && used < draw.size).then_some(())?;
    let each = match draw.is_ordered {
        true => surjections(tutor, draw.size, used, (tutor.voice.noun, "value")),
        false => super::equation::stars_and_bars(draw.size - used, used)
            .after(format!("Take one each of the {used} items, which leaves {} to choose freely", draw.size - used)),
    };
    Some(match used == draw.stock {
        true => each,
        false => each
            .after(format!("Suppose that the {used} values to be used are already chosen"))
            .then(format!("They can be chosen from the {} in C({}, {used}) ways", draw.stock, draw.stock), |each| {
                binomial(draw.stock, used) * each
            }),
    })
}

fn is_onto(term: &Term, draw: &Draw) -> bool {
    matches!(measure_of(term), Some((Measure::Onto, items)) if matches!(items[..], [Value::Collection(items)] if items.letters() == draw.items.letters()))
}

/// The list whose repeats a measure looks at: `it`, or a key of each entry.
fn repeats_in(term: &Term) -> Option<&Term> {
    let Term::Apply(Op::Reduce(Reduce::Distinct | Reduce::Unique | Reduce::Shape), list) = term else { return None };
    list.first().filter(|list| match list {
        Term::Map(sources, key) => matches!(sources[..], [(_, Term::Entries(_))]) && !key.reads_member(),
        list => matches!(list, Term::Entries(_)),
    })
}

pub(super) fn by_shape(tutor: &Tutor, problem: &Problem) -> Option<Argument> {
    let mut draw = problem.draw().filter(|draw| !draw.is_multiset && (draw.is_ordered || !draw.repeats))?;
    let row = if draw.is_ordered { Some(Row::of(problem)?) } else { None };
    draw.repeats = row.as_ref().map_or(draw.repeats, |row| row.repeats);
    let gauge = Gauge::of(row.as_ref().map_or(&problem.tests, |row| &row.rest), |part| repeats_in(part).is_some())?;
    let list = gauge.measures.iter().filter_map(repeats_in).dedup().exactly_one().ok()?;
    let key = |object: Value| list.evaluate(&Member::of([object]), problem.order.as_deref()).ok();
    let classes = draw.objects()?.into_iter().map(key).collect::<Option<Vec<_>>>()?.into_iter().counts();
    let (values, each) = (classes.len() as i128, *classes.values().all_equal_value().ok()? as i128);
    let passes = |shape: &Vec<i128>| {
        let sample =
            Value::list(shape.iter().enumerate().flat_map(|(at, times)| vec![Value::number(at); *times as usize]));
        let measure = |term: &Term| {
            if let Term::Apply(op, _) = term { op.apply(std::slice::from_ref(&sample), None).ok() } else { None }
        };
        let fits = draw.repeats || shape.iter().all(|times| *times <= each);
        Some(fits && gauge.holds(gauge.measures.iter().map(measure).collect::<Option<Vec<_>>>()?, None)?)
    };
    let shapes = keep(partitions(draw.size, values)?, passes).filter(|shapes| shapes.len() <= 8)?;
    let uses = |function| list.has(&|part| matches!(part, Term::Apply(Op::Function(used), _) if *used == function));
    let noun = if uses(Function::Face) {
        "face"
    } else if uses(Function::Suit) {
        "suit"
    } else {
        "value"
    };
    let hand = Hand { draw, values, each, noun };
    let argument = hand.of_shapes(&shapes);
    match &row
        .iter()
        .flat_map(|row| row.slots.iter().enumerate())
        .filter(|(_, slot)| (slot.len() as i128) < hand.draw.stock)
        .collect_vec()[..]
    {
        [] => Some(argument),
        [(place, slot)] => {
            let (name, fitting, stock) = (tutor.voice.entry(*place), slot.len() as i128, hand.draw.stock);
            let words = format!("Each of the {stock} items is {name} equally often, and {fitting} of them may be");
            Some(
                argument
                    .after(format!("For now, let {name} be anything"))
                    .then(words, |all| all * fitting / stock)
                    .within(SYMMETRY),
            )
        }
        _ => None,
    }
}

/// A draw from `values` classes of `each` objects.
struct Hand {
    draw: Draw,
    values: i128,
    each: i128,
    noun: &'static str,
}

impl Hand {
    fn of_shapes(&self, shapes: &[Vec<i128>]) -> Argument {
        let ways = |shape: &Vec<i128>| product(self.choices(shape).into_iter().map(|(_, ways)| ways));
        match shapes {
            [] => Argument::none("No pattern of repeats meets the condition"),
            [shape] => {
                let steps = self.choices(shape).iter().map(|(words, ways)| Step::gives(words, ways)).collect_vec();
                Argument::new(PRODUCT_RULE, steps, ways(shape)).then("Multiply", |total| total)
            }
            _ => {
                let then = if self.draw.is_ordered { "their places" } else { "the items of each" };
                let words = format!(
                    "List the patterns of repeats that meet the condition. For each, choose the {} and then {then}",
                    plural(self.noun)
                );
                let rows = shapes.iter().map(|shape| vec![shape.iter().join(" + "), ways(shape).working()]);
                Argument::new(
                    CASES,
                    [Step::says(words).with_table(["pattern", "ways"], rows)],
                    sum(shapes.iter().map(ways)),
                )
                .then("Add the cases", |total| total)
            }
        }
    }

    fn choices(&self, shape: &[i128]) -> Vec<(String, Formula)> {
        let (mut left, mut choices) = (self.values, Vec::new());
        for (alike, times) in shape.iter().dedup_with_count() {
            let (alike, each) = (alike as i128, self.each);
            let how_often = match times {
                1 => "once".to_owned(),
                2 => "twice".to_owned(),
                _ => format!("{times} times"),
            };
            let pool = format!("{left} {}{}", if left < self.values { "other " } else { "" }, plural(self.noun));
            let (objects, words) = match self.draw.repeats {
                _ if each == 1 => (number(1), String::new()),
                true => (power(each, *times), format!(", with {each} items to pick from each time")),
                false => (
                    binomial(each, *times),
                    format!(", and {times} of the {each} items of {}", if alike == 1 { "it" } else { "each" }),
                ),
            };
            choices.push((
                format!("Choose {alike} of the {pool} to occur {how_often}{words}"),
                binomial(left, alike) * power(objects, alike),
            ));
            left -= alike;
        }
        let orders = if self.draw.repeats { multinomial(shape) } else { factorial(self.draw.size) };
        choices
            .extend((self.draw.is_ordered && orders.text != "1").then(|| ("Arrange them in a row".to_owned(), orders)));
        choices
    }
}
