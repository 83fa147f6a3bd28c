//! Families whose members are built one unit of their size at a time, under a condition whose
//! automaton does not know that size.
//!
//! The condition is compiled for sequences of any length, so no simplification can lean on a bound.
//! Where the entries are integers that grow with n, their classes must repeat from some point on.

use std::sync::Arc;

use super::domain::Domain;
use super::gaps::Gaps;
use super::indices::without_length;
use super::known::Known;
use super::question::{Base, Items, OpenQuestion};
use super::walks::{Builder, Move, Walks};
use crate::counting::algebra::Expression;
use crate::counting::automaton::{Classes, Node, Offers, Program};
use crate::counting::family::{Family, Words};
use crate::counting::measure::{Measure, Op, Sort, Term};
use crate::counting::number::Number;
use crate::counting::tree::{Pool, plural};
use crate::counting::value::{Collection, Letter, ListStyle};

/// No size, total or item of a family can be larger.
const LARGEST_SIZE: i128 = 10_i128.pow(36);
/// No more items than this are taken one by one.
const MOST_LETTERS: Letter = 1000;
const MOST_BOXES: i64 = 12;

pub(super) fn prove(question: &OpenQuestion, domain: &mut Domain) -> Option<Known> {
    if question.symmetry.is_some() {
        return None;
    }
    let terms = Terms {
        condition: question.condition.clone(),
        key: question.summand.key().cloned(),
    };
    let size = match &question.base {
        Base::Words { length, .. } => length.clone(),
        Base::Selections {
            size: Some(size), ..
        } => size.clone(),
        Base::Selections { items, .. } | Base::Distributions { items, .. } => items.number()?,
        Base::Compositions { total, .. } | Base::Partitions { total, .. } => total.clone(),
        _ => return None,
    };
    let size = domain.growing(&size)?;
    let walks = walks(question, terms, domain)?;
    let states = plural(walks.states(), "state");
    let words = format!(
        "Build a member one step at a time. What the condition still asks of the rest is one of \
         {states}, whatever the size. So the counts are those of walks in a fixed graph, and obey \
         a linear recurrence"
    );
    domain.because("a transfer matrix", words);
    Known::along(walks.sequence()?, size, domain)
}

fn walks(question: &OpenQuestion, mut terms: Terms, domain: &Domain) -> Option<Walks> {
    let power = question.summand.power();
    match &question.base {
        Base::Words {
            items: Items::Fixed(items),
            ..
        } => {
            let terms = terms.with_own_length(question, domain)?;
            let mut program = terms.compile(items)?;
            let letters = Letters::of(&mut program, items, question.weights.as_ref())?;
            Walks::explore(&letters, &mut program, power)
        }
        _ if question.weights.is_some() => None,
        Base::Selections {
            size: Some(_),
            items: Items::Fixed(items),
            with_repeats: true,
        } => {
            let mut program = terms.compile(items)?;
            let entries = entries_up_to(&Classes::of(&mut program, items).ok()??, items.letters())?;
            Walks::explore(&SortedLetters(entries), &mut program, power)
        }
        Base::Distributions {
            boxes,
            are_named: true,
            ..
        } => {
            let boxes = boxes.as_integer().filter(|boxes| *boxes <= MOST_BOXES)?;
            let names = Arc::new(Collection::range(&1.into(), &boxes.into()));
            let mut program = terms.about_boxes_of_items(&names)?.compile(&names)?;
            let letters = Letters::of(&mut program, &names, None)?;
            Walks::explore(&letters, &mut program, power)
        }
        Base::Selections {
            size: None,
            items: Items::Range(first, _),
            ..
        } => {
            let gaps = Gaps::take_from(&mut terms.condition, question, domain)?;
            let (mut program, items) = Integers::starting_at(first, &terms)?;
            Walks::explore(&Subsets { items, gaps }, &mut program, power)
        }
        Base::Compositions { parts: None, .. } => {
            let (mut program, parts) = Integers::starting_at(&1.into(), &terms)?;
            Walks::explore(&Compositions(parts), &mut program, power)
        }
        Base::Partitions { parts: None, .. } => {
            let (mut program, parts) = Integers::starting_at(&1.into(), &terms)?;
            let partitions = Partitions::of(parts, &mut program)?;
            Walks::explore(&partitions, &mut program, power)
        }
        _ => None,
    }
}

