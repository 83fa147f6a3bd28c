//! The table of the mixes that pass, and the sentences that every sum over mixes shares. A mix
//! says how many objects are drawn from each class.

use indexmap::IndexMap;
use itertools::Itertools;

use super::classes::{Class, Tally};
use crate::counting::explanation::derivation::Derivation;
use crate::counting::explanation::english::{listed, plural};
use crate::counting::explanation::formula::{number, sum};
use crate::counting::explanation::method::CASES;
use crate::counting::explanation::step::Step;

pub(super) const MOST_ROWS: usize = 12;
const MOST_COLUMNS: usize = 8;
pub(super) const NO_MIX: &str = "No numbers of each kind meet the condition";

/// Mixes that differ only by swaps between classes of one size, and so have as many members each.
struct AlikeMixes<'a> {
    example: &'a [i128],
    how_many: i128,
}

/// The sum rule over these mixes, unless the table would be too large.
pub(super) fn table_of_mixes(tally: &Tally, mixes: &[Vec<i128>]) -> Option<Derivation> {
    let stocks = tally.stocks();
    let groups = group_alike(mixes, &stocks);
    if groups.len() > MOST_ROWS || tally.classes.len() > MOST_COLUMNS {
        return None;
    }
    let has_alike = groups.len() < mixes.len();
    let mut rows = Vec::new();
    let mut terms = Vec::new();
    for AlikeMixes { example, how_many } in groups {
        let ways = number(how_many) * tally.ways(example, &stocks);
        let mut cells = example.iter().map(i128::to_string).collect_vec();
        if has_alike {
            cells.push(how_many.to_string());
        }
        cells.push(ways.working());
        rows.push(cells);
        terms.push(ways);
    }

    let mut words = format!(
        "Take cases on how many there are of each kind. In each case that the condition allows, {}",
        how_to_draw(tally)
    );
    let mut headings = tally
        .classes
        .iter()
        .map(|class| class.name.as_str())
        .collect_vec();
    if has_alike {
        words += ". Cases that only swap the shares of equally large kinds have the same count, so they share a row";
        headings.push("cases like it");
    }
    headings.push("ways");
    let mut steps = naming_the_classes(tally);
    steps.push(Step::says(words).with_table(headings, rows));
    Some(Derivation::new(CASES, steps, sum(terms)).concluding("The cases do not overlap, so add"))
}

/// Groups the mixes, the last first. A table of two rows is short enough as it is.
fn group_alike<'a>(mixes: &'a [Vec<i128>], stocks: &[i128]) -> Vec<AlikeMixes<'a>> {
    let mut groups = IndexMap::new();
    for mix in mixes.iter().rev() {
        let mut shares = stocks.iter().zip(mix).collect_vec();
        if mixes.len() > 2 {
            shares.sort();
        }
        let group = groups.entry(shares).or_insert(AlikeMixes {
            example: mix,
            how_many: 0,
        });
        group.how_many += 1;
    }
    groups.into_values().collect()
}

/// The opening step, which says what the classes are. Single items need none.
pub(super) fn naming_the_classes(tally: &Tally) -> Vec<Step> {
    if are_single_objects(tally) {
        return Vec::new();
    }
    let names = listed(tally.classes.iter().map(Class::with_stock));
    vec![Step::says(format!(
        "Sort the {} into {names}",
        plural(tally.wording.item())
    ))]
}

/// The clause that says how the members with one mix are counted.
pub(super) fn how_to_draw(tally: &Tally) -> &'static str {
    match (tally.draw.is_ordered, tally.draw.repeats) {
        (true, true) if are_single_objects(tally) => "choose the places for each kind",
        (true, true) => "choose the places for each kind, and then what goes in each place",
        (false, true) => "choose that many of each kind, with repeats, by stars and bars",
        (_, false) => "choose that many of each kind",
    }
}

/// Such as "two boys" and "one girl", for each class that a mix draws on.
pub(super) fn shares_in_words(tally: &Tally, mix: &[i128]) -> Vec<String> {
    let shares = tally.shares(mix).into_iter();
    shares.map(|(class, taken)| class.so_many(taken)).collect()
}

fn are_single_objects(tally: &Tally) -> bool {
    tally.classes.iter().all(|class| class.stock() == 1)
}
