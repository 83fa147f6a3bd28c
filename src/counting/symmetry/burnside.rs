//! Burnside's lemma: there are as many classes as a symmetry leaves members unchanged, on average.
//!
//! That is because each class comes up exactly once for each symmetry among the pairs of a symmetry
//! and a member that it leaves unchanged. The cost is one count for each kind of symmetry, of a
//! family that is no larger than the whole.

use num_bigint::BigUint;

use super::group::{Group, count_on_ring};
use super::relabeling::count_fixed;
use super::table::Table;
use super::widening::Purpose;
use crate::counting::budget;
use crate::counting::family::Family;
use crate::counting::fault::{Fault, Result};
use crate::counting::measure::Term;
use crate::counting::number::{self, Random};
use crate::counting::plan::{self, Rows};
use crate::counting::question::Question;
use crate::counting::tree::{Choice, Pool};

/// A table for each size of member, from the smallest.
pub(crate) struct Burnside(pub Vec<Table>);

impl Group {
    /// How many classes have each value of a key that is the same across each. `None` if they are
    /// better listed, or can only be.
    pub fn tally(&self, question: &Question, key: &Term) -> Result<Option<Rows>> {
        if let Group::Own(action) = self {
            return action.tally(question, key);
        }
        if self.is_listed_sooner(question)? {
            return Ok(None);
        }
        let Some(value) = key.constant() else {
            let burnside = Burnside::made_for(Purpose::Any, true, question, self)?;
            return burnside.map(|burnside| burnside.tally(key)).transpose();
        };
        let count = match self.count_by_cycle_index(question)? {
            Some(count) => count,
            None => match Burnside::of(question, self)? {
                Some(mut burnside) => burnside.count()?,
                None => return Ok(None),
            },
        };
        let mut rows = vec![(value.clone(), count)];
        rows.retain(|(_, count)| *count != BigUint::ZERO);
        Ok(Some(rows))
    }

    /// Whether the classes are listed sooner than a condition that differs within a class is
    /// widened to the whole of it.
    fn is_listed_sooner(&self, question: &Question) -> Result<bool> {
        const FEW_ENTRIES: usize = 20;
        let few_members: u32 = match self {
            Group::Ring { .. } | Group::Listed(_) => 200_000,
            Group::Relabeled(..) => 2000,
            _ => return Ok(false),
        };
        let longest = question.family.facts().longest;
        let is_short = longest.is_some_and(|longest| longest <= FEW_ENTRIES);
        if !is_short || plan::is_forcing() || self.keeps(&question.condition) {
            return Ok(false);
        }
        let members = plan::count(&question.with_condition(Term::TRUE))?;
        Ok(members <= few_members.into())
    }

    /// The classes of all the words, under a group whose table would be long.
    fn count_by_cycle_index(&self, question: &Question) -> Result<Option<BigUint>> {
        let Family::Words(words) = &question.family else {
            return Ok(None);
        };
        let pool = &words.0;
        if !question.is_unconditional() || pool.items.is_empty() {
            return Ok(None);
        }
        let relabeling = match self {
            Group::Large(group) => return group.count_words(&pool.items.different()).map(Some),
            Group::Ring { turns: true, flips } => {
                let items = pool.items.different();
                let of_size =
                    |size| count_on_ring(number::to_length(size, TABLES)?, *flips, &items);
                return pool.sum_sizes(i128::MAX, of_size).map(Some);
            }
            Group::Relabeled(_, relabeling) => relabeling,
            _ => return Ok(None),
        };
        reserve_tables(question, pool)?;
        let of_size = |size: i128| {
            let size = number::to_length(size, TABLES)?;
            let items = relabeling.items_needed(size);
            let mut total = BigUint::ZERO;
            for (motion, alike) in self.kinds(size)? {
                total += count_fixed(&motion, items)? * alike;
            }
            Ok(total / (self.order(size)? * number::factorial(&items.into())?))
        };
        pool.sum_sizes(i128::MAX, of_size).map(Some)
    }
}

impl Burnside {
    /// The tables, unless the classes can only be listed.
    pub fn of(question: &Question, group: &Group) -> Result<Option<Burnside>> {
        Burnside::made_for(Purpose::Any, false, question, group)
    }

    /// The tables that a sample is drawn from, unless it is drawn from the listing. What a seed
    /// gives depends on which it is, and on the rows, so neither may ever change.
    pub fn for_sampling(question: &Question, group: &Group) -> Result<Option<Burnside>> {
        /// Up to this order, a generated group has a row for each element.
        const MOST_ROWS: u32 = 4_000_000;
        let is_grid = question.family.layout().row_length.is_some();
        let promised =
            |group: &Group| Burnside::made_for(Purpose::PromisedSample, false, question, group);
        match group {
            Group::Own(_) => Ok(None),
            Group::Board(_) if !question.is_unconditional() => Ok(None),
            Group::Relabeled(..) => Burnside::of(question, group),
            _ if is_grid => Burnside::of(question, group),
            Group::Large(large) if large.order()? <= MOST_ROWS.into() => {
                promised(&Group::listing(large)?)
            }
            _ => promised(group),
        }
    }

    fn made_for(
        purpose: Purpose,
        for_key: bool,
        question: &Question,
        group: &Group,
    ) -> Result<Option<Burnside>> {
        if let Group::Board(symmetries) = group {
            let table = Table::on_board(question, symmetries, for_key)?;
            return Ok(table.map(|table| Burnside(vec![table])));
        }
        let Some(pool) = question.family.pool() else {
            return Ok(None);
        };
        reserve_tables(question, pool)?;
        let mut tables = Vec::new();
        for size in pool.sizes.clone() {
            let size = number::to_length(size, TABLES)?;
            let Some(table) = Table::of_sequences(question, group, size, purpose)? else {
                return Ok(None);
            };
            tables.push(table);
        }
        Ok(Some(Burnside(tables)))
    }

    /// How many classes there are.
    pub fn count(&mut self) -> Result<BigUint> {
        let mut classes = BigUint::ZERO;
        // Largest first, so that a count with too many digits is refused at once.
        for table in self.0.iter_mut().rev() {
            classes += table.total()? / &table.order;
        }
        Ok(classes)
    }

    /// The classes by a key that is the same across each.
    fn tally(&self, key: &Term) -> Result<Rows> {
        let mut classes = Vec::new();
        for table in &self.0 {
            for (value, total) in table.totals_by(key)? {
                classes.push((value, total / &table.order));
            }
        }
        Ok(plan::merged(classes))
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
            let classes = &pairs / &table.order;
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
