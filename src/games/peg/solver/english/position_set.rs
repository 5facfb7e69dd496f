//! A set of positions that counts a position and its images once. It is a bitmap of 9 MiB, and a position's
//! children mostly fall close together in it, so they are found in cache.

use super::keys::{ENDS, INNER, Key, Keys};

const WORDS: usize = (1 << INNER) / 64;

pub struct PositionSet<'a> {
    keys: &'a Keys,
    /// For each way to fill the ends of the arms, a symmetry that makes it least, and that image's page.
    turns: Box<[(u8, u16); 1 << ENDS]>,
    pages: Vec<Page>,
    bits: Vec<[u64; WORDS]>,
}

/// The keys that begin in one way.
struct Page {
    ends: Key,
    /// Whether a symmetry leaves the ends alone, so that a position has more than one key here.
    is_symmetric: bool,
}

impl<'a> PositionSet<'a> {
    pub fn new(keys: &'a Keys) -> Self {
        let (mut turns, mut pages) = (Box::new([(0, 0); 1 << ENDS]), Vec::<Page>::new());
        for ends in 0..1 << ENDS {
            let images = keys.images(keys.pegs(ends << INNER)).map(|key| key >> INNER);
            let (least, symmetry) = images.into_iter().zip(0..).fold((ends, 0), Ord::min);
            if least == ends {
                pages.push(Page { ends, is_symmetric: images[1..].contains(&ends) });
            }
            turns[ends as usize] = (symmetry, pages.partition_point(|page| page.ends < least) as u16);
        }
        Self { keys, turns, bits: vec![[0; WORDS]; pages.len()], pages }
    }

    /// `key` gives the position's key under each symmetry.
    #[inline]
    pub fn add(&mut self, key: impl Fn(usize) -> Key) {
        let (symmetry, page) = self.turns[(key(0) >> INNER) as usize % (1 << ENDS)];
        set(&mut self.bits[usize::from(page)], key(usize::from(symmetry % 8)));
    }

    /// Empties the set into a sorted list. `is_wanted` is asked of the highest key first.
    pub fn take(&mut self, mut is_wanted: impl FnMut(Key) -> bool) -> Vec<Key> {
        let mut taken = Vec::new();
        for (page, bits) in self.pages.iter().zip(&mut self.bits).rev() {
            for word in (0..WORDS).rev() {
                while let Some(bit) = bits[word].checked_ilog2() {
                    bits[word] ^= 1 << bit;
                    let key = page.ends << INNER | (64 * word as Key) | bit;
                    let least = if page.is_symmetric { self.keys.least(self.keys.pegs(key)) } else { key };
                    if least < key {
                        set(bits, least);
                    } else if is_wanted(key) {
                        taken.push(key);
                    }
                }
            }
        }
        taken.reverse();
        taken.shrink_to_fit();
        taken
    }
}

#[inline]
fn set(bits: &mut [u64; WORDS], key: Key) {
    bits[key as usize / 64 % WORDS] |= 1 << (key % 64);
}
