//! Moves that come as text: typed, pasted, or in a file.

use super::Play;
use crate::engine::game::{Game, Refusal};
use crate::engine::movefile::{Fault, OnFault, play_token};
use crate::engine::text::count;
use crate::engine::tokens;
use crate::ui::context::Context;
use crate::ui::view::View;

/// How to read a move file.
#[derive(Debug, Clone, Default)]
pub struct LoadOptions {
    pub notation: Option<String>,
    pub skip_invalid: bool,
}

/// How much of a file was loaded.
pub struct Loaded {
    pub moves: usize,
    pub faults: Vec<Fault>,
}

impl<V: View> Play<V> {
    pub(super) fn read_typed(&mut self, line: &str, cx: &mut Context) {
        self.settle(cx);
        if !self.is_ready(cx) {
            return;
        }
        if let Some(pick) = self.view.pick_typed(self.history.now(), line) {
            return self.take_pick(pick, cx);
        }
        let mut tokens: Vec<_> = tokens::rows(line).into_iter().flat_map(|row| row.tokens).collect();
        // "h6 d" and "h6 h8" are one move.
        if tokens.is_empty() || tokens.len() == 2 && self.game().parse(&tokens[0]).is_err() {
            let joined = tokens.join("-");
            tokens = vec![if self.game().parse(&joined).is_ok() { joined } else { line.to_owned() }];
        }
        let (mut position, mut moves) = (self.game().clone(), Vec::new());
        let played = tokens.iter().try_for_each(|token| {
            if self.view.is_waiting(&position) {
                return Err(Refusal::illegal("one move at a time, as it is then the computer's turn"));
            }
            play_token(&mut position, token, V::Game::parse).map(|played| moves.extend(played))
        });
        if !moves.is_empty() {
            self.make(&moves, cx);
        }
        if let Err(why) = played {
            let is_word = line.len() > 2 && line.chars().all(char::is_alphabetic);
            cx.refuse(if is_word { format!("{why}. ? lists the commands") } else { why.to_string() });
        }
    }

    pub(super) fn read_pasted(&mut self, text: &str, cx: &mut Context) -> bool {
        self.settle(cx);
        let reading = self.game().read(text, OnFault::Stop);
        if reading.moves.is_empty() {
            return false;
        }
        if self.is_ready(cx) {
            self.marks.helped |= reading.moves.len() > 1;
            self.make(&reading.moves, cx);
            if let Some(fault) = reading.faults.first() {
                cx.refuse(format!("Played {}, then stopped at {fault}", count(reading.moves.len(), "move")));
            }
        }
        true
    }

    pub(super) fn read_file(&mut self, text: &str, how: &LoadOptions) -> Loaded {
        let on_fault = if how.skip_invalid { OnFault::Skip } else { OnFault::Stop };
        let reading = V::read(self.game(), text, how.notation.as_deref(), on_fault);
        self.history.queue(&reading.moves);
        self.history.seek(reading.moves.len());
        self.ending = self.view.ending(&self.history, &self.options);
        self.marks.helped = true;
        Loaded { moves: reading.moves.len(), faults: reading.faults }
    }
}
