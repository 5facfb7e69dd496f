//! `soliterm stats`, `export` and `import`.

use std::path::Path;

use serde_json::json;

use super::Style;
use super::output::{Failure, note, print, print_json};
use crate::engine::record::query::Query;
use crate::engine::stats::Row;
use crate::engine::text::count;
use crate::host::local::export::{self, Imported};
use crate::host::local::library::Library;
use crate::ui::app::games::{GAMES, Listing};
use crate::ui::app::statistics;
use crate::ui::kit::screen::Screen;

pub fn stats(style: Style) -> Result<(), Failure> {
    let stats = Library::open().answer(&Query::stats()).stats;
    if !style.json {
        return print(statistics::page(&stats, GAMES).text().trim_end());
    }
    GAMES.iter().try_for_each(|game| stats.rows(game.name).try_for_each(|row| print_row(row, game)))
}

fn print_row(row: &Row, game: &Listing) -> Result<(), Failure> {
    let variant = (game.variant)(&row.variant);
    let by_side =
        variant.sides.map(|[one, two]| json!({ one.to_lowercase(): row.sides[0], two.to_lowercase(): row.sides[1] }));
    print_json(&json!({
        "game": row.game, "variant": row.variant, "name": variant.name, "played": row.played, "won": row.wins(),
        "helped": row.won_helped, "streak": row.streak, "best_streak": row.best_streak,
        "fewest_left": row.left.alone, "fewest_moves": row.moves.alone, "wins_by_side": by_side,
    }))
}

pub fn export(file: Option<&Path>) -> Result<(), Failure> {
    note(export::export(Library::open().records(), file)?);
    Ok(())
}

pub fn import(file: &Path) -> Result<(), Failure> {
    let mut library = Library::open();
    let Imported { added, failure } = export::import(&library.store, file)?;
    let added = count(added, "new record");
    if let Some(why) = failure {
        return Err(format!("the import stopped after {added}: {why}").into());
    }
    note(format!("Imported {added}."));
    // Reading them now leaves an index, so that the next game starts at once.
    library.answer(&Query::stats());
    Ok(())
}