/// The condition, and the key if there is one.
struct Terms {
    condition: Term,
    key: Option<Term>,
}

impl Terms {
    fn has(&self, test: &impl Fn(&Term) -> bool) -> bool {
        self.condition.has(test) || self.key.as_ref().is_some_and(|key| key.has(test))
    }

    fn rewritten(&self, mut replace: impl FnMut(&Term) -> Option<Term>) -> Terms {
        Terms {
            condition: self.condition.rewrite(&mut replace),
            key: self.key.as_ref().map(|key| key.rewrite(&mut replace)),
        }
    }

    /// The same terms, with what they say by way of the length said without it.
    fn with_own_length(&self, question: &OpenQuestion, domain: &Domain) -> Option<Terms> {
        let length = domain.size_of(&question.base.length()?)?;
        let from_end = |term: &Term| {
            let size = domain.size_of(&question.formula_of(term)?)? - length;
            (size.slope == 0).then_some(size.offset)
        };
        Some(self.rewritten(|term| without_length(term, &from_end)))
    }

    /// The same terms about the sizes of the boxes, for a word that names the box of each item.
    fn about_boxes_of_items(&self, names: &Collection) -> Option<Terms> {
        if self.has(&|term| matches!(term, Term::Contents)) {
            return None;
        }
        let size = |name| {
            Term::of(
                Measure::CountOf,
                [Term::Entries(Sort::Number), Term::Const(name)],
            )
        };
        let sizes: Vec<Term> = names.items().map(size).collect();
        Some(
            self.rewritten(|term| match term.position(Some(sizes.len())) {
                Some(position) => sizes.get(position).cloned(),
                None if matches!(term, Term::Entries(_)) => {
                    Some(Term::of(Op::List(ListStyle::Brackets), sizes.clone()))
                }
                None => None,
            }),
        )
    }

    /// The automaton for sequences of these items, of any length.
    fn compile(&self, items: &Arc<Collection>) -> Option<Program> {
        let is_closed = self.condition.is_closed() && self.key.as_ref().is_none_or(Term::is_closed);
        if !is_closed {
            return None;
        }
        let family = Family::from(Words(Pool {
            items: items.clone(),
            sizes: 0..=LARGEST_SIZE,
        }));
        let key = self.key.as_ref();
        Program::compile(&family, &self.condition, key, Offers::default())
    }
}

/// The item that stands for each of the first letters.
fn entries_up_to(classes: &Classes, end: Letter) -> Option<Vec<Node>> {
    (end <= MOST_LETTERS).then(|| (0..end).map(|letter| classes.entry_of(letter)).collect())
}

/// Words: any class may come next, with the weight of all its items.
struct Letters(Vec<(Node, Number)>);

impl Letters {
    fn of(program: &mut Program, items: &Collection, weights: Option<&Family>) -> Option<Letters> {
        let classes = Classes::of(program, items).ok()??;
        let mut letters = Vec::new();
        let Some(family) = weights else {
            for batch in classes.batches() {
                letters.push((*classes.entries.get(batch.class)?, batch.items.into()));
            }
            return Some(Letters(letters));
        };
        for (entry, letter) in entries_up_to(&classes, items.letters())?
            .into_iter()
            .zip(0..)
        {
            letters.push((entry, family.draws(&[1, letter]).ok()?.into()));
        }
        Some(Letters(letters))
    }
}

impl Builder for Letters {
    type Place = ();

    fn start(&self) {}

    fn moves(&self, (): ()) -> Vec<Move<()>> {
        let add = |(entry, weight): &(Node, Number)| Move {
            to: (),
            entry: Some(*entry),
            weight: weight.clone(),
        };
        self.0.iter().map(add).collect()
    }
}

/// Selections with repeats. The place is the last letter.
struct SortedLetters(Vec<Node>);

