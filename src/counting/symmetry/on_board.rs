//! What the symmetries of a board do to a term about placements or tilings.
//!
//! A term that asks how many entries are of some kind has an image: the same question about another
//! set of squares or tiles. Each set is found by trying every entry that the board allows.

use crate::counting::board::BoardSymmetry;
use crate::counting::budget;
use crate::counting::fault::Result;
use crate::counting::measure::{Measure, Op, Reduce, Term};
use crate::counting::question::Question;
use crate::counting::value::{Collection, Value, belongs};

/// A board with more possible entries than this is not looked into.
const MOST_ENTRIES: usize = 20_000;

pub(super) struct Images {
    /// For each symmetry, the image of each possible entry. The identity is first.
    entries: Vec<Vec<Value>>,
}

impl Images {
    /// `None` if the family does not fill a board, or that is too large.
    pub fn of(question: &Question, symmetries: &[BoardSymmetry]) -> Result<Option<Images>> {
        let Some(packing) = question.family.packing() else {
            return Ok(None);
        };
        let Some(choices) = packing.possible_entries(MOST_ENTRIES) else {
            return Ok(None);
        };
        let mut entries = Vec::new();
        for symmetry in symmetries {
            budget::poll()?;
            let image = |choice: &_| packing.entry(symmetry.image_of_entry(*choice));
            entries.push(choices.iter().map(image).collect());
        }
        Ok(Some(Images { entries }))
    }

    /// Whether the term is sure to have one value across each class.
    pub fn keeps(&self, term: &Term) -> bool {
        self.images(term)
            .is_some_and(|images| images.iter().all(|image| *image == images[0]))
    }

    /// A condition that holds for all of a class just if this one holds for some of it.
    pub fn widened(&self, condition: &Term) -> Option<Term> {
        let tests = condition.conjuncts();
        let images = tests.iter().map(|test| self.images(test));
        let images: Vec<Vec<Term>> = images.collect::<Option<_>>()?;
        let is_asked = |image: &Term| images.iter().any(|other| other[0] == *image);
        let mut kept = Vec::new();
        let mut varying = Vec::new();
        for (test, images) in tests.into_iter().zip(&images) {
            if images.iter().all(is_asked) {
                kept.push(test.clone());
            } else {
                varying.push(images);
            }
        }
        let mut choices = Vec::new();
        for symmetry in 0..self.entries.len() {
            let all = Term::all(varying.iter().map(|images| images[symmetry].clone()));
            if !choices.contains(&all) {
                choices.push(all);
            }
        }
        if !varying.is_empty() {
            kept.push(Term::of(Op::Or, choices));
        }
        Some(Term::all(kept))
    }

    /// For each symmetry, a term that says of a member what this one says of its image.
    fn images(&self, term: &Term) -> Option<Vec<Term>> {
        let image = |images: &Vec<Value>| {
            let image = term.rewrite(&mut |part| self.image_of_part(part, images));
            let rest =
                term.rewrite(&mut |part| self.image_of_part(part, images).map(|_| Term::TRUE));
            (!rest.reads_member()).then_some(image)
        };
        self.entries.iter().map(image).collect()
    }

    /// The image of a measure of the entries, if it is one that has an image.
    fn image_of_part(&self, part: &Term, images: &[Value]) -> Option<Term> {
        let Term::Apply(op, arguments) = part else {
            return None;
        };
        match (*op, &arguments[..]) {
            (Op::Reduce(Reduce::Size), [Term::Entries(_)]) => Some(part.clone()),
            (
                Op::Measure(measure @ (Measure::CountOf | Measure::Has | Measure::AllOf)),
                [it @ Term::Entries(_), Term::Const(kind)],
            ) => self.of_passing(measure, it, images, |image| belongs(image, kind)),
            (Op::Reduce(reduce), [Term::Map(sources, body)]) if reduce.ignores_order() => {
                let [(variable, it @ Term::Entries(_))] = &sources[..] else {
                    return None;
                };
                if body.reads_member() || !part.is_closed() {
                    return None;
                }
                let value = |entry: &Value| body.evaluate_at(variable, entry.clone());
                if let Some(measure) = measure_of_truths(reduce) {
                    return self.of_passing(measure, it, images, |image| value(image)?.as_bool());
                }
                let mut pairs = self.entries.first()?.iter().zip(images);
                let is_kept = pairs.all(|(entry, image)| value(entry) == value(image));
                is_kept.then(|| part.clone())
            }
            _ => None,
        }
    }

    /// The measure of the entries whose images pass a test.
    fn of_passing(
        &self,
        measure: Measure,
        it: &Term,
        images: &[Value],
        passes: impl Fn(&Value) -> Result<bool>,
    ) -> Option<Term> {
        let mut passing = Vec::new();
        for (entry, image) in self.entries.first()?.iter().zip(images) {
            budget::poll().ok()?;
            if passes(image).ok()? {
                passing.push(entry.clone());
            }
        }
        let kind: Collection = passing.into_iter().collect();
        Some(Term::of(measure, [it.clone(), Term::Const(kind.into())]))
    }
}

/// The measure of a kind that does what a binder over tests does.
fn measure_of_truths(reduce: Reduce) -> Option<Measure> {
    match reduce {
        Reduce::All => Some(Measure::AllOf),
        Reduce::Any => Some(Measure::Has),
        Reduce::Count => Some(Measure::CountOf),
        _ => None,
    }
}
