//! The basic counts of `perm`, `words` and `choose`, and the rules that turn one draw into a simpler one.

use itertools::Itertools;
use num_integer::Integer;

use super::equation::stars_and_bars;
use crate::counting::explanation::condition::{
    allowed, entry, for_all, is, is_of_each, measure_of, of_entries, only_place, places,
};
use crate::counting::explanation::derivation::Derivation;
use crate::counting::explanation::draw::{Draw, pool};
use crate::counting::explanation::english::{choice_of, counted, listed};
use crate::counting::explanation::formula::{
    Formula, binomial, factorials, falling, number, power, product, series,
};
use crate::counting::explanation::listing::{MOST_LISTED, try_filter};
use crate::counting::explanation::method::{COMBINATIONS, PRODUCT_RULE, SUM_RULE};
use crate::counting::explanation::problem::Problem;
use crate::counting::explanation::solver::Solver;
use crate::counting::family::Selections;
use crate::counting::measure::{Measure, Op, Reduce, Term, Trend};
use crate::counting::symmetry::Group;
use crate::counting::tree::Pool;
use crate::counting::value::Value;

/// The ways to draw `size` things from `stock` different ones.
pub(in crate::counting::explanation) fn ways(
    draw: &Draw,
    stock: i128,
    size: impl Into<Formula>,
) -> Formula {
    let size = size.into();
    match (draw.is_ordered, draw.repeats) {
        (true, true) => power(stock, size),
        (true, false) => falling(stock, size),
        (false, true) if stock == 0 => power(stock, size),
        (false, true) => binomial((size.clone() + (stock - 1)).evaluated(), size),
        (false, false) => binomial(stock, size),
    }
}

/// No condition, but perhaps on the size.
pub(super) fn unconditional(solver: &Solver, problem: &Problem) -> Option<Derivation> {
    let (draw, sizes) = (
        problem.draw_of_any_size()?,
        problem.family.pool()?.sizes.clone(),
    );
    let Draw { stock, size, .. } = draw;
    let is_subsets = !draw.is_ordered && !draw.repeats && problem.tests.is_empty();
    let is_every_subset = is_subsets && sizes == (0..=stock);
    if sizes.is_empty() {
        return Some(Derivation::impossible(format!(
            "No member of that size can be made from {}",
            counted(stock, "item")
        )));
    } else if is_every_subset && draw.is_multiset {
        let options = product(draw.copies()?.iter().map(|(_, copies)| number(*copies) + 1));
        return Some(Derivation::one_step(
            PRODUCT_RULE,
            "Of each item take any number of its copies, or none",
            options,
        ));
    } else if is_every_subset {
        return Some(Derivation::one_step(
            PRODUCT_RULE,
            format!("Each of the {stock} items is either in or out"),
            power(2, stock),
        ));
    } else if is_subsets && !draw.is_multiset && stock > 1 && sizes == (1..=stock) {
        let words =
            format!("Each of the {stock} items is either in or out, but they may not all be out");
        return Some(Derivation::one_step(
            PRODUCT_RULE,
            words,
            power(2, stock) - 1,
        ));
    } else if draw.is_multiset && sizes != (0..=0) {
        return None;
    } else if problem.draw().is_none() {
        let sizes = allowed(&problem.tests, |part| is(part, Reduce::Size), sizes)?;
        let letter = solver.wording.unused_name("k");
        let manner = if draw.is_ordered { "line up" } else { "choose" };
        let words = format!(
            "The size is {}. For each size, count the ways to {manner} that many of the {stock} items, and add",
            choice_of(&sizes)
        );
        let total = series(&letter, &sizes, |size| ways(&draw, stock, size));
        return Some(if sizes.is_empty() {
            Derivation::impossible("No size is allowed")
        } else {
            Derivation::one_step(SUM_RULE, words, total)
        });
    }
    problem.tests.is_empty().then_some(())?;
    let (method, words) = match (draw.is_ordered, draw.repeats) {
        _ if size == 0 => (
            PRODUCT_RULE,
            "There is just one way to take nothing".to_owned(),
        ),
        _ if stock == 0 => return Some(Derivation::impossible("There is nothing to draw")),
        (true, _) if size == 1 => (
            PRODUCT_RULE,
            format!("Pick one of the {}", counted(stock, "item")),
        ),
        (true, true) => (
            PRODUCT_RULE,
            format!(
                "Each of the {} has {}",
                solver.wording.counted_entries(size),
                counted(stock, "choice")
            ),
        ),
        (true, false) if size == 2 => (
            PRODUCT_RULE,
            format!(
                "Fill the 2 places in turn, with {} for the first and {} for the second",
                counted(stock, "choice"),
                stock - 1
            ),
        ),
        (true, false) => (
            PRODUCT_RULE,
            format!(
                "Fill the {size} places in turn, with {stock} choices for the first, {} for the next, and so on",
                stock - 1
            ),
        ),
        (false, false) => (
            COMBINATIONS,
            format!(
                "Choose {size} of the {}, in no order",
                counted(stock, solver.wording.item())
            ),
        ),
        (false, true) => {
            let words = format!(
                "All that matters is how often each of the {stock} items is taken, and those numbers add up to {size}"
            );
            return Some(stars_and_bars(size, stock).prefaced(words));
        }
    };
    Some(Derivation::one_step(
        method,
        words,
        ways(&draw, stock, size),
    ))
}

