//! Hyperplanes that move with n, and the quasi-polynomial that counts the points of their cells.
//!
//! Each vertex of the arrangement moves along a line. Once no vertex crosses a hyperplane any more,
//! every cell keeps its shape, and only its corners slide. If a step of p in n moves each corner by
//! a whole vector and keeps every remainder, then by Brion's theorem the number of integer points
//! in a cell is a polynomial on each class of n modulo p, of degree at most the dimension. The same
//! goes for the sum of a polynomial over the points, with that much more degree (Ehrhart).

use std::collections::BTreeSet;

use itertools::{Itertools, chain};
use num_integer::Integer;

use super::bound::Bound;
use super::domain::Size;
use super::linear::Linear;
use crate::counting::budget;
use crate::counting::number::Number;

/// The search for the vertices gives up after so many intersections.
const MOST_FLATS: usize = 30_000;
/// With more variables, an arrangement of differences is bounded without finding its vertices.
const FEW_VARIABLES: usize = 3;
const LONGEST_PERIOD: usize = 3000;

/// A bounded region of integer points, cut into cells.
#[derive(Default)]
pub(super) struct Arrangement {
    variables: usize,
    /// The region is where none of these is negative.
    walls: Vec<Linear>,
    /// And where this is 0.
    pub equation: Option<Linear>,
    /// Each has one sign across a cell. They are normalised.
    cuts: BTreeSet<Linear>,
    /// Each has one fractional part across a cell.
    remainders: BTreeSet<Linear>,
}

/// From this n on, the count is a polynomial on each class of remainders by the period.
struct Rhythm {
    from: i64,
    period: usize,
}

impl Arrangement {
    /// Adds a variable. The caller must wall it in.
    pub fn new_variable(&mut self) -> Linear {
        self.variables += 1;
        Linear::variable(self.variables - 1)
    }

    /// Keeps the points at which `lower <= upper`.
    pub fn wall(&mut self, lower: &Linear, upper: &Linear) {
        self.walls.push(upper.minus(lower));
        self.cut(upper, lower);
    }

    /// Parts the points by how two forms compare.
    pub fn cut(&mut self, left: &Linear, right: &Linear) {
        let difference = left.minus(right);
        if !difference.is_constant() {
            self.cuts.insert(difference.normalised());
        }
    }

    pub fn cut_between(&mut self, some: &[Linear], others: &[Linear]) {
        for (left, right) in some.iter().cartesian_product(others) {
            self.cut(left, right);
        }
    }

    pub fn cut_among(&mut self, forms: &[Linear]) {
        self.cut_between(forms, forms);
    }

    /// Parts the points by the remainder of a form.
    pub fn split_by_remainder(&mut self, form: &Linear, modulus: &Number) -> Option<()> {
        let quotient = form.scaled(&Number::ONE.over(modulus).ok()?);
        if period_of(&quotient)? > 1 {
            self.remainders.insert(quotient);
        }
        Some(())
    }

    /// Adds every image of the cuts under the permutations of the variables, and parts the points
    /// by which variables are equal. Then the cells also settle the orbit of a point.
    pub fn close_under_permutations(&mut self) -> Option<()> {
        let variables: Vec<Linear> = (0..self.variables).map(Linear::variable).collect();
        for cut in self.cuts.clone() {
            let images = images(&cut, &variables)?;
            self.cuts.extend(images.iter().map(Linear::normalised));
        }
        for form in self.remainders.clone() {
            self.remainders.extend(images(&form, &variables)?);
        }
        self.cut_among(&variables);
        Some(())
    }

    /// The law of the sum, over some of the cells, of polynomials of this degree.
    pub fn bound(&self, degree: usize, why: &str) -> Option<Bound> {
        let dimension = self.variables.checked_sub(self.equation.iter().count())?;
        let rhythm = if dimension > FEW_VARIABLES && self.is_of_differences() {
            self.rhythm_of_differences()?
        } else {
            self.rhythm_of_vertices(dimension)?
        };
        Some(Bound::polynomial(
            dimension + degree,
            rhythm.period,
            rhythm.from,
            why,
        ))
    }

