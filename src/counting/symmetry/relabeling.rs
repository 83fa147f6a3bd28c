//! `up to relabeling`: the items of a sequence are permuted among themselves.

use std::sync::Arc;

use itertools::Itertools;
use num_bigint::BigUint;

use super::action::TakeImage;
use super::motion::{Motion, TakeType, cycles_of, each_cycle_type, with_cycle_type};
use crate::counting::budget;
use crate::counting::fault::Result;
use crate::counting::measure::{Op, Sort, Term, Test, Variable};
use crate::counting::number;
use crate::counting::tree::Choice;
use crate::counting::value::{Collection, Letter, Value};

pub(crate) struct Relabeling {
    pub items: Arc<Collection>,
    /// Only items with equally many copies change places, since the copies limit the members.
    pub minds_copies: bool,
}

/// The words that a motion and a relabeling together leave as they are. The first entry of each
/// cycle of the motion settles the rest, so they are words with an entry for each cycle.
pub(super) struct Twist {
    pub cycles: usize,
    /// The items that can occur, which are the first few.
    pub items: Collection,
    /// That each cycle's entry comes back to itself, once it has been relabeled all the way round.
    pub closes: Term,
    /// Each entry of the whole word.
    pub entries: Vec<Term>,
}

impl Relabeling {
    /// The items that no earlier letter has been renamed to, and that this one can be.
    fn open_names(&self, letter: Letter, taken: &[Letter]) -> impl Iterator<Item = Letter> {
        let copies = self.items.copies(letter);
        let spans = self.items.spans();
        let alike = spans.filter(move |(_, other)| !self.minds_copies || *other == copies);
        let names = alike.flat_map(|(letters, _)| letters);
        names.filter(|name| !taken.contains(name))
    }

    /// The first in member order of the relabelings of a member or a prefix.
    pub(super) fn least(&self, member: &[Choice]) -> Vec<Choice> {
        let letters = letters_in(member);
        let mut names = Vec::new();
        for letter in &letters {
            let name = self.open_names(*letter, &names).next();
            names.extend(name);
        }
        renamed(member, &letters, &names)
    }

    /// Hands over every relabeling of a member. It gives false if `take` did.
    pub(super) fn each_image(&self, member: &[Choice], take: TakeImage) -> Result<bool> {
        self.each_naming(member, &letters_in(member), &[], take)
    }

    /// The same, where the first of the member's letters have these names.
    fn each_naming(
        &self,
        member: &[Choice],
        letters: &[Letter],
        names: &[Letter],
        take: TakeImage,
    ) -> Result<bool> {
        budget::poll()?;
        let Some(letter) = letters.get(names.len()) else {
            return take(&renamed(member, letters, names));
        };
        for name in self.open_names(*letter, names) {
            let names = [names, &[name]].concat();
            if !budget::deeper(|| self.each_naming(member, letters, &names, take))? {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// How many items it takes to show every class of the words of this size.
    pub(super) fn items_needed(&self, size: usize) -> usize {
        usize::try_from(self.items.letters()).map_or(size, |items| items.min(size))
    }

    /// The test that some relabeling of a member passes `test`, unless there are too many.
    pub(super) fn in_some_image(&self, test: &Term) -> Option<Term> {
        const MOST_ITEMS: i128 = 4;
        if self.items.letters() > MOST_ITEMS {
            return None;
        }
        let items = self.items.items().collect_vec();
        let under = |images: Vec<&Value>| {
            let variable = Variable::fresh(Sort::Unknown);
            let image = relabeled(&Term::Var(variable.clone()), items.iter().zip(images));
            test.rewrite(&mut |part| {
                let Term::Entries(_) = part else { return None };
                let sources = vec![(variable.clone(), part.clone())];
                Some(Term::Map(sources, Box::new(image.clone())))
            })
        };
        let tests = items.iter().permutations(items.len()).map(under);
        Some(Term::Apply(Op::Or, tests.collect()))
    }

    /// What a motion leaves as it is, along with a relabeling that has cycles of these lengths on
    /// the first items. Its other cycles are of lengths that no word can use.
    pub(super) fn twist(&self, motion: &Motion, lengths: &[usize]) -> Twist {
        let relabeling = with_cycle_type(lengths);
        let items = self.items.items().take(relabeling.len()).collect_vec();
        let mut entries = vec![Term::TRUE; motion.len()];
        let mut closes = Vec::new();
        let cycles = cycles_of(motion);
        for (at, cycle) in cycles.iter().enumerate() {
            let first = Term::entry(at);
            let mut power: Motion = (0..items.len()).collect();
            for position in cycle {
                let images = power.iter().map(|letter| &items[*letter]);
                entries[*position] = relabeled(&first, items.iter().zip(images));
                power = power.iter().map(|letter| relabeling[*letter]).collect();
            }
            let back = (0..items.len()).filter(|letter| power[*letter] == *letter);
            let back: Collection = back.map(|letter| items[letter].clone()).collect();
            if back.letters() < items.len() as Letter {
                closes.push(Term::of(Test::In, [first, Term::Const(back.into())]));
            }
        }
        let mut items: Collection = items.into_iter().collect();
        items.notes.row_length = self.items.notes.row_length;
        Twist {
            cycles: cycles.len(),
            items,
            closes: Term::all(closes),
            entries,
        }
    }
}

/// Hands over the kinds of relabeling of so many items that differ in what they leave as it is
/// along with this motion. An item can stand in a cycle of positions only if the length of its own
/// cycle divides that one's, so other lengths do not matter.
pub(super) fn each_kind_for(motion: &Motion, items: usize, take: TakeType) -> Result<()> {
    let cycles = cycles_of(motion);
    let lengths = cycles.iter().map(Vec::len).unique().collect_vec();
    let matters = |own: usize| lengths.iter().any(|length| length % own == 0);
    each_cycle_type(items, &matters, take)
}

/// The words of so many items that this motion leaves as they are, added up over all relabelings,
/// as in de Bruijn's theorem. Each cycle of the motion may start with any item that fits it.
pub(super) fn count_fixed(motion: &Motion, items: usize) -> Result<BigUint> {
    let cycles = cycles_of(motion).iter().map(Vec::len).counts();
    let mut total = BigUint::ZERO;
    each_kind_for(motion, items, &mut |lengths, alike| {
        let mut factors = vec![alike];
        for (length, cycles) in &cycles {
            let fitting: usize = lengths.iter().filter(|own| length % **own == 0).sum();
            factors.push(number::power(&fitting.into(), &(*cycles).into())?);
        }
        total += number::product(factors)?;
        Ok(())
    })?;
    Ok(total)
}

/// The different letters of a member, as they first come. Its first choice is its size.
fn letters_in(member: &[Choice]) -> Vec<Letter> {
    member.iter().skip(1).copied().unique().collect()
}

fn renamed(member: &[Choice], letters: &[Letter], names: &[Letter]) -> Vec<Choice> {
    let mut image = member.to_vec();
    for (letter, name) in letters.iter().zip(names) {
        for at in (1..member.len()).filter(|at| member[*at] == *letter) {
            image[at] = *name;
        }
    }
    image
}

/// What becomes of an entry, where each of some items has an image.
fn relabeled<'a>(entry: &Term, images: impl Iterator<Item = (&'a Value, &'a Value)>) -> Term {
    let mut term = entry.clone();
    for (item, image) in images.filter(|(item, image)| item != image) {
        let is_item = Term::of(Test::Equal, [entry.clone(), Term::Const(item.clone())]);
        term = Term::of(Op::If, [is_item, Term::Const(image.clone()), term]);
    }
    term
}