/// Orders of all of a collection with copies: tell the copies apart, then divide.
pub(super) fn copies(solver: &Solver, problem: &Problem) -> Option<Derivation> {
    let copies = problem
        .draw()
        .filter(|draw| draw.is_multiset && draw.is_permutation())?
        .copies()?;
    // A turn can map a ring to itself only if the numbers of copies have a common factor.
    let is_free = match problem.symmetry.as_deref() {
        Some(Group::Ring {
            turns: true,
            flips: false,
        }) => copies.iter().fold(0, |common, (_, next)| next.gcd(&common)) == 1,
        other => other.is_none(),
    };
    is_free.then_some(())?;
    let repeated = copies
        .into_iter()
        .filter(|(_, copies)| *copies > 1)
        .sorted_by_key(|(_, copies)| -copies)
        .collect_vec();
    let names = listed(
        repeated
            .iter()
            .map(|(item, copies)| format!("the {copies} copies of {}", item.brief())),
    );
    let names = if repeated.len() > 4 {
        "the copies of each item".to_owned()
    } else {
        names
    };
    let overcount = factorials(repeated.iter().map(|(_, copies)| *copies));
    let labelled = solver.solve(&Problem {
        is_labelled: true,
        ..problem.clone()
    })?;
    let words = format!(
        "Swapping copies of one item changes nothing, so each result was counted {} times",
        overcount.text
    );
    let labelled = labelled.prefaced(format!("Pretend at first that {names} can be told apart"));
    Some(
        labelled
            .followed_by(words, |all| all / overcount)
            .under_method("dividing out copies"),
    )
}

/// A test of each entry only says which items can be used.
pub(super) fn narrowing(solver: &Solver, problem: &Problem) -> Option<Derivation> {
    let (draw, sizes) = (
        problem.draw_of_any_size()?,
        problem.family.pool()?.sizes.clone(),
    );
    let (each, rest) = problem.partition_tests(is_of_each);
    each.first()?;
    let sizes = if draw.size == 0 && !problem.passes(&each, [])? {
        1..=*sizes.end()
    } else {
        sizes
    };
    let usable = try_filter(draw.objects()?, |object| {
        problem.passes(&each, [object.clone()])
    })?;
    let barred = try_filter(draw.objects()?, |object| {
        problem
            .passes(&each, [object.clone()])
            .map(|passes| !passes)
    })?;
    let words = match usable.len() as i128 {
        0 => "No item can be used".to_owned(),
        left if left == draw.stock => "Every item can be used".to_owned(),
        left if barred.len() < usable.len() => format!(
            "Leave out {}. That leaves {left} of the {}",
            solver.wording.group_of(&barred),
            counted(draw.stock, solver.wording.item())
        ),
        left => format!(
            "Only {left} of the {} can be used, namely {}",
            counted(draw.stock, solver.wording.item()),
            solver.wording.group_of(&usable)
        ),
    };
    Some(
        solver
            .solve(&problem.drawing(
                &draw,
                Pool {
                    sizes,
                    ..pool(usable, 0)
                },
                rest,
            ))?
            .prefaced(words),
    )
}

