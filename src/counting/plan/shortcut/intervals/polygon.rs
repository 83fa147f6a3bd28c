//! The points that obey some linear inequalities, where all but two of the names are settled.
//!
//! They are the points of a convex polygon. Column by column, those lie between the lowest of the
//! lines above and the highest of the lines below, and the sum of a line's floors over the columns
//! in which it is that one takes only as many steps as Euclid's algorithm.

use itertools::{Itertools, iproduct};

use super::code::membership;
use super::interval::Interval;
use crate::counting::measure::{LinearForm, Op, Term, Test};
use crate::counting::number::Number;

/// With coefficients and names below these, no product of two coefficients and a sum overflows.
const COEFFICIENT_LIMIT: u128 = 1 << 24;
const NAME_LIMIT: u128 = 1 << 61;
const MOST_NAMES: usize = 16;
/// The work at each polygon grows as the square of their number.
const MOST_INEQUALITIES: usize = 24;

pub(super) struct Inequalities(Vec<Inequality>);

/// The sum of the constant and of each name times its coefficient is not negative.
struct Inequality {
    coefficients: Vec<i128>,
    constant: i128,
}

impl Inequalities {
    /// `None` unless they are all that the condition says.
    pub fn of(condition: &Term, whole: &[Interval]) -> Option<Inequalities> {
        let is_small = |end: i128| end.unsigned_abs() < NAME_LIMIT;
        let mut ends = whole.iter().flat_map(|range| [range.low, range.high]);
        if whole.len() > MOST_NAMES || !ends.all(is_small) {
            return None;
        }
        let compared = condition.rewrite(&mut |part| match part {
            Term::Apply(Op::Test(Test::In), sides) => {
                membership(sides.first()?, sides.last()?.constant()?)
            }
            _ => None,
        });
        let mut all = Vec::new();
        for test in compared.conjuncts() {
            let (test, form) = LinearForm::of_comparison(test, whole.len())?;
            all.push(Inequality::of(&form, i128::from(test == Test::Less))?);
            if test == Test::Equal {
                all.push(Inequality::of(&form.negated(), 0)?);
            }
        }
        (all.len() <= MOST_INEQUALITIES).then_some(Inequalities(all))
    }

    /// The same, where each of these names is `step` times a new name. `None` if a coefficient grows
    /// too large.
    pub fn in_steps(&self, names: &[usize], step: i128) -> Option<Inequalities> {
        let all = self.0.iter().map(|each| each.in_steps(names, step));
        all.collect::<Option<_>>().map(Inequalities)
    }

    /// The names that are read and not yet settled on a region, the narrowest first.
    pub fn open_names(&self, region: &[Interval]) -> Vec<usize> {
        let is_read = |name: usize| self.0.iter().any(|each| each.coefficients[name] != 0);
        let open = (0..region.len()).filter(|name| region[*name].size() > 1 && is_read(*name));
        open.sorted_by_key(|name| region[*name].size()).collect()
    }

    /// The points of a region that obey them, unless more than two names are open.
    pub fn count_in(&self, region: &[Interval]) -> Option<u128> {
        let open = self.open_names(region);
        if open.len() > 2 {
            return None;
        }
        let x = open.first().copied();
        let y = open.get(1).copied();
        let range_of = |name: Option<usize>| name.map_or(Interval::point(0), |name| region[name]);
        let others = || (0..region.len()).filter(|name| !open.contains(name));
        let mut polygon = Polygon::rectangle(range_of(x), range_of(y));
        for Inequality {
            coefficients,
            constant,
        } in &self.0
        {
            let times = |name: Option<usize>| name.map_or(0, |name| coefficients[name]);
            let settled = others().map(|name| coefficients[name] * region[name].low);
            polygon.cut(times(x), times(y), constant + settled.sum::<i128>());
        }
        let unread: u128 = others().map(|name| region[name].size()).product();
        Some(polygon.points() * unread)
    }
}

impl Inequality {
    fn in_steps(&self, names: &[usize], step: i128) -> Option<Inequality> {
        let mut coefficients = self.coefficients.clone();
        let mut constant = self.constant;
        let is_other = |name: usize| coefficients[name] != 0 && !names.contains(&name);
        if (0..coefficients.len()).any(is_other) {
            for name in names {
                let times = coefficients[*name].checked_mul(step);
                coefficients[*name] = times.filter(|it| it.unsigned_abs() < COEFFICIENT_LIMIT)?;
            }
        } else {
            constant = constant.div_euclid(step);
        }
        Some(Inequality {
            coefficients,
            constant,
        })
    }

