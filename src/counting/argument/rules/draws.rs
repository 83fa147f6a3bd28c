//! The basic counts of `perm`, `words` and `choose`, and the rules that turn one draw into a simpler one.

use itertools::Itertools;
use num_integer::Integer;

use super::equation::stars_and_bars;
use crate::counting::argument::clue::{
    allowed, entry, for_all, is, is_of_each, measure_of, of_entries, only_place, place_of, places,
};
use crate::counting::argument::formula::{Formula, binomial, factorials, falling, number, power, product, series};
use crate::counting::argument::problem::{Draw, Problem, keep, pool};
use crate::counting::argument::step::{COMBINATIONS, PRODUCT_RULE, SUM_RULE};
use crate::counting::argument::voice::{choice_of, counted, listed};
use crate::counting::argument::{Argument, Tutor};
use crate::counting::family::{Pool, Selections};
use crate::counting::measure::{Measure, Op, Reduce, Term, Trend};
use crate::counting::symmetry::Group;
use crate::counting::value::Value;

/// The ways to draw `size` things from `stock` different ones.
pub(in crate::counting::argument) fn ways(draw: &Draw, stock: i128, size: impl Into<Formula>) -> Formula {
    let size = size.into();
    match (draw.is_ordered, draw.repeats) {
        (true, true) => power(stock, size),
        (true, false) => falling(stock, size),
        (false, true) if stock == 0 => power(stock, size),
        (false, true) => binomial((size.clone() + (stock - 1)).folded(), size),
        (false, false) => binomial(stock, size),
    }
}

/// No condition, but perhaps on the size.
pub(super) fn unconditional(tutor: &Tutor, problem: &Problem) -> Option<Argument> {
    let (draw, sizes) = (problem.draw_of_any_size()?, problem.family.pool()?.sizes.clone());
    let Draw { stock, size, .. } = draw;
    let is_every_subset = !draw.is_ordered && !draw.repeats && sizes == (0..=stock) && problem.tests.is_empty();
    if sizes.is_empty() {
        return Some(Argument::none(format!("No member of that size can be made from {}", counted(stock, "item"))));
    } else if is_every_subset && draw.is_multiset {
        let options = product(draw.copies()?.iter().map(|(_, copies)| number(*copies) + 1));
        return Some(Argument::brief(PRODUCT_RULE, "Of each item take any number of its copies, or none", options));
    } else if is_every_subset {
        return Some(Argument::brief(
            PRODUCT_RULE,
            format!("Each of the {stock} items is either in or out"),
            power(2, stock),
        ));
    } else if draw.is_multiset {
        return None;
    } else if problem.draw().is_none() {
        let sizes = allowed(&problem.tests, |part| is(part, Reduce::Size), sizes)?;
        let letter = tutor.voice.letter("k");
        let manner = if draw.is_ordered { "line up" } else { "choose" };
        let words = format!(
            "The size is {}. For each size, count the ways to {manner} that many of the {stock} items, and add",
            choice_of(&sizes)
        );
        let total = series(&letter, &sizes, |size| ways(&draw, stock, size));
        return Some(if sizes.is_empty() {
            Argument::none("No size is allowed")
        } else {
            Argument::brief(SUM_RULE, words, total)
        });
    }
    problem.tests.is_empty().then_some(())?;
    let (method, words) = match (draw.is_ordered, draw.repeats) {
        _ if size == 0 => (PRODUCT_RULE, "There is just one way to take nothing".to_owned()),
        _ if stock == 0 => return Some(Argument::none("There is nothing to draw")),
        (true, _) if size == 1 => (PRODUCT_RULE, format!("Pick one of the {}", counted(stock, "item"))),
        (true, true) => {
            (PRODUCT_RULE, format!("Each of the {} has {}", tutor.voice.some(size), counted(stock, "choice")))
        }
        (true, false) => (
            PRODUCT_RULE,
            format!(
                "Fill the {size} places in turn, with {stock} choices for the first, {} for the next, and so on",
                stock - 1
            ),
        ),
        (false, false) => (COMBINATIONS, format!("Choose {size} of the {}, in no order", counted(stock, "item"))),
        (false, true) => {
            let words = format!(
                "All that matters is how often each of the {stock} items is taken, and those numbers add up to {size}"
            );
            return Some(stars_and_bars(size, stock).after(words));
        }
    };
    Some(Argument::brief(method, words, ways(&draw, stock, size)))
}

