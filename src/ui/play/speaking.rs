//! A match in words, for someone who cannot see it.

use super::view::{Panel, View};
use super::{Play, facts, footer};
use crate::engine::matches::Phase;
use crate::engine::text::{count, sentence};
use crate::ui::kit::intent::Topic;
use crate::ui::kit::screen::Narrate;

impl<G: View> Play<G> {
    pub(super) fn speak_of(&self, topic: &Topic) -> Result<String, String> {
        let position = self.game.position();
        let moves: Vec<_> = position.legal_moves().into_iter().map(|mv| position.suggest(mv)).collect();
        match topic {
            _ if self.game.phase() == Phase::Preparing => Err("the game has not begun".to_owned()),
            Topic::Position(part) => position.read_position(part),
            Topic::Moves if self.game.outcome().is_some() => Ok("The game has ended.".to_owned()),
            Topic::Moves if let Some(why) = self.why_not_in_room() => Ok(sentence(why)),
            Topic::Moves if self.example().is_none() => Ok("It is not your turn.".to_owned()),
            Topic::Moves if let Some(mv) = self.pointer.held.begun() => {
                let endings = moves.into_iter().filter(|whole| whole.starts_with(&position.write(mv)));
                Ok(format!("Finish your move as one of: {}.", endings.collect::<Vec<_>>().join("; ")))
            }
            Topic::Moves => Ok(format!("{}: {}.", count(moves.len(), "legal move"), moves.join("; "))),
        }
    }
}

impl<G: View> Narrate for Play<G> {
    fn text(&self) -> String {
        let next = self.ending().map_or(String::new(), |(_, ending)| {
            let offers = footer::offers(ending, self.offer);
            format!("Type one of: {}.\n", offers.iter().map(|offer| offer.word()).collect::<Vec<_>>().join(", "))
        });
        format!("{}{}\n{next}", self.game.position().text(), facts::in_words(&self.facts(Panel::Words)))
    }

    fn describe(&self, topic: &Topic) -> Option<Result<String, String>> {
        Some(self.speak_of(topic))
    }
}
