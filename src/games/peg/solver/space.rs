//! A board's jumps and symmetries as bit masks.

use crate::games::peg::board::{Board, Goal, Lattice, Pegs};
use crate::games::peg::hole::{Hole, Jump};

pub struct MaskedJump {
    pub jump: Jump,
    /// The indices of the holes from, over and to.
    pub holes: [usize; 3],
    /// The two holes that must have pegs.
    pub needs: Pegs,
    /// All three holes: playing the jump is an XOR with this.
    pub flips: Pegs,
}

impl MaskedJump {
    #[inline]
    pub fn is_open(&self, pegs: Pegs) -> bool {
        pegs & self.flips == self.needs
    }
}

pub struct Space {
    pub jumps: Vec<MaskedJump>,
    /// For each symmetry but the identity, and each four holes, the image of any pegs in them.
    images: Vec<Vec<[Pegs; 16]>>,
}

impl Space {
    pub fn new(board: &Board) -> Self {
        let masked = |jump: Jump| {
            let [from, over, to] = [jump.from, jump.over(), jump.to].map(|hole| board.index(hole).unwrap_or(0));
            let needs = 1 << from | 1 << over;
            MaskedJump { jump, holes: [from, over, to], needs, flips: needs | 1 << to }
        };
        let nibbles = |image: Vec<Pegs>| {
            let of =
                |four: &[Pegs], set: usize| four.iter().zip(0..).map(|(&bit, at)| bit * (set >> at & 1) as Pegs).sum();
            image.chunks(4).map(|four| std::array::from_fn(|set| of(four, set))).collect()
        };
        Self { jumps: board.jumps().map(masked).collect(), images: symmetries(board).map(nibbles).collect() }
    }

    /// `pegs` under each symmetry but the identity.
    pub fn images(&self, pegs: Pegs) -> impl Iterator<Item = Pegs> {
        self.images.iter().map(move |nibbles| {
            let bytes = pegs.to_le_bytes();
            let pairs = nibbles.chunks(2).zip(bytes);
            pairs.fold(0, |image, (pair, byte)| {
                image | pair[0][usize::from(byte & 15)] | pair.get(1).map_or(0, |high| high[usize::from(byte >> 4)])
            })
        })
    }

    /// The same for all positions that are images of each other.
    pub fn canonical(&self, pegs: Pegs) -> Pegs {
        self.images(pegs).fold(pegs, Pegs::min)
    }
}

/// Where each hole goes, under each turn or flip that leaves the board and its goal alone.
fn symmetries(board: &Board) -> impl Iterator<Item = Vec<Pegs>> {
    let (cols, rows) = board.size();
    let apply = move |which: usize, Hole { col, row }: Hole| match board.lattice {
        Lattice::Square => {
            let x = if which & 1 == 0 { col } else { cols - 1 - col };
            let y = if which & 2 == 0 { row } else { rows - 1 - row };
            if which & 4 == 0 { Hole::new(x, y) } else { Hole::new(y, x) }
        }
        Lattice::Triangle => {
            // A hole's distances from the three sides, in any order, name another hole.
            let mut sides = [col, row - col, rows - 1 - row];
            sides.rotate_left(which % 3);
            sides.swap(0, which / 3);
            Hole::new(sides[0], sides[0] + sides[1])
        }
    };
    let count = if board.lattice == Lattice::Square { 8 } else { 6 };
    (1..count)
        .filter(move |&which| !matches!(board.goal, Goal::Finish(hole) if apply(which, hole) != hole))
        .map(move |which| board.holes().iter().map(|&hole| board.bit(apply(which, hole))).collect::<Vec<_>>())
        .filter(|image| !image.contains(&0))
}
