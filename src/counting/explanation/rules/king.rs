//! Paths that gain one square lengthwise with every move and drift sideways, as a king's shortest paths do.

use itertools::Itertools;

use super::lattice::REFLECTION;
use crate::counting::board::{Length, Paths, Square};
use crate::counting::explanation::condition::is_of_each;
use crate::counting::explanation::derivation::Derivation;
use crate::counting::explanation::english::counted;
use crate::counting::explanation::formula::{Formula, binomial, number, product, series};
use crate::counting::explanation::listing::try_filter;
use crate::counting::explanation::method::{COMBINATIONS, PRODUCT_RULE};
use crate::counting::explanation::problem::Problem;
use crate::counting::explanation::solver::Solver;
use crate::counting::explanation::step::Step;

/// The stretch that is crossed, turned so that it runs lengthwise.
struct Strip {
    moves: i128,
    /// Across the strip.
    from: i128,
    to: i128,
    /// The first lines on either side that are out of bounds.
    edges: [Option<i128>; 2],
    /// Whether a move may have no drift.
    goes_straight: bool,
}

pub(super) fn drifting(solver: &Solver, problem: &Problem) -> Option<Derivation> {
    let trip = &problem.family.downcast::<Paths>()?.trip;
    (trip.board.avoided().is_empty() && !trip.piece.slides).then_some(())?;
    let stops = std::iter::once(trip.from?)
        .chain(trip.via.iter().copied())
        .chain([trip.to?])
        .collect_vec();
    let leg = |(from, to): (&Square, &Square)| {
        let words = format!(
            "From {} to {}",
            trip.board.square_value(*from),
            trip.board.square_value(*to)
        );
        Some((words, Strip::of(problem, *from, *to)?.derive(solver)?))
    };
    let mut legs = stops
        .iter()
        .tuple_windows()
        .map(leg)
        .collect::<Option<Vec<_>>>()?;
    if legs.len() == 1 {
        return legs.pop().map(|(_, only)| only);
    }
    let total = product(legs.iter().map(|(_, leg)| leg.formula.clone()));
    Some(Derivation::of_parts(PRODUCT_RULE, legs, total).concluding("Multiply the legs"))
}

impl Strip {
    fn of(problem: &Problem, from: Square, to: Square) -> Option<Strip> {
        const MOST_TRIED: i128 = 60_000;
        let trip = &problem.family.downcast::<Paths>()?.trip;
        let (steps, (dx, dy)) = (&trip.piece.steps, (to.0 - from.0, to.1 - from.1));
        let is_king =
            steps.len() == 8 && steps.iter().all(|step| step.0.abs().max(step.1.abs()) == 1);
        let is_forced = *steps == [(1, -1), (1, 1)] || *steps == [(1, -1), (1, 0), (1, 1)];
        let is_turned = is_king && dy.abs() > dx.abs();
        let turn = |square: Square| {
            if is_turned {
                (square.1, square.0)
            } else {
                square
            }
        };
        let (from, to) = (turn(from), turn(to));
        let moves = (to.0 - from.0).abs();
        let is_direct = match trip.length {
            Length::Shortest => is_king || is_forced && dx >= 0,
            Length::Exactly(wanted) => {
                (is_king || is_forced && dx >= 0)
                    && trip.via.is_empty()
                    && i128::from(wanted) == moves
            }
            Length::Any => is_forced && dx >= 0,
            Length::Within(_) => false,
        };
        is_direct.then_some(())?;
        let mut edges = trip
            .board
            .size
            .map_or([None; 2], |size| [Some(0), Some(turn(size).1 + 1)]);
        if !problem.tests.is_empty() {
            (moves.checked_mul(2 * moves + 1)? <= MOST_TRIED
                && problem.tests.iter().all(is_of_each))
            .then_some(())?;
            let open = |along: i128| {
                try_filter(from.1 - moves..=from.1 + moves, |across| {
                    problem.passes(
                        &problem.tests,
                        [trip.board.square_value(turn((along, *across)))],
                    )
                })
            };
            let lanes = (from.0.min(to.0)..=from.0.max(to.0))
                .map(open)
                .all_equal_value()
                .ok()??;
            let (low, high) = (lanes.first()? - 1, lanes.last()? + 1);
            (high - low - 1 == lanes.len() as i128
                && lanes.contains(&from.1)
                && lanes.contains(&to.1))
            .then_some(())?;
            edges = [
                edges[0].max(Some(low)),
                Some(edges[1].map_or(high, |edge| edge.min(high))),
            ];
        }
        Some(Strip {
            moves,
            from: from.1,
            to: to.1,
            edges,
            goes_straight: steps.len() != 2,
        })
    }

