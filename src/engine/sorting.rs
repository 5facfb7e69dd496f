//! The standard library's sort, compiled once.
//!
//! Each call of `sort_by_key` gets a copy of the whole algorithm, which adds over a kilobyte to the static build's
//! download. Code that the static build has uses this instead, unless a solver's speed depends on it.

use std::cmp::Ordering;

/// Equals keep their order, and each key is made once.
pub fn sorted_by_key<T, K: Ord>(items: impl IntoIterator<Item = T>, key: impl Fn(&T) -> K) -> Vec<T> {
    let (keys, mut items): (Vec<_>, Vec<_>) = items.into_iter().map(|item| (key(&item), Some(item))).unzip();
    let order = sorted_places(keys.len(), &|one, other| keys[one].cmp(&keys[other]));
    order.into_iter().filter_map(|place| items[place].take()).collect()
}

#[inline(never)]
fn sorted_places(count: usize, compare: &dyn Fn(usize, usize) -> Ordering) -> Vec<usize> {
    let mut places: Vec<_> = (0..count).collect();
    places.sort_by(|&one, &other| compare(one, other));
    places
}
