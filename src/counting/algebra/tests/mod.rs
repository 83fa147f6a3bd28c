//! Tests of the algebra alone. Those that need the language's syntax are cases in `tests/language`.

mod polynomials;
mod proofs;
