//! Draws with no condition: powers, falling factorials, binomial coefficients, and stars and bars.

use crate::counting::explanation::condition::{allowed, is};
use crate::counting::explanation::derivation::Derivation;
use crate::counting::explanation::draw::Draw;
use crate::counting::explanation::english::{choice_of, counted};
use crate::counting::explanation::formula::{number, power, product, series};
use crate::counting::explanation::method::{COMBINATIONS, PRODUCT_RULE, SUM_RULE};
use crate::counting::explanation::problem::Problem;
use crate::counting::explanation::rules::equation::stars_and_bars;
use crate::counting::explanation::sketch::Sketch;
use crate::counting::explanation::solver::Solver;
use crate::counting::explanation::wording::Wording;
use crate::counting::measure::Reduce;

/// More places than a sketch can hold.
const MOST_SKETCHED: i128 = 100;

/// A draw with no condition, except perhaps on its size.
pub(crate) fn unconditional(solver: &Solver, problem: &Problem) -> Option<Derivation> {
    let draw = problem.draw_of_any_size()?;
    let sizes = problem.sizes()?;
    if sizes.is_empty() {
        let items = counted(draw.stock, "item");
        let words = format!("No member of that size can be made from {items}");
        return Some(Derivation::impossible(words));
    }
    let is_subsets = !draw.is_ordered && !draw.repeats && problem.tests.is_empty();
    if is_subsets && sizes == (0..=draw.stock) {
        return all_subsets(&solver.wording, &draw);
    }
    if draw.is_multiset && sizes != (0..=0) {
        return None;
    }
    if is_subsets && draw.stock > 1 && sizes == (1..=draw.stock) {
        return Some(nonempty_subsets(draw.stock));
    }
    if sizes.start() != sizes.end() {
        let sizes = allowed(&problem.tests, |part| is(part, Reduce::Size), sizes)?;
        return Some(match sizes[..] {
            [size] => of_one_size(solver, &Draw { size, ..draw }),
            _ => of_one_parity(&draw, &sizes)
                .unwrap_or_else(|| of_several_sizes(&solver.wording, &draw, &sizes)),
        });
    }
    if !problem.tests.is_empty() {
        return None;
    }
    Some(of_one_size(solver, &draw))
}

/// The product rule, with a separate decision for each item.
fn all_subsets(wording: &Wording, draw: &Draw) -> Option<Derivation> {
    if draw.is_multiset {
        let options = draw
            .copies_of_each()?
            .into_iter()
            .map(|copies| number(copies) + 1);
        let words = "For each kind of item, decide how many to take, from none to all";
        return Some(Derivation::one_step(PRODUCT_RULE, words, product(options)));
    }
    let words = format!(
        "Each of the {} is either in or out",
        counted(draw.stock, wording.item())
    );
    Some(Derivation::one_step(
        PRODUCT_RULE,
        words,
        power(2, draw.stock),
    ))
}

fn nonempty_subsets(stock: i128) -> Derivation {
    let words =
        format!("Each of the {stock} items is either in or out, but they may not all be out");
    Derivation::one_step(PRODUCT_RULE, words, power(2, stock) - 1)
}

/// The subsets of odd size, or those of even size. The last item settles which a subset is.
fn of_one_parity(draw: &Draw, sizes: &[i128]) -> Option<Derivation> {
    let least = *sizes.first().filter(|least| **least <= 1)?;
    let is_every_other = (least..=draw.stock).step_by(2).eq(sizes.iter().copied());
    if draw.is_ordered || draw.repeats || !is_every_other {
        return None;
    }
    let others = draw.stock - 1;
    let words = format!(
        "Set one item aside, and put each of the other {others} in or out. The one set aside is \
         then forced, as it must make the size {}",
        if least == 0 { "even" } else { "odd" }
    );
    Some(Derivation::one_step(PRODUCT_RULE, words, power(2, others)))
}

