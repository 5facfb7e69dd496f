//! The yardstick: a plain depth-first search with a seen-set, as pegsol's is.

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
