//! Whole numbers with a given sum: stars and bars where that will do, and otherwise a generating function.

use indexmap::IndexMap;
use itertools::Itertools;
use num_bigint::BigUint;
use num_integer::Integer;

use crate::counting::budget;
use crate::counting::explanation::derivation::Derivation;
use crate::counting::explanation::english::{counted, listed};
use crate::counting::explanation::formula::{Formula, alternating, binomial, number, series, span};
use crate::counting::explanation::method::{CASES, INCLUSION_EXCLUSION, INSPECTION, RANGE};
use crate::counting::explanation::solver::Solver;
use crate::counting::explanation::step::Step;

const STARS_AND_BARS: &str = "stars and bars";

/// One term of a sum. It adds `least`, and then `stride` any number of times up to `cap`.
#[derive(Clone)]
pub(super) struct Unknown {
    pub name: String,
    pub least: i128,
    pub stride: i128,
    pub cap: Option<i128>,
}

impl Unknown {
    /// The unknown that takes these ascending values times `weight`, if they are evenly spaced.
    pub fn of(name: String, values: &[i128], weight: i128) -> Option<Unknown> {
        let step = values
            .iter()
            .tuple_windows()
            .map(|(a, b)| b - a)
            .dedup()
            .at_most_one()
            .ok()?
            .unwrap_or(1);
        let (least, stride) = (
            values.first()?.checked_mul(weight)?,
            step.checked_mul(weight)?,
        );
        Some(Unknown {
            name,
            least,
            stride,
            cap: Some(values.len() as i128 - 1),
        })
    }

    /// Such as `(1 + x^2 + x^4 + …)`.
    fn factor(&self) -> String {
        let term = |times: i128| match times * self.stride {
            0 => "1".to_owned(),
            1 => "x".to_owned(),
            exponent => format!("x^{exponent}"),
        };
        match self.cap {
            Some(cap @ ..=2) => format!("({})", (0..=cap).map(term).join(" + ")),
            Some(cap) => format!("(1 + {} + … + {})", term(1), term(cap)),
            None => format!("(1 + {} + {} + …)", term(1), term(2)),
        }
    }
}

fn spreads(stars: Formula, unknowns: i128) -> Formula {
    binomial((stars + (unknowns - 1)).evaluated(), unknowns - 1)
}

pub(super) fn stars_and_bars(stars: i128, unknowns: i128) -> Derivation {
    match unknowns {
        _ if stars < 0 || unknowns == 0 && stars > 0 => {
            Derivation::impossible("The total cannot be made")
        }
        _ if stars == 0 || unknowns == 1 => {
            Derivation::one_step(INSPECTION, "That leaves no choice", number(1))
        }
        _ => {
            let words = format!(
                "Draw {} and {} in a row, so that the bars cut the stars into {unknowns} shares. Choose which of the {} places hold bars",
                counted(stars, "star"),
                counted(unknowns - 1, "bar"),
                stars + unknowns - 1
            );
            Derivation::one_step(STARS_AND_BARS, words, spreads(number(stars), unknowns))
        }
    }
}

