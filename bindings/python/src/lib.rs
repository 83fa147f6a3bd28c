//! `ways._native`: the Rust API as Python objects. The package in `python/ways` gives them their
//! manners, and `_native.pyi` their types.

mod errors;
mod family;
mod members;
mod scout;
mod session;
mod values;
mod waiting;

use pyo3::prelude::*;

#[pymodule]
mod _native {
    use std::ffi::OsString;

    use pyo3::prelude::*;

    #[pymodule_export]
    use crate::{family::Family, members::Members, session::Session};

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");

    /// The style sheet for what `Session.html` gives.
    #[pymodule_export]
    const STYLE: &str = ways::embed::STYLE;

    /// Runs the `ways` command, and gives its exit status. It takes over the process's signals.
    #[pyfunction]
    fn command(py: Python<'_>, arguments: Vec<OsString>) -> u8 {
        py.detach(|| ways::run_command(arguments))
    }
}
