//! The book of problems. scripts/make_book.py writes problems.tsv, and the solver never reads it.
//! Saves name these problems, so a name must keep its board and its goal in every release.

use std::sync::LazyLock;

use super::catalog;
use super::name::BoardName;
use super::start::Start;
use crate::engine::par::Par;

#[derive(Debug, PartialEq, Eq)]
pub struct Problem {
    pub name: &'static str,
    pub title: &'static str,
    pub chapter: &'static str,
    /// The settings that give its board.
    pub(super) start: &'static str,
    pub par: Par,
    /// A line that makes par.
    pub answer: &'static str,
}

static PROBLEMS: LazyLock<Vec<Problem>> =
    LazyLock::new(|| include_str!("problems.tsv").lines().skip(1).filter_map(Problem::read).collect());

impl Problem {
    fn read(row: &'static str) -> Option<Self> {
        let [name, title, chapter, start, par, proved, answer] = row.split('\t').collect::<Vec<_>>().try_into().ok()?;
        let par = Par { moves: par.parse().ok()?, is_proved: proved == "yes" };
        Some(Self { name, title, chapter, start, par, answer })
    }

    pub fn start(&'static self) -> Start {
        Start::on(catalog::find(self.name).map_or(BoardName::Problem(self), BoardName::Named))
    }

    /// The one on the next page.
    pub fn next(&self) -> Option<&'static Self> {
        problems().iter().skip_while(|other| other.name != self.name).nth(1)
    }
}

pub fn problems() -> &'static [Problem] {
    &PROBLEMS
}

/// Each chapter's problems. None is empty.
pub fn chapters() -> impl Iterator<Item = &'static [Problem]> {
    problems().chunk_by(|a, b| a.chapter == b.chapter)
}

pub fn find(name: &str) -> Option<&'static Problem> {
    problems().iter().find(|problem| problem.name.eq_ignore_ascii_case(name))
}