/// Entries that must rise or fall are a selection, which can be sorted in just one way.
pub(super) fn sorted(solver: &Solver, problem: &Problem) -> Option<Derivation> {
    let draw = problem
        .draw()
        .filter(|draw| draw.is_ordered && !draw.items.has_copies() && draw.size > 1)?;
    let (at, trend) = problem
        .tests
        .iter()
        .enumerate()
        .find_map(|(at, test)| match measure_of(test)? {
            (Measure::Trend(trend), _) => Some((at, trend)),
            _ => None,
        })?;
    let is_rising = |trend: Trend| matches!(trend, Trend::Increasing | Trend::Nondecreasing);
    let is_opposed = |test: &Term| matches!(measure_of(test), Some((Measure::Trend(other), _)) if is_rising(other) != is_rising(trend));
    if matches!(trend, Trend::Increasing | Trend::Decreasing)
        && problem.tests.iter().any(is_opposed)
    {
        return Some(Derivation::impossible(
            "The entries cannot both rise and fall",
        ));
    }
    let repeats = draw.repeats && matches!(trend, Trend::Nondecreasing | Trend::Nonincreasing);
    let mut objects = draw.objects()?;
    if !is_rising(trend) {
        objects.reverse();
    }
    let (mut size, mut rest, mut words) = (draw.size, problem.tests_except(at), Vec::new());
    // The first entry bounds the others from one side, and the last from the other.
    for place in [0, draw.size as usize - 1] {
        let tests = rest
            .extract_if(.., |test| only_place(test) == Some(place))
            .collect_vec();
        let fits = try_filter(objects.clone(), |object| {
            problem.passes(&tests, vec![object.clone(); place + 1])
        })?;
        let start = fits
            .first()
            .and_then(|first| objects.iter().position(|object| object == first));
        match (start, &fits[..]) {
            _ if tests.is_empty() => {}
            (None, _) => {
                return Some(Derivation::impossible(format!(
                    "No value fits {}",
                    solver.wording.entry(place)
                )));
            }
            (Some(start), [only]) => {
                (objects, size) = (objects.split_off(start + usize::from(!repeats)), size - 1);
                words.push(format!(
                    "Since {} is {}, the others come from {}",
                    solver.wording.entry(place),
                    only.brief(),
                    solver.wording.set(&objects)
                ));
            }
            (Some(start), _) if start + fits.len() == objects.len() => {
                words.push(format!(
                    "Because of {}, all of them come from {}",
                    solver.wording.entry(place),
                    solver.wording.set(&fits)
                ));
                objects = fits;
            }
            // The others need so much room that this one cannot reach the values that do not fit.
            (Some(0), _)
                if !repeats
                    && objects.starts_with(&fits)
                    && ((objects.len() - fits.len()) as i128) < size => {}
            _ => return None,
        }
        objects.reverse();
    }
    let ignores_order = |test: &Term| size == draw.size && Group::Listed(Vec::new()).keeps(test);
    rest.iter().all(ignores_order).then_some(())?;
    words.push("The order is forced, so all that matters is which items are taken".to_owned());
    let selection =
        solver.solve(&problem.with_family(Selections::new(pool(objects, size), repeats), rest))?;
    Some(
        words
            .into_iter()
            .rev()
            .fold(selection, Derivation::prefaced),
    )
}

