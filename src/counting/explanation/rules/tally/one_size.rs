//! Tests of counts on a draw of one size: add over the mixes that pass, where a mix says how many
//! objects are drawn from each class.

use itertools::Itertools;

use super::classes::{Class, Tally};
use super::table::{NO_MIX, how_to_draw, naming_the_classes, table_of_mixes};
use crate::counting::explanation::derivation::Derivation;

use crate::counting::explanation::english::{choice_of, counted, in_words, plural};
use crate::counting::explanation::formula::{
    Formula, binomial, factorial, multinomial, number, series,
};
use crate::counting::explanation::method::CASES;
use crate::counting::explanation::step::Step;

/// Of two classes, more mixes than this are a sum over one count, and not a table.
const MOST_TABULATED: usize = 5;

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
        let items = plural(tally.wording.item());
        let words = format!("Then put the {size} chosen {items} in order");
        return Some(chosen.followed_by(words, |chosen| chosen * factorial(size)));
    }
    Some(chosen)
}

/// The product rule, for the only mix that passes.
fn of_one_mix(tally: &Tally, mix: &[i128]) -> Derivation {
    let shares = tally.shares(mix);
    let derivation = if tally.draw.is_word() {
        Derivation::multiplying(filling_a_word(tally, &shares, multinomial(mix)))
    } else {
        Derivation::multiplying(choosing(tally, &shares))
    };
    if tally.is_exact || shares.len() < 2 {
        return derivation;
    }
    let amounts = tally.amounts(&shares);
    derivation.prefaced(format!("The only way to meet that is with {amounts}"))
}

/// Gives each class its places in a word, in one of `placings` ways, and then fills them.
fn filling_a_word(
    tally: &Tally,
    shares: &[(&Class, i128)],
    placings: Formula,
) -> Vec<(String, Formula)> {
    let wording = tally.wording;
    let places = counted(tally.draw.size, wording.place_noun());
    let mut factors = Vec::new();
    match shares {
        [(only, _)] if only.stock() > 1 => {}
        [(only, _)] => factors.push((
            format!("Every {} must be {}", wording.noun, only.name),
            placings,
        )),
        [(class, taken), _] => {
            let words = format!(
                "Choose {taken} of the {places} for the {}",
                class.noun.for_number(*taken)
            );
            factors.push((words, placings));
        }
        _ => {
            let amounts = tally.amounts(shares);
            factors.push((format!("Share out the {places} among {amounts}"), placings));
        }
    }
    for (at, &(class, taken)) in shares
        .iter()
        .enumerate()
        .filter(|(_, (class, _))| class.stock() > 1)
    {
        let source = class.with_stock();
        let words = match (shares.len(), at) {
            (1, _) => wording.filling("the", taken, &source),
            (2, 0) => wording.filling("the chosen", taken, &source),
            (2, _) => wording.filling("the other", taken, &source),
            _ => format!("Pick {} from {source}, repeats allowed", in_words(taken)),
        };
        factors.push((words, tally.picks(class.stock(), number(taken))));
    }
    factors
}

/// Takes the single items that must be there, and then chooses from each other class.
fn choosing(tally: &Tally, shares: &[(&Class, i128)]) -> Vec<(String, Formula)> {
    let (singles, larger): (Vec<_>, Vec<_>) = shares
        .iter()
        .copied()
        .partition(|(class, _)| class.stock() == 1);
    let mut factors = Vec::new();
    if !singles.is_empty() {
        let names = tally.amounts(&singles);
        let words = match larger.iter().map(|(_, taken)| taken).sum::<i128>() {
            0 => format!("Take just {names}"),
            1 => format!("With {names} included, one more is needed"),
            more => format!("With {names} included, {} more are needed", in_words(more)),
        };
        factors.push((words, number(1)));
    }
    for (class, taken) in larger {
        let source = class.with_stock();
        let words = match (tally.draw.repeats, class.stock() == taken) {
            (true, _) => format!("Choose {taken} of {source}, with repeats"),
            (false, true) => format!("Take all of {source}"),
            (false, false) => format!("Choose {taken} of {source}"),
        };
        factors.push((words, tally.picks(class.stock(), number(taken))));
    }
    factors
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
