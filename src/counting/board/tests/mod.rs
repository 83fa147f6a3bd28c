//! Trees and counters against plain generators that are written from the definitions, and against
//! published counts.

mod check;
mod dice;
mod known;
mod naive_packings;
mod naive_paths;
mod packings;
mod paths;