/// The ways for the unknowns to add up to `total`.
pub(super) fn solve(solver: &Solver, unknowns: Vec<Unknown>, total: i128) -> Option<Derivation> {
    if let [one, other] = &unknowns[..]
        && let Some(derivation) = of_two(one, other, total)
    {
        return Some(derivation);
    }
    let given = unknowns
        .iter()
        .try_fold(0_i128, |given, unknown| given.checked_add(unknown.least))?;
    let (left, mut words) = (total.checked_sub(given)?, Vec::new());
    if left < 0 {
        return Some(Derivation::impossible(format!(
            "The least values already add up to {given}, which is more than {total}"
        )));
    } else if unknowns.iter().any(|unknown| unknown.least != 0) {
        let shares = match unknowns
            .iter()
            .map(|unknown| unknown.least)
            .all_equal_value()
        {
            Ok(each) => format!(
                "{each} to each of the {}",
                solver.wording.counted_entries(unknowns.len() as i128)
            ),
            _ => listed(
                unknowns
                    .iter()
                    .filter(|unknown| unknown.least != 0)
                    .map(|unknown| format!("{} to {}", unknown.least, unknown.name)),
            ),
        };
        words.push(format!(
            "First give {shares}, the least allowed. That leaves {left} to share out"
        ));
    }
    let settled = unknowns
        .iter()
        .filter(|unknown| unknown.cap == Some(0) || unknown.stride > left)
        .collect_vec();
    if left > 0 && (1..unknowns.len()).contains(&settled.len()) {
        words.push(match settled.len() {
            ..=3 => {
                format!(
                    "None of the {left} can go to {}",
                    settled.iter().map(|unknown| &unknown.name).join(" or ")
                )
            }
            many => format!("Of those, {many} cannot take any of the {left}"),
        });
    }
    let mut open = unknowns
        .into_iter()
        .filter(|unknown| unknown.cap != Some(0) && unknown.stride <= left)
        .collect_vec();
    let unit = open
        .iter()
        .fold(0, |unit, unknown| unknown.stride.gcd(&unit))
        .max(1);
    let is_in_or_out = open.iter().all(|unknown| unknown.cap == Some(1));
    for unknown in &mut open {
        unknown.cap = unknown
            .cap
            .filter(|cap| *cap < left / unknown.stride || is_in_or_out);
        unknown.stride /= unit;
    }
    words.extend((unit > 1 && left % unit == 0).then(|| {
        format!(
            "Every share is a multiple of {unit}, so count in {unit}s: the total is {}",
            left / unit
        )
    }));
    let derivation = match open.iter().all(|unknown| unknown.stride == 1) {
        _ if left % unit != 0 => Derivation::impossible(format!(
            "Every share is a multiple of {unit}, and {left} is not"
        )),
        true => with_caps(solver, &open, left / unit)
            .or_else(|| coefficient(solver, &open, left / unit))?,
        false => by_one_unknown(solver, &open, left / unit)
            .or_else(|| coefficient(solver, &open, left / unit))?,
    };
    Some(
        words
            .into_iter()
            .rev()
            .fold(derivation, Derivation::prefaced),
    )
}

/// Two unknowns with limits, as two dice are: the first settles the second.
fn of_two(one: &Unknown, other: &Unknown, total: i128) -> Option<Derivation> {
    let (cap, other_cap) = one
        .cap
        .zip(other.cap)
        .filter(|_| one.stride == 1 && other.stride == 1)?;
    let (least, most) = (
        one.least.max(total - other.least - other_cap),
        (one.least + cap).min(total - other.least),
    );
    if least == most {
        let words = format!(
            "That works only if {} is {least} and {} is {}",
            one.name,
            other.name,
            total - least
        );
        return Some(Derivation::one_step(INSPECTION, words, number(1)));
    }
    let words = format!(
        "Once {} is picked, {} is forced. That works just if {0} is from {least} to {most}",
        one.name, other.name
    );
    (least < most).then(|| Derivation::one_step(RANGE, words, span(least, most)))
}

/// Stars and bars, less the ways in which some unknowns pass their caps.
fn with_caps(solver: &Solver, unknowns: &[Unknown], total: i128) -> Option<Derivation> {
    let (size, all) = (
        unknowns.len() as i128,
        stars_and_bars(total, unknowns.len() as i128),
    );
    let capped = unknowns
        .iter()
        .filter_map(|unknown| Some((&unknown.name, unknown.cap? + 1)))
        .collect_vec();
    let (words, count) = match capped.iter().map(|(_, excess)| *excess).all_equal_value() {
        _ if capped.is_empty() => return Some(all),
        Ok(1 | 2) if capped.len() == unknowns.len() => {
            return Some(Derivation::one_step(
                "combinations",
                format!("Each of the {size} takes 1 more or none, so choose the {total} that do"),
                binomial(size, total),
            ));
        }
        Ok(excess) => {
            let limited = capped.len() as i128;
            let term = |over: Formula| {
                (if limited == 1 {
                    number(1)
                } else {
                    binomial(limited, over.clone())
                }) * spreads((number(total) - over * excess).evaluated(), size)
            };
            let who = if limited == size {
                "each".to_owned()
            } else if limited > 3 {
                format!("each of the {limited} that have a limit")
            } else {
                listed(capped.iter().map(|(name, _)| (*name).clone()))
            };
            let words = match limited {
                1 => format!(
                    "But {who} may take at most {} of the stars. To count the ways in which it takes too many, give it {excess} first and share out the rest",
                    excess - 1
                ),
                _ => format!(
                    "But {who} may take at most {} of the stars. To count the ways in which some take too many, give each of those {excess} first and share out the rest",
                    excess - 1
                ),
            };
            (
                words,
                alternating(
                    &solver.wording.unused_name("j"),
                    limited.min(total / excess),
                    term,
                ),
            )
        }
        _ if capped.len() <= 5 => {
            let mut terms: IndexMap<(bool, i128), i128> = IndexMap::new();
            for over in capped.iter().powerset() {
                *terms
                    .entry((
                        over.len() % 2 == 0,
                        total - over.iter().map(|(_, excess)| excess).sum::<i128>(),
                    ))
                    .or_default() += 1;
            }
            let count = terms.into_iter().filter(|((_, left), _)| *left >= 0).fold(
                number(0),
                |count, ((is_added, left), alike)| {
                    let term = number(alike) * spreads(number(left), size);
                    if is_added { count + term } else { count - term }
                },
            );
            let limits = listed(
                capped
                    .iter()
                    .map(|(name, excess)| format!("{} for {name}", excess - 1)),
            );
            (
                format!(
                    "But the most allowed of those is {limits}. To count the ways in which some take too many, give each of them one more than its limit first"
                ),
                count,
            )
        }
        _ => return None,
    };
    let rest = match capped
        .iter()
        .map(|(_, excess)| excess)
        .k_smallest(2)
        .sum::<i128>()
        > total
    {
        _ if capped.len() == 1 => "Take those ways away",
        true => "There are too few stars for two to do so at once, so take away the ways for one",
        false => "Take away the ways for one, add back those for two, and so on",
    };
    Some(
        all.followed_by(format!("{words}. {rest}"), |_| count)
            .under_method(INCLUSION_EXCLUSION),
    )
}

