//! Paths whose steps all lead onward, as on a lattice, and the ballot problem.

use itertools::Itertools;
use rustc_hash::FxHashMap;

use crate::counting::board::{self, Board, Length, Paths, Piece, Square};
use crate::counting::explanation::condition::{IT, for_all, is, is_of_each, measure_of, not};
use crate::counting::explanation::derivation::Derivation;
use crate::counting::explanation::english::listed;
use crate::counting::explanation::formula::{
    Formula, binomial, factorial, factorials, number, power, product, series,
};
use crate::counting::explanation::listing::try_filter;
use crate::counting::explanation::method::{COMBINATIONS, PRODUCT_RULE, RECURRENCE, SUM_RULE};
use crate::counting::explanation::problem::Problem;
use crate::counting::explanation::solver::Solver;
use crate::counting::explanation::step::Step;
use crate::counting::measure::{Measure, Op, Reduce, Term, Test};
use crate::counting::number::Number;
use crate::counting::value::Value;

pub(super) const REFLECTION: &str = "the reflection principle";

/// A path that moves along one axis or the other, always towards its end.
struct Staircase<'a> {
    board: &'a Board,
    from: Square,
    to: Square,
    via: &'a [Square],
}

impl Staircase<'_> {
    fn of(problem: &Problem) -> Option<Staircase<'_>> {
        let paths = problem.family.downcast::<Paths>()?;
        let (trip, piece) = (&paths.trip, &paths.trip.piece);
        let (from, to) = trip.from.zip(trip.to).filter(|_| !piece.slides)?;
        let distance = (to.0 - from.0).abs() + (to.1 - from.1).abs();
        let is_lattice = piece.steps == [(0, 1), (1, 0)] && to.0 >= from.0 && to.1 >= from.1;
        let is_direct = match paths.moves().ok()? {
            Some(moves) => {
                moves == distance
                    && (is_lattice || piece.steps == [(-1, 0), (0, -1), (0, 1), (1, 0)])
            }
            None => is_lattice && matches!(trip.length, Length::Any),
        };
        is_direct.then_some(Staircase {
            board: &trip.board,
            from,
            to,
            via: &trip.via,
        })
    }

    /// How far along each axis a square is, if a path can pass it.
    fn progress(&self, square: Square) -> Option<Square> {
        let along = |from: i128, at: i128, to: i128| {
            (from.min(to)..=from.max(to))
                .contains(&at)
                .then(|| (at - from).abs())
        };
        along(self.from.0, square.0, self.to.0).zip(along(self.from.1, square.1, self.to.1))
    }

    fn name(&self, square: Square) -> String {
        self.board.square_value(square).to_string()
    }

    fn leg(&self, from: Square, to: Square) -> Derivation {
        let (across, up) = ((to.0 - from.0).abs(), (to.1 - from.1).abs());
        let way = if to.1 < from.1 { "down" } else { "up" };
        let words = format!(
            "From {} to {} takes {} steps, {across} across and {up} {way}. Choose which go across",
            self.name(from),
            self.name(to),
            across + up
        );
        Derivation::one_step(COMBINATIONS, words, binomial(across + up, across))
    }
}

pub(super) fn two_steps(solver: &Solver, problem: &Problem) -> Option<Derivation> {
    let path = Staircase::of(problem)?;
    if !path.board.avoided().is_empty() {
        return without_obstacles(solver, problem, &path);
    }
    let passed = |test: &Term| match measure_of(test)? {
        (Measure::Has, square) => square.first()?.to_pair(),
        _ => None,
    };
    let stops = problem
        .tests
        .iter()
        .map(passed)
        .chain(path.via.iter().copied().map(Some))
        .chain([Some(path.from), Some(path.to)]);
    let stops = stops
        .collect::<Option<Vec<_>>>()?
        .into_iter()
        .sorted_by_key(|stop| path.progress(*stop))
        .dedup()
        .collect_vec();
    let is_onward = |(a, b): (&Square, &Square)| {
        path.progress(*a)
            .zip(path.progress(*b))
            .is_some_and(|(a, b)| a.1 <= b.1)
    };
    if !stops.iter().tuple_windows().all(is_onward) {
        return Some(Derivation::impossible(
            "No path passes through all of those squares",
        ));
    }
    let legs = stops
        .iter()
        .tuple_windows()
        .map(|(from, to)| path.leg(*from, *to))
        .collect_vec();
    Some(match &legs[..] {
        [] => Derivation::one_step(
            COMBINATIONS,
            "The path starts at its end, so it has no steps",
            number(1),
        ),
        [only] => only.clone(),
        _ => {
            let (steps, total) = (
                legs.iter().flat_map(|leg| leg.steps.clone()).collect_vec(),
                product(legs.iter().map(|leg| leg.formula.clone())),
            );
            Derivation::new(PRODUCT_RULE, steps, total).concluding("Multiply the legs")
        }
    })
}

