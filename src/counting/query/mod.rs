//! The verbs. A query is a question with its symmetry, `skip` and `limit`, and each verb is written
//! once, over that.

mod block;
mod count;
mod cursor;
mod definition;
mod draw;
mod listing;
mod position;
mod printer;
mod sample;
mod slice;
mod statistics;
mod subtree;
mod traversal;
mod window;
mod without_repeats;

pub(crate) use cursor::Cursor;
pub(crate) use definition::Query;
pub(crate) use position::Place;
pub(crate) use window::Window;
