//! The counting core. It knows nothing of syntax or terminals.

pub(crate) mod board;
pub(crate) mod budget;
pub(crate) mod family;
pub(crate) mod fault;
pub(crate) mod number;
pub(crate) mod value;
