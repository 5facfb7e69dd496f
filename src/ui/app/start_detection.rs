//! Finds the start that a bare list of moves is for.

use super::games::Games;
use crate::engine::movefile::{ReadAs, Trial};
use crate::engine::start::{AnyStart, GameId, StartContext};

/// This much of a list is enough to tell.
const SAMPLE: usize = 16 << 10;

pub struct StartDetector<'a> {
    pub games: Games,
    pub text: &'a str,
    pub how: &'a ReadAs,
}

impl StartDetector<'_> {
    /// The best fit among `current` and the usual starts of the games that are `allowed`. A tie goes to the
    /// earlier. One legal move may be chance, so it counts only for the first start of a game.
    pub fn best(
        &self,
        current: &AnyStart,
        allowed: impl Fn(GameId) -> bool,
        context: &mut StartContext,
    ) -> (AnyStart, Trial) {
        let mut best = self.try_from(current, context);
        for game in self.games.starting_with(self.games.of(current)).filter(|game| allowed(game.id)) {
            for (at, start) in (game.usual_starts)().iter().enumerate() {
                let (start, trial) = self.try_from(start, context);
                if trial.fit.beats(best.1.fit) && (at == 0 || trial.moves > 1) {
                    best = (start, trial);
                }
            }
        }
        best
    }

    fn try_from(&self, start: &AnyStart, context: &mut StartContext) -> (AnyStart, Trial) {
        let (start, sample) = (start.resolved(context), &self.text[..self.text.floor_char_boundary(SAMPLE)]);
        let trial = (self.games.of(&start).try_moves)(&start, sample, self.how);
        (start, trial)
    }
}
