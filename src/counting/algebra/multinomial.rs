//! MacMahon's q-multinomial, which counts the orders of some copies by their inversions.
//!
//! One more copy multiplies it by 1 - q^(all the copies), and divides it by 1 - q^(those of its
//! letter). That is a pass each, and can be undone, so it moves cheaply between like collections.

use num_bigint::BigUint;

use super::polynomial::Polynomial;
use crate::counting::budget;
use crate::counting::fault::Result;

pub(crate) struct Multinomial {
    /// Of each letter.
    copies: Vec<usize>,
    size: usize,
    row: Polynomial<BigUint>,
}

impl Default for Multinomial {
    /// That of no copies.
    fn default() -> Multinomial {
        Multinomial {
            copies: Vec::new(),
            size: 0,
            row: Polynomial::one(),
        }
    }
}

impl Multinomial {
    /// How many orders have each number of inversions, from 0.
    pub fn row(&self) -> &[BigUint] {
        &self.row
    }

    pub fn into_row(self) -> Vec<BigUint> {
        self.row.into_coefficients()
    }

    /// Makes it that of letters with so many copies each.
    pub fn move_to(&mut self, copies: &[usize]) -> Result<()> {
        self.copies.resize(self.copies.len().max(copies.len()), 0);
        for letter in 0..self.copies.len() {
            let wanted = copies.get(letter).copied().unwrap_or(0);
            while self.copies[letter] < wanted {
                self.add_copy(letter)?;
            }
            while self.copies[letter] > wanted {
                self.remove_copy(letter)?;
            }
        }
        Ok(())
    }

    fn add_copy(&mut self, letter: usize) -> Result<()> {
        self.size += 1;
        self.copies[letter] += 1;
        self.exchange(self.copies[letter], self.size)
    }

    fn remove_copy(&mut self, letter: usize) -> Result<()> {
        self.exchange(self.size, self.copies[letter])?;
        self.size -= 1;
        self.copies[letter] -= 1;
        Ok(())
    }

    /// Puts the factor 1 - q^new in place of 1 - q^old. Dividing first keeps every term natural.
    fn exchange(&mut self, old: usize, new: usize) -> Result<()> {
        budget::poll()?;
        self.row.resize(self.row.len() + new - old);
        self.row.divide_by_one_minus_x_to(old)?;
        self.row.multiply_by_one_minus_x_to(new)
    }
}
