//! A moment on the host's clock. The standard library's `Instant` panics in a browser.

use std::time::Duration;

use super::system::Host;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Instant(Duration);

impl Instant {
    pub fn now() -> Instant {
        Instant((Host::current().clock)())
    }

    pub fn elapsed(&self) -> Duration {
        Instant::now().0.saturating_sub(self.0)
    }
}