/// A few avoided squares, as conditions on paths across an open board.
fn without_obstacles(solver: &Solver, problem: &Problem, path: &Staircase) -> Option<Derivation> {
    let trip = &problem.family.downcast::<Paths>()?.trip;
    let squares = path
        .board
        .avoided()
        .iter()
        .flat_map(|region| region.squares())
        .take(7)
        .collect_vec();
    let open = path
        .board
        .size
        .map_or(Ok(Board::plane()), |(width, height)| {
            Board::sized(width, height)
        })
        .ok()
        .filter(|_| squares.len() < 7)?;
    let family = board::paths(
        trip.piece.clone(),
        open,
        trip.from,
        trip.to,
        trip.via.clone(),
        trip.length,
    )
    .ok()?
    .into();
    let misses = squares.iter().map(|square| {
        not(&Term::of(
            Measure::Has,
            [IT, Term::Const(path.board.square_value(*square))],
        ))
    });
    solver.solve(
        &Problem {
            family,
            ..problem.clone()
        }
        .and(misses),
    )
}

/// Rows of `ups` and `downs` in which the downs never lead by more than `slack`.
fn never_behind(ups: i128, downs: i128, slack: i128, [up, down]: [&str; 2]) -> Derivation {
    let (steps, mirrored) = (ups + downs, downs - slack - 1);
    if slack < 0 || downs - ups > slack {
        return Derivation::impossible("The condition fails at the very start or the very end");
    }
    let all = Derivation::one_step(
        REFLECTION,
        format!(
            "With no condition there are {steps} steps, {ups} {up} and {downs} {down}, in any order"
        ),
        binomial(steps, downs),
    );
    if mirrored < 0 {
        return all.prefaced("No order can break the condition");
    }
    let words = format!(
        "A bad order has a first moment when {down} leads by {}. Swap the two kinds of step after that moment. This gives each order with {mirrored} {down} and {} {up} exactly once",
        slack + 1,
        steps - mirrored
    );
    let total = all.formula.clone() - binomial(steps, mirrored);
    all.followed_by(words, |_| binomial(steps, mirrored))
        .followed_by("Take the bad ones away", |_| total)
}

/// A path that keeps to one side of a diagonal, or running totals of 1 and -1 that keep to one side of a level.
pub(super) fn ballot(_: &Solver, problem: &Problem) -> Option<Derivation> {
    const MOST_TRIED: i128 = 40_000;
    problem.tests.first()?;
    let Some(path) = Staircase::of(problem) else {
        return running_totals(problem);
    };
    let (across, up) = path
        .progress(path.to)
        .filter(|_| path.via.is_empty() && path.board.avoided().is_empty())?;
    ((across + 1).checked_mul(up + 1)? <= MOST_TRIED && problem.tests.iter().all(is_of_each))
        .then_some(())?;
    let square = |(x, y): Square| {
        (
            path.from.0 + x * (path.to.0 - path.from.0).signum(),
            path.from.1 + y * (path.to.1 - path.from.1).signum(),
        )
    };
    let grid = || (0..=across).cartesian_product(0..=up);
    let open = try_filter(grid(), |at| {
        problem.passes(&problem.tests, [path.board.square_value(square(*at))])
    })?;
    let (least, most) = open.iter().map(|(x, y)| y - x).minmax().into_option()?;
    (grid()
        .filter(|(x, y)| (least..=most).contains(&(y - x)))
        .count()
        == open.len())
    .then_some(())?;
    let vertical = if path.to.1 < path.from.1 {
        "down"
    } else {
        "up"
    };
    match (least == -across, most == up) {
        (true, _) => Some(never_behind(across, up, most, ["across", vertical])),
        (_, true) => Some(never_behind(up, across, -least, [vertical, "across"])),
        _ => None,
    }
}

