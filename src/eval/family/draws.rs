//! The bases that draw from one collection: `perm`, `choose`, `words` and their relatives.

use std::ops::RangeInclusive;
use std::sync::Arc;

use super::operands::Operands;
use crate::builtins::FamilyWord;
use crate::counting::family::{Arrangements, Selections, Words};
use crate::counting::number;
use crate::counting::tree::Pool;
use crate::counting::value::{Collection, Value};
use crate::diagnostic::Problem;
use crate::eval::scope::Scope;
use crate::eval::stop::{At, Result, refuse};
use crate::eval::subject::{Subject, Vocabulary};
use crate::syntax::tree::{Expr, ExprKind, Likeness, Symmetry};

/// The sizes of an empty range.
const NO_SIZES: RangeInclusive<i128> = RangeInclusive::new(1, 0);

impl Scope {
    /// `perm [size of] items`
    pub(super) fn perm(&self, size: Option<&Expr>, source: &Expr) -> Result<Subject> {
        let items = self.collection(source)?;
        let sizes = match size {
            Some(size) => self.sizes(size)?,
            None => self.size_of_whole_order(&items, source)?,
        };
        let family = Arrangements::new(pool_of(items, sizes));
        Ok(Subject::of(FamilyWord::Perm, family))
    }

    /// The one size of an order of all the items.
    fn size_of_whole_order(
        &self,
        items: &Collection,
        source: &Expr,
    ) -> Result<RangeInclusive<i128>> {
        let size = Value::Number(items.size());
        if size.to_i128().is_none() {
            // The factorial's refusal says more than that the size is too large.
            number::factorial(&items.different()).at(source.span)?;
        }
        let size = self.size_of(&size, source.span)?;
        Ok(size..=size)
    }

    /// `choose size of items [with repeats]`
    pub(super) fn choose(&self, size: &Expr, source: &Expr, with_repeats: bool) -> Result<Subject> {
        let items = self.collection(source)?;
        let may_mean_distinct = items.notes.ambiguous && items.has_copies() && !with_repeats;
        let sizes = self.sizes(size)?;
        let family = Selections::new(pool_of(items, sizes), with_repeats);
        let mut subject = Subject::of(FamilyWord::Choose, family);
        if may_mean_distinct {
            subject.caveat = Some(self.copies_taken_as_identical(source));
        }
        Ok(subject)
    }

    /// The warning for `choose 2 of {men: 4, women: 3}`, with a fix for each reading.
    fn copies_taken_as_identical(&self, source: &Expr) -> Problem {
        let items = self.text(source.span);
        let message = format!("the copies in `{items}` are taken to be identical");
        let mut warning = Problem::warning(source.span, message).with_help(
            "write `identical` after each number to say so, \
             or `distinct` if they are people or other things that can be told apart",
        );
        for likeness in ["identical", "distinct"] {
            if let Some(text) = self.with_likeness(source, likeness) {
                warning = warning.with_fix(source.span, text);
            }
        }
        warning
    }

    /// The text of braces, with the word after each number of copies that has none.
    fn with_likeness(&self, braces: &Expr, word: &str) -> Option<String> {
        let ExprKind::Braces(elements) = &braces.kind else {
            return None;
        };
        let mut text = self.text(braces.span).to_owned();
        let counts = elements
            .iter()
            .filter_map(|element| element.copies.as_ref());
        for (copies, likeness) in counts.rev() {
            let end = copies.span.end - braces.span.start;
            if *likeness == Likeness::Unsaid && text.is_char_boundary(end) {
                text.insert_str(end, &format!(" {word}"));
            }
        }
        Some(text)
    }

    /// `subsets items`
    pub(super) fn subsets(&self, source: &Expr) -> Result<Subject> {
        let items = self.collection(source)?;
        let sizes = 0..=self.size_of(&Value::Number(items.size()), source.span)?;
        let family = Selections::new(pool_of(items, sizes), false);
        Ok(Subject::of(FamilyWord::Subsets, family))
    }

    /// `words size of items`, or the same with `dice`.
    pub(super) fn words(&self, word: FamilyWord, size: &Expr, source: &Expr) -> Result<Subject> {
        self.words_up_to(word, size, source, "")
    }

