//! Reads a family whose sizes are open.
//!
//! Each operand of the base is read as a formula or as a constant. The conditions are lowered by the
//! ordinary evaluator, against a *stand-in*: the same base at so huge a size that it claims to know
//! no length. In them each open name is a variable.
//!
//! A new family needs an arm in [`Reader::base`]. With none, it is guessed.

use std::sync::Arc;

use itertools::Itertools;

use super::reader::Reader;
use super::symbols::Symbols;
use crate::builtins::FamilyWord;
use crate::counting::algebra::Expression;
use crate::counting::family::Family;
use crate::counting::measure::{Sort, Term, Variable};
use crate::counting::number::Number;
use crate::counting::sequence::{Base, Items};
use crate::counting::symmetry::Group;
use crate::counting::value::Collection;
use crate::eval::object::Want;
use crate::eval::scope::Scope;
use crate::eval::subject::{Subject, entry_at};
use crate::eval::written::bare;
use crate::syntax::tree::{self, Binding, Element, Expr, ExprKind, Likeness, Operand};

/// The first open name in a stand-in. Each later one is a hundredth of the one before.
const HUGE: i128 = 720_720 * 10_i128.pow(26);

pub(super) struct OpenFamily {
    pub base: Base,
    /// Without it there can be no condition or symmetry.
    pub stand_in: Option<Subject>,
    pub conditions: Vec<Term>,
    /// What the variables for the open names stand for.
    pub meanings: Vec<(Variable, Expression)>,
}

impl OpenFamily {
    pub fn of(base: Base, stand_in: Option<Subject>) -> OpenFamily {
        OpenFamily {
            base,
            stand_in,
            conditions: Vec::new(),
            meanings: Vec::new(),
        }
    }

    pub fn require(&mut self, condition: &Expr, symbols: &Symbols) -> Option<()> {
        let test = self.inside(condition, symbols)?.test(condition).ok()?;
        self.conditions.push(test);
        Some(())
    }

    pub fn key(&mut self, key: &Expr, symbols: &Symbols) -> Option<Term> {
        self.inside(key, symbols)?.number(key).ok()
    }

    /// The scope of an expression about one member, unless the stand-in would lend it a length.
    fn inside(&mut self, expr: &Expr, symbols: &Symbols) -> Option<Scope> {
        let vocabulary = &self.stand_in.as_ref()?.vocabulary;
        let has_own_length = match &self.base {
            Base::Paths { .. } => !symbols.scope.has_word(expr.span, &["size", "moves"]),
            base if vocabulary.family.facts().size.is_some() => {
                base.length()?.as_number().is_some()
            }
            _ => true,
        };
        if !has_own_length {
            return None;
        }
        let scope = symbols.scope.nested().inside(vocabulary);
        Some(symbols.with_variables(scope, &mut self.meanings))
    }
}

impl Reader {
    pub(super) fn open_family(&mut self, expr: &Expr, symbols: &Symbols) -> Option<OpenFamily> {
        let family = match &bare(expr).kind {
            ExprKind::Family(family) if family.skip.is_none() && family.limit.is_none() => family,
            ExprKind::Call(name, arguments) => {
                let itself = symbols.scope.function.as_ref();
                if itself.is_some_and(|function| function.name == name.text) {
                    return None;
                }
                let function = symbols.scope.defined_function(&name.text)?;
                let (body, inner) = self.enter(function, arguments, symbols)?;
                return self.open_family(body, &inner);
            }
            _ => return None,
        };
        if let Some(open) = self.attempt(|this| this.on_graph(family, symbols)) {
            return Some(open);
        }
        let mut open = match &family.base {
            tree::Base::Given(given) if family.symmetry.is_none() => {
                self.open_family(given, symbols)?
            }
            tree::Base::Given(_) => return None,
            tree::Base::Spelt { word, operands } => self.spelt(family, *word, operands, symbols)?,
        };
        for condition in &family.conditions {
            open.require(condition, symbols)?;
        }
        Some(open)
    }

