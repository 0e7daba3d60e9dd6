//! From a key to its place in each of several tables, at once.
//!
//! A place is a weighted sum of the key's bits, so it is also the sum of what each byte adds.

use wide::u32x8;

use crate::packed::Field;

pub(super) const LANES: usize = 8;

/// For up to [`LANES`] tables: each byte of the key that matters, and what its values add.
pub(super) struct Indexer(Vec<(usize, Box<[u32x8; 256]>)>);

impl Indexer {
    /// Each table is given as its digits: a field, and the weight of its lowest bit.
    pub fn new(tables: &[Vec<(Field, u32)>]) -> Self {
        let mut weights = std::collections::BTreeMap::<usize, [[u32; LANES]; 8]>::new();
        for (lane, digits) in tables.iter().enumerate() {
            for &(field, stride) in digits {
                for place in 0..field.width {
                    let bit = (64 * field.word + field.shift + place) as usize;
                    weights.entry(bit / 8).or_default()[bit % 8][lane] = stride << place;
                }
            }
        }
        let sums = |(byte, weights): (usize, [[u32; LANES]; 8])| {
            let mut sums = Box::new([u32x8::splat(0); 256]);
            for value in 1..256_usize {
                sums[value] =
                    sums[value & (value - 1)] + u32x8::new(weights[value.trailing_zeros() as usize]);
            }
            (byte, sums)
        };
        Self(weights.into_iter().map(sums).collect())
    }

    #[inline(always)]
    pub fn places(&self, key: &[u64]) -> [u32; LANES] {
        let adds =
            self.0.iter().map(|(byte, sums)| sums[usize::from((key[byte / 8] >> (byte % 8 * 8)) as u8)]);
        adds.fold(u32x8::splat(0), |total, add| total + add).to_array()
    }
}
