//! Burnside's lemma: there are as many classes as a symmetry leaves members unchanged, on average.
//!
//! That is because each class comes up exactly once for each symmetry among the pairs of a symmetry
//! and a member that it leaves unchanged. The cost is one count for each kind of symmetry, of a
//! family that is no larger than the whole.

use num_bigint::BigUint;

use super::group::Group;
use super::table::Table;
use crate::counting::budget;
use crate::counting::fault::{Fault, Result};
use crate::counting::measure::Term;
use crate::counting::number::{self, Random};
use crate::counting::plan;
use crate::counting::question::Question;
use crate::counting::tree::{Choice, Pool};
use crate::counting::value::Value;

/// A table for each size of member, from the smallest.
pub(crate) struct Burnside(pub Vec<Table>);

impl Burnside {
    /// The tables, unless the classes can only be listed.
    pub fn of(question: &Question, group: &Group) -> Result<Option<Burnside>> {
        if let Group::Board(symmetries) = group {
            let table = Table::on_board(question, symmetries)?;
            return Ok(table.map(|table| Burnside(vec![table])));
        }
        let Some(pool) = question.family.pool() else {
            return Ok(None);
        };
        reserve_tables(question, pool)?;
        let mut tables = Vec::new();
        for size in pool.sizes.clone() {
            let size = number::to_length(size, TABLES)?;
            let Some(table) = Table::of_sequences(question, group, size)? else {
                return Ok(None);
            };
            tables.push(table);
        }
        Ok(Some(Burnside(tables)))
    }

    /// Whether the classes are listed sooner than a condition that differs within a class is
    /// widened to the whole of it.
    pub fn is_needless(question: &Question, group: &Group) -> Result<bool> {
        const FEW_ENTRIES: usize = 20;
        const FEW_MEMBERS: u32 = 200_000;
        let longest = question.family.facts().longest;
        let is_short = longest.is_some_and(|longest| longest <= FEW_ENTRIES);
        if !is_short || plan::is_forcing() || group.keeps(&question.condition) {
            return Ok(false);
        }
        let members = plan::count(&question.with_condition(Term::TRUE))?;
        Ok(members <= FEW_MEMBERS.into())
    }

    /// How many classes there are.
    pub fn count(&mut self) -> Result<BigUint> {
        let mut classes = BigUint::ZERO;
        // Largest first, so that a count with too many digits is refused at once.
        for table in self.0.iter_mut().rev() {
            classes += table.total()? / table.order;
        }
        Ok(classes)
    }

    /// The classes by a key that is the same across each. `None` on a board.
    pub fn tally(&self, key: &Term) -> Result<Option<Vec<(Value, BigUint)>>> {
        let mut classes = Vec::new();
        for table in &self.0 {
            let Some(totals) = table.totals_by(key)? else {
                return Ok(None);
            };
            for (value, total) in totals {
                classes.push((value, total / table.order));
            }
        }
        Ok(Some(plan::merged(classes)))
    }

    /// Some member of a uniformly random class, by Dixon and Wilf's method. A size is drawn first,
    /// by its number of classes, and then a pair of a symmetry and a member that it leaves
    /// unchanged.
    ///
    /// Seeded samples depend on these two draws, and on the order of the tables and their rows.
    pub fn draw(&mut self, random: &mut Random) -> Result<Vec<Choice>> {
        let mut class = random.below(&self.count()?);
        for table in &mut self.0 {
            let pairs = table.total()?;
            let classes = &pairs / table.order;
            if class < classes {
                return table.member_of_pair(random.below(&pairs));
            }
            class -= classes;
        }
        Err(Fault::undefined("there are no members to draw from"))
    }
}

const TABLES: &str = "the table of symmetries";

/// Refuses at once if a table for each of the pool's sizes would not fit in memory.
fn reserve_tables(question: &Question, pool: &Pool) -> Result<()> {
    const BYTES_OF_A_POSITION: f64 = 256.0;
    let least = *pool.sizes.start() as f64;
    let most = *pool.sizes.end() as f64;
    let tables = (most - least + 1.0).max(0.0);
    let reserved = budget::reserve(tables * most * BYTES_OF_A_POSITION, TABLES);
    if reserved.is_err() && question.is_unconditional() {
        // If the count has too many digits as well, that is the clearer refusal.
        plan::count(question)?;
    }
    reserved
}
