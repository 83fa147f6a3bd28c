//! A second interpreter of the language, written from the manual. It lists every member of every
//! family, and shares only the parser with the product.
//!
//! Where the manual does not settle a meaning, it says so ([`Stop::Unsettled`]) and does not guess.

mod arithmetic;
mod boards;
mod boxes;
mod calls;
mod collections;
mod draws;
mod expressions;
mod families;
mod integers;
mod kinds;
mod lists;
mod measures;
mod order;
mod scope;
mod sequences;
mod squares;
mod statements;
mod stop;
mod symmetry;
mod value;
mod verbs;

pub use order::supposing;
pub use statements::run;
pub use stop::Stop;
