//! Sorts the parts of a condition into the rules of a grid, and chooses which way to sweep it.

use indexmap::{IndexMap, IndexSet};
use itertools::Itertools;

use super::diagram::{Diagram, KEPT, Rule};
use super::model::{Course, Lines, Reader};
use crate::counting::automaton::{Offers, Program};
use crate::counting::family::Family;
use crate::counting::fault::{Result, unless_outgrown};
use crate::counting::measure::Term;
use crate::counting::model::candidate::Candidate;
use crate::counting::model::task::Task;

/// A state has a bit for each.
const MOST_LETTERS: i128 = 64;
const MOST_CELLS: usize = 100_000;

/// A way to go through a grid, line by line.
#[derive(Clone, Copy)]
struct Direction {
    breadth: usize,
    lines: usize,
    is_by_columns: bool,
}

/// The condition and the key, with the cells numbered as a direction meets them.
struct Sorted {
    direction: Direction,
    /// The tests of each set of cells.
    rules: IndexMap<Vec<usize>, Vec<Term>>,
    rest: Term,
    key: Option<Term>,
}

impl Lines {
    pub fn plan(task: Task) -> Result<Option<Candidate>> {
        Ok(unless_outgrown(Lines::fit(task))?.flatten())
    }

    fn fit(task: Task) -> Result<Option<Candidate>> {
        let family = &task.question.family;
        let (pool, is_limited) = match family {
            Family::Words(words) => (&words.0, false),
            Family::Arrangements(orders) if orders.strides.is_empty() => (&orders.pool, true),
            _ => return Ok(None),
        };
        let Some((width, cells)) = pool.items.notes.row_length.zip(pool.size()) else {
            return Ok(None);
        };
        let letters = pool.items.letters();
        let is_small = (1..=MOST_LETTERS).contains(&letters) && (1..=MOST_CELLS).contains(&cells);
        if !is_small || task.question.as_drawn || is_limited && pool.items.has_copies() {
            return Ok(None);
        }
        let mut diagram = Diagram::new(pool, letters as usize);
        let mut options = Vec::new();
        for direction in Direction::both(width, cells) {
            if let Some(sorted) = Sorted::of(task, direction) {
                let (course, states) = sorted.course(&mut diagram, letters as f64, task)?;
                options.push((sorted, course, states));
            }
        }
        let fewest = options.into_iter().min_by(|a, b| a.2.total_cmp(&b.2));
        let Some((sorted, course, _)) = fewest else {
            return Ok(None);
        };
        // The other models then do the same, and take alike items together too.
        if sorted.rules.is_empty() && course.is_in_member_order {
            return Ok(None);
        }
        let key = sorted.key.as_ref();
        let Some(mut program) = Program::compile(family, &sorted.rest, key, Offers::default())
        else {
            return Ok(None);
        };
        let mut events = Vec::new();
        for item in pool.items.items() {
            let item = program.constant(item);
            events.push(program.event(item, []));
        }
        let lines = Lines {
            diagram,
            course,
            events,
            is_limited,
            prefixes: IndexSet::new(),
        };
        // The others guess far too low on a grid, so this claims the least cost there is.
        let cost = 1.0 / program.burden;
        Ok(Some(Candidate::new(lines, program, cost)))
    }
}

impl Direction {
    /// By rows and by columns. What a symmetry has left of a grid may be no rectangle, and is one row.
    fn both(width: usize, cells: usize) -> [Direction; 2] {
        let width = if cells.is_multiple_of(width) {
            width
        } else {
            cells
        };
        let height = cells / width;
        let direction = |breadth, lines, is_by_columns| Direction {
            breadth,
            lines,
            is_by_columns,
        };
        [
            direction(width, height, false),
            direction(height, width, true),
        ]
    }

    fn cells(self) -> usize {
        self.breadth * self.lines
    }

    /// When the sweep meets a position of the member.
    fn cell_at(self, position: usize) -> usize {
        if !self.is_by_columns {
            return position;
        }
        position % self.lines * self.breadth + position / self.lines
    }

    /// The cells of the rule that a test of these cells belongs to: a whole line across the sweep
    /// or along it, if they lie in one. `None` if they are too many for a rule.
    fn rule_around(self, cells: Vec<usize>) -> Option<Vec<usize>> {
        let breadth = self.breadth;
        if let Ok(place) = cells.iter().map(|cell| cell % breadth).all_equal_value() {
            return Some((place..self.cells()).step_by(breadth).collect());
        }
        if let Ok(line) = cells.iter().map(|cell| cell / breadth).all_equal_value() {
            return Some((line * breadth..(line + 1) * breadth).collect());
        }
        let most = 2 * breadth.max(self.lines);
        (1..=most).contains(&cells.len()).then_some(cells)
    }