/// The sum rule, with a term for each size.
fn of_several_sizes(wording: &Wording, draw: &Draw, sizes: &[i128]) -> Derivation {
    if sizes.is_empty() {
        return Derivation::impossible("No size is allowed");
    }
    let stock = draw.stock;
    let total = series(&wording.unused_name("k"), sizes, |size| {
        draw.ways(stock, size)
    });
    let sizes = choice_of(sizes);
    let items = counted(stock, wording.item());
    let words = match (draw.is_ordered, draw.repeats) {
        (true, true) => format!(
            "The length can be {sizes}, and each place has {stock} choices. Add over the lengths"
        ),
        (true, false) => {
            format!("The length can be {sizes}. Line up that many of the {items}, and add")
        }
        (false, _) => format!("Choose {sizes} of the {items}, and add"),
    };
    Derivation::one_step(SUM_RULE, words, total)
}

/// One of the four basic counts.
fn of_one_size(solver: &Solver, draw: &Draw) -> Derivation {
    let wording = &solver.wording;
    let Draw { stock, size, .. } = *draw;
    if size == 0 {
        let words = "There is just one way to take nothing";
        return Derivation::one_step(PRODUCT_RULE, words, draw.ways(stock, size));
    }
    if stock == 0 {
        return Derivation::impossible("There is nothing to draw");
    }
    if solver.is_inside_another() && !draw.repeats {
        return from_source(
            wording,
            draw,
            &format!("the {}", counted(stock, wording.item())),
        );
    }
    if draw.is_ordered {
        let words = filling_the_places(wording, draw);
        let choices = (0..size.min(MOST_SKETCHED))
            .map(|used| if draw.repeats { stock } else { stock - used });
        let slots = Sketch::slots(&choices.collect::<Vec<_>>());
        return Derivation::one_step(PRODUCT_RULE, words, draw.ways(stock, size)).sketched(slots);
    }
    if draw.repeats {
        let words = format!(
            "All that matters is how many of each of the {stock} kinds are taken, and those numbers \
             add up to {size}"
        );
        return stars_and_bars(size, stock).prefaced(words);
    }
    let items = counted(stock, wording.item());
    let words = match size {
        1 => format!("Choose one of the {items}"),
        _ => format!("Order does not matter, so choose {size} of the {items}"),
    };
    Derivation::one_step(COMBINATIONS, words, draw.ways(stock, size))
}

/// A basic count in few words, where `source` names what is drawn from, as in "the 4 aces". It is
/// not for a selection with repeats.
pub(super) fn from_source(wording: &Wording, draw: &Draw, source: &str) -> Derivation {
    let size = draw.size;
    let words = match (draw.is_ordered, draw.repeats) {
        (_, true) => wording.filling("the", size, source),
        _ if size > draw.stock => {
            return Derivation::impossible(format!(
                "That needs {size}, and there are only {source}"
            ));
        }
        (true, false) if size == draw.stock => format!("Arrange {source} in a row"),
        (true, false) => format!("Pick {size} of {source} in order"),
        (false, false) if size == draw.stock => format!("Take all of {source}"),
        (false, false) => format!("Choose {size} of {source}"),
    };
    let method = if draw.is_ordered {
        PRODUCT_RULE
    } else {
        COMBINATIONS
    };
    Derivation::one_step(method, words, draw.ways(draw.stock, size))
}

/// The sentence that says how many choices each place of an ordered draw has.
fn filling_the_places(wording: &Wording, draw: &Draw) -> String {
    let Draw { stock, size, .. } = *draw;
    let choices = counted(stock, "choice");
    let fewer = stock - 1;
    match size {
        1 if stock == 1 => format!("There is only one {}", wording.item()),
        1 if wording.noun == "die" => format!("The die has {stock} faces"),
        1 => format!("Pick one of the {}", counted(stock, wording.item())),
        _ if draw.repeats && ["die", "toss"].contains(&wording.noun) => format!(
            "Each of the {} has {}",
            wording.counted_entries(size),
            counted(stock, "possible result")
        ),
        _ if draw.repeats => format!(
            "Each of the {} has {choices}",
            wording.counted_entries(size)
        ),
        2 => format!(
            "Fill the 2 places in turn, with {choices} for the first and {fewer} for the second"
        ),
        _ => format!(
            "Fill the {size} places in turn, with {stock} choices for the first, {fewer} for the \
             next, and so on"
        ),
    }
}