/// One unknown is in larger steps, and the others are free to make up the rest.
fn by_one_unknown(solver: &Solver, unknowns: &[Unknown], total: i128) -> Option<Derivation> {
    let Unknown {
        name, stride, cap, ..
    } = unknowns
        .iter()
        .filter(|unknown| unknown.stride > 1 || unknown.cap.is_some())
        .exactly_one()
        .ok()?;
    let (others, most) = (unknowns.len() as i128 - 1, cap.unwrap_or(total / stride));
    let words = format!("Take cases on {name}, which can take from 0 to {most} lots of {stride}");
    Some(match others {
        ..=0 => return None,
        1 => {
            let each =
                format!("In each case the other is forced, so count the cases from 0 to {most}");
            Derivation::one_step(CASES, each, number(most) + 1).prefaced(words)
        }
        _ => {
            let steps = Some(most)
                .filter(|most| *most < 5000)
                .map(|most| (0..=most).collect_vec())?;
            let count = series(&solver.wording.unused_name("k"), &steps, |steps| {
                spreads((number(total) - steps * *stride).evaluated(), others)
            });
            Derivation::one_step(
                STARS_AND_BARS,
                format!(
                    "In each case share what is left of {total} among the other {others} by stars and bars, and add"
                ),
                count,
            )
            .prefaced(words)
            .under_method(CASES)
        }
    })
}

