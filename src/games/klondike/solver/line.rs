//! Turns the model's steps into moves, and takes the detours out of a winning line first.

use super::model::{Model, State, Step};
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

fn draws(model: &Model, state: &State, step: Step) -> Option<u8> {
    (state.talon & step.card.bit() != 0).then(|| model.draws_to(state, step.card))?.map(|(draws, _)| draws)
}

/// The moves that play `steps` from `position`, as far as they are legal.
pub fn realise(position: &Position, steps: &[Step]) -> Vec<Move> {
    let (model, mut position, mut line) = (position.peek(), position.clone(), Vec::new());
    let mut state = model.start;
    for &step in steps {
        let moves = moves_for(position.visible(), step, draws(&model, &state, step));
        line.extend(moves.into_iter().take_while(|&mv| position.play(mv).is_ok()));
        state = model.after(&state, step);
    }
    line
}

/// The number of moves in `steps` from `state`, if they are legal and win.
fn cost(model: &Model, mut state: State, steps: impl Iterator<Item = Step>) -> Option<usize> {
    let mut moves = 0;
    for step in steps {
        let next = model.try_step(&state, step)?;
        moves += 1 + usize::from(draws(model, &state, step).unwrap_or(0));
        state = next;
    }
    state.is_won().then_some(moves)
}

/// Shortens a win until no step can be dropped, alone or with the next step of the same card, and
/// no talon card can be played at another time for fewer draws.
pub fn tidy(model: &Model, mut steps: Vec<Step>) -> Vec<Step> {
    for reorder in [false, true] {
        while improve(model, &mut steps, reorder) {}
    }
    steps
}

fn improve(model: &Model, steps: &mut Vec<Step>, reorder: bool) -> bool {
    let (mut state, mut at, mut improved) = (model.start, 0, false);
    while at < steps.len() {
        let (step, rest) = (steps[at], &steps[at + 1..]);
        let without = |skipped: usize| rest[..skipped].iter().chain(&rest[skipped + 1..]).copied();
        let mut trials = vec![rest.to_vec()];
        trials.extend(rest.iter().position(|other| other.card == step.card).map(|again| without(again).collect()));
        for (other, &later) in rest.iter().enumerate().filter(|_| reorder) {
            if state.talon & later.card.bit() != 0 && model.try_step(&state, later).is_some() {
                trials.push([later, step].into_iter().chain(without(other)).collect());
            }
            if state.talon & step.card.bit() != 0 {
                trials.push([&rest[..=other], &[step], &rest[other + 1..]].concat());
            }
        }
        let priced = trials.into_iter().filter_map(|trial| Some((cost(model, state, trial.iter().copied())?, trial)));
        match priced.min_by_key(|(cost, _)| *cost) {
            Some((least, trial)) if Some(least) < cost(model, state, steps[at..].iter().copied()) => {
                steps.splice(at.., trial);
                improved = true;
            }
            _ => (state, at) = (model.after(&state, step), at + 1),
        }
    }
    improved
}