    /// The paths on an endless board that drift so far in all.
    fn free(&self, solver: &Solver, drift: i128) -> Option<Derivation> {
        let (moves, spare) = (self.moves, self.moves - drift);
        if spare < 0 || !self.goes_straight && spare % 2 == 1 {
            return Some(Derivation::impossible("The end cannot be reached"));
        } else if !self.goes_straight {
            let words = format!(
                "Of the {moves} moves, {} must go one way and {} the other. Choose which",
                moves - spare / 2,
                spare / 2
            );
            return Some(Derivation::one_step(
                COMBINATIONS,
                words,
                binomial(moves, spare / 2),
            ));
        }
        let backward = Some(spare / 2)
            .filter(|most| *most < 5000)
            .map(|most| (0..=most).collect_vec())?;
        let term = |back: Formula| {
            let forward = (back.clone() + drift).evaluated();
            binomial(moves, forward.clone()) * binomial((number(moves) - forward).evaluated(), back)
        };
        let total = series(&solver.wording.unused_name("k"), &backward, term);
        let balance = match drift {
            0 => {
                "Call the diagonals to one side forward, and those to the other backward. There must be as many of each"
                    .to_owned()
            }
            _ => format!(
                "Call a diagonal towards that side forward, and one away from it backward. There must be {drift} more forward than backward"
            ),
        };
        let row = |back: &i128| {
            [back + drift, spare - 2 * back, *back]
                .iter()
                .map(i128::to_string)
                .chain([term(number(*back)).working()])
                .collect()
        };
        let more = if backward.len() > 6 {
            ". The table begins"
        } else {
            ""
        };
        let table = Step::says(format!(
            "{balance}. For each mix, choose which moves are forward and then which are backward{more}"
        ));
        let table = table.with_table(
            ["forward", "straight", "backward", "paths"],
            backward.iter().take(6).map(row),
        );
        let derivation = Derivation::new("a sum over the mixes of moves", [table], total);
        Some(derivation.concluding("Add the rows"))
    }

    /// The drifts to the mirror images of the end that are in reach, each with whether its paths are added.
    fn images(&self) -> Vec<(i128, bool)> {
        let mut images = Vec::new();
        for first in 0..2 {
            let (mut image, mut is_added) = (self.to, true);
            // Each image is the one before, seen in the other edge.
            for edge in self
                .edges
                .iter()
                .cycle()
                .skip(first)
                .map_while(|edge| *edge)
                .take(8)
            {
                (image, is_added) = (2 * edge - image, !is_added);
                images.extend(
                    ((image - self.from).abs() <= self.moves)
                        .then_some(((image - self.from).abs(), is_added)),
                );
            }
        }
        images.into_iter().sorted().collect()
    }

    fn derive(&self, solver: &Solver) -> Option<Derivation> {
        let drift = (self.to - self.from).abs();
        let sideways = if self.goes_straight {
            "goes straight or along a diagonal"
        } else {
            "goes up or down by 1"
        };
        let aside = if drift == 0 {
            "straight ahead".to_owned()
        } else {
            format!("{drift} to the side")
        };
        let opening = format!(
            "The distance is {}, and the end is {aside}. Every move gains one square of the distance, and {sideways}",
            counted(self.moves, "move")
        );
        let (mut derivation, images) = (self.free(solver, drift)?.prefaced(opening), self.images());
        if images.is_empty() || derivation.formula.is_zero() {
            return Some(derivation);
        }
        let (all, mut total) = (
            derivation.formula.value.clone()?,
            derivation.formula.clone(),
        );
        for (drift, is_added) in Some(images).filter(|images| images.len() <= 6)? {
            let mirrored = self.free(solver, drift)?.formula;
            let words = match is_added {
                false => format!(
                    "An edge matters, since some of those paths would cross it. Mirror such a path from where it first does, and it ends {drift} to the side. So the same kind of sum counts the paths that are cut off"
                ),
                true => format!(
                    "A path that crosses both edges was cut off twice. Mirrored twice it ends {drift} to the side, so add back"
                ),
            };
            derivation.steps.push(Step::gives(words, &mirrored));
            total = if is_added {
                total + mirrored
            } else {
                total - mirrored
            };
        }
        let left = total.value.clone()?;
        let difference = if all.to_i128().is_some() {
            number(all.clone()) - number(&all - &left)
        } else {
            total.clone()
        };
        derivation.steps.push(Step::gives(
            "Take away all that the edges cut off",
            &difference,
        ));
        Some(
            Derivation {
                formula: total,
                ..derivation
            }
            .under_method(REFLECTION),
        )
    }
}