/// Orders of all of a collection with copies: tell the copies apart, then divide.
pub(super) fn copies(tutor: &Tutor, problem: &Problem) -> Option<Argument> {
    let copies = problem.draw().filter(|draw| draw.is_multiset && draw.is_permutation())?.copies()?;
    // A turn can map a ring to itself only if the numbers of copies have a common factor.
    let is_free = match problem.symmetry.as_deref() {
        Some(Group::Ring { turns: true, flips: false }) => {
            copies.iter().fold(0, |common, (_, next)| next.gcd(&common)) == 1
        }
        other => other.is_none(),
    };
    is_free.then_some(())?;
    let repeated =
        copies.into_iter().filter(|(_, copies)| *copies > 1).sorted_by_key(|(_, copies)| -copies).collect_vec();
    let names = listed(repeated.iter().map(|(item, copies)| format!("{copies} of {}", item.brief())));
    let overcount = factorials(repeated.iter().map(|(_, copies)| *copies));
    let labelled = tutor.solve(&Problem { is_labelled: true, ..problem.clone() })?;
    let words =
        format!("Swapping copies of one item changes nothing, so each result was counted {} times", overcount.text);
    let labelled = labelled.after(format!("Pretend at first that the copies ({names}) can be told apart"));
    Some(labelled.then(words, |all| all / overcount).within("dividing out copies"))
}

/// A test of each entry only says which items can be used.
pub(super) fn narrowing(tutor: &Tutor, problem: &Problem) -> Option<Argument> {
    let (draw, sizes) = (problem.draw_of_any_size()?, problem.family.pool()?.sizes.clone());
    let (each, rest) = problem.split(is_of_each);
    if each.is_empty() || draw.size == 0 && !problem.passes(&each, [])? {
        return None;
    }
    let usable = keep(draw.objects()?, |object| problem.passes(&each, [object.clone()]))?;
    let words = match usable.len() as i128 {
        0 => "No item can be used".to_owned(),
        left if left == draw.stock => "Every item can be used".to_owned(),
        left => format!("Only {left} of the {} items can be used, namely {}", draw.stock, tutor.voice.set(&usable)),
    };
    Some(tutor.solve(&problem.drawing(&draw, Pool { sizes, ..pool(usable, 0) }, rest))?.after(words))
}

/// Entries that must rise or fall are a selection, which can be sorted in just one way.
pub(super) fn sorted(tutor: &Tutor, problem: &Problem) -> Option<Argument> {
    let draw = problem.draw().filter(|draw| draw.is_ordered && !draw.items.has_copies() && draw.size > 1)?;
    let (at, trend) = problem.tests.iter().enumerate().find_map(|(at, test)| match measure_of(test)? {
        (Measure::Trend(trend), _) => Some((at, trend)),
        _ => None,
    })?;
    let repeats = draw.repeats && matches!(trend, Trend::Nondecreasing | Trend::Nonincreasing);
    let mut objects = draw.objects()?;
    if matches!(trend, Trend::Decreasing | Trend::Nonincreasing) {
        objects.reverse();
    }
    let (mut size, mut rest, mut words) = (draw.size, problem.except(at), Vec::new());
    // The first entry bounds the others from one side, and the last from the other.
    for place in [0, draw.size as usize - 1] {
        let tests = rest.extract_if(.., |test| only_place(test) == Some(place)).collect_vec();
        let fits = keep(objects.clone(), |object| problem.passes(&tests, vec![object.clone(); place + 1]))?;
        let start = fits.first().and_then(|first| objects.iter().position(|object| object == first));
        match (start, &fits[..]) {
            _ if tests.is_empty() => {}
            (None, _) => return Some(Argument::none(format!("No value fits {}", tutor.voice.entry(place)))),
            (Some(start), [only]) => {
                (objects, size) = (objects.split_off(start + usize::from(!repeats)), size - 1);
                words.push(format!(
                    "Since {} is {}, the others come from {}",
                    tutor.voice.entry(place),
                    only.brief(),
                    tutor.voice.set(&objects)
                ));
            }
            (Some(start), _) if start + fits.len() == objects.len() => {
                words.push(format!(
                    "Because of {}, all of them come from {}",
                    tutor.voice.entry(place),
                    tutor.voice.set(&fits)
                ));
                objects = fits;
            }
            _ => return None,
        }
        objects.reverse();
    }
    let ignores_order = |test: &Term| size == draw.size && Group::Listed(Vec::new()).keeps(test);
    rest.iter().all(ignores_order).then_some(())?;
    words.push("The order is forced, so all that matters is which items are taken".to_owned());
    let selection = tutor.solve(&problem.about(Selections::new(pool(objects, size), repeats), rest))?;
    Some(words.into_iter().rev().fold(selection, Argument::after))
}

