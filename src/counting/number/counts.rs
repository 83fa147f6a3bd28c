//! A row of counts in one allocation, for sweeps that add far more often than they do anything
//! else.

use num_bigint::BigUint;

/// All the counts have the same number of machine words, which grows when one overflows.
#[derive(Clone)]
pub(crate) struct Counts {
    /// The counts one after another, each with its least significant word first.
    words: Vec<u64>,
    /// How many words each count has.
    width: usize,
}

impl Counts {
    pub fn zeros(len: usize) -> Counts {
        Counts {
            words: vec![0; len],
            width: 1,
        }
    }

    /// Starts again with `len` zeros, wide enough for any count of `source`.
    pub fn reset(&mut self, len: usize, source: &Counts) {
        self.width = source.width;
        self.words.clear();
        self.grow(len);
    }

    /// Adds so many zeros at the end.
    #[inline]
    pub fn grow(&mut self, more: usize) {
        self.words.resize(self.words.len() + more * self.width, 0);
    }

    /// Adds a count at the end, which is no wider than these.
    #[inline]
    pub fn push(&mut self, amount: &[u64]) {
        let padding = std::iter::repeat_n(0, self.width - amount.len());
        self.words.extend(amount.iter().copied().chain(padding));
    }

    /// How many words each count has.
    pub fn width(&self) -> usize {
        self.width
    }

    /// The memory that the counts take.
    pub fn bytes(&self) -> f64 {
        self.words.len() as f64 * 8.0
    }

    /// The words of one count, least significant first.
    #[inline]
    pub fn words(&self, at: usize) -> &[u64] {
        &self.words[at * self.width..][..self.width]
    }

    pub fn is_zero(&self, at: usize) -> bool {
        self.words(at).iter().all(|word| *word == 0)
    }

    pub fn get(&self, at: usize) -> BigUint {
        let halves = |word: &u64| [*word as u32, (word >> 32) as u32];
        BigUint::new(self.words(at).iter().flat_map(halves).collect())
    }

    /// Adds to one count an amount that is no wider than it.
    #[inline]
    pub fn add(&mut self, at: usize, amount: &[u64]) {
        let (low, high) = self.words[at * self.width..][..self.width].split_at_mut(amount.len());
        let mut carry = false;
        for (word, more) in low.iter_mut().zip(amount) {
            (*word, carry) = word.carrying_add(*more, carry);
        }
        if carry && let Some(spill) = carry_into(high, 1) {
            self.spill(at, spill);
        }
    }

    /// Adds to one count the product of two numbers of any width, by long multiplication.
    #[inline]
    pub fn add_product(&mut self, at: usize, mut amount: &[u64], factor: &[u64]) {
        while let [lower @ .., 0] = amount {
            amount = lower;
        }
        if amount.is_empty() {
            return;
        }
        let least_width = amount.len() + factor.len() - 1;
        if self.width < least_width {
            self.widen(least_width);
        }
        for (place, times) in factor.iter().enumerate() {
            let (low, high) =
                self.words[at * self.width..][place..self.width].split_at_mut(amount.len());
            let mut carry = 0;
            for (word, more) in low.iter_mut().zip(amount) {
                (*word, carry) = more.carrying_mul_add(*times, carry, *word);
            }
            if let Some(spill) = carry_into(high, carry) {
                self.spill(at, spill);
            }
        }
    }

    /// Replaces each count by its remainder, unless all are one word already.
    pub fn reduce(&mut self, modulus: u64) {
        if self.width == 1 {
            return;
        }
        let append = |high: u64, word: &u64| {
            ((u128::from(high) << 64 | u128::from(*word)) % u128::from(modulus)) as u64
        };
        let counts = self.words.chunks(self.width);
        self.words = counts
            .map(|count| count.iter().rev().fold(0, append))
            .collect();
        self.width = 1;
    }

    /// Gives every count one more word, which for this count is `top`.
    #[cold]
    fn spill(&mut self, at: usize, top: u64) {
        self.widen(self.width + 1);
        self.words[(at + 1) * self.width - 1] = top;
    }

    /// Copies the counts to a row in which each has so many words.
    #[cold]
    fn widen(&mut self, width: usize) {
        let mut words = vec![0; self.words.len() / self.width * width];
        for (wide, count) in words.chunks_mut(width).zip(self.words.chunks(self.width)) {
            wide[..count.len()].copy_from_slice(count);
        }
        *self = Counts { words, width };
    }
}

/// Adds a carry to the higher words of a count. It gives what is left over, if the words cannot
/// hold the sum.
#[inline]
fn carry_into(words: &mut [u64], mut carry: u64) -> Option<u64> {
    for word in words {
        let (sum, overflows) = word.overflowing_add(carry);
        *word = sum;
        if !overflows {
            return None;
        }
        carry = 1;
    }
    (carry != 0).then_some(carry)
}
