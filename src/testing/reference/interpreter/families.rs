//! Lists a family: the members of its base, and then what each clause leaves of them.

use std::rc::Rc;

use itertools::Itertools;

use super::collections::{collection_of, entries_of, pool_of};
use super::draws::{Draw, draw};
use super::integers;
use super::scope::Scope;
use super::stop::{Result, unsettled};
use super::value::{Collection, Family, Value};
use crate::builtins::FamilyWord;
use crate::syntax::tree::{self, Base, Expr, Operand, Symmetry};

impl Scope {
    pub fn family(&self, written: &tree::Family) -> Result<Family> {
        let mut family = match &written.base {
            Base::Given(given) => self.family_of(given)?,
            Base::Spelt { word, operands } => self.base(*word, operands)?,
        };
        self.spend(family.members.len())?;
        if let Some((symmetry, _)) = &written.symmetry {
            family = match written.base.word() {
                Some(FamilyWord::Place | FamilyWord::Tilings) => family.up_to_board(symmetry)?,
                _ => self.up_to(family, symmetry)?,
            };
        }
        for condition in &written.conditions {
            family = self.narrowed(&family, condition)?;
        }
        if written.skip.is_none() && written.limit.is_none() {
            return Ok(family);
        }
        let skip = written
            .skip
            .as_ref()
            .map_or(Ok(0), |skip| self.size(skip))?;
        let limit = written
            .limit
            .as_ref()
            .map_or(Ok(usize::MAX), |limit| self.size(limit))?;
        family.members = family
            .counted()
            .into_iter()
            .skip(skip)
            .take(limit)
            .cloned()
            .collect();
        Rc::make_mut(&mut family.traits).is_sliced = true;
        Ok(family)
    }

    pub fn family_of(&self, expr: &Expr) -> Result<Family> {
        match self.evaluate(expr)? {
            Value::Family(family) => Ok(Rc::unwrap_or_clone(family)),
            _ => unsettled("a family was wanted"),
        }
    }

    /// The members that meet a condition.
    pub fn narrowed(&self, family: &Family, condition: &Expr) -> Result<Family> {
        let mut members = Vec::new();
        for member in &family.members {
            if family.traits.is_sliced && member.class.is_some() {
                return unsettled("a condition on a stretch of classes");
            }
            if self.with_member(&family.traits, member).holds(condition)? {
                members.push(member.clone());
            }
        }
        Ok(Family {
            traits: family.traits.clone(),
            members,
        })
    }

    fn base(&self, word: FamilyWord, operands: &[Operand]) -> Result<Family> {
        use FamilyWord as Word;
        let letters = |string| collection_of(&Value::text(string));
        match (word, operands) {
            (Word::Perm, [sizes, items]) => self.draw(Draw::Orders, sizes, self.pool(items)?),
            (Word::Choose, [sizes, items, Operand::Flag(false)]) => {
                self.draw(Draw::Selections, sizes, self.pool(items)?)
            }
            (Word::Choose, [sizes, items, Operand::Flag(true)]) => {
                self.draw(Draw::SelectionsWithRepeats, sizes, self.pool(items)?)
            }
            (Word::Subsets, [items]) => {
                let pool = self.pool(items)?;
                let sizes = (0..=pool.copies().len()).collect_vec();
                draw(Draw::Selections, &sizes, pool)
            }
            (Word::Words | Word::Dice, [sizes, items]) => {
                self.draw(Draw::Words, sizes, self.pool(items)?)
            }
            (Word::Coins, [sizes]) => self.draw(Draw::Words, sizes, letters("HT")?),
            (Word::Functions, [arguments, items]) => {
                let arguments = self.pool(arguments)?.copies();
                let mut family = draw(Draw::Words, &[arguments.len()], self.pool(items)?)?;
                Rc::make_mut(&mut family.traits).arguments = arguments;
                Ok(family)
            }
            (Word::Necklaces, [sizes, items]) => {
                self.up_to(self.beads(sizes, items)?, &Symmetry::Rotation)
            }
            (Word::Bracelets, [sizes, items]) => {
                self.up_to(self.beads(sizes, items)?, &Symmetry::RotationAndReflection)
            }
            (Word::Tuples, [Operand::Bindings(bindings)]) => self.tuples(bindings),
            (Word::Numbers, [range]) => integers::numbers(&self.pool(range)?),
            (Word::Solutions, [Operand::Items(sum), Operand::Relation(relation), total]) => {
                self.solutions(sum, *relation, self.operand(total)?.to_integer()?)
            }
            (Word::Compositions, [total, parts]) => {
                integers::compositions(self.operand(total)?.to_size()?, self.optional_size(parts)?)
            }
            (Word::Partitions, [total, parts]) => {
                integers::partitions(self.operand(total)?.to_size()?, self.optional_size(parts)?)
            }
            (Word::Distribute | Word::Groups, _) => self.boxes(operands),
            (Word::Paths | Word::Tours | Word::Place | Word::Tilings, _) => self.on_board(operands),
            _ => unsettled("a family that the reference lacks"),
        }
    }

    pub fn operand(&self, operand: &Operand) -> Result<Value> {
        match operand.argument() {
            Some(expr) => self.evaluate(expr),
            None => unsettled("an operand that is no expression"),
        }
    }

    pub fn pool(&self, operand: &Operand) -> Result<Collection> {
        pool_of(&self.operand(operand)?)
    }

    pub fn optional_size(&self, operand: &Operand) -> Result<Option<usize>> {
        match operand {
            Operand::Absent => Ok(None),
            _ => self.operand(operand)?.to_size().map(Some),
        }
    }

    /// The size may be a number, a range, or absent for all the items.
    fn draw(&self, manner: Draw, sizes: &Operand, pool: Collection) -> Result<Family> {
        let sizes = match sizes {
            Operand::Absent => vec![Value::count(pool.copies().len())],
            _ => match self.operand(sizes)? {
                range @ Value::Collection(_) => entries_of(&range)?,
                size => vec![size],
            },
        };
        let sizes: Vec<usize> = sizes.iter().map(Value::to_size).try_collect()?;
        draw(manner, &sizes, pool)
    }

    /// What a necklace is made from: words of a size, or else orders of exactly these beads.
    fn beads(&self, sizes: &Operand, items: &Operand) -> Result<Family> {
        let manner = match sizes {
            Operand::Absent => Draw::Orders,
            _ => Draw::Words,
        };
        self.draw(manner, sizes, self.pool(items)?)
    }
}
