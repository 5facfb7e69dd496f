//! Takes a line to the goal, and looks for one of fewer moves.

use super::beam::{self, Beam, Node};
use super::english::Table;
use super::objectives::{FewMoves, Limits, MoveCosts};
use super::regions::Regions;
use super::score::{Score, Style};
use super::space::Space;
use super::task::{Direction, Task};
use crate::engine::search::Search;
use crate::games::peg::board::Pegs;
use crate::games::peg::hole::Jump;
use crate::games::peg::position::Position;

/// An English position that takes no more nodes than this to prove is not worth the table.
const BEFORE_TABLE: u64 = 30_000;
const FIRST_WIDTH: usize = 16;
/// With the table, passes this wide mostly find the shortest line.
const BEFORE_PROOF: usize = 2000;

/// One kind of pass.
#[derive(Debug, Clone, Copy)]
struct PassConfig {
    direction: Direction,
    /// The per cent of the best line that it keeps, at the end that it starts from.
    kept: usize,
    style: Style,
    costs: MoveCosts,
}

const FORWARDS: PassConfig = PassConfig {
    direction: Direction::Forwards,
    kept: 0,
    style: Style { distance: [7.0, 0.2], rim: 16, gap: 9, lonely: 14, regions: [150, 10, 5] },
    costs: MoveCosts { per_move: [84, 126], onward: 83 },
};
/// Short lines end in long chains, which a search from the goal sees first.
const BACKWARDS: PassConfig = PassConfig {
    direction: Direction::Backwards,
    kept: 0,
    style: Style { distance: [16.0, 4.2], rim: 0, gap: 0, lonely: 37, regions: [63, 80, 4] },
    costs: MoveCosts { per_move: [108, 159], onward: 38 },
};
/// For a pass that keeps everything, and so need only meet the fewest moves to each position first.
const UNRANKED: PassConfig = PassConfig {
    style: Style { distance: [0.0; 2], rim: 0, gap: 0, lonely: 0, regions: [0; 3] },
    costs: MoveCosts { per_move: [1, 1], onward: 0 },
    ..FORWARDS
};
const APPROACHES: [PassConfig; 4] =
    [FORWARDS, PassConfig { kept: 40, ..BACKWARDS }, BACKWARDS, PassConfig { kept: 40, ..FORWARDS }];

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Shortest {
    pub line: Vec<Jump>,
    /// The moves that it adds to the game's.
    pub moves: usize,
    /// Whether no line to the goal has fewer.
    pub is_proved: bool,
    pub generated: u64,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Outcome {
    Ended,
    /// It ran out of jumps with moves to spare.
    Stranded,
}

struct Shortener<'a> {
    position: &'a Position,
    table: Option<&'static Table>,
    best: Shortest,
}

/// `line` must lead from `position` to the goal.
pub fn shorten(position: &Position, line: Vec<Jump>, search: &mut Search) -> Shortest {
    let moves = position.moves_in(&line);
    let best = Shortest { line, moves, is_proved: moves == 0, generated: 0 };
    let mut shortener = Shortener { position, table: None, best };
    if Table::may_apply(position) {
        search.within(BEFORE_TABLE, |search| shortener.widen(search));
        if !shortener.best.is_proved && search.remaining() > 0 {
            shortener.prove_by_table(search);
        }
    }
    shortener.widen(search);
    shortener.best
}

impl Shortener<'_> {
    fn widen(&mut self, search: &mut Search) {
        for width in beam::widths(FIRST_WIDTH, 6, self.position.pegs_left()) {
            for config in APPROACHES {
                // On an awkward board, to save moves at any price strands pegs.
                if self.pass(config, Some(width), search) == Outcome::Stranded
                    && config.direction == Direction::Forwards
                {
                    self.pass(PassConfig { costs: config.costs.halved(), ..config }, Some(width), search);
                }
            }
        }
    }

    /// The table leaves few enough positions to keep them all, once a short line rules most of them out.
    fn prove_by_table(&mut self, search: &mut Search) {
        self.table = Table::for_position(self.position, search);
        if self.table.is_some() {
            self.pass(FORWARDS, Some(BEFORE_PROOF), search);
            self.pass(BACKWARDS, Some(BEFORE_PROOF), search);
            self.pass(UNRANKED, None, search);
        }
    }

    fn pass(
        &mut self,
        PassConfig { direction, kept, style, costs }: PassConfig,
        width: Option<usize>,
        search: &mut Search,
    ) -> Outcome {
        if self.best.is_proved || search.remaining() == 0 {
            return Outcome::Ended;
        }
        let (position, board, line) = (self.position, self.position.board(), &self.best.line);
        let kept = line.len() * kept / 100;
        let (before, after) = match direction {
            Direction::Forwards => (&line[..kept], &line[line.len()..]),
            Direction::Backwards => (&line[..0], &line[line.len() - kept..]),
        };
        let (task, joins) = match direction {
            Direction::Forwards => {
                let landed = before.last().map(|jump| jump.to).or(position.landed());
                (Task::forwards(self.pegs_after(before), board.goal), landed)
            }
            Direction::Backwards => {
                let end = self.pegs_after(&line[..line.len() - kept]);
                (Task::backwards(board, position.pegs(), end), after.first().map(|jump| jump.from))
            }
        };
        let (space, regions) = (Space::new(board, task), Regions::new(board, task));
        let score = Score::new(style, board, &space, task.goal.holes(), Some(&regions));
        let to_beat = self.best.moves.saturating_sub(position.moves_in(before) + position.moves_in(after));
        let limits =
            Limits { space: &space, regions: &regions, table: self.table, holes: board.holes().len(), to_beat };
        let root = Node::root(task.from, joins.and_then(|hole| board.index(hole)));
        let beam = Beam { space: &space, score: &score, goal: task.goal, floor: task.goal.pegs(), width };
        let mut objective = FewMoves::new(&limits, costs);
        let pass = beam.run(root, &mut objective, search);
        let outcome = if pass.meets_goal || objective.has_met_limit { Outcome::Ended } else { Outcome::Stranded };

        let found = [before, &task.in_order(pass.line), after].concat();
        if pass.meets_goal && position.moves_in(&found) < self.best.moves {
            (self.best.moves, self.best.line) = (position.moves_in(&found), found);
        }
        // From the far end, a search sees only one way to meet the goal, and no chain that is under way.
        let sees_all = direction == Direction::Forwards || board.goal.holes() != 0 && !position.is_mid_chain();
        self.best.is_proved = pass.exhaustive && kept == 0 && sees_all;
        self.best.generated += pass.generated;
        outcome
    }

    fn pegs_after(&self, jumps: &[Jump]) -> Pegs {
        jumps.iter().fold(self.position.pegs(), |pegs, &jump| pegs ^ self.position.board().span(jump))
    }
}
