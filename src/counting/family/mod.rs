//! The families, each a tree of choices in a file of its own, and the one enum that says which is
//! at hand.
//!
//! Code that works for any family calls the methods of [`Members`] on a [`Family`]. Code that suits
//! only some matches on it, and declines the rest.

mod arrangements;
mod compositions;
mod distributions;
mod extensions;
mod numbers;
mod partitions;
mod pruned;
mod restricted;
mod selections;
mod solutions;
mod tuples;
mod words;

use std::ops::Deref;
use std::sync::Arc;

pub(crate) use arrangements::{Arrangements, Supply, orders};
pub(crate) use compositions::Compositions;
pub(crate) use distributions::{Boxes, Distributions};
pub(crate) use extensions::Extensions;
pub(crate) use numbers::Numbers;
pub(crate) use partitions::Partitions;
pub(crate) use pruned::Pruned;
pub(crate) use restricted::Restricted;
pub(crate) use selections::Selections;
pub(crate) use solutions::{Solutions, is_region_in};
pub(crate) use tuples::{Nested, Source, Tuples};
pub(crate) use words::Words;

use super::board::{
    GraphPaths, Packing, Paths, Placements, SquareTest, StepTest, Swept, Tilings, Tours,
};
use super::fault::Result;
use super::tree::{Counter, Members};

/// Declares the enum, in which each variant holds the type of its own name, and the ways in and out
/// of it.
macro_rules! families {
    ($($name:ident,)*) => {
        /// Any family. It is shared, so a clone is cheap.
        #[derive(Clone)]
        pub(crate) enum Family {
            $($name(Arc<$name>),)*
        }

        $(impl From<$name> for Family {
            fn from(family: $name) -> Family {
                Family::$name(Arc::new(family))
            }
        })*

        impl Deref for Family {
            type Target = dyn Members;

            #[inline]
            fn deref(&self) -> &Self::Target {
                match self {
                    $(Family::$name(family) => &**family,)*
                }
            }
        }

        impl Family {
            /// The same tree, for an owner that need not know which family it is.
            pub fn shared(&self) -> Arc<dyn Members> {
                match self {
                    $(Family::$name(family) => family.clone(),)*
                }
            }
        }
    };
}

families! {
    Arrangements,
    Compositions,
    Distributions,
    Extensions,
    GraphPaths,
    Numbers,
    Partitions,
    Paths,
    Placements,
    Pruned,
    Restricted,
    Selections,
    Solutions,
    Swept,
    Tilings,
    Tours,
    Tuples,
    Words,
}

impl Family {
    /// The family's own way to count with no condition, if it has one that beats sweeping its tree.
    pub fn counter(&self) -> Result<Option<Box<dyn Counter>>> {
        self.shared().counter()
    }

    /// The family as one that fills a board.
    pub fn packing(&self) -> Option<Packing<'_>> {
        match self {
            Family::Placements(placements) => Some(Packing::Placements(placements)),
            Family::Tilings(tilings) => Some(Packing::Tilings(tilings)),
            _ => None,
        }
    }

    /// The members whose every square and move passes, spelt by the same choices.
    /// `None` if the family is not one that these tests can narrow.
    pub fn narrowed_on_board(
        &self,
        square: Option<SquareTest>,
        step: Option<StepTest>,
    ) -> Option<Family> {
        match self {
            Family::Paths(paths) => Some(paths.narrowed(square, step).into()),
            Family::Tours(tours) => Some(tours.narrowed(square, step).into()),
            Family::Placements(placements) if step.is_none() => {
                Some(placements.narrowed(square).into())
            }
            _ => None,
        }
    }
}
