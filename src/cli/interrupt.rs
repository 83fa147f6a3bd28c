//! Ctrl-C outside the REPL, where it ends the process.
//!
//! It ends the process at once until a run has had to be waited for. From then on it cancels the
//! run, so that earlier results are written out. That needs a thread, which would be a tenth of a
//! quick query's time.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Once};
use std::time::Duration;
use std::{process, thread};

use signal_hook::consts::SIGINT;
use signal_hook::{flag, low_level};

use super::status::Status;
use crate::session::{Canceller, Session};

/// How long an interrupted script may take to write out its earlier results.
const LAST_MOMENT: Duration = Duration::from_millis(60);
const TIME_BETWEEN_LOOKS: Duration = Duration::from_millis(10);

/// If a handler cannot be set, Ctrl-C still ends the process.
pub(super) fn exit_on_ctrl_c(session: &mut Session) {
    let exits_at_once = Arc::new(AtomicBool::new(true));
    let _ = if cfg!(unix) {
        flag::register_conditional_default(SIGINT, exits_at_once.clone())
    } else {
        let status = Status::Interrupted as i32;
        flag::register_conditional_shutdown(SIGINT, status, exits_at_once.clone())
    };
    let first_wait = Once::new();
    session.while_waiting = Some(Arc::new(move |canceller| {
        first_wait.call_once(|| {
            if cancel_before_exit(canceller).is_ok() {
                exits_at_once.store(false, Ordering::SeqCst);
            }
        });
    }));
}

/// Ends the process by the signal, which a shell reports as 130. If it merely exited with that
/// status, the shell would take the key to have been dealt with, and go on with its loop.
pub(super) fn die_of_ctrl_c() -> ! {
    if cfg!(unix) {
        let _ = low_level::emulate_default_handler(SIGINT);
    }
    process::exit(Status::Interrupted as i32)
}

/// Makes Ctrl-C cancel the run. The main thread may be blocked on a pipe, so another ends the
/// process if need be.
fn cancel_before_exit(canceller: &Canceller) -> std::io::Result<()> {
    // The canceller's own flag is cleared when a run ends, so it cannot tell of the key press.
    let was_pressed = Arc::new(AtomicBool::new(false));
    flag::register(SIGINT, was_pressed.clone())?;
    flag::register(SIGINT, canceller.flag())?;
    thread::Builder::new().spawn(move || {
        while !was_pressed.load(Ordering::SeqCst) {
            thread::sleep(TIME_BETWEEN_LOOKS);
        }
        thread::sleep(LAST_MOMENT);
        die_of_ctrl_c()
    })?;
    Ok(())
}