impl Builder for SortedLetters {
    type Place = usize;

    fn start(&self) -> usize {
        0
    }

    fn moves(&self, last: usize) -> Vec<Move<usize>> {
        let later = self.0.iter().enumerate().skip(last);
        later
            .map(|(letter, entry)| Move::to(letter, Some(*entry)))
            .collect()
    }
}

/// All the integers from some first one, as an item of the class of each.
struct Integers {
    entries: Vec<Node>,
    /// After the last of those, they repeat from this one, which is not the first.
    loop_start: usize,
}

impl Integers {
    fn starting_at(first: &Expression, terms: &Terms) -> Option<(Program, Integers)> {
        // These are given the items of the family at some one size.
        let reads_items = |term: &Term| {
            matches!(
                term,
                Term::Apply(Op::Measure(Measure::Onto | Measure::Fixed), _)
            )
        };
        if terms.has(&reads_items) {
            return None;
        }
        let first = first.as_number()?;
        let items = Arc::new(Collection::range(
            first,
            &(first + &(LARGEST_SIZE - 1).into()),
        ));
        let mut program = terms.compile(&items)?;
        let classes = Classes::of(&mut program, &items).ok()??;
        let tail = classes.stretches.last()?;
        let loop_start = tail.letters.start.max(1);
        let integers = Integers {
            entries: entries_up_to(&classes, loop_start + tail.period())?,
            loop_start: usize::try_from(loop_start).ok()?,
        };
        Some((program, integers))
    }

    fn entry(&self, letter: usize) -> Option<Node> {
        self.entries.get(letter).copied()
    }

    fn after(&self, letter: usize) -> usize {
        match letter + 1 {
            next if next < self.entries.len() => next,
            _ => self.loop_start,
        }
    }
}

/// Each item in turn is taken or passed over.
struct Subsets {
    items: Integers,
    gaps: Gaps,
}

impl Builder for Subsets {
    /// The next letter, and how far back the last one that was taken is.
    type Place = (usize, Option<usize>);

    fn start(&self) -> Self::Place {
        (0, None)
    }

    fn moves(&self, (letter, gap): Self::Place) -> Vec<Move<Self::Place>> {
        let next = self.items.after(letter);
        let mut moves = vec![Move::to((next, gap.map(|gap| self.gaps.wider(gap))), None)];
        if gap.is_none_or(|gap| self.gaps.allows(gap)) {
            moves.push(Move::to((next, Some(1)), self.items.entry(letter)));
        }
        moves
    }
}

/// Each unit either ends a part or not. The place is how many units the open part has.
struct Compositions(Integers);

impl Builder for Compositions {
    type Place = usize;

    fn start(&self) -> usize {
        0
    }

    fn moves(&self, open: usize) -> Vec<Move<usize>> {
        vec![
            Move::to(0, self.0.entry(open)),
            Move::to(self.0.after(open), None),
        ]
    }

    fn is_whole(&self, open: usize) -> bool {
        open == 0
    }
}

/// The same, with no part larger than the one before. These are the entries of the possible parts.
struct Partitions(Vec<Node>);

impl Partitions {
    /// It declines unless the condition rules out every large first part.
    fn of(parts: Integers, program: &mut Program) -> Option<Partitions> {
        let mut entries = parts.entries;
        for entry in entries.split_off(parts.loop_start) {
            let event = program.event(entry, []);
            if program.step(program.root, event) != program.dead {
                return None;
            }
        }
        Some(Partitions(entries))
    }
}

impl Builder for Partitions {
    /// The largest that the open part may be, and how many units it has.
    type Place = (usize, usize);

    fn start(&self) -> Self::Place {
        (self.0.len(), 0)
    }

    fn moves(&self, (largest, open): Self::Place) -> Vec<Move<Self::Place>> {
        let mut moves = vec![Move::to((open + 1, 0), self.0.get(open).copied())];
        if open + 1 < largest {
            moves.push(Move::to((largest, open + 1), None));
        }
        moves
    }

    fn is_whole(&self, (_, open): Self::Place) -> bool {
        open == 0
    }
}
