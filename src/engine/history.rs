//! A game's moves, with undo, redo and a restart that can itself be undone.

use super::game::{Game, MAX_MOVES, Refusal};
use super::record::SavedLine;

/// How many attempts before a restart stay within reach of undo.
const MAX_ATTEMPTS: usize = 100;

/// Moves from the start. The first `at` are played, and the rest can be redone.
#[derive(Debug, Clone)]
struct Line<M> {
    moves: Vec<M>,
    at: usize,
}

#[derive(Debug, Clone)]
pub struct History<G: Game> {
    start: G,
    now: G,
    line: Line<G::Move>,
    /// The attempts that a restart ended, oldest first.
    earlier: Vec<Line<G::Move>>,
    /// The attempts that undoing a restart left, the next for redo last.
    later: Vec<Line<G::Move>>,
}

impl<G: Game> History<G> {
    pub fn new(start: G) -> Self {
        Self {
            now: start.clone(),
            start,
            line: Line { moves: Vec::new(), at: 0 },
            earlier: Vec::new(),
            later: Vec::new(),
        }
    }

    /// Replays saved lines through the rules.
    pub fn restore(start: G, line: &SavedLine, [earlier, later]: [&[SavedLine]; 2]) -> Result<Self, String> {
        let replay = |saved: &SavedLine| match start.parse_line(&saved.moves)? {
            moves if saved.at <= moves.len() => Ok(Line { moves, at: saved.at }),
            _ => Err("its undo point is past its last move".to_owned()),
        };
        let line = replay(line)?;
        let earlier = earlier.iter().map(replay).collect::<Result<_, _>>()?;
        let later = later.iter().map(replay).collect::<Result<_, _>>()?;
        let mut history = Self { now: start.clone(), start, line, earlier, later };
        history.now = history.position_at(history.at());
        Ok(history)
    }

    /// The current line, and the earlier and later ones, as `restore` takes them.
    pub fn save(&self) -> (SavedLine, [Vec<SavedLine>; 2]) {
        let save = |line: &Line<G::Move>| SavedLine { moves: self.start.write_line(&line.moves), at: line.at };
        (save(&self.line), [&self.earlier, &self.later].map(|lines| lines.iter().map(save).collect()))
    }

    pub fn start(&self) -> &G {
        &self.start
    }

    pub fn now(&self) -> &G {
        &self.now
    }

    pub fn at(&self) -> usize {
        self.line.at
    }

    pub fn played(&self) -> &[G::Move] {
        &self.line.moves[..self.line.at]
    }

    pub fn ahead(&self) -> &[G::Move] {
        &self.line.moves[self.line.at..]
    }

    /// Whether there is nothing here that a player could miss.
    pub fn is_blank(&self) -> bool {
        self.line.moves.is_empty() && self.earlier.is_empty() && self.later.is_empty()
    }

    /// The position after the first `at` moves of the current line.
    pub fn position_at(&self, at: usize) -> G {
        let mut position = self.start.clone();
        for &mv in self.line.moves.iter().take(at) {
            let replayed = position.play(mv).is_ok();
            debug_assert!(replayed, "history holds only legal moves");
        }
        position
    }

    /// Plays a move. If it is the one that redo would play, the moves after it are kept.
    pub fn play(&mut self, mv: G::Move) -> Result<(), Refusal> {
        if self.at() >= MAX_MOVES {
            return Err(Refusal::Move(format!("a game is limited to {MAX_MOVES} moves")));
        }
        self.now.play(mv).map_err(Refusal::illegal)?;
        if self.ahead().first() != Some(&mv) {
            self.line.moves.truncate(self.line.at);
            self.line.moves.push(mv);
            self.later.clear();
        }
        self.line.at += 1;
        Ok(())
    }

    /// Makes `moves` the ones that redo will play, as far as they are legal.
    pub fn queue(&mut self, moves: &[G::Move]) {
        self.line.moves.truncate(self.line.at);
        self.later.clear();
        let mut position = self.now.clone();
        let legal = moves.iter().take(MAX_MOVES - self.at()).take_while(|&&mv| position.play(mv).is_ok());
        self.line.moves.extend(legal);
    }

    /// Goes to the position after `at` moves, or to the end of the line.
    pub fn seek(&mut self, at: usize) {
        self.line.at = at.min(self.line.moves.len());
        self.now = self.position_at(self.line.at);
    }

    /// Goes back to the start. Returns whether there was anything to go back from.
    pub fn restart(&mut self) -> bool {
        if self.at() == 0 {
            return false;
        }
        self.earlier.push(std::mem::replace(&mut self.line, Line { moves: Vec::new(), at: 0 }));
        self.later.clear();
        let total = |lines: &[Line<G::Move>]| lines.iter().map(|line| line.moves.len()).sum::<usize>();
        while self.earlier.len() > MAX_ATTEMPTS || total(&self.earlier) > MAX_MOVES {
            self.earlier.remove(0);
        }
        self.seek(0);
        true
    }

    /// Returns to the attempt that the last restart ended, if there is one.
    pub fn undo_restart(&mut self) -> bool {
        let Some(line) = self.earlier.pop() else { return false };
        self.later.push(std::mem::replace(&mut self.line, line));
        self.seek(self.at());
        true
    }

    /// Returns to the attempt that `undo_restart` left, if there is one.
    pub fn redo_restart(&mut self) -> bool {
        let Some(line) = self.later.pop() else { return false };
        self.earlier.push(std::mem::replace(&mut self.line, line));
        self.seek(self.at());
        true
    }
}
