//! `dice`: a roll of one sort of die, or of several.

use std::sync::Arc;

use itertools::Itertools;

use super::operands::Operands;
use crate::builtins::FamilyWord;
use crate::counting::budget;
use crate::counting::family::{Source, Tuples, Words};
use crate::counting::measure::Term;
use crate::counting::tree::Pool;
use crate::counting::value::{Collection, Value};
use crate::diagnostic::{Problem, Span};
use crate::eval::scope::Scope;
use crate::eval::stop::{At, Result};
use crate::eval::subject::Subject;
use crate::syntax::tree::Expr;

/// About how much memory one die of a mixed roll takes.
const BYTES_PER_DIE: f64 = 300.0;

/// The `2d6` of `2d6 + 1d8`.
struct AlikeDice {
    number: i128,
    faces: Arc<Collection>,
}

impl Scope {
    /// The operands are a number of dice and their faces, for each sort of die in turn.
    pub(super) fn dice(&self, operands: &mut Operands) -> Result<Subject> {
        let mut written = Vec::new();
        while operands.has_more() {
            written.push((operands.expr()?, operands.expr()?));
        }
        if let [(number, faces)] = written[..] {
            return self.alike_dice(number, faces);
        }
        let mut sorts = Vec::new();
        for (number, faces) in written {
            sorts.push(AlikeDice {
                number: self.size(number)?,
                faces: self.collection(faces)?,
            });
        }
        mixed_roll(sorts, operands.span)
    }

    /// `dice number of faces`, which is `words` but for its advice.
    fn alike_dice(&self, number: &Expr, faces: &Expr) -> Result<Subject> {
        let mut subject = self.words(FamilyWord::Dice, number, faces)?;
        if subject.caveat.is_some() {
            let faces_text = self.text(faces.span);
            let message = format!("a count takes the equal faces in `{faces_text}` as one");
            let help = "`prob`, `mean` and `draw` weigh each face by its copies, \
                        as in `prob dice 2 of {0: 2, 1: 4} by sum`";
            subject.caveat = Some(Problem::warning(faces.span, message).with_help(help));
        }
        Ok(subject)
    }
}

/// A family with an entry for each die, in the order written.
fn mixed_roll(mut sorts: Vec<AlikeDice>, span: Span) -> Result<Subject> {
    sorts.retain(|sort| sort.number > 0);
    let total: f64 = sorts.iter().map(|sort| sort.number as f64).sum();
    budget::reserve(total * BYTES_PER_DIE, "this roll").at(span)?;
    if let Ok(faces) = sorts.iter().map(|sort| &sort.faces).all_equal_value() {
        let size = sorts.iter().map(|sort| sort.number).sum();
        let pool = Pool {
            items: faces.clone(),
            sizes: size..=size,
        };
        return Ok(Subject::of(FamilyWord::Dice, Words(pool)));
    }
    let mut sources = Vec::new();
    for AlikeDice { number, faces } in sorts {
        for _ in 0..number {
            let name = format!("die {}", sources.len() + 1);
            let faces = Term::Const(Value::Collection(faces.clone()));
            sources.push(Source::of(name.into(), faces));
        }
    }
    Ok(Subject::of(FamilyWord::Dice, Tuples::new(sources)))
}
