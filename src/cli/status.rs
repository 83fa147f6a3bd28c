//! Exit statuses, each with its message.

use std::io;

use crate::console;
use crate::session::{Failure, Source};

/// Why the command ends early. Its message has been shown.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Status {
    ReaderLeft = 0,
    QueryFailed = 1,
    Trouble = 2,
    Interrupted = 130,
}

pub(super) type Outcome<T = ()> = Result<T, Status>;

/// Shows why a script failed, and gives the status for that.
pub(super) fn failed(failure: Failure, source: &Source) -> Status {
    match failure {
        _ if failure.is_interruption() => Status::Interrupted,
        Failure::Output(error) => cannot_write(error),
        Failure::Errors(errors) => {
            console::show_errors(errors, source);
            Status::QueryFailed
        }
    }
}

/// A reader that has seen enough, such as `head`, is no fault.
pub(super) fn cannot_write(error: io::Error) -> Status {
    match error.kind() {
        io::ErrorKind::BrokenPipe => Status::ReaderLeft,
        _ => trouble(&format!("cannot write the results: {error}")),
    }
}

/// Shows an error that is no fault of a query, and gives the status for that.
pub(super) fn trouble(message: &str) -> Status {
    console::show_error(message);
    Status::Trouble
}
