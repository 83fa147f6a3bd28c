//! Tests of counts on a draw of one size: add over the mixes that pass, where a mix says how many
//! objects are drawn from each class.

use itertools::Itertools;

use super::classes::{Class, Tally};
use super::table::{NO_MIX, how_to_draw, naming_the_classes, table_of_mixes};
use crate::counting::explanation::derivation::Derivation;
use crate::counting::explanation::draw::Draw;
use crate::counting::explanation::english::{choice_of, counted, listed};
use crate::counting::explanation::formula::{binomial, factorial, multinomial, number, series};
use crate::counting::explanation::method::{CASES, COMBINATIONS, PRODUCT_RULE};
use crate::counting::explanation::step::Step;

/// Of two classes, more mixes than this are a sum over one count, and not a table.
const MOST_TABULATED: usize = 4;

/// A row with no repeats is chosen first, and put in order at the end.
pub(super) fn derive(tally: &Tally) -> Option<Derivation> {
    let size = tally.draw.size;
    let mixes = tally.passing_mixes(size)?;
    let chosen = match (&mixes[..], &tally.classes[..]) {
        ([], _) => return Some(Derivation::impossible(NO_MIX)),
        ([mix], _) => of_one_mix(tally, mix),
        (_, [class, other]) if mixes.len() > MOST_TABULATED => {
            over_one_count(tally, class, other, &mixes)
        }
        _ => table_of_mixes(tally, &mixes)?,
    };
    if tally.draw.is_ordered && !tally.draw.repeats && size > 1 {
        let words =
            format!("Order matters, and the {size} that were chosen can stand in {size}! orders");
        return Some(chosen.followed_by(words, |chosen| chosen * factorial(size)));
    }
    Some(chosen)
}

/// The product rule: share out the places if it is a word, and then draw from each class.
fn of_one_mix(tally: &Tally, mix: &[i128]) -> Derivation {
    let shares = tally.shares(mix);
    let mut factors = Vec::new();
    if tally.draw.is_word() {
        factors.extend(sharing_the_places(tally, &shares).map(|words| (words, multinomial(mix))));
    }
    for (class, taken) in shares {
        if let Some(words) = drawing_from(&tally.draw, class, taken) {
            factors.push((words, tally.picks(class.stock(), number(taken))));
        }
    }
    let method = if factors.len() == 1 {
        COMBINATIONS
    } else {
        PRODUCT_RULE
    };
    Derivation::multiplying(factors).with_method(method)
}

/// The sentence that gives each class its places in a word, unless one large class has them all.
fn sharing_the_places(tally: &Tally, shares: &[(&Class, i128)]) -> Option<String> {
    let size = tally.draw.size;
    Some(match shares {
        [(only, _)] if only.stock() > 1 => return None,
        [(only, _)] => format!("Every {} must be {}", tally.wording.noun, only.name),
        [(class, taken), _] => {
            format!(
                "Choose {taken} of the {size} places for the {}",
                class.noun.for_number(*taken)
            )
        }
        _ => {
            let amounts = listed(shares.iter().map(|(class, taken)| class.so_many(*taken)));
            format!("Share the {size} places among {amounts}")
        }
    })
}

/// The sentence for drawing `taken` objects of a class. A word's places for one object need none.
fn drawing_from(draw: &Draw, class: &Class, taken: i128) -> Option<String> {
    let source = class.with_stock();
    Some(match class.stock() {
        1 if draw.is_word() => return None,
        1 => format!("Take {}, which leaves no choice", class.name),
        stock if stock == taken && !draw.repeats => format!("Take all of {source}"),
        _ if draw.is_word() => format!("Fill {} from {source}", counted(taken, "place")),
        _ if draw.repeats => format!("Choose {taken} of {source}, with repeats"),
        _ => format!("Choose {taken} of {source}"),
    })
}

/// With two classes, the count of the first settles the mix, so sum over that count.
fn over_one_count(tally: &Tally, class: &Class, other: &Class, mixes: &[Vec<i128>]) -> Derivation {
    let size = tally.draw.size;
    let counts = mixes.iter().map(|mix| mix[0]).collect_vec();
    let total = series(&tally.wording.unused_name("k"), &counts, |taken| {
        let mut ways = number(1);
        if tally.draw.is_word() {
            ways = binomial(size, taken.clone());
        }
        let rest = (number(size) - taken.clone()).evaluated();
        ways * tally.picks(class.stock(), taken) * tally.picks(other.stock(), rest)
    });
    let words = format!(
        "The number of {} can be {}. In each case {}, and add",
        class.noun.many,
        choice_of(&counts),
        how_to_draw(tally)
    );
    let mut steps = naming_the_classes(tally);
    steps.push(Step::gives(words, &total));
    Derivation::new(CASES, steps, total)
}
