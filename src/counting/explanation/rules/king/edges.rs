//! The paths that the edges of a strip cut off, by the method of images.
//!
//! A path that crosses an edge, mirrored from where it first does, is a path to the mirror image
//! of the end, and each of those arises once. With two edges the images are mirrored again, and
//! their paths are taken away and added back in turn.

use super::mixes::without_edges;
use super::strip::{Image, Strip};
use crate::counting::explanation::derivation::Derivation;
use crate::counting::explanation::formula::{number, power, signed_sum};
use crate::counting::explanation::method::{PRODUCT_RULE, REFLECTION};
use crate::counting::explanation::step::Step;
use crate::counting::explanation::wording::Wording;

const MOST_IMAGES: usize = 6;

/// The paths across one strip.
pub(super) fn across(wording: &Wording, strip: &Strip) -> Option<Derivation> {
    if let Some(derivation) = in_two_lanes(strip) {
        return Some(derivation);
    }
    let mut derivation = without_edges(wording, strip, strip.offset())?.prefaced(strip.describe());
    let images = strip.images();
    if images.is_empty() || derivation.formula.is_zero() {
        return Some(derivation);
    }
    if images.len() > MOST_IMAGES {
        return None;
    }
    let mut terms = vec![(true, derivation.formula.clone())];
    for (at, image) in images.iter().enumerate() {
        let mirrored = without_edges(wording, strip, image.offset)?.formula;
        let mut step = Step::gives(about_image(strip, image, at == 0), &mirrored);
        step.sketch = strip.sketch(image).filter(|_| at == 0);
        derivation.steps.push(step);
        terms.push((image.crossings % 2 == 0, mirrored));
    }
    let closing = match terms.iter().skip(1).any(|(is_added, _)| *is_added) {
        true => "Take away and add back in turn, so that just the paths that stay inside are left",
        false => "Take away the paths that are cut off",
    };
    derivation.formula = signed_sum(terms);
    Some(derivation.concluding(closing).under_method(REFLECTION))
}

/// Between edges that leave two lanes, a king is free to change lane or not.
fn in_two_lanes(strip: &Strip) -> Option<Derivation> {
    if strip.lanes()? != 2 || !strip.goes_straight || strip.moves < 2 {
        return None;
    }
    let words = format!(
        "There are only two {}, so each move has two choices, to stay or to change. \
         Only the last is forced, as it must reach the end",
        strip.lanes_noun()
    );
    let count = power(2, number(strip.moves - 1));
    Some(Derivation::one_step(PRODUCT_RULE, words, count).prefaced(strip.describe()))
}

/// Says which paths end at an image, once they are mirrored.
fn about_image(strip: &Strip, image: &Image, is_first: bool) -> String {
    let edge = strip.edge_name(image.starts_low);
    let end = strip.where_is(image.offset);
    match image.crossings {
        1 if is_first => format!(
            "But some of those would cross the {edge} edge. From the first square beyond it, \
             mirror the rest of such a path. It then ends {end}, and every path to there comes \
             from just one such path. Count those in the same way"
        ),
        1 => format!("Likewise a path that crosses the {edge} edge, mirrored, ends {end}"),
        2 => format!(
            "A path that crosses the {edge} edge and later the other is among both of those. \
             Mirrored twice, it ends {end}"
        ),
        times => format!(
            "A path that crosses the two edges in turn {times} times, the {edge} first, \
             ends {end} when it is mirrored at each"
        ),
    }
}
