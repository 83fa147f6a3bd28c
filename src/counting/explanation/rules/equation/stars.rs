//! Stars and bars. A row of n stars and k - 1 bars spells one way to write n as a sum of k whole
//! numbers, and each way has one row, so there are C(n + k - 1, k - 1) ways.

use crate::counting::explanation::derivation::Derivation;
use crate::counting::explanation::english::counted;
use crate::counting::explanation::formula::{Formula, binomial, number};
use crate::counting::explanation::method::{INSPECTION, STARS_AND_BARS};
use crate::counting::explanation::sketch::Sketch;

/// The ways for so many unknowns, each 0 or more, to add up to `stars`.
pub fn stars_and_bars(stars: i128, unknowns: i128) -> Derivation {
    if stars < 0 || (unknowns == 0 && stars > 0) {
        return Derivation::impossible("The total cannot be made");
    }
    if stars == 0 || unknowns == 1 {
        return Derivation::one_step(INSPECTION, "That leaves no choice", number(1));
    }
    let words = format!(
        "Draw {} and {} in a row, so that the bars cut the stars into {unknowns} shares. \
         Each way of sharing is one such row, so choose which of the {} places hold bars",
        counted(stars, "star"),
        counted(unknowns - 1, "bar"),
        stars + unknowns - 1
    );
    let count = ways_to_share(number(stars), unknowns);
    Derivation::one_step(STARS_AND_BARS, words, count)
        .sketched(Sketch::stars_and_bars(stars, unknowns))
}

/// The count of [`stars_and_bars`] alone, where the number of stars may hold a letter.
pub(super) fn ways_to_share(stars: Formula, unknowns: i128) -> Formula {
    let bars = unknowns - 1;
    binomial((stars + bars).evaluated(), bars)
}
