//! The words on the instructions, help and statistics pages.

use super::commands::TABLE;
use super::games::GAMES;
use super::page::{Block, Page};
use crate::engine::game::Game;
use crate::engine::stats::{Row, Stats};

/// What a game says about itself.
pub struct Manual {
    pub rules: Vec<String>,
    /// Ways to make a move, and what each is.
    pub moves: Vec<(&'static str, String)>,
    /// Commands that only this game has.
    pub words: &'static [(&'static str, &'static str)],
}

/// A sentence to follow a game's notation, with a move that is legal now.
pub fn legal_here<G: Game>(game: &G) -> String {
    game.legal_moves().first().map_or(String::new(), |&mv| format!(" Here, {} is legal.", game.write(mv)))
}

pub fn instructions(manual: Manual) -> Page {
    let mut blocks = vec![Block::Heading("The rules".to_owned())];
    blocks.extend(manual.rules.into_iter().map(Block::Paragraph));
    blocks.push(Block::Heading("Making a move".to_owned()));
    blocks.extend(manual.moves.into_iter().map(|(way, about)| Block::Term(way.to_owned(), about)));
    blocks.push(Block::Paragraph("Your game is saved after every move. Press ? for all the commands.".to_owned()));
    Page::new("Instructions", blocks)
}

pub fn help(manual: &Manual) -> Page {
    let mut blocks = vec![Block::Heading("Keys and commands".to_owned())];
    blocks.push(Block::Paragraph(
        "u, U, t and ? act at once. Type anything else and press Enter, or click it.".to_owned(),
    ));
    for entry in TABLE.iter().filter(|entry| !entry.about.is_empty()) {
        let name = entry.key().map_or(entry.word().to_owned(), |key| format!("{key}, {}", entry.word()));
        blocks.push(Block::Command(name, entry.about.to_owned()));
    }
    blocks.extend(manual.words.iter().map(|&(word, about)| Block::Command(word.to_owned(), about.to_owned())));
    blocks.extend(
        GAMES.iter().map(|game| Block::Command(game.name.to_owned(), format!("Choose a game of {}", game.title))),
    );
    Page::new("Help", blocks)
}

pub fn statistics(stats: &Stats) -> Page {
    let mut blocks = Vec::new();
    for game in &GAMES {
        blocks.push(Block::Heading(game.title.to_owned()));
        let rows: Vec<_> = stats.rows(game.name).collect();
        if rows.is_empty() {
            blocks.push(Block::Row("No games yet.".to_owned()));
        } else {
            blocks.push(Block::Columns(columns(["", "Played", "Won", game.left, "Moves"])));
        }
        for (variant, row) in rows {
            let [left, moves] = [row.left, row.moves].map(|best| best.show().unwrap_or("-".to_owned()));
            let left = if game.left.is_empty() { "" } else { &left };
            blocks.push(Block::Row(columns([variant, &row.played.to_string(), &wins(row), left, &moves])));
            if let Some(record) = (game.record)(variant) {
                blocks.push(Block::Columns(columns(["  known record", "", "", "", &record.to_string()])));
            }
        }
    }
    let key = "Pegs and Cards are the fewest left; Moves, the fewest in a win. \
        * marks games helped by a hint, the solver or a loaded file.";
    blocks.push(Block::Paragraph(key.to_owned()));
    Page::new("Statistics", blocks)
}

fn columns([name, played, won, left, moves]: [&str; 5]) -> String {
    format!("{name:14.14}{played:>6} {won:>5} {left:>5} {moves:>7}")
}

fn wins(row: Row) -> String {
    match (row.won_alone, row.won_helped) {
        (alone, 0) => alone.to_string(),
        (0, helped) => format!("{helped}*"),
        (alone, helped) => format!("{alone}+{helped}*"),
    }
}
