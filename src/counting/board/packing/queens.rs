//! Queens, by a search file after file with the attacked ranks as bit masks.

use std::sync::atomic::{AtomicUsize, Ordering};

use num_bigint::BigUint;

use super::placed::Partial;
use super::placements::Placements;
use crate::counting::budget::{self, Budget};
use crate::counting::fault::Result;

/// A solution that is found once in every class of eight weighs this, so that it divides by 1 to 4 ties.
const WHOLE: u64 = 12;

/// A search for this many takes years.
const YEARS_OF_QUEENS: usize = 24;

const SEARCHING: &str = "searching for queens";

/// On a narrow board many partial placements are alike, and a sweep does better.
pub(super) fn suits(family: &Placements) -> bool {
    let (width, height) = family.size;
    width.max(height) <= 64 && (width.min(height) > 8 || width == height)
}

#[derive(Clone, Copy, Default)]
struct File {
    open: u64,
    /// These ranks must be taken once this file is.
    due: u64,
    /// A queen here is as near to a corner as the first.
    ties: u64,
}

/// The ranks attacked in the next file.
#[derive(Clone, Copy, Default)]
struct Threats {
    level: u64,
    rising: u64,
    falling: u64,
}

impl Threats {
    fn with(self, queen: u64) -> Threats {
        Threats {
            level: self.level | queen,
            rising: (self.rising | queen) << 1,
            falling: (self.falling | queen) >> 1,
        }
    }

    fn spare(self, file: &File) -> u64 {
        file.open & !(self.level | self.rising | self.falling)
    }
}

fn each_bit(mut bits: u64) -> impl Iterator<Item = u64> {
    std::iter::from_fn(move || {
        let lowest = bits & bits.wrapping_neg();
        bits ^= lowest;
        (lowest != 0).then_some(lowest)
    })
}

/// A part of the search.
#[derive(Clone, Copy)]
struct Task<'a> {
    files: &'a [File],
    threats: Threats,
    left: usize,
    ties: u64,
}

impl<'a> Task<'a> {
    fn branches(self) -> impl Iterator<Item = Task<'a>> {
        self.files
            .split_first()
            .into_iter()
            .flat_map(move |(file, files)| {
                let placed = each_bit(self.threats.spare(file)).map(move |queen| {
                    let ties = self.ties + u64::from(queen & file.ties != 0);
                    Task {
                        files,
                        threats: self.threats.with(queen),
                        left: self.left - 1,
                        ties,
                    }
                });
                let passed = (files.len() >= self.left).then(|| Task {
                    files,
                    threats: self.threats.with(0),
                    ..self
                });
                placed
                    .filter(|task| file.due & !task.threats.level == 0)
                    .chain(passed)
            })
    }

    /// The total weight of the solutions.
    fn weigh(self, budget: &Budget) -> Result<u64> {
        match self.files {
            _ if self.left == 0 => Ok(WHOLE / self.ties),
            // Deep enough to finish in a few milliseconds.
            [file, later @ ..] if self.left == self.files.len() && self.left <= 11 => Ok(fill(
                file,
                later,
                self.threats,
                self.threats.spare(file),
                self.ties,
            )),
            _ if self.left == 1 => {
                let later =
                    std::iter::successors(Some(self.threats), |threats| Some(threats.with(0)));
                Ok(WHOLE
                    * later
                        .zip(self.files)
                        .map(|(threats, file)| u64::from(threats.spare(file).count_ones()))
                        .sum::<u64>())
            }
            _ => budget
                .poll()
                .and_then(|()| self.branches().map(|task| task.weigh(budget)).sum()),
        }
    }
}