    /// Whether these cells of a rule are a whole line across the sweep.
    fn is_across(self, cells: &[usize]) -> bool {
        let line = (cells[0]..self.cells()).step_by(self.breadth);
        cells[0] < self.breadth && line.eq(cells.iter().copied())
    }

    /// Whether they are a whole line along it.
    fn is_along(self, cells: &[usize]) -> bool {
        let line = cells[0]..cells[0] + self.breadth;
        cells[0].is_multiple_of(self.breadth) && line.eq(cells.iter().copied())
    }
}

impl Sorted {
    /// `None` if some part must have the entries in member order, and they would not be.
    fn of(task: Task, direction: Direction) -> Option<Sorted> {
        let cells = direction.cells();
        let renumbered = |term: &Term| {
            let can_move = !direction.is_by_columns || term.reads_order_only_by_position(cells);
            can_move.then(|| term.with_positions(cells, |at| direction.cell_at(at)))
        };
        let mut rules: IndexMap<Vec<usize>, Vec<Term>> = IndexMap::new();
        let mut rest = Vec::new();
        for test in task.question.condition.conjuncts() {
            let test = renumbered(test)?;
            match test
                .positions(cells)
                .and_then(|read| direction.rule_around(read))
            {
                Some(around) => rules.entry(around).or_default().push(test),
                // A rule would hide its errors.
                None if test.may_fail() => return None,
                None => rest.push(test),
            }
        }
        let key = match task.key {
            Some(key) => Some(renumbered(&task.question.normal_form_of(key))?),
            None => None,
        };
        Some(Sorted {
            direction,
            rules,
            rest: Term::all(rest),
            key,
        })
    }

    /// The course of the sweep, and a guess at the logarithm of its states.
    fn course(&self, diagram: &mut Diagram, letters: f64, task: Task) -> Result<(Course, f64)> {
        /// A sweep by columns starts again for each prefix.
        const FOR_STARTING_AGAIN: f64 = 6.0;
        let direction = self.direction;
        let breadth = direction.breadth;
        let rest_ignores_order = self.key.iter().chain([&self.rest]).all(Term::ignores_order);
        let across = |cell| vec![Reader::continuing(cell % breadth)];
        let mut course = Course {
            positions: (0..direction.cells()).collect(),
            readers: (0..direction.cells()).map(across).collect(),
            breadth,
            roots: Box::default(),
            merges: rest_ignores_order,
            is_in_member_order: !direction.is_by_columns,
        };
        course.positions.sort_by_key(|at| direction.cell_at(*at));
        let mut roots = vec![KEPT; breadth];
        let mut widths = Vec::new();
        // For each slot after the first, the last cell of the rule that has it.
        let mut ends: Vec<usize> = Vec::new();
        for (cells, tests) in self.rules.iter().sorted_by_key(|(cells, _)| cells[0]) {
            let own_place = |cell| cells.partition_point(|earlier| *earlier < cell);
            let test = Term::all(tests.clone()).with_positions(direction.cells(), own_place);
            let rule = diagram.rule(test, cells.len())?;
            if direction.is_across(cells) {
                roots[cells[0]] = rule.root;
                widths.push(rule.width);
            } else {
                course.merges &= rule.ignores_order && direction.is_along(cells);
                course.add_rule(cells, rule, &mut ends);
            }
        }
        roots.resize(breadth + ends.len(), KEPT);
        course.roots = roots.into();
        let starts_again = task.needs_prefixes && direction.is_by_columns;
        let mut states = log_states(&widths, course.merges && !starts_again) + ends.len() as f64;
        if !rest_ignores_order {
            states += breadth as f64 * letters.ln();
        }
        if starts_again {
            states += FOR_STARTING_AGAIN;
        }
        Ok((course, states))
    }
}

impl Course {
    /// Gives a rule a slot that is free from its first cell on.
    fn add_rule(&mut self, cells: &[usize], rule: Rule, ends: &mut Vec<usize>) {
        let free = ends.iter().position(|end| *end < cells[0]);
        let free = free.unwrap_or(ends.len());
        ends.resize(ends.len().max(free + 1), 0);
        for cell in cells {
            ends[free] = *cell;
            self.readers[*cell].push(Reader {
                slot: self.breadth + free,
                opens: (*cell == cells[0]).then_some(rule.root),
            });
        }
    }
}

impl Reader {
    fn continuing(slot: usize) -> Reader {
        Reader { slot, opens: None }
    }
}

/// The logarithm of how many states rules of these widths can be in, or multisets of states.
fn log_states(widths: &[usize], merges: bool) -> f64 {
    let factor = |(earlier, width): (usize, &usize)| {
        let alike = if merges { earlier } else { 0 };
        ((width + alike) as f64 / (alike + 1) as f64).ln()
    };
    widths.iter().enumerate().map(factor).sum()
}
