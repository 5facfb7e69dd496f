//! Turns the model's steps into moves.

use super::model::Step;
use crate::engine::game::Game;
use crate::games::klondike::card::Card;
use crate::games::klondike::deal::PILES;
use crate::games::klondike::notation::{Move, Source, Target};
use crate::games::klondike::position::Position;
use crate::games::klondike::visible::Visible;

/// The moves for a step that is legal in `seen`, whose card has been seen or is `draws` away.
fn moves_for(seen: &Visible, Step { card, goes_home }: Step, draws: Option<u8>) -> Vec<Move> {
    let piles = || 0..PILES as u8;
    let pile_for = |card: Card| piles().find(|&at| card.fits_on(seen.top(Source::Pile(at))));
    let mut moves = vec![Move::Draw; draws.unwrap_or(0).into()];
    let found = piles().find_map(|at| Some((at, seen.up[usize::from(at)].iter().position(|&up| up == card)?)));
    let source = match (draws, found) {
        (Some(_), _) => Source::Waste,
        (None, None) => Source::Foundation(card.suit()),
        (None, Some((at, depth))) => {
            // A run on the card moves over to its twin.
            let run = seen.up[usize::from(at)].get(depth + 1).filter(|_| goes_home);
            moves.extend(
                run.and_then(|&run| pile_for(run)).map(|twin| Move::Carry(Source::Pile(at), Target::Pile(twin))),
            );
            Source::Pile(at)
        }
    };
    let target = if goes_home { Some(Target::Foundation) } else { pile_for(card).map(Target::Pile) };
    moves.extend(target.map(|target| Move::Carry(source, target)));
    moves
}

/// The moves that play `steps` from `position`, as far as they are legal.
pub fn to_moves(position: &Position, steps: &[Step]) -> Vec<Move> {
    let (model, mut position, mut line) = (position.peek(), position.clone(), Vec::new());
    let mut state = model.start;
    for &step in steps {
        let moves = moves_for(position.visible(), step, model.draws_for(&state, step));
        line.extend(moves.into_iter().take_while(|&mv| position.play(mv).is_ok()));
        state = model.after(&state, step);
    }
    line
}