    /// The base and the symmetry.
    fn spelt(
        &mut self,
        family: &tree::Family,
        word: FamilyWord,
        operands: &[Operand],
        symbols: &Symbols,
    ) -> Option<OpenFamily> {
        if matches!(
            word,
            FamilyWord::Paths | FamilyWord::Place | FamilyWord::Tilings
        ) {
            return family
                .symmetry
                .is_none()
                .then(|| self.on_board(word, operands, symbols))?;
        }
        if let Some((_, span)) = &family.symmetry
            && symbols.is_open_in(*span)
        {
            return None;
        }
        let mut meanings = Vec::new();
        let base = match (word, operands) {
            (FamilyWord::Tuples, [Operand::Bindings(bindings)]) => {
                tuples(bindings, symbols, &mut meanings)?
            }
            _ => self.base(word, operands, symbols)?,
        };
        let stand_in = self.stand_in(family, symbols);
        let is_ring = matches!(word, FamilyWord::Necklaces | FamilyWord::Bracelets);
        match &stand_in {
            Some(subject) if !subject.query.question.is_unconditional() => return None,
            Some(subject)
                if !subject
                    .query
                    .symmetry
                    .as_deref()
                    .is_none_or(moves_only_positions) =>
            {
                return None;
            }
            None if is_ring || family.symmetry.is_some() => return None,
            _ => {}
        }
        Some(OpenFamily {
            meanings,
            ..OpenFamily::of(base, stand_in)
        })
    }

    fn stand_in(&self, family: &tree::Family, symbols: &Symbols) -> Option<Subject> {
        let names = self.domain.names().iter().chain(&self.indices);
        let sizes = std::iter::successors(Some(HUGE), |size| Some(size / 100));
        let values = names
            .map(|name| &**name)
            .zip(sizes.map(Number::from))
            .collect_vec();
        let unconditional = tree::Family {
            symmetry: family.symmetry.clone(),
            ..tree::Family::plain(family.base.clone(), family.base_span)
        };
        symbols
            .at(&values)
            .nested()
            .family(&unconditional, family.base_span)
            .ok()
    }

    fn base(&mut self, word: FamilyWord, operands: &[Operand], symbols: &Symbols) -> Option<Base> {
        use FamilyWord::*;
        use Operand::{Absent, Flag};
        let argument = |place: usize| operands.get(place)?.argument();
        Some(match (word, operands) {
            (Perm | Necklaces | Bracelets, [Absent, _]) | (Perm, [_, _]) => Base::Orders {
                length: self.optional(argument(0), symbols)?,
                items: self.items(argument(1)?, symbols)?,
            },
            (Words | Dice | Necklaces | Bracelets, [_, _]) => Base::Words {
                length: self.formula(argument(0)?, symbols)?,
                items: self.items(argument(1)?, symbols)?,
            },
            (Coins, [_]) => Base::Words {
                length: self.formula(argument(0)?, symbols)?,
                items: Items::Fixed(Arc::new(Collection::of_string("HT"))),
            },
            (Functions, [_, _]) => Base::Words {
                length: self.items(argument(0)?, symbols)?.number()?,
                items: self.items(argument(1)?, symbols)?,
            },
            (Choose, [_, _, Flag(with_repeats)]) => Base::Selections {
                size: Some(self.formula(argument(0)?, symbols)?),
                items: self.items(argument(1)?, symbols)?,
                with_repeats: *with_repeats,
            },
            (Subsets, [_]) => Base::Selections {
                size: None,
                items: self.items(argument(0)?, symbols)?,
                with_repeats: false,
            },
            (Solutions, [_, Operand::Relation(_), _]) => self.solutions(operands, symbols)?,
            (Compositions, [_, _]) => Base::Compositions {
                total: self.formula(argument(0)?, symbols)?,
                parts: self.optional(argument(1), symbols)?,
            },
            (Partitions, [_, _]) => Base::Partitions {
                total: self.formula(argument(0)?, symbols)?,
                parts: self.optional(argument(1), symbols)?,
                allows_zero: false,
            },
            (Groups, [_, _]) => Base::Groups {
                items: self.items(argument(0)?, symbols)?,
                groups: self.optional(argument(1), symbols)?,
            },
            (Distribute, [_, Flag(false), _, Flag(are_alike)]) => Base::Distributions {
                items: self.items(argument(0)?, symbols)?,
                boxes: self.boxes(argument(2)?, symbols)?,
                are_named: !are_alike,
            },
            (Distribute, [_, Flag(true), _, Flag(are_alike)]) => {
                let total = self.formula(argument(0)?, symbols)?;
                shares(total, self.boxes(argument(2)?, symbols)?, *are_alike)
            }
            _ => return None,
        })
    }

    fn optional(&mut self, size: Option<&Expr>, symbols: &Symbols) -> Option<Option<Expression>> {
        match size {
            Some(size) => self.formula(size, symbols).map(Some),
            None => Some(None),
        }
    }