/// A selection of numbers with a least gap between each and the next.
pub(super) fn spaced(solver: &Solver, problem: &Problem) -> Option<Derivation> {
    let draw = problem
        .draw_of_any_size()
        .filter(|draw| !draw.is_ordered && !draw.repeats && !draw.items.has_copies())?;
    let (of_pairs, rest) = problem.partition_tests(|test| {
        for_all(test).is_some_and(|list| is(list, Measure::Pairs { ring: false }))
    });
    (!of_pairs.is_empty() && draw.stock <= 300).then_some(())?;
    let sizes = allowed(
        &rest,
        |part| is(part, Reduce::Size),
        problem.family.pool()?.sizes.clone(),
    )?;
    let objects = draw.objects()?;
    let fits = |(a, b): &(usize, usize)| {
        problem.passes(
            &of_pairs,
            [objects.get(*a)?.clone(), objects.get(*b)?.clone()],
        )
    };
    let pairs = || (0..objects.len()).flat_map(|b| (0..b).map(move |a| (a, b)));
    let passing = try_filter(pairs(), fits)?;
    let gap = passing.iter().map(|(a, b)| b - a).min()?;
    (pairs().filter(|(a, b)| b - a >= gap).count() == passing.len()).then_some(())?;
    let (spare, stock, k) = (gap as i128 - 1, draw.stock, solver.wording.unused_name("k"));
    let sizes = sizes
        .into_iter()
        .filter(|size| size + spare * (size - 1) <= stock)
        .collect_vec();
    let left = |size: Formula| (number(stock) - number(spare) * (size - 1)).evaluated();
    let opening = format!(
        "Each chosen item but the last is followed by at least {spare} that must be skipped"
    );
    let (opening, words) = match sizes[..] {
        [] => {
            return Some(Derivation::impossible(format!(
                "{opening}, and there are too few items for that"
            )));
        }
        [0] => return None,
        [size] => (
            format!(
                "{opening}. Take those {} out, and {} of the {stock} are left",
                spare * (size - 1),
                stock - spare * (size - 1)
            ),
            format!("Any {size} of those can be chosen"),
        ),
        _ => (
            format!(
                "{opening}. Take those out, and then {k} items can be chosen freely from what is left of the {stock}"
            ),
            format!("Add over the sizes {k}, which may be {}", choice_of(&sizes)),
        ),
    };
    let count = series(&k, &sizes, |size| binomial(left(size.clone()), size));
    Some(Derivation::one_step("closing the gaps", words, count).prefaced(opening))
}

pub(super) fn palindrome(solver: &Solver, problem: &Problem) -> Option<Derivation> {
    let draw = problem
        .draw()
        .filter(|draw| draw.is_ordered && draw.repeats && !draw.items.has_copies())?;
    let (mirrors, rest) = problem.partition_tests(|test| is(test, Measure::Palindrome));
    let size = usize::try_from(draw.size).ok()?;
    let is_kept = |test: &Term| {
        places(test).is_some_and(|places| places.iter().all(|place| *place < size))
            || super::burnside::sees_only_which(test)
    };
    (!mirrors.is_empty() && rest.iter().all(is_kept)).then_some(())?;
    let fold = |test: &Term| {
        test.rewrite(&mut |part| {
            part.position(None)
                .map(|place| entry(place.min(size - 1 - place)))
        })
    };
    let half = size.div_ceil(2) as i128;
    let first_half = problem.drawing(
        &draw,
        Pool {
            items: draw.items.clone(),
            sizes: half..=half,
        },
        rest.iter().map(fold),
    );
    Some(solver.solve(&first_half)?.prefaced(format!(
        "A palindrome is settled by its first {}",
        solver.wording.counted_entries(half)
    )))
}

/// A palindrome that uses all of a collection with copies.
pub(super) fn palindrome_of_copies(solver: &Solver, problem: &Problem) -> Option<Derivation> {
    let draw = problem
        .draw()
        .filter(|draw| draw.is_multiset && draw.is_permutation() && draw.size <= MOST_LISTED)?;
    is(
        problem.tests.iter().exactly_one().ok()?,
        Measure::Palindrome,
    )
    .then_some(())?;
    let copies = draw.copies()?;
    let middle = match copies
        .iter()
        .filter(|(_, copies)| copies % 2 == 1)
        .at_most_one()
    {
        Ok(odd) => odd
            .map(|(item, _)| format!(", and {} must be in the middle", item.brief()))
            .unwrap_or_default(),
        Err(_) => {
            return Some(Derivation::impossible(
                "More than one item has an odd number of copies, and only one can be in the middle",
            ));
        }
    };
    let half = copies
        .into_iter()
        .flat_map(|(item, copies)| vec![item; (copies / 2) as usize]);
    let derivation = solver.solve(&problem.drawing(&draw, pool(half, draw.size / 2), []))?;
    Some(derivation.prefaced(format!(
        "A palindrome is settled by its first half, which holds half of the copies of each item{middle}"
    )))
}

/// The measure that says how often a kind occurs, as `count`, `has` or `all` gives it.
pub(super) fn kind_counted(term: &Term) -> Option<&Value> {
    match of_entries(term)? {
        (Op::Measure(Measure::CountOf | Measure::Has | Measure::AllOf), [kind]) => kind.constant(),
        _ => None,
    }
}
