//! `soliterm results`: replays result links, and prints a row for each.

use std::io::{self, BufWriter, Write};
use std::path::Path;

use clap::Args;
use serde::Serialize;

use super::Style;
use super::output::{Failure, note};
use crate::engine::result_link::{self, BadResult, Found, RESULT_KEY, ResultLink};
use crate::engine::text::count;
use crate::engine::user_text::Field;
use crate::host::local::files;
use crate::ui::app::games::GAMES;
use crate::ui::kit::canvas::{fit, width};

/// Some 200,000 links.
const MAX_FILE: usize = 32 << 20;
const COLUMNS: [&str; 9] = ["name", "title", "won", "moves", "helped", "error", "game", "start", "line"];

#[derive(Args)]
pub struct Arguments {
    /// A result link, or a file with links anywhere in it (- for standard input)
    #[arg(required = true, value_name = "LINK-OR-FILE")]
    sources: Vec<String>,
    /// Print CSV, for a spreadsheet
    #[arg(long, conflicts_with = "json")]
    csv: bool,
}

/// A link that cannot be replayed has an error, and whatever else could be read of it.
#[derive(Default, Serialize)]
struct Row {
    name: Option<String>,
    title: Option<String>,
    won: bool,
    moves: Option<usize>,
    helped: Option<bool>,
    error: Option<String>,
    /// What the screen calls the game, and its start as `key=value` words.
    game: Option<String>,
    start: Option<String>,
    /// In its file.
    line: Option<usize>,
}

impl Arguments {
    pub fn run(self, style: Style) -> Result<(), Failure> {
        let (mut rows, mut has_failed) = (Vec::new(), false);
        for source in &self.sources {
            match rows_of(source) {
                Ok(found) => rows.extend(found),
                Err(failure) => {
                    note(format!("soliterm: {failure}"));
                    has_failed = true;
                }
            }
        }
        let mut out = BufWriter::new(io::stdout().lock());
        match () {
            () if rows.is_empty() => {}
            () if style.json => write_json(&rows, &mut out)?,
            () if self.csv => write_csv(&rows, &mut out)?,
            () => write_table(&rows, &mut out)?,
        }
        out.flush()?;
        let errors = rows.iter().filter(|row| row.error.is_some()).count();
        if errors > 0 {
            note(format!("soliterm: {errors} of {} could not be replayed", count(rows.len(), "link")));
        }
        if has_failed || errors > 0 { Err(Failure::Reported) } else { Ok(()) }
    }
}

fn rows_of(source: &str) -> Result<Vec<Row>, Failure> {
    let path = Path::new(source);
    if !path.exists() && (source.contains("://") || source.contains('#')) {
        let links: Vec<_> = result_link::find_all(source).map(|found| Row::of(found.link)).collect();
        return Ok(if links.is_empty() { vec![Row::of(Err(BadResult::Missing))] } else { links });
    }
    let text = files::read_text(path, MAX_FILE)?;
    let row = |Found { line, link }| Row { line: Some(line), ..Row::of(link) };
    let rows: Vec<_> = result_link::find_all(&text).map(row).collect();
    if rows.is_empty() {
        return Err(
            Failure::usage(format!("it has no result link, which would have #{RESULT_KEY}= in it")).in_file(path)
        );
    }
    Ok(rows)
}

impl Row {
    fn of(link: Result<ResultLink, BadResult>) -> Self {
        let link = match link {
            Ok(link) => link,
            Err(why) => return Self { error: Some(why.to_string()), ..Self::default() },
        };
        let claimed = Self {
            name: link.name.get().map(str::to_owned),
            title: link.start.get(Field::Title.key()).map(str::to_owned),
            helped: Some(link.helped),
            ..Self::default()
        };
        match GAMES.check_result(&link) {
            Ok(checked) => Self {
                won: checked.is_won,
                moves: Some(checked.moves),
                game: Some((GAMES.of(&checked.start).subtitle)(&checked.start)),
                start: Some(checked.start.without_challenge().to_string()),
                ..claimed
            },
            Err(why) => Self { error: Some(why.to_string()), ..claimed },
        }
    }

    /// In the order of `COLUMNS`.
    fn cells(&self, [no, yes]: [&str; 2]) -> [String; 9] {
        let text = |text: &Option<String>| text.clone().unwrap_or_default();
        let number = |number: Option<usize>| number.map_or(String::new(), |number| number.to_string());
        let truth = |truth: Option<bool>| truth.map_or("", |truth| if truth { yes } else { no }).to_owned();
        let Self { name, title, won, moves, helped, error, game, start, line } = self;
        [
            text(name),
            text(title),
            truth(Some(*won)),
            number(*moves),
            truth(*helped),
            text(error),
            text(game),
            text(start),
            number(*line),
        ]
    }
}

fn write_json(rows: &[Row], out: &mut impl Write) -> io::Result<()> {
    rows.iter().try_for_each(|row| writeln!(out, "{}", serde_json::to_string(row)?))
}

fn write_csv(rows: &[Row], out: &mut impl Write) -> io::Result<()> {
    writeln!(out, "{}", COLUMNS.join(","))?;
    rows.iter()
        .try_for_each(|row| writeln!(out, "{}", row.cells(["false", "true"]).map(|cell| csv_cell(&cell)).join(",")))
}

/// A spreadsheet takes a cell that begins with one of these for a formula, unless an apostrophe comes first. One that
/// is set to split at semicolons begins a cell after each of those too.
fn csv_cell(text: &str) -> String {
    let starts_formula =
        |part: &str| part.trim_start_matches([' ', '"']).starts_with(['=', '+', '-', '@', '＝', '＋', '－', '＠']);
    let parts = text.split(';').map(|part| if starts_formula(part) { format!("'{part}") } else { part.to_owned() });
    let text = parts.collect::<Vec<_>>().join(";");
    if text.contains([',', ';', '"']) { format!("\"{}\"", text.replace('"', "\"\"")) } else { text }
}

fn write_table(rows: &[Row], out: &mut impl Write) -> io::Result<()> {
    let of_row = |row: &Row| {
        let [name, title, won, moves, helped, error, game, _, line] = row.cells(["no", "yes"]);
        let error = if error.is_empty() || line.is_empty() { error } else { format!("line {line}: {error}") };
        [name, title, game, won, moves, helped, error]
    };
    let heading = ["Name", "Title", "Game", "Won", "Moves", "Helped", "Error"].map(str::to_owned);
    let table: Vec<_> = [heading].into_iter().chain(rows.iter().map(of_row)).collect();
    let widths: [u16; 7] = std::array::from_fn(|column| table.iter().map(|row| width(&row[column])).max().unwrap_or(0));
    for row in &table {
        let cells: Vec<_> = row.iter().zip(widths).map(|(cell, columns)| fit(cell, columns)).collect();
        writeln!(out, "{}", cells.join("  ").trim_end())?;
    }
    Ok(())
}
