//! Builds the family that the syntax tree describes. This file hands each base to its builder, and
//! `clauses` adds the symmetry, conditions and limits.
//!
//! A new family needs an arm in [`Scope::spelt_base`]. A short builder can stand beside it.

mod boards;
mod boxes;
mod clauses;
mod dice;
mod draws;
mod equations;
mod generators;
mod graphs;
mod grids;
mod numbers;
mod operands;
mod sums;
mod symmetry;
mod tiles;
mod tuples;
mod venn;

use super::scope::Scope;
use super::stop::Result;
use super::subject::Subject;
use crate::builtins::FamilyWord;
use crate::diagnostic::Span;
use crate::syntax::tree::Base;
use operands::Operands;

impl Scope {
    /// The family that a base gives, before any clause.
    pub(super) fn base(&self, base: &Base, span: Span) -> Result<Subject> {
        match base {
            Base::Given(expr) => self.subject(expr),
            Base::Spelt { word, operands } => {
                self.spelt_base(*word, &mut Operands::new(operands, span))
            }
        }
    }

    /// Each arm takes the operands in the order in which the word's rule in the parser gives them.
    fn spelt_base(&self, word: FamilyWord, operands: &mut Operands) -> Result<Subject> {
        match word {
            FamilyWord::Perm => self.perm(operands.optional()?, operands.expr()?),
            FamilyWord::Choose => self.choose(operands.expr()?, operands.expr()?, operands.flag()?),
            FamilyWord::Subsets => self.subsets(operands.expr()?),
            FamilyWord::Words => self.words(word, operands.expr()?, operands.expr()?),
            FamilyWord::Dice => self.dice(operands),
            FamilyWord::Coins => self.coins(operands.expr()?),
            FamilyWord::Functions => self.functions(operands.expr()?, operands.expr()?),
            FamilyWord::Necklaces | FamilyWord::Bracelets => self.ring(word, operands),
            FamilyWord::Numbers => self.numbers(operands.expr()?),
            FamilyWord::Tuples => self.tuples(operands.bindings()?),
            FamilyWord::Solutions => {
                self.solutions(operands.expr()?, operands.relation()?, operands.expr()?)
            }
            FamilyWord::Compositions => self.compositions(operands.expr()?, operands.optional()?),
            FamilyWord::Partitions => self.partitions(operands.expr()?, operands.optional()?),
            FamilyWord::Distribute => self.distribute(operands),
            FamilyWord::Groups => self.groups(operands.expr()?, operands.optional()?),
            FamilyWord::Colorings => self.colorings(operands.expr()?, operands.expr()?),
            FamilyWord::Subgraphs
            | FamilyWord::Graphs
            | FamilyWord::Trees
            | FamilyWord::Matchings => self.subgraphs(word, operands.expr()?),
            FamilyWord::Orders => self.orders(operands.expr()?),
            FamilyWord::Paths if let Some(graph) = operands.graph() => {
                self.paths_on(graph, operands)
            }
            FamilyWord::Tours if let Some(graph) = operands.graph() => {
                self.tours_on(graph, operands)
            }
            FamilyWord::Paths => self.paths(operands),
            FamilyWord::Tours => self.tours(operands),
            FamilyWord::Place => self.placements(operands),
            FamilyWord::Tilings => self.tilings(operands),
            FamilyWord::Grids => self.grids(operands.expr()?, operands.expr()?, operands.expr()?),
            FamilyWord::Venn => self.venn(operands.expr()?, operands.expr()?),
        }
    }
}