    /// The law of the count, if every cut is of one variable. The equation must be that the
    /// variables, none negative and each times its coefficient, add up to `total`.
    ///
    /// A cell is then a product of sets, each of which repeats with its period m beyond its last cut
    /// t. The series of such a set is a polynomial of degree at most t + m, over 1 - x^m.
    pub fn product_of_series(&self, coefficients: &[i64], total: Size) -> Option<Bound> {
        let mut last_cuts = vec![0; self.variables];
        for cut in &self.cuts {
            let last = last_cuts.get_mut(only_variable(cut)?)?;
            *last = small(&(-&cut.constant()).ceil())?.max(*last);
        }
        let mut periods = vec![1; self.variables];
        for form in &self.remainders {
            let period = periods.get_mut(only_variable(form)?)?;
            *period = common_period(*period, period_of(form)?)?;
        }
        let mut irregular = 0_i64;
        for ((coefficient, last_cut), period) in
            coefficients.iter().zip(last_cuts).zip(&mut periods)
        {
            irregular = irregular.checked_add(coefficient.checked_mul(last_cut)?)?;
            *period = period.checked_mul(usize::try_from(*coefficient).ok()?)?;
        }
        let irregular = small(&irregular.into())?;
        Some(Bound::product_of_series(
            periods,
            total.reaches(irregular + 1),
        ))
    }

    /// The largest constant in a cut, if all that parts the points is how far apart two variables are.
    pub fn furthest_difference(&self) -> Option<i64> {
        let is_of_two = |cut: &Linear| cut.variables().count() == 2 && cut.slope().is_zero();
        if !self.is_of_differences()
            || !self.remainders.is_empty()
            || !self.cuts.iter().all(is_of_two)
        {
            return None;
        }
        let constants = self.cuts.iter().map(|cut| cut.constant().abs().ceil());
        small(&constants.max().unwrap_or(Number::ZERO))
    }

    /// Whether each cut compares a variable with another or with nothing, and has a whole slope.
    fn is_of_differences(&self) -> bool {
        let minus_one = Number::from(-1);
        let is_difference = |cut: &Linear| match cut.variables().collect_vec()[..] {
            [] | [_] => true,
            [(_, first), _] => *first == minus_one,
            _ => false,
        };
        let is_plain = |cut: &Linear| is_difference(cut) && cut.slope().is_integer();
        self.equation.is_none() && self.cuts.iter().all(is_plain)
    }

    /// Such cuts are the edges of a graph on the variables and 0. A vertex is a spanning tree, so it
    /// has whole slopes, and it crosses a cut when a cycle adds up to 0. A cycle has two edges at 0
    /// at most, and no more others than there are variables.
    fn rhythm_of_differences(&self) -> Option<Rhythm> {
        let mut furthest = 0;
        for cut in &self.cuts {
            let times = match cut.variables().count() {
                0 | 1 => 0,
                _ => self.variables as i64,
            };
            furthest = furthest.max(times * small(&cut.constant().abs().ceil())?);
        }
        let anchors = self.cuts.iter().filter(|cut| cut.variables().count() < 2);
        let anchor = anchors.map(|cut| cut.constant().abs().ceil()).max()?;
        let mut periods = self.remainders.iter().map(period_of);
        Some(Rhythm {
            from: 2 * small(&anchor)? + furthest + 1,
            period: periods.try_fold(1, |common, period| common_period(common, period?))?,
        })
    }

    fn rhythm_of_vertices(&self, dimension: usize) -> Option<Rhythm> {
        let coordinates = (0..self.variables).map(Linear::variable);
        let mut flat = Flat {
            cuts: self.cuts.iter().cloned().collect(),
            walls: self.walls.clone(),
            periodic: chain(coordinates, self.remainders.iter().cloned()).collect(),
        };
        if let Some(equation) = &self.equation {
            flat = flat.meet(&equation.normalised());
        }
        let mut search = Search {
            rhythm: Rhythm { from: 0, period: 1 },
            flats_left: MOST_FLATS,
        };
        search.visit(&flat, 0, dimension)?;
        Some(search.rhythm)
    }
}

