//! A transposition table: what a search has learnt of the positions that it may meet again, in a fixed amount of
//! memory.

pub struct Transpositions<T> {
    /// A newer entry takes the place of an older one. No position has the key 0, so that marks an empty slot.
    slots: Vec<(u64, T)>,
    shift: u32,
}

impl<T: Copy + Default> Transpositions<T> {
    /// It has about a slot for every two nodes, and at most 2^20 slots of 16 bytes.
    pub fn for_nodes(nodes: u64) -> Self {
        let bits = (nodes / 2).max(1).ilog2().clamp(8, 20);
        Self { slots: vec![(0, T::default()); 1 << bits], shift: u64::BITS - bits }
    }

    /// By Fibonacci hashing: the high bits of the key times 2^64 over the golden ratio.
    #[inline(always)]
    fn place(&self, key: u64) -> usize {
        (key.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> self.shift) as usize
    }

    #[inline(always)]
    pub fn get(&self, key: u64) -> Option<T> {
        let (stored, entry) = self.slots[self.place(key)];
        (stored == key).then_some(entry)
    }

    #[inline(always)]
    pub fn set(&mut self, key: u64, entry: T) {
        let place = self.place(key);
        self.slots[place] = (key, entry);
    }
}
