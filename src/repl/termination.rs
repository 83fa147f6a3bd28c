//! Leaves the terminal as it was found, if a signal ends the REPL while the editor has it raw.

use std::fs::File;
use std::io::{self, Read, Write};
use std::os::unix::net::UnixStream;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};
use std::thread;

use nix::sys::termios::{self, SetArg, Termios};
use nix::unistd;
use signal_hook::consts::{SIGHUP, SIGQUIT, SIGTERM, SIGTTOU};
use signal_hook::{flag, low_level};

use super::editor;

const BRACKETED_PASTE_OFF: &str = "\x1b[?2004l";

/// A handler may do almost nothing, so it wakes a thread. That restores the terminal, and then
/// lets the signal have its usual effect.
pub(super) fn restore_terminal_on_signals() -> io::Result<()> {
    let mode = termios::tcgetattr(io::stdin())?;
    let (mut sleeper, waker) = UnixStream::pair()?;
    let received = Arc::new(AtomicUsize::new(0));
    let signal = received.clone();
    thread::Builder::new().spawn(move || {
        if sleeper.read_exact(&mut [0]).is_ok() {
            let _ = restore(&mode);
            let _ = low_level::emulate_default_handler(signal.load(Ordering::SeqCst) as i32);
        }
    })?;
    let is_ending = Arc::new(AtomicBool::new(false));
    for signal in [SIGTERM, SIGHUP, SIGQUIT] {
        flag::register(signal, is_ending.clone())?;
        flag::register_usize(signal, received.clone(), signal as usize)?;
        low_level::pipe::register(signal, waker.try_clone()?)?;
    }
    // After Ctrl-Z and `kill`, the editor wakes in the background and reaches for the terminal.
    // That must not stop the process again before the thread can end it.
    flag::register_conditional_shutdown(SIGTTOU, 128 + SIGTERM, is_ending)?;
    flag::register_conditional_default(SIGTTOU, Arc::new(AtomicBool::new(true)))?;
    Ok(())
}

fn restore(mode: &Termios) -> io::Result<()> {
    // In the background, the terminal is another program's.
    if unistd::tcgetpgrp(io::stdin())? != unistd::getpgrp() {
        return Ok(());
    }
    termios::tcsetattr(io::stdin(), SetArg::TCSANOW, mode)?;
    if editor::is_terminal_dumb() {
        return Ok(());
    }
    let mut terminal = File::options().write(true).open("/dev/tty")?;
    writeln!(terminal, "{BRACKETED_PASTE_OFF}")
}
