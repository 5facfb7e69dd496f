//! The words on the instructions and help pages.

use super::games::Games;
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
        blocks.push(Block::Term(game.name.to_owned(), about, Some(Intent::menu(game.name))));
    }
    Page::new("Help", blocks)
}