/// The coefficient of x^total in a product with a factor for each unknown.
fn coefficient(solver: &Solver, unknowns: &[Unknown], total: i128) -> Option<Derivation> {
    (total <= 5000 && unknowns.len() <= 200).then_some(())?;
    let mut row = vec![BigUint::ZERO; total as usize + 1];
    *row.first_mut()? = 1_u8.into();
    let (mut rows, first_shown) = (Vec::new(), (total as usize).saturating_sub(7));
    for unknown in unknowns {
        budget::poll().ok()?;
        let stride = unknown.stride as usize;
        (stride..row.len()).for_each(|at| row[at] = &row[at] + &row[at - stride]);
        let reach = unknown
            .cap
            .map_or(row.len(), |cap| (cap as usize + 1) * stride);
        (reach..row.len())
            .rev()
            .for_each(|at| row[at] = &row[at] - &row[at - reach]);
        rows.push(
            std::iter::once(unknown.factor())
                .chain(row.iter().skip(first_shown).map(BigUint::to_string))
                .collect_vec(),
        );
    }
    let [g, i, n, j] = ["g", "i", "n", "j"].map(|name| solver.wording.unused_name(name));
    let caps = unknowns
        .iter()
        .map(|unknown| unknown.cap.unwrap_or(total / unknown.stride))
        .collect_vec();
    let stride = ByFactor::of(
        &solver.wording.unused_name("a"),
        "step",
        &i,
        &unknowns.iter().map(|unknown| unknown.stride).collect_vec(),
    );
    let cap = unknowns
        .iter()
        .any(|unknown| unknown.cap.is_some())
        .then(|| {
            ByFactor::of(
                &solver.wording.unused_name("m"),
                "number of steps",
                &i,
                &caps,
            )
        });
    let step = |spell: fn(&ByFactor) -> &String| match (cap.as_ref().map(spell), spell(&stride)) {
        (None, stride) => format!("{g}({i} - 1, {n}) + {g}({i}, {n} - {stride})"),
        (Some(cap), stride) if cap == "1" => {
            format!("{g}({i} - 1, {n}) + {g}({i} - 1, {n} - {stride})")
        }
        (Some(cap), stride) if stride == "1" => {
            format!("sum({j} in 0..{cap}: {g}({i} - 1, {n} - {j}))")
        }
        (Some(cap), stride) => format!("sum({j} in 0..{cap}: {g}({i} - 1, {n} - {j} * {stride}))"),
    };
    let rule = format!(
        "({i}, {n}) = if {n} = 0 then 1 else if {n} < 0 or {i} = 0 then 0 else {}",
        step(|by| &by.written_out)
    );
    let (step, legends) = (
        step(|by| &by.shown),
        cap.iter().chain([&stride]).map(|by| &by.legend).join(""),
    );
    let count = Formula::recurrence(
        &g,
        &rule,
        &[unknowns.len() as i128, total],
        row.last()?.clone().into(),
    );
    let factors = unknowns
        .iter()
        .map(Unknown::factor)
        .dedup_with_count()
        .map(|(times, factor)| {
            if times > 1 {
                format!("{factor}^{times}")
            } else {
                factor
            }
        })
        .collect_vec();
    let factors = match &factors[..] {
        [first, second, _, _, _, .., last] => format!("{first}{second} … {last}"),
        few => few.concat(),
    };
    let recurrence = format!(
        "Multiply in one factor at a time. Let {g}({i}, {n}) be the coefficient of x^{n} after {i} factors, starting from {g}(0, 0) = 1{legends}"
    );
    let mut steps = vec![
        Step::says(format!(
            "Write a factor for each share, whose powers of x are the amounts it can be. The count is the coefficient of x^{total} in {factors}"
        )),
        Step {
            working: Some(format!("{g}({i}, {n}) = {step}")),
            ..Step::says(recurrence)
        },
    ];
    if rows.len() <= 8 && row.iter().all(|coefficient| coefficient.bits() < 23) {
        let headings = std::iter::once("after".to_owned())
            .chain((first_shown..row.len()).map(|exponent| format!("x^{exponent}")));
        steps.push(Step::says("The coefficients that lead up to it").with_table(headings, rows));
    }
    steps.push(Step::gives(
        format!(
            "Read off the coefficient of x^{total} after all {} factors",
            unknowns.len()
        ),
        &count,
    ));
    Some(Derivation::new("a generating function", steps, count))
}

/// A number that may differ from one factor to the next.
struct ByFactor {
    shown: String,
    /// As the formula has it, which must stand by itself.
    written_out: String,
    /// A sentence that says what `shown` is, if one is needed.
    legend: String,
}

impl ByFactor {
    fn of(name: &str, meaning: &str, index: &str, values: &[i128]) -> ByFactor {
        let plain = |text: String| ByFactor {
            shown: text.clone(),
            written_out: text,
            legend: String::new(),
        };
        match (
            values,
            values
                .iter()
                .tuple_windows()
                .map(|(a, b)| b - a)
                .all_equal_value(),
        ) {
            ([only], _) | ([only, ..], Ok(0)) => plain(only.to_string()),
            ([1, ..], Ok(1)) => plain(index.to_owned()),
            ([first, _, _, ..], Ok(gap @ 1..)) => {
                plain(format!("({first} + {gap} * ({index} - 1))"))
            }
            _ => {
                let branches = values
                    .iter()
                    .zip(1..)
                    .map(|(value, at)| format!("if {index} = {at} then {value} else "))
                    .join("");
                let legend = format!(
                    ". The {meaning} {name}({index}) is {} in turn",
                    listed(values.iter().map(i128::to_string))
                );
                ByFactor {
                    shown: format!("{name}({index})"),
                    written_out: format!("({branches}0)"),
                    legend,
                }
            }
        }
    }
}
