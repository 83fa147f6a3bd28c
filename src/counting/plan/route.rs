//! The names of the routes, and each in words.

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) enum Route {
    Marginals,
    Formula,
    Distribution,
    Theorem,
    Frontier,
    Mirror,
    Complement,
    Openings,
    Chained,
    Corners,
    Elimination,
    DownSets,
    DifferentLines,
    Swept,
    Lines,
    FewPieces,
    Obstacles,
    CycleCounts,
    Tableaux,
    Iterates,
    Ballot,
    Support,
    DigitWords,
    Ties,
    Inverse,
    Ferrers,
    DifferentParts,
    Lengths,
    Dense,
    Meeting,
    Transfer,
    Assignments,
    Intervals,
    Blocks,
    Pinned,
    WithDescents,
    Halves,
    Hits,
    Sizes,
    Tree,
    Bag,
    Merging,
    Slots,
    Faces,
    Parts,
    Product,
    Sums,
    Boxes,
    Ranks,
    Homes,
    Arcs,
    Cycles,
    Search,
}

impl Route {
    /// Whether it needs a letter for each item, which a vast collection cannot give.
    pub(super) fn numbers_the_items(self) -> bool {
        !matches!(
            self,
            Route::Formula | Route::FewPieces | Route::Obstacles | Route::Marginals
        )
    }

    /// How a count was made, as the end of a sentence that starts "It was counted".
    pub fn describe(self) -> &'static str {
        match self {
            Route::Marginals => {
                "from the distribution of what the condition reads of each inner family"
            }
            Route::Faces => "face by face from the lowest, by how many entries show each",
            Route::Formula => "by the family's own formula or table",
            Route::Distribution => {
                "from the known distribution of the one statistic that the \
                 condition speaks of"
            }
            Route::Theorem => "by a formula for this kind of graph, with no listing",
            Route::Frontier => {
                "by a sweep across the graph, adding up the beginnings that look \
                 alike from the part that is left"
            }
            Route::Mirror => "from the first half of each palindrome, which settles the second",
            Route::Complement => {
                "by counting more members than are wanted, and taking the \
                 others away"
            }
            Route::Openings => "case by case, for each way in which a member can begin",
            Route::Chained => {
                "by building the comparisons between the names into a simpler \
                 family"
            }
            Route::Corners => {
                "from the corners of the polytope of the solutions, by Brion's theorem"
            }
            Route::Elimination => {
                "by eliminating the equations, and going through the unknowns \
                 that stay free"
            }
            Route::DownSets => "from the least item up, by which cells are filled so far",
            Route::DifferentLines => "by choosing a different line for each place in turn",
            Route::Swept => "rank by rank, by which squares ahead are covered already",
            Route::Lines => {
                "cell by cell, keeping only what each row and column still \
                 needs"
            }
            Route::Hits => {
                "by inclusion and exclusion over the places, or the neighbours, \
                 that the condition marks"
            }
            Route::Obstacles => "by taking away the paths that first meet each obstacle",
            Route::CycleCounts => "by the exponential formula, one length of cycle at a time",
            Route::FewPieces => {
                "by inclusion and exclusion over the ways in which the pieces can attack"
            }
            Route::Tableaux => "as pairs of Young tableaux, by the hook length formula",
            Route::Iterates => "as sets of cycles of rooted trees, by the exponential formula",
            Route::Ballot => "by the reflection principle",
            Route::Support => "by the set of items that is used, and the words that use all of it",
            Route::DigitWords => "as words of digits, less the share that start with 0",
            Route::Ties => "by inclusion and exclusion over the positions that hold equal entries",
            Route::Inverse => "item by item, by the position that each takes",
            Route::Ferrers => "by the Ferrers diagrams that fit in each box, as Gaussian binomials",
            Route::DifferentParts => "as partitions into different parts, each in all its orders",
            Route::Lengths => "one length at a time",
            Route::Meeting => "by matching the sums of one half of the items with the other's",
            Route::Transfer => "position by position, with a count for each last entry",
            Route::Assignments => "position by position, with a count for each set of used items",
            Route::Dense => "in a table of the running totals, taking one item at a time",
            Route::Intervals => "by halving the ranges of the names until the condition is settled",
            Route::Blocks => {
                "by inclusion and exclusion over the items that the condition keeps apart"
            }
            Route::Pinned => {
                "by placing the entries that the condition names, and using the known distribution \
                 of the rest"
            }
            Route::WithDescents => {
                "from the known table of the descents against the one other statistic"
            }
            Route::Halves => "from the outside in, two equal parts at a time",
            Route::Sizes => {
                "by a sweep across the board that keeps the members of each \
                 size apart"
            }
            Route::Tree => {
                "choice by choice, adding up the prefixes that leave the same \
                 question"
            }
            Route::Bag => {
                "entry by entry, taking together the items that the condition \
                 cannot tell apart"
            }
            Route::Merging => {
                "entry by entry, taking items together as soon as the condition \
                 can no longer tell them apart"
            }
            Route::Slots => "kind by kind, by how many items of each kind are taken",
            Route::Parts => "size by size, by how many parts there are of each",
            Route::Product => {
                "name by name, taking together the items that the condition \
                 cannot tell apart"
            }
            Route::Sums => {
                "as a coefficient of a generating function, with a factor for \
                 each entry"
            }
            Route::Boxes => "box by box, by how many items of each kind go in it",
            Route::Ranks => "entry by entry, by each one's rank among the items that are left",
            Route::Homes => {
                "by inclusion and exclusion over the positions that hold their \
                 own item"
            }
            Route::Arcs => "position by position, by how many items are still on their way",
            Route::Cycles => "cycle by cycle",
            Route::Search => {
                "by a search that visits each member and turns back where the \
                 condition cannot hold"
            }
        }
    }
}
