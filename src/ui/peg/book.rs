//! The book of problems on screen: its chapters, each chapter's problems, and how far the player has come.

use super::preview::{self, Preview};
use super::words;
use crate::engine::par::Stars;
use crate::engine::start::StartError;
use crate::engine::stats::StatsKey;
use crate::engine::stats::{Best, Stats};
use crate::engine::text::is_same_name;
use crate::games::peg::book::{self, Problem};
use crate::ui::kit::chrome::Button;
use crate::ui::kit::context::Context;
use crate::ui::kit::game_screen::GameScreen;
use crate::ui::kit::intent::Intent;
use crate::ui::kit::menu::{Item, Menu};
use crate::ui::kit::screen::Screen;
use crate::ui::play::view::Panel;

pub const TITLE: &str = "Problem book";
/// The columns for a list, beside its picture.
const LIST: u16 = 35;

#[derive(Debug)]
pub struct Contents;

#[derive(Debug)]
struct Chapter(&'static [Problem]);

pub fn best(problem: &'static Problem, stats: &Stats) -> Best {
    let start = problem.start();
    stats.of(&start).map(|row| row.moves_for(start.entry().as_deref())).unwrap_or_default()
}

fn stars(problem: &'static Problem, stats: &Stats) -> Stars {
    problem.par.stars_for(best(problem, stats))
}

fn first_unsolved(problems: &'static [Problem], stats: &Stats) -> Option<usize> {
    problems.iter().position(|problem| stars(problem, stats) == Stars::Unsolved)
}

pub fn solved(problems: &'static [Problem], stats: &Stats) -> usize {
    problems.iter().filter(|problem| stars(problem, stats) != Stars::Unsolved).count()
}

fn earned(problems: &'static [Problem], stats: &Stats) -> usize {
    problems.iter().map(|problem| stars(problem, stats).count()).sum()
}

/// How many of `problems` are solved, and for how many stars.
pub fn progress(problems: &'static [Problem], stats: &Stats) -> String {
    Stars::progress(problems.iter().map(|problem| stars(problem, stats)).collect())
}

/// The same, for a header.
pub fn tally(problems: &'static [Problem], stats: &Stats) -> String {
    format!("{}/{} · {}★", solved(problems, stats), problems.len(), earned(problems, stats))
}

/// What `book` opens: the chapter with this number, or else the contents.
pub fn open(number: &str) -> Intent {
    let chapter = number.parse::<usize>().ok().and_then(|number| book::chapters().nth(number.checked_sub(1)?));
    chapter.map_or_else(|| Intent::open_game_screen(Contents), |problems| Intent::open_game_screen(Chapter(problems)))
}

/// What opens the book, or the chapter, with this title.
pub fn titled(name: &str) -> Option<Intent> {
    let chapter = book::chapters().find(|problems| is_same_name(problems[0].chapter, name));
    let chapter = chapter.map(|problems| Intent::open_game_screen(Chapter(problems)));
    chapter.or_else(|| is_same_name(TITLE, name).then(|| Intent::open_game_screen(Contents)))
}

impl GameScreen for Contents {
    fn typed_as(&self) -> Option<String> {
        Some("book".to_owned())
    }

    fn build(&self, stats: &Stats, _: &Context) -> Result<Box<dyn Screen>, StartError> {
        let item = |problems: &'static [Problem]| {
            let detail = format!("{:>2}/{}", solved(problems, stats), problems.len());
            Item::new(problems[0].chapter, detail, Intent::open_game_screen(Chapter(problems)))
        };
        let preview = |problems: &'static [Problem]| {
            let (shown, text) = (&problems[first_unsolved(problems, stats).unwrap_or(0)], progress(problems, stats));
            Some(Preview { start: shown.start(), caption: Box::new(move |_| vec![text.clone()]) })
        };
        let mut menu = Menu::new(TITLE, book::chapters().map(item).collect())
            .with_decor(preview::decor(book::chapters().map(preview).collect(), LIST));
        menu.subtitle = tally(book::problems(), stats);
        menu.at = book::chapters().position(|problems| first_unsolved(problems, stats).is_some()).unwrap_or(0);
        Ok(Box::new(menu))
    }
}

impl GameScreen for Chapter {
    fn typed_as(&self) -> Option<String> {
        let at = book::chapters().position(|problems| problems[0].chapter == self.0[0].chapter)?;
        Some(format!("book {}", at + 1))
    }

    fn build(&self, stats: &Stats, _: &Context) -> Result<Box<dyn Screen>, StartError> {
        let item = |problem: &'static Problem| Item {
            is_detail_earned: stars(problem, stats) != Stars::Unsolved,
            extra: Some(Intent::editor(problem.start())),
            ..Item::new(problem.title, stars(problem, stats).to_string(), Intent::Follow(problem.start().into()))
        };
        let preview = |problem: &'static Problem| {
            let own = best(problem, stats).show().map_or(String::new(), |best| format!("; your best: {best}"));
            let par = format!("Par: {}{}{own}", problem.par.moves, if problem.par.is_proved { ", proved" } else { "" });
            let caption =
                Box::new(move |game: &_| vec![format!("Goal: {}", words::short_goal(game, Panel::Wide)), par.clone()]);
            Some(Preview { start: problem.start(), caption })
        };
        let mut menu = Menu::new(self.0[0].chapter, self.0.iter().map(item).collect())
            .with_decor(preview::decor(self.0.iter().map(preview).collect(), LIST))
            .with_extra(Button::note("edit", ""));
        menu.subtitle = tally(self.0, stats);
        menu.at = first_unsolved(self.0, stats).unwrap_or(0);
        Ok(Box::new(menu))
    }
}
