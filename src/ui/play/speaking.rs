//! A match in words, for someone who cannot see it.

use super::Play;
use super::view::View;
use crate::engine::matches::Phase;
use crate::engine::text::{count, sentence};
use crate::ui::kit::intent::Topic;

impl<G: View> Play<G> {
    /// Which game it is, its size and goal, a move to try, and how to hear more.
    pub(super) fn introduce(&self) -> Option<String> {
        let example = self.example().filter(|_| self.game.outcome().is_none());
        let example = example.map_or(String::new(), |example| format!(" Type a move, e.g. {example}."));
        let (subtitle, size) = (G::subtitle(self.game.start()), self.game.position().introduce());
        let more = "Type board to hear the position, moves for the legal moves, or help.";
        (self.game.phase() != Phase::Preparing)
            .then(|| format!("{}: {subtitle}. {size}{example} {more}", G::ABOUT.title))
    }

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
