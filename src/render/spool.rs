//! Bytes that are put aside, to be written later. In the command, all but a few go to a temporary
//! file, so that a listing of any length streams in little memory.

use std::io::{self, BufWriter, Seek, Write};

/// An endless listing must not fill the disk.
const MOST_BYTES: u64 = 1 << 30;

#[cfg(feature = "command")]
type Store = tempfile::SpooledTempFile;

#[cfg(feature = "command")]
fn new_store() -> Store {
    const BYTES_IN_MEMORY: usize = 256 << 10;
    Store::new(BYTES_IN_MEMORY)
}

#[cfg(not(feature = "command"))]
type Store = io::Cursor<Vec<u8>>;

#[cfg(not(feature = "command"))]
fn new_store() -> Store {
    Store::default()
}

pub(super) struct Spool {
    /// `None` once the bytes have been given up, as too many or for want of room.
    store: Option<BufWriter<Store>>,
    length: u64,
}

impl Spool {
    pub fn new() -> Spool {
        Spool {
            store: Some(BufWriter::new(new_store())),
            length: 0,
        }
    }

    pub fn is_empty(&self) -> bool {
        self.length == 0
    }

    pub fn push(&mut self, bytes: &[u8]) {
        self.length += bytes.len() as u64;
        if let Some(store) = &mut self.store
            && (self.length > MOST_BYTES || store.write_all(bytes).is_err())
        {
            self.store = None;
        }
    }

    /// All that was pushed, unless it had to be given up.
    pub fn into_reader(self) -> Option<impl io::Read> {
        let mut store = self.store?.into_inner().ok()?;
        store.rewind().ok()?;
        Some(store)
    }
}
