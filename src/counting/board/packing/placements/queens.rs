//! Counts placements of queens by backtracking, file after file, with ranks as bits of a word.
//!
//! The search meets every partial placement, so its cost grows about eightfold with each queen.
//! For n queens on a whole n by n board it meets about one in eight: see `up_to_symmetry`. Parts of
//! the search run on all cores.

use std::sync::atomic::{AtomicUsize, Ordering};

use num_bigint::BigUint;

use super::family::Placements;
use super::partial::Partial;
use crate::counting::budget::{self, Budget};
use crate::counting::fault::{OrInternal, Result};
use crate::host;

/// A set of ranks, with rank 1 in the lowest bit. A queen is the set of just its own.
type Ranks = u64;

/// The weight of a solution with no tie. It divides by 1 to 4, so that ties can share it.
const WHOLE: u64 = 12;

/// The turns and flips of a square.
const SYMMETRIES: u128 = 8;

/// On a board no wider than this, many partial placements are alike, and a sweep does better.
const WIDEST_SWEPT: i128 = 8;

/// A search for this many takes years.
const YEARS_OF_QUEENS: usize = 24;

/// A search for this many ends in a few milliseconds, so it need not poll.
const MOST_QUEENS_UNPOLLED: usize = 11;

/// A search for this many is too short to split.
const MOST_QUEENS_UNSPLIT: usize = 6;

/// So many tasks keep all cores busy to the end. Fewer are not worth starting threads for.
const ENOUGH_TASKS: usize = 256;

const SEARCHING: &str = "searching for queens";

/// Whether the board fits the masks, and this search beats a sweep on it.
pub(super) fn suits(family: &Placements) -> bool {
    let (width, height) = family.size;
    let fits = width.max(height) <= Ranks::BITS.into();
    fits && (width.min(height) > WIDEST_SWEPT || width == height)
}

/// The ways to finish a placement on a board that `suits`.
pub(super) fn count(family: &Placements, partial: &Partial) -> Result<BigUint> {
    const SMALL: &str = "a search for queens has at most 64 files and ranks";
    let width = usize::try_from(family.size.0).or_internal(SMALL)?;
    let height = usize::try_from(family.size.1).or_internal(SMALL)?;
    let mut files = vec![File::default(); width];
    for (x, y) in partial.open_squares(family)? {
        files[x as usize - 1].open |= 1 << (y - 1);
    }
    let is_whole = |file: &File| file.open.count_ones() as usize == height;
    let is_n_queens = width == height && partial.left == Some(width as u64);
    if is_n_queens && width > 3 && files.iter().all(is_whole) {
        return up_to_symmetry(width);
    }
    let closed = files.iter().take_while(|file| file.open == 0).count();
    let files = &files[closed..];
    let mut weight = 0;
    for queens in 0..=files.len().min(height) {
        if partial.left.is_none_or(|left| left == queens as u64) {
            weight += search(vec![Task::new(files, queens)])?;
        }
    }
    Ok((weight / u128::from(WHOLE)).into())
}

/// Counts n queens on a whole n by n board, for n above 3.
///
/// Each of the four edges holds one queen. Of the eight turns and flips, one for each edge whose
/// queen is nearest to a corner puts that queen in the lower half of the first file. So only such
/// solutions are searched for, and each counts for 8 divided by the number of edges that tie.
fn up_to_symmetry(n: usize) -> Result<BigUint> {
    // Were the nearest in the middle of its edge, all four would be, and would attack each other.
    let boards: Vec<Vec<File>> = (0..n / 2).map(|near| with_nearest_first(n, near)).collect();
    let tasks = boards.iter().map(|files| Task::new(files, n)).collect();
    let weight = search(tasks)?;
    Ok((weight * SYMMETRIES / u128::from(WHOLE)).into())
}

/// The files of an n by n board on which the first queen is `near` squares from the bottom, and no
/// queen on an edge is nearer to a corner.
fn with_nearest_first(n: usize, near: usize) -> Vec<File> {
    let far = n - 1 - near;
    let all: Ranks = Ranks::MAX >> (Ranks::BITS as usize - n);
    let top_and_bottom: Ranks = 1 | 1 << (n - 1);
    let mut files = vec![File::with_open(all & !top_and_bottom); n];
    files[near..=far].fill(File::with_open(all));
    files[near].ties = top_and_bottom;
    files[far].ties = top_and_bottom;
    files[far].due = top_and_bottom;
    files[n - 1] = File {
        open: (all >> near) & (all << near),
        due: 0,
        ties: 1 << near | 1 << far,
    };
    files[0].open = 1 << near;
    files
}

/// The total weight of the tasks' solutions. It splits them until they can be shared among cores.
fn search(mut tasks: Vec<Task<'_>>) -> Result<u128> {
    budget::working_on(SEARCHING, None);
    if tasks.iter().any(|task| task.left >= YEARS_OF_QUEENS) {
        let reason = "this search would take years: no formula is known for queens, \
                      and each one more makes it about eight times as long";
        budget::report(|progress| progress.forecast = Some(reason.to_owned()));
    }
    let is_long = |task: &Task<'_>| task.left > MOST_QUEENS_UNSPLIT;
    while (1..ENOUGH_TASKS).contains(&tasks.len()) && tasks.iter().all(is_long) {
        tasks = tasks.into_iter().flat_map(Task::branches).collect();
    }
    let budget = Budget::current();
    let finished = AtomicUsize::new(0);
    let run = |task: &Task<'_>| {
        let weight = task.weigh(&budget)?;
        let done = finished.fetch_add(1, Ordering::Relaxed) + 1;
        budget.enter(|| budget::working_on(SEARCHING, Some(done as f64 / tasks.len() as f64)));
        Ok(u128::from(weight))
    };
    if tasks.len() < ENOUGH_TASKS {
        tasks.iter().map(run).sum()
    } else {
        host::try_sum(&tasks, run)
    }
}

