//! A table that is keyed by squares, which may lie anywhere on the plane.

use rustc_hash::FxHashMap;

use super::square::Square;

/// A tile is 8 squares by 8.
const SIDE_BITS: u32 = 3;
const SIDE: i128 = 1 << SIDE_BITS;
const AREA: usize = (SIDE * SIDE) as usize;

/// With its entry in the hash table.
const BYTES_PER_TILE: f64 = 320.0;

/// Stands in a tile for a square that has no number.
const ABSENT: u32 = u32::MAX;

/// A small number for each of some squares. It is kept in tiles, so that neighbours share memory
/// wherever they lie.
#[derive(Default)]
pub(crate) struct SquareMap {
    tiles: FxHashMap<(i64, i64), Box<[u32; AREA]>>,
}

impl SquareMap {
    pub fn get(&self, square: Square) -> Option<u32> {
        let tile = self.tiles.get(&tile_of(square))?;
        let number = tile[place_in_tile(square)];
        (number != ABSENT).then_some(number)
    }

    pub fn insert(&mut self, square: Square, number: u32) {
        let entry = self.tiles.entry(tile_of(square));
        let tile = entry.or_insert_with(|| Box::new([ABSENT; AREA]));
        tile[place_in_tile(square)] = number;
    }

    pub fn bytes(&self) -> f64 {
        self.tiles.len() as f64 * BYTES_PER_TILE
    }
}

/// Coordinates are below 2^62, so nothing is lost.
fn tile_of((x, y): Square) -> (i64, i64) {
    ((x >> SIDE_BITS) as i64, (y >> SIDE_BITS) as i64)
}

fn place_in_tile((x, y): Square) -> usize {
    let file = x & (SIDE - 1);
    let rank = y & (SIDE - 1);
    (file * SIDE + rank) as usize
}
