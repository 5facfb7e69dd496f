//! One pass of the beam in search of a line of few moves, which may keep a part of a line that is known.

use super::beam::Beam;
use super::objectives::{FewMoves, MoveCosts, Objective};
use super::pagodas::Pagodas;
use super::regions::Regions;
use super::score::{Score, Weights};
use super::space::Space;
use super::task::{Direction, Task};
use crate::engine::search::Search;
use crate::games::peg::hole::Jump;
use crate::games::peg::position::Position;

#[derive(Debug, Clone, Copy)]
pub struct PassConfig {
    pub direction: Direction,
    /// The per cent of the known line that it keeps, at the end that it starts from.
    pub kept: usize,
    pub weights: Weights,
    pub costs: MoveCosts,
}

// These weights were tuned by an evolution strategy, for the fewest moves that narrow passes found on the Soliterm
// board and on random problems of Wiegleb's, the European, the asymmetric and the English boards.
pub const FORWARDS: PassConfig = PassConfig {
    direction: Direction::Forwards,
    kept: 0,
    weights: Weights { distance: [18.0, -1.7], rim: 16, gap: 15, lonely: -10, lines: [-8, 9], regions: [125, 38, 7] },
    costs: MoveCosts { per_move: [150, 170], onward: 100 },
};
/// Short lines end in long chains, which a search from the goal sees first.
pub const BACKWARDS: PassConfig = PassConfig {
    direction: Direction::Backwards,
    kept: 0,
    weights: Weights { distance: [20.0, 1.0], rim: -10, gap: -7, lonely: 66, lines: [-29, -12], regions: [85, 31, 26] },
    costs: MoveCosts { per_move: [204, 261], onward: 77 },
};

pub struct PassOutcome {
    /// A whole line from the position to the goal.
    pub line: Option<Vec<Jump>>,
    /// Whether it saw every line with fewer moves than it was to beat.
    pub saw_all: bool,
    /// Whether it ran out of jumps with moves to spare.
    pub is_stranded: bool,
    pub generated: u64,
}

impl PassConfig {
    /// Looks for a line with fewer moves than `to_beat`. `known` leads from `position` to the goal.
    pub fn run(
        self,
        position: &Position,
        known: &[Jump],
        to_beat: usize,
        width: usize,
        search: &mut Search,
    ) -> PassOutcome {
        let (board, kept) = (position.board(), known.len() * self.kept / 100);
        let (before, after) = match self.direction {
            Direction::Forwards => (&known[..kept], &known[..0]),
            Direction::Backwards => (&known[..0], &known[known.len() - kept..]),
        };
        let (tasks, landed, can_see_all) = match self.direction {
            Direction::Forwards => {
                let from = position.after(before);
                (vec![Task::forwards(from.pegs(), board.goal)], from.landed(), kept == 0)
            }
            // From the far end, a search sees no chain that is under way.
            Direction::Backwards
                if kept == 0
                    && let Some(tasks) = Task::from_every_end(board, position.pegs()) =>
            {
                (tasks, None, !position.is_mid_chain())
            }
            Direction::Backwards => {
                let end = position.after(&known[..known.len() - kept]).pegs();
                (vec![Task::backwards(board, position.pegs(), end)], after.first().map(|jump| jump.from), false)
            }
        };
        let (task, roots): (_, Vec<_>) = (tasks[0], tasks.iter().map(|task| task.from).collect());
        let (space, regions) = (&Space::new(board, task), &Regions::new(board, task));
        let score = &Score::new(self.weights, board, space, task.goal.holes(), Some(regions));
        let to_beat = to_beat.saturating_sub(position.moves_in(before) + position.moves_in(after));
        let holes = board.holes().len();
        let objective =
            Objective::FewMoves(FewMoves { space, regions, holes, to_beat, costs: self.costs, per_move: 0 });
        let pagodas = Some(&mut Pagodas::new(board, task.goal));
        let beam = Beam { space, score, objective, pagodas, goal: task.goal, floor: task.goal.pegs(), width };
        let pass = beam.run(&roots, landed.and_then(|hole| board.index(hole)), search);
        PassOutcome {
            line: pass.meets_goal.then(|| [before, &task.in_order(pass.line), after].concat()),
            saw_all: pass.exhaustive && can_see_all,
            is_stranded: pass.is_stranded,
            generated: pass.generated,
        }
    }
}