/// The inner loop, for a queen in every file. It looks ahead, so that a dead end costs no call.
fn fill(file: &File, later: &[File], threats: Threats, mut spare: u64, ties: u64) -> u64 {
    let due = file.due & !threats.level;
    if due != 0 {
        spare &= if due.is_power_of_two() { due } else { 0 };
    }
    let ties_with = |queen| ties + u64::from(queen & file.ties != 0);
    let Some((next, rest)) = later.split_first() else {
        return each_bit(spare).map(|queen| WHOLE / ties_with(queen)).sum();
    };
    let mut weight = 0;
    for queen in each_bit(spare) {
        let threats = threats.with(queen);
        let spare = threats.spare(next);
        if spare != 0 {
            weight += fill(next, rest, threats, spare, ties_with(queen));
        }
    }
    weight
}

/// For n queens on a whole n by n board, whose four edges each hold one queen. Some turn or flip puts the one that is
/// nearest to a corner in the first file, `near` ranks from the bottom, and as many do so as there are ties.
fn with_nearest_first(n: usize, near: usize) -> Vec<File> {
    let (all, far) = (u64::MAX >> (64 - n), n - 1 - near);
    let edges = 1 | 1 << (n - 1);
    let mut files = vec![
        File {
            open: all & !edges,
            ..File::default()
        };
        n
    ];
    files[near..=far].fill(File {
        open: all,
        ..File::default()
    });
    files[near].ties = edges;
    files[far] = File {
        open: all,
        due: edges,
        ties: edges,
    };
    files[n - 1] = File {
        open: all >> near & all << near,
        due: 0,
        ties: 1 << near | 1 << far,
    };
    files[0].open = 1 << near;
    files
}

fn search(mut tasks: Vec<Task<'_>>) -> Result<u128> {
    budget::working_on(SEARCHING, None);
    if tasks.iter().any(|task| task.left >= YEARS_OF_QUEENS) {
        let reason = "this search would take years: no formula is known for queens, and each one more makes it \
                      about eight times as long";
        budget::report(|progress| progress.forecast = Some(reason.to_owned()));
    }
    while tasks.len() < 256 && !tasks.is_empty() && tasks.iter().all(|task| task.left > 6) {
        tasks = tasks.into_iter().flat_map(Task::branches).collect();
    }
    let budget = Budget::current();
    let done = AtomicUsize::new(0);
    let weigh = |task: &Task<'_>| {
        let weight = task.weigh(&budget)?;
        let done = (done.fetch_add(1, Ordering::Relaxed) + 1) as f64 / tasks.len() as f64;
        budget.enter(|| budget::working_on(SEARCHING, Some(done)));
        Ok(u128::from(weight))
    };
    if tasks.len() < 256 {
        tasks.iter().map(weigh).sum()
    } else {
        crate::host::try_sum(&tasks, weigh)
    }
}

pub(super) fn count(family: &Placements, partial: &Partial) -> Result<BigUint> {
    let (width, height) = (family.size.0 as usize, family.size.1 as usize);
    let mut files = vec![File::default(); width];
    family
        .open_squares(partial)?
        .for_each(|(x, y)| files[x as usize - 1].open |= 1 << (y - 1));
    let is_whole = files
        .iter()
        .all(|file| file.open.count_ones() as usize == height);
    let start = |files, left| Task {
        files,
        threats: Threats::default(),
        left,
        ties: 1,
    };
    if is_whole && width == height && width > 3 && partial.left == Some(width as u64) {
        // If the nearest were in the middle of its edge, all four would be, and would attack each other.
        let boards: Vec<Vec<File>> = (0..width / 2)
            .map(|near| with_nearest_first(width, near))
            .collect();
        return Ok(
            (search(boards.iter().map(|files| start(files, width)).collect())? * 8
                / u128::from(WHOLE))
            .into(),
        );
    }
    let files = &files[files.iter().take_while(|file| file.open == 0).count()..];
    let numbers = partial
        .left
        .map_or(0..=width.min(height), |left| left as usize..=left as usize);
    let weights = numbers
        .filter(|left| *left <= files.len())
        .map(|left| search(vec![start(files, left)]));
    Ok((weights.sum::<Result<u128>>()? / u128::from(WHOLE)).into())
}
