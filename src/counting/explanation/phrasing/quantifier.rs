//! `all` and `any` in words: "every digit is odd", "for any two neighbours a and b, a + b is odd".

use itertools::Itertools;

use super::relation::{Comparison, Relation};
use crate::counting::explanation::condition::{entry, without_not};
use crate::counting::explanation::english::{listed, plural};
use crate::counting::explanation::wording::Wording;
use crate::counting::measure::{LinearForm, Measure, Op, Term, Test, Variable};
use crate::counting::number::Number;

const LETTERS: [&str; 10] = ["a", "b", "c", "d", "i", "j", "x", "y", "u", "v"];

/// Where in the letters the names for a pair, for a position and for an entry start.
const FOR_NEIGHBOURS: usize = 0;
const FOR_POSITIONS: usize = 4;
const FOR_ENTRIES: usize = 6;

impl Wording {
    /// Says that the tests in a list hold or fail: all of them if `is_universal`, or else some.
    pub(super) fn quantified(
        &self,
        tests: &Term,
        holds: bool,
        is_universal: bool,
    ) -> Option<String> {
        let Term::Map(sources, body) = tests else {
            return None;
        };
        if let [(variable, list)] = &sources[..]
            && let Some(words) = self.without_letters(variable, list, body, holds, is_universal)
        {
            return Some(words);
        }
        if let [(variable, list)] = &sources[..]
            && is_pairs(list)
            && is_universal
            && let Some(words) = self.least_gap(variable, body, holds)
        {
            return Some(words);
        }
        let (inner, ranges) = self.binding(sources, body)?;
        let quantifier = match (is_universal, ranges.starts_with("two ")) {
            (true, true) => "any",
            (true, false) => "every",
            (false, _) => "some",
        };
        Some(format!(
            "for {quantifier} {ranges}, {}",
            inner.statement(body, holds)?
        ))
    }

    /// The short forms, where one comparison is made of each element or of each two neighbours.
    fn without_letters(
        &self,
        variable: &Variable,
        list: &Term,
        body: &Term,
        holds: bool,
        is_universal: bool,
    ) -> Option<String> {
        let (Term::Apply(Op::Test(test), sides), is_plain) = without_not(body) else {
            return None;
        };
        let comparison = Comparison::of(*test, sides.first()?, sides.last()?, holds == is_plain);
        if comparison.subject == Term::Var(variable.clone())
            && comparison.object.constant().is_some()
        {
            return self.of_elements(list, &comparison, is_universal);
        }
        let are_neighbours = is_pairs(list) && sides[..] == [part(variable, 0), part(variable, 1)];
        if !are_neighbours || comparison.relation != Relation::Is {
            return None;
        }
        let neighbours = format!("neighbouring {}", plural(self.noun));
        Some(match (is_universal, comparison.holds) {
            (true, true) => format!("all {neighbours} are the same"),
            (true, false) => format!("no two {neighbours} are the same"),
            (false, true) => format!("some two {neighbours} are the same"),
            (false, false) => format!("some two {neighbours} differ"),
        })
    }

    /// Such as "no two numbers are consecutive", for a lower limit on the step from each whole number
    /// of a selection to the next.
    fn least_gap(&self, pair: &Variable, body: &Term, holds: bool) -> Option<String> {
        let (least, _) = self
            .items
            .as_ref()
            .filter(|items| items.runs().len() == 1)?
            .bounds()?;
        if !self.is_sorted || self.repeats || !least.is_integer() || !holds {
            return None;
        }
        let mut as_entry = |term: &Term| (0..2).find(|at| *term == part(pair, *at)).map(entry);
        let (relation, excess) = LinearForm::of_comparison(&body.rewrite(&mut as_entry), 2)?;
        if excess.coefficients != [-1, 1].map(Number::from) || relation == Test::Equal {
            return None;
        }
        let limit = (-&excess.constant).to_i128()?;
        Some(
            match limit.checked_add(i128::from(relation == Test::Less))? {
                2 => "no two numbers are consecutive".to_owned(),
                gap => format!("any two numbers differ by at least {gap}"),
            },
        )
    }

    /// The wording in which the variables have letters, and a phrase that introduces those.
    pub(super) fn binding(
        &self,
        sources: &[(Variable, Term)],
        body: &Term,
    ) -> Option<(Wording, String)> {
        let mut inner = self.clone();
        let mut ranges = Vec::new();
        for (variable, list) in sources {
            ranges.push(inner.bind(variable, list, body)?);
        }
        Some((inner, listed(ranges)))
    }

    /// Gives letters to a variable or to its two parts, and says what they run over.
    fn bind(&mut self, variable: &Variable, list: &Term, body: &Term) -> Option<String> {
        let parts = [part(variable, 0), part(variable, 1)];
        let is_taken_apart = body.has(&|term| parts.contains(term));
        let [first, second] = parts;
        if is_pairs(list) {
            let a = self.letter_for(first, FOR_NEIGHBOURS)?;
            let b = self.letter_for(second, FOR_NEIGHBOURS)?;
            let kind = if self.is_sorted {
                "successive"
            } else {
                "neighbouring"
            };
            return Some(format!("two {kind} {} {a} and {b}", plural(self.noun)));
        }
        let whole = Term::Var(variable.clone());
        if let Some(element) = self.element(list) {
            if !is_taken_apart {
                return Some(format!(
                    "{} {}",
                    element.one,
                    self.letter_for(whole, FOR_ENTRIES)?
                ));
            }
            let x = self.letter_for(first, FOR_ENTRIES)?;
            let y = self.letter_for(second, FOR_ENTRIES)?;
            let noun = if element.one == "square" {
                "point"
            } else {
                &element.one
            };
            return Some(format!("{noun} ({x}, {y})"));
        }
        let range = match list {
            Term::Apply(Op::Range, ends) => {
                format!(
                    "from {} to {}",
                    self.phrase(ends.first()?)?,
                    self.phrase(ends.last()?)?
                )
            }
            _ => format!("in {}", self.phrase(list)?),
        };
        Some(format!(
            "{} {range}",
            self.letter_for(whole, FOR_POSITIONS)?
        ))
    }

    /// Names a term by the first letter from `start` on that means nothing else.
    fn letter_for(&mut self, term: Term, start: usize) -> Option<&'static str> {
        let in_use = (self.letters.iter().map(|(_, letter)| *letter))
            .chain(self.entries.iter().map(String::as_str))
            .collect_vec();
        let is_item = |letter: &str| {
            self.items
                .as_ref()
                .is_some_and(|items| items.read(letter).is_some())
        };
        let mut letters = LETTERS.into_iter().cycle().skip(start).take(LETTERS.len());
        let letter = letters.find(|letter| !in_use.contains(letter) && !is_item(letter))?;
        self.letters.push((term, letter));
        Some(letter)
    }
}

fn is_pairs(list: &Term) -> bool {
    matches!(list, Term::Apply(Op::Measure(Measure::Pairs { .. }), of) if matches!(of[..], [Term::Entries(_)]))
}

/// One of the two parts that a pattern such as `(a, b)` takes from a variable.
fn part(variable: &Variable, part: usize) -> Term {
    Term::of(Op::Part { part, parts: 2 }, [Term::Var(variable.clone())])
}
