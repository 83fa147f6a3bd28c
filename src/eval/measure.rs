//! The one table of the words that measure a list, and of how each takes its arguments.
//!
//! A new measure needs one line in [`form_of`]. Calls, binders and conditions all read it there.
//! Those of graphs have their own table, in `graph/measures`.

use super::extremes::End;
use super::grid::Lines;
use crate::counting::measure::{Measure, Op, Reduce, Trend};

/// The form of a measure, a binder or a function of a list, by its name in lower case.
pub(super) fn form_of(word: &str) -> Option<Form> {
    use Form::*;
    use Operator::{Neighbourly, Plain};
    Some(match word {
        "it" => It,
        "first" => Entry(1),
        "last" => Entry(-1),
        "size" => Size,
        "sum" => Reduction(Reduce::Sum),
        "product" => Reduction(Reduce::Product),
        "min" => Reduction(Reduce::Min),
        "max" => Reduction(Reduce::Max),
        "distinct" => Reduction(Reduce::Distinct),
        "unique" => Reduction(Reduce::Unique),
        "shape" => Reduction(Reduce::Shape),
        "value" => OfAnyList(Measure::Value),
        "increasing" => OfAnyList(Measure::Trend(Trend::Increasing)),
        "decreasing" => OfAnyList(Measure::Trend(Trend::Decreasing)),
        "nondecreasing" => OfAnyList(Measure::Trend(Trend::Nondecreasing)),
        "nonincreasing" => OfAnyList(Measure::Trend(Trend::Nonincreasing)),
        "palindrome" => OfAnyList(Measure::Palindrome),
        "sorted" => Reordering(Reduce::Sorted),
        "reverse" => Reordering(Reduce::Reverse),
        "highest" => Extremes(End::Highest),
        "lowest" => Extremes(End::Lowest),
        "count" => Counting(Quantifier::Count),
        "has" => Counting(Quantifier::Has),
        "all" => Counting(Quantifier::All),
        "any" => Counting(Quantifier::Any),
        "sums" => OfMember(Plain(Measure::Sums)),
        "inversions" => OfMember(Plain(Measure::Inversions)),
        "pairs" => OfMember(Neighbourly(|ring| Measure::Pairs { ring })),
        "descents" => OfMember(Neighbourly(|ring| Measure::Descents { ring })),
        "ascents" => OfMember(Neighbourly(|ring| Measure::Ascents { ring })),
        "runs" => WithOptionalKind(Neighbourly(|ring| Measure::Runs { ring })),
        "pos" => WithKind(Plain(Measure::Position)),
        "before" => WithTwoKinds(Plain(Measure::Before)),
        "opposite" => WithTwoKinds(Plain(Measure::Opposite)),
        "adjacent" => WithTwoKinds(Neighbourly(|ring| Measure::Adjacent { ring })),
        "starts" => WithPattern(Plain(Measure::Starts)),
        "ends" => WithPattern(Plain(Measure::Ends)),
        "avoids" => WithPattern(Plain(Measure::Avoids)),
        "contains" => WithPattern(Neighbourly(|ring| Measure::Contains { ring })),
        "occurrences" => WithPattern(Neighbourly(|ring| Measure::Occurrences { ring })),
        "together" => WithItems {
            in_row: Neighbourly(|ring| Measure::Together { ring }),
            in_boxes: Measure::ShareBox,
        },
        "apart" => WithItems {
            in_row: Neighbourly(|ring| Measure::Apart { ring }),
            in_boxes: Measure::SplitUp,
        },
        "onto" => Onto,
        "fixed" => Fixed,
        "cycletype" => CycleType,
        "cycles" => Cycles,
        "boxes" => Boxes,
        "box" => BoxOf,
        "contents" => ContentsOf,
        "rows" => OfGrid(Lines::Rows),
        "columns" => OfGrid(Lines::Columns),
        "diagonals" => OfGrid(Lines::Diagonals),
        "neighbours" => OfGrid(Lines::Neighbours),
        "moves" => Moves,
        "steps" => OfRoute(Measure::Steps),
        "turns" => OfRoute(Measure::Turns),
        _ => return None,
    })
}

