//! What the screen says about Klondike.

use super::place::Place;
use crate::engine::game::Game;
use crate::engine::matches::{Match, Phase};
use crate::engine::text::count;
use crate::engine::turn::Outcome;
use crate::games::klondike::notation::{Move, Source, Target};
use crate::games::klondike::position::Position;
use crate::games::klondike::start::{DealName, Start, Winnable};
use crate::games::klondike::words;
use crate::ui::kit::canvas::Spot;
use crate::ui::kit::commands;
use crate::ui::play::view::{Ending, Manual, Wording};

impl Wording for Position {
    fn subtitle(start: &Start) -> String {
        match start.deal {
            Some(DealName::Number(number)) => format!("Deal {number}"),
            _ => "Custom deal".to_owned(),
        }
    }

    fn manual(&self, _: &Self::Start) -> Manual {
        let example = self.legal_here();
        let rules = [
            "Build each suit on its foundation, from the ace up to the king.",
            "Piles build down in alternating colours. Any part of a run may move, and only a king starts an empty \
             pile. A card may come back from a foundation.",
            "Draw from the stock to the waste, whose top card can be played. Hints use only the cards that you have \
             seen; solve, verdict and review look at them all.",
        ];
        let typed = "d draws. Otherwise a source (1-7, w for the waste, or c, d, h or s for a foundation), then a target \
            (1-7, or f for a foundation).";
        Manual {
            rules: rules.map(str::to_owned).into(),
            moves: vec![
                ("Type", format!("{typed}{example}")),
                ("Arrows", "Enter picks up and puts down. Space draws.".to_owned()),
                (
                    "Click",
                    "A card, then its place, or drag it. A second click sends it to the obvious place.".to_owned(),
                ),
            ],
            words: Vec::new(),
        }
    }

    fn welcome(game: &Match<Self>) -> String {
        match game.start().winnable {
            _ if game.phase() == Phase::Preparing => "Looking for a deal that can be won...",
            Winnable::Proved => "Build each suit from ace to king. This deal can be won.",
            Winnable::Unasked | Winnable::Wanted => "Build each suit from ace to king.",
        }
        .to_owned()
    }

    fn progress(game: &Match<Self>) -> String {
        format!("{} home", count(game.position().visible().cards_home(), "card"))
    }

    fn describe(&self, mv: Move, after: &Self) -> String {
        words::describe(self.visible(), mv, after.visible())
    }

    /// Many legal moves only shuffle cards about, and a beginner may well play the example.
    fn example(&self, _: Option<Move>) -> Option<String> {
        let is_idle = |mv: &Move| match *mv {
            Move::Carry(source @ Source::Pile(at), target @ Target::Pile(_)) => {
                !self.visible().clears(source, target) || self.visible().down[usize::from(at)] == 0
            }
            _ => false,
        };
        self.legal_moves().into_iter().min_by_key(is_idle).map(|mv| mv.to_string())
    }

    fn suggest(&self, mv: Move) -> String {
        match mv {
            Move::Draw => "d: draw from the stock".to_owned(),
            Move::Carry(source, target) => {
                format!("{mv}: {}", words::journey(self.visible(), source, target))
            }
        }
    }

    fn read_out(&self, spot: Spot) -> String {
        Place::at(spot).0.read_out(self.visible())
    }

    fn ending(game: &Match<Self>, outcome: Outcome) -> Ending {
        if outcome == Outcome::Stuck {
            let out = count(game.position().visible().cards_out(), "card");
            Ending::usual(format!("No useful move is left, with {out} out."), Some(commands::REVIEW.button()))
        } else {
            Ending::usual(format!("All 52 cards are home, in {}.", count(game.history().at(), "move")), None)
        }
    }
}
