//! One sort for all lists that are not in a hot loop. The standard one is compiled anew for each kind of item
//! and key, and each copy adds kilobytes to the static build.

/// Puts the lowest rank first, and keeps equals in their order.
pub fn sort_by_rank<T>(items: &mut Vec<T>, rank: impl Fn(&T) -> i64) {
    let mut places: Vec<_> = items.iter().map(rank).zip(0usize..).collect();
    places.sort_unstable();
    let mut unplaced: Vec<_> = items.drain(..).map(Some).collect();
    items.extend(places.into_iter().filter_map(|(_, at)| unplaced[at].take()));
}