    fn items(&mut self, expr: &Expr, symbols: &Symbols) -> Option<Items> {
        if let Ok(items) = symbols.scope.nested().collection(expr) {
            return Some(Items::Fixed(items));
        }
        if let ExprKind::Braces(elements) = &bare(expr).kind {
            return self.copies(elements, symbols);
        }
        let [first, last] = self.ends(expr, symbols)?;
        let items = Items::Range(first, last);
        // A range that runs backwards is empty, while a negative number of items is an error.
        if let ExprKind::Range(..) = bare(expr).kind {
            self.domain.assume_at_least(&items.number()?, 0)?;
        }
        Some(items)
    }

    /// `{a: n, b: 2}`
    fn copies(&mut self, elements: &[Element], symbols: &Symbols) -> Option<Items> {
        let mut names = Vec::new();
        let mut copies = Vec::new();
        for Element {
            item,
            copies: written,
        } in elements
        {
            let (ExprKind::Name(name), Some((number, likeness))) = (&item.kind, written) else {
                return None;
            };
            let is_new_item = !symbols.scope.is_bound(name) && !name.eq_ignore_ascii_case("deck");
            if !is_new_item || names.contains(&name) || *likeness == Likeness::Distinct {
                return None;
            }
            names.push(name);
            copies.push(self.formula(number, symbols)?);
        }
        Some(Items::Copies(copies))
    }

    /// How many boxes there are. A list gives their sizes, and is declined.
    fn boxes(&mut self, expr: &Expr, symbols: &Symbols) -> Option<Expression> {
        let written = symbols.scope.term_as(expr, Want::Members).ok()?;
        if matches!(written.sort(), Sort::List(_)) {
            return None;
        }
        self.items(expr, symbols)?.number()
    }

    /// The equation's total is linear in its right side, so two values of that give it.
    fn solutions(&mut self, operands: &[Operand], symbols: &Symbols) -> Option<Base> {
        let [left, relation, right] = operands else {
            return None;
        };
        let right = right.argument()?;
        let with_right = |value: i64| {
            let operands = vec![
                left.clone(),
                relation.clone(),
                Operand::Value(numeral(value, right)),
            ];
            match &fixed_family(FamilyWord::Solutions, operands, right, symbols)?
                .vocabulary
                .family
            {
                Family::Solutions(solutions) => Some(solutions.clone()),
                _ => None,
            }
        };
        let at_zero = with_right(0)?;
        let scale = Number::from(with_right(1)?.total - at_zero.total);
        let right = self.formula(right, symbols).filter(Base::is_whole)?;
        let coefficients = at_zero
            .terms
            .iter()
            .map(|(_, coefficient)| i32::try_from(*coefficient));
        Some(Base::Solutions {
            coefficients: coefficients.map_ok(i64::from).try_collect().ok()?,
            total: Expression::from(scale) * right + Number::from(at_zero.total).into(),
            at_most: at_zero.at_most,
        })
    }
}

fn moves_only_positions(group: &Group) -> bool {
    matches!(
        group,
        Group::Ring { .. } | Group::Listed(_) | Group::Large(_)
    )
}

/// A number, to stand in the place of an expression.
pub(super) fn numeral(value: i64, replaced: &Expr) -> Expr {
    Expr {
        kind: ExprKind::Number(value.into()),
        span: replaced.span,
    }
}

/// The family of these operands, if no open name is left in them.
pub(super) fn fixed_family(
    word: FamilyWord,
    operands: Vec<Operand>,
    near: &Expr,
    symbols: &Symbols,
) -> Option<Subject> {
    let family = tree::Family::plain(tree::Base::Spelt { word, operands }, near.span);
    symbols.scope.nested().family(&family, near.span).ok()
}

fn tuples(
    bindings: &[Binding],
    symbols: &Symbols,
    meanings: &mut Vec<(Variable, Expression)>,
) -> Option<Base> {
    let mut scope = symbols.with_variables(symbols.scope.nested(), meanings);
    let mut sources = Vec::new();
    for (position, Binding { pattern, source }) in bindings.iter().enumerate() {
        sources.push(scope.term_as(source, Want::Members).ok()?);
        scope
            .bind_pattern(pattern, entry_at(position, Sort::Number), true)
            .ok()?;
    }
    Some(Base::Tuples(sources))
}

/// Identical items in boxes.
fn shares(total: Expression, boxes: Expression, are_alike: bool) -> Base {
    const MOST_UNKNOWNS: i64 = 1000;
    match boxes.as_integer() {
        _ if are_alike => Base::Partitions {
            total,
            parts: Some(boxes),
            allows_zero: true,
        },
        Some(unknowns @ 1..=MOST_UNKNOWNS) => Base::Solutions {
            coefficients: (0..unknowns).map(|_| 1).collect(),
            total,
            at_most: false,
        },
        _ => Base::Shares { total, boxes },
    }
}
