//! The words on the instructions, help and statistics pages.

use super::games::Games;
use crate::engine::stats::{Row, Stats};
use crate::ui::kit::commands::COMMANDS;
use crate::ui::kit::intent::Intent;
use crate::ui::kit::page::{Block, Page};
use crate::ui::play::view::Manual;

pub fn instructions(manual: Manual) -> Page {
    let mut blocks = vec![Block::Heading("The rules".to_owned())];
    blocks.extend(manual.rules.into_iter().map(Block::Paragraph));
    blocks.push(Block::Heading("Making a move".to_owned()));
    blocks.extend(manual.moves.into_iter().map(|(way, about)| Block::Term(way.to_owned(), about, None)));
    blocks.push(Block::Paragraph("Your game is saved after every move. Press ? for all the commands.".to_owned()));
    Page::new("Instructions", blocks)
}

pub fn help(manual: Manual, games: Games) -> Page {
    let mut blocks = vec![Block::Heading("Keys and commands".to_owned())];
    blocks.push(Block::Paragraph(
        "u, U, t and ? act at once. Type anything else and press Enter, or click it.".to_owned(),
    ));
    for command in COMMANDS.iter().filter(|command| !command.about.is_empty()) {
        let name = command.key().map_or(command.word().to_owned(), |key| format!("{key}, {}", command.word()));
        blocks.push(Block::Term(name, command.about.to_owned(), Some(command.intent())));
    }
    for (word, about, intent) in manual.words {
        blocks.push(Block::Term(word.to_owned(), about.to_owned(), Some(intent)));
    }
    for game in games.iter() {
        let about = format!("Choose a game of {}", game.about.title);
        blocks.push(Block::Term(game.name.to_owned(), about, Some(Intent::menu((game.usual)()))));
    }
    Page::new("Help", blocks)
}

pub fn statistics(stats: &Stats, games: Games) -> Page {
    let mut blocks = Vec::new();
    for game in games.iter() {
        blocks.push(Block::Heading(game.about.title.to_owned()));
        let rows: Vec<_> = stats.rows(game.name).collect();
        if rows.is_empty() {
            blocks.push(Block::Row("No games yet.".to_owned()));
        } else {
            blocks.push(Block::Columns(columns(["", "Played", "Won", game.about.left, "Moves"])));
        }
        for (variant, row) in rows {
            let [left, moves] = [row.left, row.moves].map(|best| best.show().unwrap_or("-".to_owned()));
            let left = if game.about.left.is_empty() { "" } else { &left };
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
