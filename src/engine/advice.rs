//! What can be asked of a game's coach, and what it answers.

use serde::{Deserialize, Serialize};

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum Ask {
    /// One good move.
    Hint,
    /// The best line to the end.
    Solve,
    /// The move that lost the game, and a better one.
    Review,
    /// Whether the position can be won.
    Verdict,
    /// The computer opponent's move.
    Reply,
    /// The real start, for one that needs a search.
    Prepare,
}

/// Moves that a coach found, and what it knows about them.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Suggestion<M> {
    pub line: Vec<M>,
    pub text: String,
    /// Whether later hints should follow `line` without searching again.
    pub is_plan: bool,
}

impl<M> Suggestion<M> {
    pub fn new(line: Vec<M>, text: impl Into<String>) -> Self {
        Self { line, text: text.into(), is_plan: false }
    }

    pub fn plan(line: Vec<M>, text: impl Into<String>) -> Self {
        Self { is_plan: true, ..Self::new(line, text) }
    }

    fn try_map<N, E>(self, map: impl Fn(M) -> Result<N, E>) -> Result<Suggestion<N>, E> {
        let line = self.line.into_iter().map(map).collect::<Result<_, _>>()?;
        Ok(Suggestion { line, text: self.text, is_plan: self.is_plan })
    }
}

/// An answer, in a game whose moves are `M` and whose starts are `S`.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub enum Advice<M, S> {
    Hint(Suggestion<M>),
    Solution(Suggestion<M>),
    Verdict(Suggestion<M>),
    /// A better line from the position after `at` moves.
    Review {
        at: usize,
        better: Suggestion<M>,
    },
    Reply(M),
    Prepared(S),
    /// There are only these words.
    Nothing(String),
}

impl<M, S> Advice<M, S> {
    /// The answer to a hint, a solve or a verdict.
    pub fn to(ask: Ask, found: Suggestion<M>) -> Self {
        match ask {
            _ if found.line.is_empty() => Self::Nothing(found.text),
            Ask::Hint => Self::Hint(found),
            Ask::Solve => Self::Solution(found),
            _ => Self::Verdict(found),
        }
    }

    /// The same advice, with its moves and its start in another form.
    pub fn try_map<N, T, E>(
        self,
        moves: impl Fn(M) -> Result<N, E>,
        start: impl Fn(S) -> Result<T, E>,
    ) -> Result<Advice<N, T>, E> {
        Ok(match self {
            Self::Hint(found) => Advice::Hint(found.try_map(moves)?),
            Self::Solution(found) => Advice::Solution(found.try_map(moves)?),
            Self::Verdict(found) => Advice::Verdict(found.try_map(moves)?),
            Self::Review { at, better } => Advice::Review { at, better: better.try_map(moves)? },
            Self::Reply(mv) => Advice::Reply(moves(mv)?),
            Self::Prepared(found) => Advice::Prepared(start(found)?),
            Self::Nothing(text) => Advice::Nothing(text),
        })
    }
}
