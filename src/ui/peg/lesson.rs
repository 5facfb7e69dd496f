//! Peg solitaire's first lesson, which leads on to the book.

use crate::games::peg::book::problems;
use crate::games::peg::position::Position;
use crate::ui::kit::chrome::Button;
use crate::ui::kit::intent::Intent;
use crate::ui::play::lesson::{Lesson, Step};

const TOUCHES: &[&str] = &["the marked peg", "the ring"];

pub const LESSON: Lesson<Position> = Lesson {
    start: "board=4x3:PPHHHHPHHHHP",
    steps: &[
        Step { rule: "A peg jumps over its neighbour, into a hole.", touches: TOUCHES, moves: "a1-c1" },
        Step { rule: "The neighbour is taken. Now jump down.", touches: TOUCHES, moves: "c1-c3" },
        Step { rule: "Any peg can jump. Leave just one to win.", touches: TOUCHES, moves: "d3-b3" },
    ],
    is_part_of: |position, held, jump| held.piece() == position.board().index(jump.from),
    closing: "One peg left wins. Now try a puzzle by yourself.",
    onward: || Button::new("next", "puzzle", Intent::Follow(problems()[0].start().into())).on_touch("play a puzzle"),
};
