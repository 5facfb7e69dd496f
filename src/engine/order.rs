//! One sort for all lists that are not in a hot loop. The standard one is compiled anew for each kind of item
//! and key, and each copy adds kilobytes to the static build.

use std::cmp::Ordering;

/// Keeps equals in their order.
pub fn sort_by<T>(items: &mut [T], compare: impl Fn(&T, &T) -> Ordering) {
    let places = places_in_order(items.len(), &|a, b| compare(&items[a], &items[b]));
    rearrange(items, places);
}

/// Puts the lowest rank first. Each rank is worked out once.
pub fn sort_by_rank<T>(items: &mut [T], rank: impl Fn(&T) -> i64) {
    let ranks: Vec<_> = items.iter().map(rank).collect();
    rearrange(items, places_in_order(ranks.len(), &|a, b| ranks[a].cmp(&ranks[b])));
}

fn places_in_order(length: usize, compare: &dyn Fn(usize, usize) -> Ordering) -> Vec<usize> {
    let mut places: Vec<_> = (0..length).collect();
    places.sort_unstable_by(|&a, &b| compare(a, b).then(a.cmp(&b)));
    places
}

/// `places` says where each item is to come from.
fn rearrange<T>(items: &mut [T], mut places: Vec<usize>) {
    for first in 0..places.len() {
        let mut at = first;
        while places[at] != first && places[at] != at {
            let from = std::mem::replace(&mut places[at], at);
            items.swap(at, from);
            at = from;
        }
        places[at] = at;
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    proptest! {
        #![proptest_config(crate::testing::seeded(100))]

        #[test]
        fn it_agrees_with_the_standard_stable_sort(mut items: Vec<(i8, u8)>) {
            let mut expected = items.clone();
            expected.sort_by_key(|item| item.0 / 8);
            super::sort_by_rank(&mut items, |item| (item.0 / 8).into());
            prop_assert_eq!(items, expected);
        }
    }
}
