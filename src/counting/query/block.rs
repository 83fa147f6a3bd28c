//! Ready lines of text that share a prefix, to be written again under another prefix of the same length.

pub(super) struct Block {
    text: Vec<u8>,
    /// Where each line starts.
    starts: Vec<u16>,
    /// The length of the prefix.
    pub prefix: usize,
}

impl Block {
    /// `None` if the text is too long, or some item holds a line end, so that the lines cannot be told apart.
    pub fn of(text: &[u8], prefix: &[u8]) -> Option<Block> {
        let (mut starts, mut start) = (Vec::new(), 0);
        for line in text.split_inclusive(|byte| *byte == b'\n') {
            starts.push(
                u16::try_from(start)
                    .ok()
                    .filter(|_| line.starts_with(prefix))?,
            );
            start += line.len();
        }
        Some(Block {
            text: text.to_vec(),
            starts,
            prefix: prefix.len(),
        })
    }

    pub fn lines(&self) -> u64 {
        self.starts.len() as u64
    }

    /// Roughly the memory in use.
    pub fn bytes(&self) -> usize {
        self.text.len() + 2 * self.starts.capacity() + 400
    }

    pub fn write(&self, prefix: &[u8], output: &mut Vec<u8>) {
        let kept = prefix
            .iter()
            .zip(&self.text)
            .take_while(|(new, old)| new == old)
            .count();
        let start = output.len();
        output.extend_from_slice(&self.text);
        let (changed, text) = (&prefix[kept..], &mut output[start + kept..]);
        match changed.len() {
            0 => {}
            1 => self.patch::<1>(changed, text),
            2..4 => self.patch::<2>(changed, text),
            4..8 => self.patch::<4>(changed, text),
            8..16 => self.patch::<8>(changed, text),
            16..=32 => self.patch::<16>(changed, text),
            _ => self
                .starts
                .iter()
                .for_each(|at| text[usize::from(*at)..][..changed.len()].copy_from_slice(changed)),
        }
    }

    /// Two copies of a fixed size, which may overlap, need no call and no loop.
    fn patch<const HALF: usize>(&self, changed: &[u8], text: &mut [u8]) {
        let (Some(&head), Some(&tail)) =
            (changed.first_chunk::<HALF>(), changed.last_chunk::<HALF>())
        else {
            return;
        };
        for start in self.starts.iter().copied().map(usize::from) {
            let place = &mut text[start..start + changed.len()];
            place[..HALF].copy_from_slice(&head);
            place[changed.len() - HALF..].copy_from_slice(&tail);
        }
    }
}
