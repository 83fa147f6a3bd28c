//! The public Rust API. These tests also run without the default features.

mod families;
mod limits;
mod strings;
mod values;
