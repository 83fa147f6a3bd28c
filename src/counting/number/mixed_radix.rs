//! Numbers to digits and back, where each place has a radix of its own.
//!
//! Both directions go by a product tree of the radices. Each level of it costs about one
//! multiplication of the whole number, where going digit by digit would be quadratic.

use dashu_int::UBig;
use dashu_int::ops::DivRem;
use num_bigint::BigUint;

use super::huge::{LEAF_BITS, bits, both, fold_tree, from_huge, to_huge};
use super::size::{check_digits, checked};
use crate::counting::budget;
use crate::counting::fault::{Fault, Result};

/// The digits of `index`, most significant first, each below its radix.
pub(crate) fn to_mixed_radix(index: &BigUint, radices: &[u128]) -> Result<Vec<u128>> {
    let tree = ProductTree::of(radices)?;
    let index = to_huge(index);
    if index >= tree.product {
        return Err(Fault::undefined("the index is past the last member"));
    }
    let mut digits = vec![0; radices.len()];
    tree.write_digits(index, &mut digits)?;
    Ok(digits)
}

/// The number with these digits, most significant first.
pub(crate) fn from_mixed_radix(digits: &[u128], radices: &[u128]) -> Result<BigUint> {
    let places: Vec<Place> = std::iter::zip(digits, radices)
        .map(|(&digit, &radix)| Place { digit, radix })
        .skip_while(|place| place.digit == 0)
        .collect();
    // The number is at least the product of the radices after its first digit.
    let later = places.iter().skip(1);
    check_digits(later.map(|place| (place.radix as f64).log10()).sum())?;
    let whole = fold_tree(&places, total_bits(radices), &Run::of, &Run::then)?;
    checked(from_huge(&whole.value))
}

fn total_bits(radices: &[u128]) -> u64 {
    radices
        .iter()
        .map(|radix| u64::from(u128::BITS - radix.leading_zeros()))
        .sum()
}

struct Place {
    digit: u128,
    radix: u128,
}

/// Consecutive places, read as one digit.
struct Run {
    value: UBig,
    /// The product of their radices.
    radix: UBig,
}

impl Run {
    /// By Horner's rule, which suits a few places.
    fn of(places: &[Place]) -> Run {
        let mut value = UBig::ZERO;
        let mut radix = UBig::ONE;
        for place in places {
            value = value * place.radix + place.digit;
            radix *= place.radix;
        }
        Run { value, radix }
    }

    /// This run, and then a less significant one.
    fn then(self, low: Run) -> Run {
        Run {
            value: self.value * &low.radix + low.value,
            radix: self.radix * low.radix,
        }
    }
}

/// Consecutive radices with their product, and the same for their two halves.
struct ProductTree {
    product: UBig,
    /// How many radices there are.
    length: usize,
    parts: Parts,
}

enum Parts {
    Radices(Vec<u128>),
    /// The more significant half comes first.
    Halves(Box<[ProductTree; 2]>),
}

impl ProductTree {
    fn of(radices: &[u128]) -> Result<ProductTree> {
        let bits = total_bits(radices);
        let levels = (bits as f64 / LEAF_BITS as f64).log2().max(1.0);
        budget::reserve(bits as f64 / 8.0 * levels, "the table of place values")?;
        fold_tree(radices, bits, &ProductTree::leaf, &ProductTree::join)
    }

    fn leaf(radices: &[u128]) -> ProductTree {
        let mut product = UBig::ONE;
        for &radix in radices {
            product *= radix;
        }
        ProductTree {
            product,
            length: radices.len(),
            parts: Parts::Radices(radices.to_vec()),
        }
    }

    fn join(high: ProductTree, low: ProductTree) -> ProductTree {
        ProductTree {
            product: &high.product * &low.product,
            length: high.length + low.length,
            parts: Parts::Halves(Box::new([high, low])),
        }
    }

    /// Writes the digits of an index below the product.
    fn write_digits(&self, mut index: UBig, digits: &mut [u128]) -> Result<()> {
        budget::poll()?;
        match &self.parts {
            Parts::Radices(radices) => {
                for (digit, &radix) in digits.iter_mut().zip(radices).rev() {
                    (index, *digit) = index.div_rem(radix);
                }
                Ok(())
            }
            Parts::Halves(halves) => {
                let [high, low] = &**halves;
                let (high_index, low_index) = index.div_rem(&low.product);
                let (high_digits, low_digits) = digits.split_at_mut(high.length);
                let (high_done, low_done) = both(
                    bits(&self.product),
                    || high.write_digits(high_index, high_digits),
                    || low.write_digits(low_index, low_digits),
                );
                high_done.and(low_done)
            }
        }
    }
}
