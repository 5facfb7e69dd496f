//! The words on the instructions and help pages.

use super::games::Games;
use crate::ui::kit::commands::{COMMANDS, FOR_DEVICES};
use crate::ui::kit::environment::Capabilities;
use crate::ui::kit::intent::Intent;
use crate::ui::kit::page::{Block, Page};
use crate::ui::play::view::Manual;

pub fn instructions(manual: Manual, capabilities: &Capabilities) -> Page {
    let mut blocks = vec![Block::Heading("The rules".to_owned())];
    blocks.extend(manual.rules.into_iter().map(Block::Paragraph));
    blocks.push(Block::Heading("Making a move".to_owned()));
    let pointed = manual.pointed.into_iter().filter(|_| capabilities.pointing);
    blocks.extend(
        [("Type", manual.typed)]
            .into_iter()
            .chain(pointed)
            .map(|(way, about)| Block::Term(way.to_owned(), about, None)),
    );
    blocks.push(Block::Paragraph("Your game is saved after every move. ? lists all the commands.".to_owned()));
    Page::new("Instructions", blocks)
}

pub fn help(manual: Manual, games: Games, capabilities: &Capabilities) -> Page {
    let (heading, how) = if capabilities.pointing {
        (
            "Keys and commands",
            "u, U, t and ? need no Enter, but with a friend only ? works so. Type anything else and press Enter, or click it.",
        )
    } else {
        ("Commands", "Type one on a line of its own. A blank line prints the position again.")
    };
    let mut blocks = vec![Block::Heading(heading.to_owned()), Block::Paragraph(how.to_owned())];
    let for_devices = FOR_DEVICES.iter().filter(|_| capabilities.links_devices);
    for command in COMMANDS.iter().chain(for_devices).filter(|command| !command.about.is_empty()) {
        let name = command.key().map_or(command.word().to_owned(), |key| format!("{key}, {}", command.word()));
        let about =
            command.about.split_once(" (").filter(|_| !capabilities.pointing).map_or(command.about, |(about, _)| about);
        blocks.push(Block::Term(name, about.to_owned(), Some(command.intent())));
    }
    for (word, about, intent) in manual.words {
        blocks.push(Block::Term(word.to_owned(), about.to_owned(), Some(intent)));
    }
    for game in games.iter() {
        let about = format!("Choose a game of {}", game.about.title);
        blocks.push(Block::Term(game.id.to_string(), about, Some(Intent::menu(game.id))));
    }
    Page::new("Help", blocks)
}
