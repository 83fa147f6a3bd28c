//! Rows whose entries are compared in chains, such as `a < b <= c` and `d != e`.
//!
//! Chains that share no place are independent, so the product rule takes them one at a time.

use itertools::Itertools;

use crate::counting::explanation::derivation::Derivation;
use crate::counting::explanation::formula::{
    Formula, binomial, factorial, falling, number, power, powers,
};
use crate::counting::explanation::method::SYMMETRY;
use crate::counting::explanation::problem::Problem;
use crate::counting::explanation::rules::slots::Row;
use crate::counting::explanation::solver::Solver;
use crate::counting::explanation::wording::Wording;
use crate::counting::measure::{Op, Term, Test};

/// Places in a line, and how the entry at each is related to the next.
struct Chain {
    places: Vec<usize>,
    links: Vec<Test>,
}

/// A row whose tests, beyond those of single places, compare entries in separate chains.
pub(crate) fn of_entries(solver: &Solver, problem: &Problem) -> Option<Derivation> {
    let row = Row::of(problem)?;
    if row.rest.is_empty() || !row.objects.iter().all_unique() {
        return None;
    }
    let (lone, linked): (Vec<Chain>, Vec<Chain>) = chains_of(&row)?
        .into_iter()
        .partition(|chain| chain.links.is_empty());
    if !row.repeats {
        return without_repeats(&solver.wording, &row, &linked);
    }
    let mut factors = Vec::new();
    for chain in &linked {
        factors.push(with_repeats(&solver.wording, &row, chain)?);
    }
    let free = lone
        .into_iter()
        .flat_map(|chain| chain.places)
        .collect_vec();
    if !free.is_empty() {
        let ways = powers(free.iter().map(|place| number(row.slots[*place].len())));
        factors.push((
            format!("Pick {} freely", solver.wording.entries(&free)),
            ways,
        ));
    }
    Some(Derivation::multiplying(factors))
}

/// The tests as chains that share no place. Each place starts as a chain of its own, and each test
/// must join the end of one chain to the start of another.
fn chains_of(row: &Row) -> Option<Vec<Chain>> {
    let mut chains = (0..row.slots.len()).map(Chain::of_one).collect_vec();
    for test in row.rest.iter().rev() {
        let Term::Apply(Op::Test(link), sides) = test else {
            return None;
        };
        let [left, right] = &sides[..] else {
            return None;
        };
        let left = left.position(None)?;
        let right = right.position(None)?;
        let at = chains
            .iter()
            .position(|chain| chain.places.first() == Some(&right))?;
        let later = chains.remove(at);
        let earlier = chains
            .iter_mut()
            .find(|chain| chain.places.last() == Some(&left))?;
        earlier.places.extend(later.places);
        earlier.links.push(*link);
        earlier.links.extend(later.links);
    }
    Some(chains)
}

impl Chain {
    fn of_one(place: usize) -> Chain {
        Chain {
            places: vec![place],
            links: Vec::new(),
        }
    }

    fn count_of(&self, relation: Test) -> i128 {
        self.links.iter().filter(|link| **link == relation).count() as i128
    }

    fn has_only(&self, relations: &[Test]) -> bool {
        self.links.iter().all(|link| relations.contains(link))
    }

    /// The names of its entries, in the order of the row.
    fn names(&self, wording: &Wording) -> String {
        wording.entries(&self.places.iter().copied().sorted().collect_vec())
    }
}

/// The ways to fill a chain whose places all allow the same values, and the sentence for that.
/// Entries that are linked by `=` act as one.
fn with_repeats(wording: &Wording, row: &Row, chain: &Chain) -> Option<(String, Formula)> {
    let mut slots = chain.places.iter().map(|place| &row.slots[*place]);
    let values = slots.all_equal_value().ok()?.len() as i128;
    if values == 0 {
        return None;
    }
    let names = chain.names(wording);
    if chain.has_only(&[Test::Equal, Test::NotEqual]) {
        return Some(picked_in_turn(
            &names,
            values,
            chain.count_of(Test::NotEqual),
        ));
    }
    if chain.has_only(&[Test::Equal, Test::Less, Test::AtMost]) {
        let weak = chain.count_of(Test::AtMost);
        let size = chain.count_of(Test::Less) + weak + 1;
        return Some(chosen_as_a_set(&names, values, size, weak));
    }
    None
}

/// The product rule for a chain in which `changes` entries must differ from the one before.
fn picked_in_turn(names: &str, values: i128, changes: i128) -> (String, Formula) {
    if changes == 0 {
        return (
            format!("Pick one of {values} values for all of {names}"),
            number(values),
        );
    }
    let others = values - 1;
    if changes == 1 {
        let words = format!(
            "Pick {names}, with {values} choices for one and then {others} for one that differs"
        );
        return (words, number(values) * others);
    }
    let words = format!(
        "Pick {names} in turn, with {values} choices at first, and {others} wherever one must \
         differ from the one before"
    );
    (words, number(values) * power(others, changes))
}

/// A rising chain is a set of `size` values. Each of its `weak` links, a `<=`, becomes a `<` at
/// the price of one more value to choose from.
fn chosen_as_a_set(names: &str, values: i128, size: i128, weak: i128) -> (String, Formula) {
    let stretched = values + weak;
    let words = if weak == 0 {
        format!(
            "For {names}, choose {size} different values out of {values}. They fit in just one \
             order"
        )
    } else {
        format!(
            "For {names}, make each `<=` a `<` by adding 1 to all that follows it. Then choose \
             {size} different values of {stretched}, whose order is forced"
        )
    };
    (words, binomial(stretched, size))
}

/// By symmetry: where all entries differ and no place is restricted, the k! orders of a chain of k
/// are equally common, and just one of them rises.
fn without_repeats(wording: &Wording, row: &Row, chains: &[Chain]) -> Option<Derivation> {
    const MOST_CHAINS: usize = 6;
    let all_rise = chains
        .iter()
        .all(|chain| chain.has_only(&[Test::Less, Test::AtMost]));
    if !all_rise || chains.len() > MOST_CHAINS || !row.restricted_places().is_empty() {
        return None;
    }
    let stock = row.objects.len() as i128;
    let size = row.slots.len() as i128;
    let words = format!("With no condition, fill the {size} places from the {stock} items");
    let mut derivation = Derivation::one_step(SYMMETRY, words, falling(stock, size));
    for chain in chains {
        let size = chain.places.len() as i128;
        let names = chain.names(wording);
        let words = format!("Of the {size}! equally common orders of {names}, one is wanted");
        derivation = derivation.followed_by(words, |all| all / factorial(size));
    }
    Some(derivation)
}
