//! Ctrl-C outside the REPL, where it ends the process.

use std::sync::{Arc, Once};
use std::time::Duration;

use signal_hook::consts::SIGINT;
use signal_hook::flag::register_conditional_shutdown;

use super::status::Status;
use crate::session::{Canceller, Session};

/// How long an interrupted script may take to write out its earlier results.
const LAST_MOMENT: Duration = Duration::from_millis(70);

/// It ends the process at once until a run has had to be waited for. A gentler end needs a thread, which would be a
/// tenth of a quick query's time. If a handler cannot be set, Ctrl-C still ends the process.
pub(super) fn exit_on_ctrl_c(session: &mut Session) {
    drop(register_conditional_shutdown(
        SIGINT,
        Status::Interrupted as i32,
        Arc::new(true.into()),
    ));
    session.while_waiting = Some(cancel_before_exit);
}

/// The main thread may be blocked on a pipe, so the handler ends the process itself if need be.
fn cancel_before_exit(canceller: &Canceller) {
    static HANDLED: Once = Once::new();
    let canceller = canceller.clone();
    let handler = move || {
        canceller.cancel();
        std::thread::sleep(LAST_MOMENT);
        std::process::exit(Status::Interrupted as i32);
    };
    HANDLED.call_once(|| ctrlc::set_handler(handler).unwrap_or_default());
}