fn running_totals(problem: &Problem) -> Option<Derivation> {
    let draw = problem
        .draw()
        .filter(|draw| draw.is_permutation() && !problem.is_labelled)?;
    let [(down, downs), (up, ups)] = &draw.copies()?[..] else {
        return None;
    };
    (down.to_i128()? == -1 && up.to_i128()? == 1 && draw.size <= 5000).then_some(())?;
    let is_lowest = |term: &Term| matches!(term, Term::Apply(Op::Reduce(Reduce::Min), list) if list.iter().all(|list| is(list, Measure::Sums)));
    let is_of_totals = |test: &Term| match test {
        Term::Apply(Op::Test(Test::Less | Test::AtMost), sides) => {
            matches!(&sides[..], [Term::Const(_), lowest] if is_lowest(lowest))
        }
        _ => for_all(test).is_some_and(|list| is(list, Measure::Sums)),
    };
    problem.tests.iter().all(is_of_totals).then_some(())?;
    let levels = try_filter(-downs..=*ups, |total| {
        problem.passes(&problem.tests, [Value::number(*total)])
    })?;
    match *levels
        .first()
        .filter(|lowest| **lowest + levels.len() as i128 == ups + 1)?
    {
        lowest @ ..=0 => Some(never_behind(*ups, *downs, -lowest, ["up", "down"])),
        1 => Some(never_behind(ups - 1, *downs, 0, ["up", "down"]).prefaced(
            "The first step must be up, and after that the total may never fall below 1",
        )),
        _ => None,
    }
}

/// Walks of a set length on the open plane.
pub(super) fn walks(solver: &Solver, problem: &Problem) -> Option<Derivation> {
    let trip = &problem.family.downcast::<Paths>()?.trip;
    let Piece {
        steps,
        slides: false,
        ..
    } = &trip.piece
    else {
        return None;
    };
    (problem.tests.is_empty()
        && trip.via.is_empty()
        && trip.board.size.is_none()
        && trip.board.avoided().is_empty())
    .then_some(())?;
    let options = steps.len() as i128;
    match (trip.length, trip.from.zip(trip.to)) {
        (Length::Exactly(moves), None) => Some(Derivation::one_step(
            PRODUCT_RULE,
            format!("Each of the {moves} moves is one of {options}"),
            power(options, i128::from(moves)),
        )),
        (Length::Within(moves @ ..5000), None) => {
            let total = series(
                &solver.wording.unused_name("k"),
                &(0..=i128::from(moves)).collect_vec(),
                |moves| power(options, moves),
            );
            Some(Derivation::one_step(
                SUM_RULE,
                format!("Each move is one of {options}. Add up the walks of 0 to {moves} moves"),
                total,
            ))
        }
        (Length::Exactly(moves), Some((from, to)))
            if *steps == [(-1, 0), (0, -1), (0, 1), (1, 0)] =>
        {
            let (moves, dx, dy) = (i128::from(moves), to.0 - from.0, to.1 - from.1);
            if (moves + dx + dy) % 2 != 0 || dx.abs() + dy.abs() > moves {
                return Some(Derivation::impossible(format!(
                    "The end cannot be reached in exactly {moves} moves"
                )));
            }
            let [sum, difference] = [dx + dy, dx - dy].map(|change| (moves + change) / 2);
            let words = format!(
                "Of the {moves} moves, {sum} must raise x + y and {difference} must raise x - y. Choose which"
            );
            let opening = "Each move raises or lowers x + y by 1, and raises or lowers x - y by 1, and those two choices settle it";
            Some(
                Derivation::one_step(
                    PRODUCT_RULE,
                    words,
                    binomial(moves, sum) * binomial(moves, difference),
                )
                .prefaced(opening),
            )
        }
        _ => None,
    }
}

