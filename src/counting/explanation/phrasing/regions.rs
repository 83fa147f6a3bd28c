//! Parts of a Venn diagram in words: "in both tea and coffee", "in neither a nor b".

use itertools::Itertools;

use crate::counting::explanation::english::{either, in_words, listed};
use crate::counting::explanation::wording::Wording;
use crate::counting::family::is_region_in;
use crate::counting::measure::{LinearForm, Term};
use crate::counting::number::Number;

/// Every way to name some of the sets is tried, and there are 3^n.
const MOST_SETS: usize = 4;

impl Wording {
    /// Where the members lie that a term counts, if it adds up the sizes of some regions.
    pub(super) fn regions_added_by(&self, term: &Term) -> Option<String> {
        let form = LinearForm::of(term, 1 << self.sets.len())?;
        if !form.constant.is_zero() {
            return None;
        }
        self.regions(&form.coefficients)
    }

    /// Where the regions lie whose coefficient is 1, if all the others have 0.
    pub(in crate::counting::explanation) fn regions(
        &self,
        coefficients: &[Number],
    ) -> Option<String> {
        let sets = 0..self.sets.len();
        if sets.len() > MOST_SETS {
            return None;
        }
        let are_just = |is_meant: &dyn Fn(usize) -> bool| {
            let wanted = (0..coefficients.len()).map(|region| i128::from(is_meant(region)));
            wanted.map(Number::from).eq(coefficients.iter().cloned())
        };
        for inside in sets.clone().powerset() {
            for outside in sets.clone().filter(|set| !inside.contains(set)).powerset() {
                let is_there = |region: usize| {
                    let is_in = |set: &usize| is_region_in(region, *set);
                    inside.iter().all(is_in) && !outside.iter().any(is_in)
                };
                if are_just(&is_there) {
                    return Some(self.meeting(&inside, &outside));
                }
                if inside.is_empty() && outside.len() > 1 && are_just(&|region| !is_there(region)) {
                    return Some(format!(
                        "in at least one of {}",
                        listed(self.set_names(&outside))
                    ));
                }
            }
        }
        let depth = |region: usize| {
            sets.clone()
                .filter(|set| is_region_in(region, *set))
                .count()
        };
        (1..sets.len()).find_map(|wanted| {
            let number = in_words(wanted as i128);
            if are_just(&|region| depth(region) == wanted) {
                return Some(format!("in exactly {number} of the sets"));
            }
            are_just(&|region| depth(region) >= wanted)
                .then(|| format!("in at least {number} of the sets"))
        })
    }

    /// Says that something is in each of some sets, and in none of some others.
    fn meeting(&self, inside: &[usize], outside: &[usize]) -> String {
        let inside = self.set_names(inside);
        let outside = self.set_names(outside);
        match (&inside[..], &outside[..]) {
            ([], []) => "in all".to_owned(),
            ([], [set]) => format!("outside {set}"),
            ([], [one, other]) => format!("in neither {one} nor {other}"),
            ([], _) => format!("in none of {}", listed(outside)),
            ([set], []) => format!("in {set}"),
            ([one, other], []) => format!("in both {one} and {other}"),
            (_, []) => format!("in all of {}", listed(inside)),
            _ => format!("in {} but not in {}", listed(inside), either(outside)),
        }
    }

    fn set_names(&self, sets: &[usize]) -> Vec<String> {
        sets.iter().map(|set| self.sets[*set].to_string()).collect()
    }
}