/// A selection of numbers with a least gap between each and the next.
pub(super) fn spaced(_: &Tutor, problem: &Problem) -> Option<Argument> {
    let draw = problem.draw().filter(|draw| !draw.is_ordered && !draw.repeats && !draw.items.has_copies())?;
    let is_of_pairs = |test: &Term| for_all(test).is_some_and(|list| is(list, Measure::Pairs { ring: false }));
    (!problem.tests.is_empty() && problem.tests.iter().all(is_of_pairs) && draw.size > 1 && draw.stock <= 300)
        .then_some(())?;
    let objects = draw.objects()?;
    let fits =
        |(a, b): &(usize, usize)| problem.passes(&problem.tests, [objects.get(*a)?.clone(), objects.get(*b)?.clone()]);
    let pairs = || (0..objects.len()).flat_map(|b| (0..b).map(move |a| (a, b)));
    let passing = keep(pairs(), fits)?;
    let gap = passing.iter().map(|(a, b)| b - a).min()?;
    (pairs().filter(|(a, b)| b - a >= gap).count() == passing.len()).then_some(())?;
    let (spare, size) = (gap as i128 - 1, draw.size);
    let left = (draw.stock - spare * (size - 1)).max(0);
    let words = format!(
        "Each chosen item but the last is followed by at least {spare} that must be skipped. Take those {} out, and {left} of the {} are left",
        spare * (size - 1),
        draw.stock
    );
    Some(
        Argument::brief("closing the gaps", format!("Any {size} of those can be chosen"), binomial(left, size))
            .after(words),
    )
}

pub(super) fn palindrome(tutor: &Tutor, problem: &Problem) -> Option<Argument> {
    let draw = problem.draw().filter(|draw| draw.is_ordered && draw.repeats && !draw.items.has_copies())?;
    let (mirrors, rest) = problem.split(|test| is(test, Measure::Palindrome));
    let size = usize::try_from(draw.size).ok()?;
    let is_kept = |test: &Term| {
        places(test).is_some_and(|places| places.iter().all(|place| *place < size))
            || super::burnside::sees_only_which(test)
    };
    (!mirrors.is_empty() && rest.iter().all(is_kept)).then_some(())?;
    let fold = |test: &Term| test.rewrite(&mut |part| place_of(part).map(|place| entry(place.min(size - 1 - place))));
    let half = size.div_ceil(2) as i128;
    let first_half =
        problem.drawing(&draw, Pool { items: draw.items.clone(), sizes: half..=half }, rest.iter().map(fold));
    Some(tutor.solve(&first_half)?.after(format!("A palindrome is settled by its first {}", tutor.voice.some(half))))
}

/// The measure that says how often a kind occurs, as `count`, `has` or `all` gives it.
pub(super) fn kind_counted(term: &Term) -> Option<&Value> {
    match of_entries(term)? {
        (Op::Measure(Measure::CountOf | Measure::Has | Measure::AllOf), [kind]) => kind.constant(),
        _ => None,
    }
}