/// Steps that never go left or down, in any number: a point is reached from those one step back.
pub(super) fn by_last_step(solver: &Solver, problem: &Problem) -> Option<Derivation> {
    let trip = &problem.family.downcast::<Paths>()?.trip;
    let (
        Piece {
            steps,
            slides: false,
            ..
        },
        Length::Any,
        (from, to),
    ) = (&trip.piece, trip.length, trip.from.zip(trip.to)?)
    else {
        return None;
    };
    let (across, up) = (to.0 - from.0, to.1 - from.1);
    let is_onward = steps
        .iter()
        .all(|step| step.0 >= 0 && step.1 >= 0 && *step != (0, 0))
        && (0..=200).contains(&across)
        && (0..=200).contains(&up);
    (is_onward
        && (1..=6).contains(&steps.len())
        && problem.tests.is_empty()
        && trip.via.is_empty()
        && trip.board.avoided().is_empty())
    .then_some(())?;
    if *steps == [(0, 1), (1, 0), (1, 1)] {
        let k = solver.wording.unused_name("k");
        let total = series(&k, &(0..=across.min(up)).collect_vec(), |diagonals| {
            let less = |whole: i128| factorial((number(whole) - diagonals.clone()).evaluated());
            match diagonals
                .value
                .as_ref()
                .and_then(Number::to_i128)
                .filter(|_| diagonals.text != k)
            {
                Some(taken) => less(across + up) / factorials([across - taken, up - taken, taken]),
                None => {
                    less(across + up) / (less(across) * less(up) * factorial(diagonals.clone()))
                }
            }
        });
        let opening = format!(
            "A path with {k} diagonal steps has {across} - {k} across and {up} - {k} up, so {} - {k} steps in all",
            across + up
        );
        return Some(
            Derivation::one_step(
                "cases",
                format!(
                    "Arrange those steps in any order, and add for {k} from 0 to {}",
                    across.min(up)
                ),
                total,
            )
            .prefaced(opening),
        );
    }
    let mut ways: FxHashMap<Square, Number> = FxHashMap::from_iter([((0, 0), Number::ONE)]);
    for (x, y) in (0..=across).cartesian_product(0..=up).skip(1) {
        ways.insert(
            (x, y),
            steps
                .iter()
                .filter_map(|(dx, dy)| ways.get(&(x - dx, y - dy)))
                .fold(Number::ZERO, |sum, ways| &sum + ways),
        );
    }
    let [f, x, y] = ["f", "x", "y"].map(|name| solver.wording.unused_name(name));
    let back = |name: &str, by: i128| {
        if by == 0 {
            name.to_owned()
        } else {
            format!("{name} - {by}")
        }
    };
    let step = steps
        .iter()
        .map(|(dx, dy)| format!("{f}({}, {})", back(&x, *dx), back(&y, *dy)))
        .join(" + ");
    let rule = format!(
        "({x}, {y}) = if {x} < 0 or {y} < 0 then 0 else if {x} + {y} = 0 then 1 else {step}"
    );
    let count = Formula::recurrence(&f, &rule, &[across, up], ways.get(&(across, up))?.clone());
    let lasts = listed(steps.iter().map(|(dx, dy)| format!("({dx},{dy})")));
    let words = format!(
        "Let {f}({x}, {y}) count the paths that go {x} across and {y} up. The last step is one of {lasts}"
    );
    let steps = [
        Step {
            working: Some(format!("{f}({x}, {y}) = {step}")),
            ..Step::says(words)
        },
        Step::gives(
            format!("Start from {f}(0, 0) = 1, and fill in the grid"),
            &count,
        ),
    ];
    Some(Derivation::new(RECURRENCE, steps, count))
}
