//! The yardsticks: a plain depth-first search with a seen-set, as pegsol's is, and a plain beam.

use std::collections::HashSet;

/// The fewest pegs found from `grid`, whose rows are split by `/`, within `budget` expanded nodes.
pub fn fewest_pegs(grid: &str, budget: u64) -> u32 {
    // A blank column after each row keeps jumps from wrapping.
    let width = grid.find('/').unwrap_or(grid.len()) + 1;
    let set = |marks: &str| {
        grid.bytes().zip(0..).map(|(mark, at)| u128::from(marks.contains(mark as char)) << at).sum::<u128>()
    };
    let (holes, start) = (set("o."), set("o"));
    let lines = (0..grid.len()).flat_map(|at| [1, width].map(|step| [at, at + step, at + 2 * step]));
    let lines = lines.filter(|line| line.iter().all(|&at| at < grid.len() && holes >> at & 1 == 1));
    let jumps: Vec<(u128, u128)> = lines
        .map(|line| line.map(|at| 1 << at))
        .flat_map(|[a, b, c]| [(a | b, a | b | c), (b | c, a | b | c)])
        .collect();

    let (mut stack, mut seen, mut fewest) = (vec![start], HashSet::new(), start.count_ones());
    for _ in 0..budget {
        let Some(pegs) = stack.pop().filter(|_| fewest > 1) else { break };
        for &(_, flips) in jumps.iter().filter(|&&(needs, flips)| pegs & flips == needs) {
            if seen.insert(pegs ^ flips) {
                fewest = fewest.min(pegs.count_ones() - 1);
                stack.push(pegs ^ flips);
            }
        }
    }
    fewest
}

/// A board in a grid with a blank border, as rows of bits.
pub type Rows = [u16; 17];

/// Each position that one jump leads to, with the jump as it is written.
pub fn children(holes: &Rows, pegs: &Rows) -> Vec<(Rows, [(usize, usize); 2])> {
    let has = |set: &Rows, (x, y): (usize, usize)| x < 16 && set.get(y).is_some_and(|row| row >> x & 1 == 1);
    let mut children = Vec::new();
    for from in (1..16).flat_map(|y| (0..15).map(move |x| (x, y))).filter(|&at| has(pegs, at)) {
        for (dx, dy) in [(1, 0), (-1, 0), (0, 1), (0, -1)] {
            let [over, to] =
                [1, 2].map(|far| (from.0.wrapping_add_signed(dx * far), from.1.wrapping_add_signed(dy * far)));
            if has(pegs, over) && has(holes, to) && !has(pegs, to) {
                let mut child = *pegs;
                [from, over, to].into_iter().for_each(|(x, y)| child[y] ^= 1 << x);
                children.push((child, [from, to]));
            }
        }
    }
    children
}

/// The fewest pegs that one pass leaves on a 15x15 board, as wide as `budget` allows. It ranks by the pegs'
/// squared distances from the centre, and 10 for each peg with no neighbour.
pub fn plain_beam(holes: &Rows, pegs: Rows, budget: usize) -> u32 {
    let count = |pegs: &Rows| pegs.iter().map(|row| row.count_ones()).sum::<u32>();
    let rank = |pegs: &Rows| {
        let of_row = |y: usize| {
            let lonely = pegs[y] & !(pegs[y] << 1 | pegs[y] >> 1 | pegs[y - 1] | pegs[y + 1]);
            let far =
                (0..15usize).filter(|x| pegs[y] >> x & 1 == 1).map(|x| x.abs_diff(7).pow(2) + y.abs_diff(8).pow(2));
            10 * lonely.count_ones() as usize + far.sum::<usize>()
        };
        (1..16).map(of_row).sum::<usize>()
    };
    let (width, mut layer) = (budget / count(&pegs) as usize, vec![pegs]);
    loop {
        let next: HashSet<_> = layer.iter().flat_map(|pegs| children(holes, pegs)).map(|(child, _)| child).collect();
        if next.is_empty() {
            return count(&layer[0]);
        }
        layer = next.into_iter().collect();
        layer.sort_by_cached_key(|pegs| (rank(pegs), *pegs));
        layer.truncate(width);
    }
}