    /// That the form is at least `least`, if its numbers are small integers.
    fn of(form: &LinearForm, least: i128) -> Option<Inequality> {
        let below = |number: &Number, limit: u128| {
            let integer = number.to_i128()?;
            (integer.unsigned_abs() < limit).then_some(integer)
        };
        let coefficients = form.coefficients.iter();
        let coefficients = coefficients.map(|times| below(times, COEFFICIENT_LIMIT));
        Some(Inequality {
            coefficients: coefficients.collect::<Option<_>>()?,
            constant: below(&form.constant, COEFFICIENT_LIMIT * NAME_LIMIT)? - least,
        })
    }
}

struct Polygon {
    columns: Columns,
    /// The lines that y is at most, and those that -y is at most.
    above: Vec<Line>,
    below: Vec<Line>,
}

/// The values of x from `first` to `last`, which may be none.
#[derive(Clone, Copy)]
struct Columns {
    first: i128,
    last: i128,
}

/// (slope x + constant) / divisor, with a positive divisor.
#[derive(Clone, Copy)]
struct Line {
    slope: i128,
    constant: i128,
    divisor: i128,
}

impl Polygon {
    fn rectangle(x: Interval, y: Interval) -> Polygon {
        let mut polygon = Polygon {
            columns: Columns {
                first: x.low,
                last: x.high,
            },
            above: Vec::new(),
            below: Vec::new(),
        };
        polygon.cut(0, 1, -y.low);
        polygon.cut(0, -1, y.high);
        polygon
    }

    /// Keeps the points at which `slope` x + `of_y` y + `constant` is not negative.
    fn cut(&mut self, slope: i128, of_y: i128, constant: i128) {
        let line = Line {
            slope,
            constant,
            divisor: of_y.abs(),
        };
        match of_y {
            0 => self.columns.keep(slope, constant),
            1.. => self.below.push(line),
            _ => self.above.push(line),
        }
    }

    /// The sums may wrap round on the way, but the result fits.
    fn points(&self) -> u128 {
        let mut columns = self.columns;
        for (above, below) in iproduct!(&self.above, &self.below) {
            columns.keep_where_higher(*above, below.negated(), 0);
        }
        let upwards = floors_of_lowest(&self.above, columns);
        let downwards = floors_of_lowest(&self.below, columns);
        let points = upwards.wrapping_add(downwards);
        points.wrapping_add(columns.count()) as u128
    }
}

/// The sum over the columns of the floor of the lowest line. Of equal lines, the first is taken.
fn floors_of_lowest(lines: &[Line], columns: Columns) -> i128 {
    let mut sum = 0_i128;
    for (at, line) in lines.iter().enumerate() {
        let mut own = columns;
        for (other_at, other) in lines.iter().enumerate() {
            own.keep_where_higher(*other, *line, i128::from(other_at < at));
        }
        sum = sum.wrapping_add(line.sum_of_floors(own));
    }
    sum
}

impl Columns {
    fn count(self) -> i128 {
        (self.last - self.first + 1).max(0)
    }

    /// Keeps those at which `slope` x + `constant` is not negative.
    fn keep(&mut self, slope: i128, constant: i128) {
        match slope {
            _ if self.count() == 0 => {}
            0 if constant < 0 => self.last = self.first - 1,
            0 => {}
            1.. => self.first = self.first.max(-constant.div_euclid(slope)),
            _ => self.last = self.last.min(constant.div_euclid(-slope)),
        }
    }

    /// Keeps those at which one line is no lower than another, or higher if the `margin` is 1.
    fn keep_where_higher(&mut self, high: Line, low: Line, margin: i128) {
        let slope = high.slope * low.divisor - low.slope * high.divisor;
        let constant = high.constant * low.divisor - low.constant * high.divisor;
        self.keep(slope, constant - margin);
    }
}

impl Line {
    fn negated(self) -> Line {
        Line {
            slope: -self.slope,
            constant: -self.constant,
            ..self
        }
    }

    /// The whole parts of the slope and the constant give sums of series. What is left are the
    /// points of a triangle, which are counted again by rows, under a line with a smaller divisor.
    fn sum_of_floors(mut self, columns: Columns) -> i128 {
        let mut count = columns.count();
        if count == 0 {
            return 0;
        }
        self.constant += self.slope * columns.first;
        let mut sum = 0_i128;
        while count > 0 {
            let series = count * (count - 1) / 2;
            let of_slope = series.wrapping_mul(self.slope.div_euclid(self.divisor));
            let of_constant = count.wrapping_mul(self.constant.div_euclid(self.divisor));
            sum = sum.wrapping_add(of_slope).wrapping_add(of_constant);
            let slope = self.slope.rem_euclid(self.divisor);
            let top = slope * count + self.constant.rem_euclid(self.divisor);
            count = top / self.divisor;
            self = Line {
                slope: self.divisor,
                constant: top % self.divisor,
                divisor: slope,
            };
        }
        sum
    }
}