/// How a word is written, and what it stands for. Unless a list is given, it is of the member.
#[derive(Clone, Copy)]
pub(super) enum Form {
    /// `palindrome` or `palindrome(L)`
    OfAnyList(Measure),
    /// `sum`, `sum(L)`, or the binder `sum(x in L: …)`
    Reduction(Reduce),
    /// `sorted(L)`
    Reordering(Reduce),
    /// `highest(k)` or `highest(k, L)`
    Extremes(End),
    /// `count(KIND)` or `count(KIND, L)`
    Counting(Quantifier),
    /// `inversions`
    OfMember(Operator),
    /// `turns`, which is only for paths and tours.
    OfRoute(Measure),
    /// `rows`, which is only for grids.
    OfGrid(Lines),
    /// `runs`, `runs(KIND)` or `runs(L)`
    WithOptionalKind(Operator),
    /// `pos(KIND)`
    WithKind(Operator),
    /// `before(KIND, KIND)`
    WithTwoKinds(Operator),
    /// `contains("AB")`
    WithPattern(Operator),
    /// `together(KIND)` or `together(a, b, c)`, which has another meaning where there are boxes.
    WithItems {
        in_row: Operator,
        in_boxes: Measure,
    },
    /// The entry at this position from 1, or from the end if it is negative.
    Entry(i32),
    // Each of the rest is one word, which needs something of the family besides the entries.
    It,
    Size,
    Onto,
    Fixed,
    CycleType,
    Cycles,
    Boxes,
    BoxOf,
    ContentsOf,
    Moves,
}

/// The core's measure for a word.
#[derive(Clone, Copy)]
pub(super) enum Operator {
    Plain(Measure),
    /// It looks at neighbours, so it is told whether the last entry is next to the first.
    Neighbourly(fn(bool) -> Measure),
}

/// What is asked about the entries that are of a kind.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Quantifier {
    Count,
    Has,
    All,
    Any,
}

impl Form {
    /// The operator, if the word takes any one list, and is of the member without one.
    pub fn of_any_list(self) -> Option<Op> {
        match self {
            Form::OfAnyList(measure) => Some(measure.into()),
            Form::Reduction(reduce) => Some(reduce.into()),
            Form::Size => Some(Reduce::Size.into()),
            _ => None,
        }
    }

    /// What the word does as a binder, if it is one.
    pub fn as_binder(self) -> Option<Reduce> {
        match self {
            Form::Reduction(reduce) => Some(reduce),
            Form::Counting(quantifier) => quantifier.of_truths(),
            _ => None,
        }
    }
}

impl Operator {
    /// The measure of a list whose ends do not touch.
    pub fn in_a_row(self) -> Measure {
        match self {
            Operator::Plain(measure) => measure,
            Operator::Neighbourly(measure_for) => measure_for(false),
        }
    }
}

impl Quantifier {
    /// The measure of a list and a kind.
    pub fn of_kind(self) -> Measure {
        match self {
            Quantifier::Count => Measure::CountOf,
            Quantifier::All => Measure::AllOf,
            Quantifier::Has | Quantifier::Any => Measure::Has,
        }
    }

    /// The reduction of a list of truths. `has` is only for kinds.
    pub fn of_truths(self) -> Option<Reduce> {
        match self {
            Quantifier::Count => Some(Reduce::Count),
            Quantifier::All => Some(Reduce::All),
            Quantifier::Any => Some(Reduce::Any),
            Quantifier::Has => None,
        }
    }
}

/// What the binder of this name does, in any letter case.
pub(super) fn binder_named(name: &str) -> Option<Reduce> {
    form_of(&name.to_lowercase())?.as_binder()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::builtins::{self, Category};
    use crate::eval::graph::measures::meanings;

    #[test]
    fn every_measure_and_binder_has_a_line() {
        for row in builtins::of_category(Category::Measure) {
            let is_of_graphs = meanings(row.name).is_some();
            assert!(is_of_graphs || form_of(row.name).is_some(), "{}", row.name);
        }
        // The binders that make a graph reduce nothing.
        let binders = builtins::of_category(Category::Binder);
        for row in binders.filter(|row| !matches!(row.name, "graph" | "digraph")) {
            assert!(binder_named(row.name).is_some(), "{}", row.name);
        }
    }
}