#[derive(Clone, Copy, Default)]
struct File {
    /// Where a queen may stand.
    open: Ranks,
    /// These ranks must be taken once this file is.
    due: Ranks,
    /// A queen here is as near to a corner as the first.
    ties: Ranks,
}

impl File {
    fn with_open(open: Ranks) -> File {
        File {
            open,
            ..File::default()
        }
    }

    /// The number of ties once a queen stands in this file.
    fn ties_with(&self, queen: Ranks, ties: u64) -> u64 {
        ties + u64::from(queen & self.ties != 0)
    }
}

/// The ranks that are attacked in the next file, by the direction of the attack.
#[derive(Clone, Copy, Default)]
struct Threats {
    level: Ranks,
    rising: Ranks,
    falling: Ranks,
}

impl Threats {
    /// One file further on, if this file has that queen.
    fn after(self, queen: Ranks) -> Threats {
        Threats {
            level: self.level | queen,
            rising: (self.rising | queen) << 1,
            falling: (self.falling | queen) >> 1,
        }
    }

    fn after_empty_file(self) -> Threats {
        self.after(0)
    }

    /// The open ranks of the file that are not attacked.
    fn safe_in(self, file: &File) -> Ranks {
        file.open & !(self.level | self.rising | self.falling)
    }
}

/// Each rank of the set as a set of its own, lowest first.
fn each_rank(mut ranks: Ranks) -> impl Iterator<Item = Ranks> {
    std::iter::from_fn(move || {
        let lowest = ranks & ranks.wrapping_neg();
        ranks ^= lowest;
        (lowest != 0).then_some(lowest)
    })
}

/// A part of the search: the ways to put `left` more queens in `files`.
#[derive(Clone, Copy)]
struct Task<'a> {
    files: &'a [File],
    threats: Threats,
    left: usize,
    /// How many edges so far have their queen as near to a corner as the first; else 1.
    ties: u64,
}

impl<'a> Task<'a> {
    fn new(files: &'a [File], queens: usize) -> Task<'a> {
        Task {
            files,
            threats: Threats::default(),
            left: queens,
            ties: 1,
        }
    }

    /// The total weight of the solutions.
    fn weigh(self, budget: &Budget) -> Result<u64> {
        if self.left == 0 {
            return Ok(WHOLE / self.ties);
        }
        if self.left == self.files.len()
            && self.left <= MOST_QUEENS_UNPOLLED
            && let [file, later @ ..] = self.files
        {
            let safe = self.threats.safe_in(file);
            // Each queen about triples the work.
            budget.charge(3_i64.pow(self.left as u32) / 8);
            return Ok(fill_every_file(file, later, self.threats, safe, self.ties));
        }
        if self.left == 1 {
            return Ok(WHOLE * self.safe_squares());
        }
        budget.poll()?;
        self.branches().map(|task| task.weigh(budget)).sum()
    }

    /// How many squares of the files are open and not attacked.
    fn safe_squares(self) -> u64 {
        let mut threats = self.threats;
        let mut squares = 0;
        for file in self.files {
            squares += u64::from(threats.safe_in(file).count_ones());
            threats = threats.after_empty_file();
        }
        squares
    }

    /// The tasks that are left after each way to settle the first file, if there is one.
    fn branches(self) -> impl Iterator<Item = Task<'a>> {
        let split = self.files.split_first().into_iter();
        split.flat_map(move |(file, later)| {
            let with_queen = self.with_queen_in(file, later);
            with_queen.chain(self.with_empty_file_before(later))
        })
    }

    fn with_queen_in(self, file: &'a File, later: &'a [File]) -> impl Iterator<Item = Task<'a>> {
        let place = move |queen| Task {
            files: later,
            threats: self.threats.after(queen),
            left: self.left - 1,
            ties: file.ties_with(queen, self.ties),
        };
        let tasks = each_rank(self.threats.safe_in(file)).map(place);
        tasks.filter(|task| file.due & !task.threats.level == 0)
    }

    /// `None` if the later files are too few for the queens.
    fn with_empty_file_before(self, later: &'a [File]) -> Option<Task<'a>> {
        if later.len() < self.left {
            return None;
        }
        Some(Task {
            files: later,
            threats: self.threats.after_empty_file(),
            ..self
        })
    }
}

/// The inner loop: the weight of the ways to put a queen on a `safe` rank of `file`, and one in
/// every later file. It looks ahead, so that a dead end costs no call.
fn fill_every_file(
    file: &File,
    later: &[File],
    threats: Threats,
    mut safe: Ranks,
    ties: u64,
) -> u64 {
    let still_due = file.due & !threats.level;
    if still_due != 0 {
        // This queen can take one such rank, but not two.
        safe &= if still_due.is_power_of_two() {
            still_due
        } else {
            0
        };
    }
    let Some((next, rest)) = later.split_first() else {
        let weight_of = |queen| WHOLE / file.ties_with(queen, ties);
        return each_rank(safe).map(weight_of).sum();
    };
    let mut weight = 0;
    for queen in each_rank(safe) {
        let threats = threats.after(queen);
        let safe = threats.safe_in(next);
        if safe != 0 {
            weight += fill_every_file(next, rest, threats, safe, file.ties_with(queen, ties));
        }
    }
    weight
}
