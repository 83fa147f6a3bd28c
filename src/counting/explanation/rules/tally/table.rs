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
const MOST_UNGROUPED: usize = 4;
pub(super) const NO_MIX: &str = "No numbers of each kind meet the condition";

/// Mixes that differ only by swaps between classes of one size, and so have as many members each.
struct AlikeMixes<'a> {
    example: &'a [i128],
    how_many: i128,
}

/// The sum rule over these mixes, unless the table would be too large.
pub(super) fn table_of_mixes(tally: &Tally, mixes: &[Vec<i128>]) -> Option<Derivation> {
    let stocks = tally.stocks();
    if let Some(derivation) = from_one_of_them(tally, mixes, &stocks) {
        return Some(derivation);
    }
    let groups = group_alike(mixes, &stocks);
    if groups.len() > MOST_ROWS || tally.classes.len() > MOST_COLUMNS {
        return None;
    }
    let has_alike = groups.len() < mixes.len();
    let mut rows = Vec::new();
    let mut terms = Vec::new();
    for AlikeMixes { example, how_many } in groups {
        let ways = number(how_many) * tally.ways(example, &stocks);
        let shares = tally.classes.iter().zip(example);
        let mut cells = shares
            .map(|(class, taken)| cell(tally, class, *taken))
            .collect_vec();
        if has_alike {
            cells.push(how_many.to_string());
        }
        cells.push(ways.working());
        rows.push(cells);
        terms.push(ways);
    }

    let mut words = format!(
        "List the cases that meet the condition. In each, {}",
        how_to_draw(tally)
    );
    let mut headings = tally
        .classes
        .iter()
        .map(|class| heading(tally, class))
        .collect_vec();
    if has_alike {
        words += ". Cases that differ only by swapping groups of one size share a row";
        headings.push("cases like it".to_owned());
    }
    headings.push("ways".to_owned());
    let mut steps = naming_the_classes(tally);
    steps.push(Step::says(words).with_table(headings, rows));
    Some(Derivation::new(CASES, steps, sum(terms)).concluding("The cases do not overlap, so add"))
}

/// Several mixes that are all alike need no table.
fn from_one_of_them(tally: &Tally, mixes: &[Vec<i128>], stocks: &[i128]) -> Option<Derivation> {
    let [_, _, .., example] = mixes else {
        return None;
    };
    let mut sorted = mixes
        .iter()
        .map(|mix| stocks.iter().zip(mix).sorted().collect_vec());
    if !sorted.all_equal() || tally.classes.iter().any(|class| tally.is_single(class)) {
        return None;
    }
    let words = format!(
        "One case that meets the condition is {}. For that, {}",
        tally.amounts(&tally.shares(example)),
        how_to_draw(tally)
    );
    let cases = mixes.len();
    let reason = format!(
        "The other cases only swap groups of one size, so each of the {cases} cases has as many"
    );
    let mut derivation = Derivation::one_step(CASES, words, tally.ways(example, stocks));
    derivation.steps.splice(..0, naming_the_classes(tally));
    Some(derivation.followed_by(reason, |each| number(cases) * each))
}

/// What a column counts. A number alone would look like one of its cells.
fn heading(tally: &Tally, class: &Class) -> String {
    let is_number = class.name.parse::<i128>().is_ok();
    match (tally.is_single(class), is_number) {
        (true, true) => format!("{} {}", tally.wording.item(), class.name),
        (true, false) => class.name.clone(),
        (false, _) if class.name.starts_with('{') => format!("from {}", class.name),
        (false, _) => class.noun.many.clone(),
    }
}

fn cell(tally: &Tally, class: &Class, taken: i128) -> String {
    match (tally.is_single(class), taken) {
        (true, 0) => "out".to_owned(),
        (true, _) => "in".to_owned(),
        (false, _) => taken.to_string(),
    }
}

/// Groups the mixes, the last first. A table of a few rows is short enough as it is.
fn group_alike<'a>(mixes: &'a [Vec<i128>], stocks: &[i128]) -> Vec<AlikeMixes<'a>> {
    let mut groups = IndexMap::new();
    for mix in mixes.iter().rev() {
        let mut shares = stocks.iter().zip(mix).collect_vec();
        if mixes.len() > MOST_UNGROUPED {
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

/// The opening step, which says how large the classes are. The items of a word need none.
pub(super) fn naming_the_classes(tally: &Tally) -> Vec<Step> {
    let (singles, larger): (Vec<&Class>, Vec<&Class>) =
        tally.classes.iter().partition(|class| class.stock() == 1);
    if larger.is_empty() {
        return Vec::new();
    }
    let amounts = listed(
        larger
            .iter()
            .map(|class| format!("{} {}", class.stock(), class.noun.many)),
    );
    let singles = listed(singles.iter().map(|class| class.name.clone()));
    if singles.is_empty() {
        return vec![Step::says(format!("There are {amounts}"))];
    }
    vec![Step::says(format!(
        "Besides {singles}, there are {amounts}"
    ))]
}

/// The clause that says how the members with one mix are counted.
pub(super) fn how_to_draw(tally: &Tally) -> String {
    let larger = tally
        .classes
        .iter()
        .filter(|class| class.stock() > 1)
        .collect_vec();
    let whose = match &tally.classes[..] {
        [first, _] => format!("the {}", first.noun.many),
        _ => "each kind".to_owned(),
    };
    let placing = format!(
        "choose the {} for {whose}",
        plural(tally.wording.place_noun())
    );
    match (tally.draw.is_ordered, tally.draw.repeats, &larger[..]) {
        (true, true, []) => placing,
        (true, true, [only]) => format!(
            "{placing}, with {} choices for each of the {}",
            only.stock(),
            only.noun.many
        ),
        (true, true, _) => format!("{placing}, and then a value for each"),
        (false, true, _) => {
            "choose that many of each kind, with repeats, by stars and bars".to_owned()
        }
        (_, false, [only]) => format!("choose that many of {}", only.with_stock()),
        (_, false, _) => "choose that many from each group".to_owned(),
    }
}

/// Such as "two boys" and "one girl", for each class that a mix draws on.
pub(super) fn shares_in_words(tally: &Tally, mix: &[i128]) -> Vec<String> {
    let shares = tally.shares(mix).into_iter();
    shares.map(|(class, taken)| class.so_many(taken)).collect()
}
