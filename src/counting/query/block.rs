//! Ready lines of text that share a prefix, to be written again under another prefix of the same
//! length.

pub(super) struct Block {
    text: Vec<u8>,
    /// Where each line starts.
    starts: Vec<u16>,
}

impl Block {
    /// `None` if the text is too long, or some item holds a line end, so that the lines cannot be
    /// told apart.
    pub fn of(text: &[u8], prefix: &[u8]) -> Option<Block> {
        let mut starts = Vec::new();
        let mut start = 0;
        for line in text.split_inclusive(|byte| *byte == b'\n') {
            if !line.starts_with(prefix) {
                return None;
            }
            starts.push(u16::try_from(start).ok()?);
            start += line.len();
        }
        Some(Block {
            text: text.to_vec(),
            starts,
        })
    }

    pub fn lines(&self) -> u64 {
        self.starts.len() as u64
    }

    pub fn bytes(&self) -> usize {
        self.text.len() + size_of::<u16>() * self.starts.capacity()
    }

    /// Appends the lines under a new prefix: copies them whole, and patches what differs in each.
    pub fn write(&self, prefix: &[u8], output: &mut Vec<u8>) {
        let kept = prefix
            .iter()
            .zip(&self.text)
            .take_while(|(new, old)| new == old)
            .count();
        let start = output.len();
        output.extend_from_slice(&self.text);
        let changed = &prefix[kept..];
        let text = &mut output[start + kept..];
        match changed.len() {
            0 => {}
            1 => self.patch::<1>(changed, text),
            2..4 => self.patch::<2>(changed, text),
            4..8 => self.patch::<4>(changed, text),
            8..16 => self.patch::<8>(changed, text),
            16..=32 => self.patch::<16>(changed, text),
            _ => self.patch_long(changed, text),
        }
    }

    /// Two copies of a fixed size, which may overlap, need no call and no loop.
    fn patch<const HALF: usize>(&self, changed: &[u8], text: &mut [u8]) {
        let Some(&head) = changed.first_chunk::<HALF>() else {
            return;
        };
        let Some(&tail) = changed.last_chunk::<HALF>() else {
            return;
        };
        for start in self.starts.iter().copied().map(usize::from) {
            let place = &mut text[start..start + changed.len()];
            place[..HALF].copy_from_slice(&head);
            place[changed.len() - HALF..].copy_from_slice(&tail);
        }
    }

    fn patch_long(&self, changed: &[u8], text: &mut [u8]) {
        for start in self.starts.iter().copied().map(usize::from) {
            text[start..start + changed.len()].copy_from_slice(changed);
        }
    }
}
