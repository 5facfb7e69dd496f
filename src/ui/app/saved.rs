//! The list of saved games, deleting from it, and carrying it elsewhere.

use super::App;
use super::error::AppError;
use super::queries::{PendingQuery, excerpt_of};
use crate::engine::record::query::{GameSummary, List, Query, Reply};
use crate::engine::record::save::{Save, State, label};
use crate::engine::record::{Kind, is_key};
use crate::engine::rng::digest;
use crate::ui::kit::effect::Change;
use crate::ui::kit::environment::Files;
use crate::ui::kit::intent::{Destination, Intent};
use crate::ui::kit::menu::{Item, Menu};
use crate::ui::kit::message::Tone;

/// The games on one page of the list.
pub const PAGE: usize = 30;

/// The saved game that the player has just been asked about deleting, and the digest of its record then.
pub(super) struct PendingDelete {
    key: String,
    digest: u64,
}

pub fn menu(list: &List, skip: usize, date: u64) -> Menu {
    let mut items: Vec<_> =
        list.games.iter().filter(|head| is_key(&head.key)).take(PAGE).map(|head| item(head, date)).collect();
    let shown = skip + items.len();
    let turn = |label, detail: String, skip| Item::new(label, detail, Intent::Open(Destination::SavedGames { skip }));
    if shown < list.total {
        items.push(turn("Older games", format!("{} more", list.total - shown), shown));
    }
    if skip > 0 {
        items.push(turn("Newer games", String::new(), skip.saturating_sub(PAGE)));
    }
    let subtitle = if list.total > PAGE { format!("{}-{shown} of {}", skip + 1, list.total) } else { String::new() };
    let mut menu = Menu::new("Saved games", items).with_extra("delete", "");
    menu.subtitle = subtitle;
    menu
}

fn item(GameSummary { key, summary, state, updated }: &GameSummary, date: u64) -> Item {
    let age = match date.saturating_sub(*updated) / 60_000 {
        0 => "just now".to_owned(),
        minutes @ ..120 => format!("{minutes} min ago"),
        minutes @ ..2880 => format!("{} hours ago", minutes / 60),
        minutes => format!("{} days ago", minutes / 1440),
    };
    let kind = match state {
        State::Kept => "copy, ",
        State::Finished => "finished, ",
        State::Overtaken => "set aside, ",
        State::UnderWay => "",
    };
    let item = Item::new(label(summary), format!("{kind}{age}"), Intent::Resume(key.clone()));
    Item { extra: Some(Intent::Delete(key.clone())), ..item }
}

pub fn export_import_menu(files: Files) -> Menu {
    let import = match files {
        Files::ByPath => {
            Intent::Say(Tone::Plain, "Type import and the file's name, as in: import soliterm.json".to_owned())
        }
        Files::ByDialog => Intent::Import(None),
    };
    let items = vec![
        Item::new("Export", "all games and results, in one file", Intent::Export(None)),
        Item::new("Import", "add those from such a file", import),
    ];
    Menu::new("Export and import", items)
}

impl App {
    pub(super) fn ask_to_delete(&mut self, key: String, pending_delete: Option<PendingDelete>) -> Result<(), AppError> {
        if !is_key(&key) || Kind::of(&key) != Some(Kind::Game) {
            return Err(AppError::NothingToDelete);
        }
        let seen = pending_delete
            .filter(|pending_delete| pending_delete.key == key)
            .map(|pending_delete| pending_delete.digest);
        self.ask(Query::record(&key), PendingQuery::Delete { key, seen });
        Ok(())
    }

    /// Deletes a saved game if the player has `seen` it as it is, and otherwise asks them.
    pub(super) fn delete(&mut self, key: String, seen: Option<u64>, mut reply: Reply) -> Result<(), AppError> {
        let Some((_, text)) = reply.take_record() else {
            self.refresh();
            return Err(AppError::ChangedElsewhere);
        };
        let label = Save::read(&key, &text).map_or_else(|_| key.clone(), |save| label(&save.summary));
        let digest = digest(text.bytes());
        if seen == Some(digest) {
            self.cx.change(Change::Delete { key: key.clone() });
            self.ask(Query::record(key), PendingQuery::Deleted { label });
        } else {
            self.cx.say(format!("Delete {label} for good? Type delete again."));
            self.pending_delete = Some(PendingDelete { key, digest });
        }
        Ok(())
    }

    pub(super) fn tell_deleted(&mut self, label: &str, reply: &Reply) -> Result<(), AppError> {
        if !reply.records.is_empty() {
            return Err(AppError::NotDeleted {
                label: label.to_owned(),
                cause: reply.failure.as_deref().map(excerpt_of),
            });
        }
        self.cx.say(format!("Deleted {label}."));
        self.refresh();
        Ok(())
    }
}