    /// `up_to` is the clause that the family's name implies, which any advice must spell out.
    fn words_up_to(
        &self,
        word: FamilyWord,
        size: &Expr,
        source: &Expr,
        up_to: &str,
    ) -> Result<Subject> {
        let items = self.collection(source)?;
        let has_counts = items.notes.counted;
        let sizes = self.sizes(size)?;
        let mut subject = Subject::of(word, Words(pool_of(items, sizes)));
        if has_counts {
            subject.caveat = Some(self.copies_set_no_limit(size, source, up_to));
        }
        Ok(subject)
    }

    /// The warning for `words 3 of {a: 2, b: 1}`.
    fn copies_set_no_limit(&self, size: &Expr, source: &Expr, up_to: &str) -> Problem {
        let size = self.text(size.span);
        let items = self.text(source.span);
        let help = format!(
            "to use each item no more often than it has copies, \
             write `perm {size} of {items}{up_to}`"
        );
        self.copies_are_no_limit(source).with_help(help)
    }

    /// The same, without its help.
    pub(super) fn copies_are_no_limit(&self, source: &Expr) -> Problem {
        let items = self.text(source.span);
        let message = format!(
            "each item may be used any number of times here, \
             so the copies in `{items}` set no limit"
        );
        Problem::warning(source.span, message)
    }

    /// `coins tosses`
    pub(super) fn coins(&self, tosses: &Expr) -> Result<Subject> {
        let items = Arc::new(Collection::of_string("HT"));
        let sizes = self.sizes(tosses)?;
        Ok(Subject::of(FamilyWord::Coins, Words(pool_of(items, sizes))))
    }

    /// `functions domain -> values`: the words over the values, with a letter for each argument.
    pub(super) fn functions(&self, domain: &Expr, values: &Expr) -> Result<Subject> {
        let arguments = self.collection(domain)?;
        let size = self.size_of(&Value::Number(arguments.size()), domain.span)?;
        let pool = Pool {
            items: self.collection(values)?,
            sizes: size..=size,
        };
        let mut vocabulary = Vocabulary::new(FamilyWord::Functions, Words(pool).into());
        vocabulary.domain = Some(arguments);
        Ok(Subject::new(vocabulary))
    }

    /// `necklaces` or `bracelets`: `words` if there is a size and `perm` if not, up to a symmetry.
    pub(super) fn ring(&self, word: FamilyWord, operands: &mut Operands) -> Result<Subject> {
        let size = operands.optional()?;
        let beads = operands.expr()?;
        let (symmetry, up_to) = if word == FamilyWord::Bracelets {
            (
                Symmetry::RotationAndReflection,
                " up to rotation and reflection",
            )
        } else {
            (Symmetry::Rotation, " up to rotation")
        };
        let mut subject = match size {
            Some(size) => self.words_up_to(FamilyWord::Words, size, beads, up_to)?,
            None => self.perm(None, beads)?,
        };
        self.add_symmetry(&mut subject, &symmetry, operands.span)?;
        Ok(subject)
    }

    /// One size, or a range of sizes.
    fn sizes(&self, expr: &Expr) -> Result<RangeInclusive<i128>> {
        let value = self.value(expr)?;
        let Value::Collection(range) = &value else {
            let size = self.size_of(&value, expr.span)?;
            return Ok(size..=size);
        };
        match (range.runs(), range.bounds()) {
            ([], _) => Ok(NO_SIZES),
            ([_], Some((least, most))) => {
                let least = self.size_of(&Value::Number(least), expr.span)?;
                let most = self.size_of(&Value::Number(most), expr.span)?;
                Ok(least..=most)
            }
            _ => {
                let message = "expected a size, or a range of sizes such as `1..4`";
                refuse(Problem::error(expr.span, message))
            }
        }
    }
}

/// Weights that are all equal say nothing, and must not favour the longer draws.
fn pool_of(mut items: Arc<Collection>, sizes: RangeInclusive<i128>) -> Pool {
    if sizes.start() != sizes.end() && items.has_equal_weights() && !items.notes.has_chances {
        items = Arc::new(items.without_copies());
    }
    Pool { items, sizes }
}
