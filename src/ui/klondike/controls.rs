//! Moving cards by arrows and clicks.

use super::place::Place;
use crate::engine::game::Refusal;
use crate::games::klondike::notation::{Move, Source, Target};
use crate::games::klondike::position::Position;
use crate::games::klondike::visible::{IllegalMove, Visible};
use crate::term::event::Arrow;
use crate::ui::kit::canvas::Spot;
use crate::ui::play::view::{Controls, Held, Pick};

impl Controls for Position {
    const ON_SPACE: Option<Move> = Some(Move::Draw);

    fn home(&self) -> Spot {
        Place::Cards(Source::Pile(0)).spot(0)
    }

    fn step(&self, from: Spot, arrow: Arrow) -> Spot {
        Place::at(from).0.next(arrow).spot(0)
    }

    fn pick(&self, held: Held<Move>, spot: Spot) -> Pick<Move> {
        let seen = self.visible();
        let (Place::Cards(here), cards) = Place::at(spot) else { return Pick::Play(Move::Draw) };
        let target = match here {
            Source::Pile(at) => Some(Target::Pile(at)),
            Source::Foundation(_) => Some(Target::Foundation),
            Source::Waste => None,
        };
        let can_move = seen.targets(here).next().is_some();
        match (held.piece().map(Place::at), target) {
            _ if held == Held::Piece(spot) => {
                obvious(seen, here, cards).map_or(Pick::DROP, |to| Pick::Play(Move::Carry(here, to)))
            }
            // A click on a card that cannot take what is held, but can move, picks that up instead.
            (Some((Place::Cards(from), _)), Some(to))
                if from != here && (!can_move || seen.carried(from, to).is_ok()) =>
            {
                Pick::Play(Move::Carry(from, to))
            }
            _ => pick_up(seen, here, cards),
        }
    }

    /// Just the cards that were dragged, onto just that place. A wobble within a pile leaves them held.
    fn drop_on(&self, from: Spot, spot: Spot) -> Option<Pick<Move>> {
        let ((Place::Cards(source), dragged), (Place::Cards(here), _)) = (Place::at(from), Place::at(spot)) else {
            return None;
        };
        let target = match here {
            _ if here == source => return Some(pick_up(self.visible(), source, dragged)),
            Source::Pile(at) => Target::Pile(at),
            Source::Foundation(_) => Target::Foundation,
            Source::Waste => return None,
        };
        let (_, carried) = self.visible().carried(source, target).ok()?;
        (dragged == 0 || carried == dragged).then_some(Pick::Play(Move::Carry(source, target)))
    }

    fn named(&self, typed: &str) -> Option<Spot> {
        // Until more is typed, d is a draw and not the diamonds.
        let could_be_source = typed.len() <= 2 && !typed.eq_ignore_ascii_case("d");
        let source = Source::from_letter(typed.chars().next().filter(|_| could_be_source)?)?;
        self.visible().top(source).map(|_| Place::Cards(source).spot(0))
    }
}

/// Takes hold of so many `cards` from the top of `source`, or with none, of the whole place.
fn pick_up(seen: &Visible, source: Source, cards: usize) -> Pick<Move> {
    let spot = Place::Cards(source).spot(cards);
    let run = if let Source::Pile(at) = source { &seen.up[usize::from(at)][..] } else { &[] };
    match run.get(run.len().wrapping_sub(cards)).copied().or(seen.top(source)) {
        None => Pick::Refuse(Refusal::illegal(IllegalMove::NoCard)),
        Some(card) if seen.targets(source).next().is_none() => {
            Pick::Refuse(Refusal::Move(format!("{} has nowhere to go", card.name())))
        }
        Some(_) if cards == 0 && run.len() > 1 => Pick::piece(spot, "this pile"),
        Some(card) => Pick::piece(spot, &card.name()),
    }
}

/// Best is a move of just the cards held; then the foundation, and then the longest run.
fn obvious(seen: &Visible, source: Source, held: usize) -> Option<Target> {
    seen.targets(source).min_by_key(|&target| {
        let carried = seen.carried(source, target).map_or(0, |(_, count)| count);
        (carried != held && held > 0, target != Target::Foundation, usize::MAX - carried)
    })
}