/// An intersection of some hyperplanes, with every form written in the variables that are left.
struct Flat {
    cuts: Vec<Linear>,
    walls: Vec<Linear>,
    /// One period must change each of these by a whole number.
    periodic: Vec<Linear>,
}

impl Flat {
    fn meet(&self, pivot: &Linear) -> Flat {
        let restricted =
            |forms: &[Linear]| forms.iter().map(|form| form.on_zeros_of(pivot)).collect();
        Flat {
            cuts: restricted(&self.cuts),
            walls: restricted(&self.walls),
            periodic: restricted(&self.periodic),
        }
    }
}

/// Finds every vertex by Gaussian elimination, depth first.
struct Search {
    rhythm: Rhythm,
    flats_left: usize,
}

impl Search {
    /// Visits the vertices in which the flat meets its cuts from `first_cut` on.
    fn visit(&mut self, flat: &Flat, first_cut: usize, dimension: usize) -> Option<()> {
        budget::poll().ok()?;
        self.flats_left = self.flats_left.checked_sub(1)?;
        if dimension == 0 {
            return self.add_vertex(flat);
        }
        let mut tried = BTreeSet::new();
        for (place, cut) in flat.cuts.iter().enumerate().skip(first_cut) {
            let pivot = cut.normalised();
            if pivot.has_variables() && tried.insert(pivot.clone()) {
                self.visit(&flat.meet(&pivot), place + 1, dimension - 1)?;
            }
        }
        Some(())
    }

    fn add_vertex(&mut self, vertex: &Flat) -> Option<()> {
        for cut in vertex.cuts.iter().filter(|cut| !cut.is_constant()) {
            let crossing = small(&(-&cut.normalised().constant()).floor())?;
            self.rhythm.from = self.rhythm.from.max(crossing + 1);
        }
        let ends_outside = |wall: &Linear| match wall.is_constant() {
            true => wall.constant().is_negative(),
            false => wall.slope().is_negative(),
        };
        if vertex.walls.iter().any(ends_outside) {
            return Some(());
        }
        for form in &vertex.periodic {
            self.rhythm.period = common_period(self.rhythm.period, period_of(form)?)?;
        }
        Some(())
    }
}

/// What a form can become when the variables are permuted, if it has few of them or is symmetric.
fn images(form: &Linear, variables: &[Linear]) -> Option<Vec<Linear>> {
    let coefficients = form
        .variables()
        .map(|(_, coefficient)| coefficient)
        .collect_vec();
    if coefficients.len() == variables.len() && coefficients.iter().all_equal() {
        return Some(vec![form.clone()]);
    }
    if coefficients.len() > 2 {
        return None;
    }
    let image = |chosen: Vec<&Linear>| {
        let terms = coefficients.iter().zip(chosen);
        terms.fold(form.without_variables(), |sum, (coefficient, variable)| {
            sum.plus_times(coefficient, variable)
        })
    };
    Some(
        variables
            .iter()
            .permutations(coefficients.len())
            .map(image)
            .collect(),
    )
}

/// The one variable of a form that does not depend on n.
fn only_variable(form: &Linear) -> Option<usize> {
    let (variable, _) = form.variables().exactly_one().ok()?;
    form.slope().is_zero().then_some(variable)
}

/// The least step, in n or in any variable, that changes the form by a whole number.
fn period_of(form: &Linear) -> Option<usize> {
    let coefficients = form.variables().map(|(_, coefficient)| coefficient.clone());
    chain([form.slope()], coefficients).try_fold(1, |period, coefficient| {
        common_period(
            period,
            usize::try_from(coefficient.to_ratio().denom()).ok()?,
        )
    })
}

fn common_period(one: usize, other: usize) -> Option<usize> {
    if other > LONGEST_PERIOD {
        return None;
    }
    Some(one.lcm(&other)).filter(|period| *period <= LONGEST_PERIOD)
}

/// An integer that is far from overflowing.
fn small(integer: &Number) -> Option<i64> {
    i32::try_from(integer.to_i128()?).ok().map(i64::from)
}
