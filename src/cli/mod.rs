//! The command line. See docs/commands.md.

mod klondike;
mod manual;
mod morris;
mod output;
mod peg;
mod progress;
mod records;
mod results;

use std::io::{self, IsTerminal, Write};
use std::path::PathBuf;
use std::process::ExitCode;
use std::time::Duration;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::{Args, CommandFactory, Parser, Subcommand};

use self::output::{Failure, note};
use crate::engine::challenge::Challenge;
use crate::engine::movefile::ReadAs;
use crate::engine::start::AnyStart;
use crate::engine::text::{MAX_FILE, escape};
use crate::engine::user_text::{Field, UserText};
use crate::host::interface::Interface;
use crate::host::local::{Launch, files, plain, tty};
use crate::host::store::{self, DatabaseAddress};
use crate::host::{appearance, server};
use crate::ui::app::Opening;
use crate::ui::kit::theme::{Appearance, Colours};

/// Peg solitaire, Morris and Klondike, in a terminal or served to a browser
#[derive(Parser)]
#[command(name = "soliterm", version, after_help = "Example:\n  soliterm peg play english")]
struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    style: Style,
}

#[derive(Args, Clone, Copy)]
struct Style {
    /// Play line by line, with no escape sequences
    #[arg(long, global = true)]
    plain: bool,
    /// Draw with ASCII only
    #[arg(long, global = true)]
    ascii: bool,
    /// Draw with Unicode, whatever the locale
    #[arg(long, global = true, conflicts_with = "ascii")]
    unicode: bool,
    /// Use so many colours, whatever TERM says
    #[arg(long, global = true, alias = "colors", value_name = "N", value_parser = one_of(&Colours::NAMES))]
    colours: Option<Colours>,
    /// Print results as JSON, one object a line
    #[arg(long, global = true)]
    json: bool,
}

#[derive(Subcommand)]
enum Command {
    /// Serve the games to browsers, and over SSH
    #[command(
        after_help = "Example:\n  soliterm serve --host 0.0.0.0 --port 8080\n\ndocs/settings.md has a few more limits and timeouts."
    )]
    #[command(mut_args = |arg| arg.hide_env(true))]
    Serve(server::Settings),
    /// Copy a server's SQLite database, even while it runs
    #[command(after_help = "Example:\n  soliterm backup monday.db\n  soliterm serve --database sqlite:monday.db")]
    Backup {
        /// A new file
        file: PathBuf,
        /// The database, as sqlite:PATH [default: server.db in the player's folder]
        #[arg(long, env = "DATABASE_URL", hide_env = true, value_name = "URL")]
        database: Option<String>,
    },
    /// Peg solitaire
    #[command(after_help = "With no command, it plays.\n\nExample:\n  soliterm peg play english")]
    Peg(GameCommand<peg::Command>),
    /// Six or Nine Men's Morris
    #[command(after_help = "With no command, it plays.\n\nExample:\n  soliterm morris play --opponent perfect")]
    Morris(GameCommand<morris::Command>),
    /// Klondike
    #[command(after_help = "With no command, it plays.\n\nExample:\n  soliterm klondike play --winnable")]
    Klondike(GameCommand<klondike::Command>),
    /// Play today's peg puzzle
    #[command(after_help = "Example:\n  soliterm daily")]
    Daily,
    /// Show your results
    #[command(after_help = "Example:\n  soliterm stats --json")]
    Stats,
    /// Check result links by replaying them
    #[command(after_help = "Example:\n  soliterm results answers.txt --csv > marks.csv")]
    Results(results::Arguments),
    /// Put all saves and statistics in one file
    #[command(after_help = "Example:\n  soliterm export games.json")]
    Export {
        /// A new file, or - for standard output [default: a dated file here]
        file: Option<PathBuf>,
    },
    /// Add the saves and statistics from such a file
    #[command(after_help = "Example:\n  soliterm import games.json")]
    Import {
        /// The file, or - for standard input
        file: PathBuf,
    },
    /// Print a shell's completion script
    #[command(after_help = "Example:\n  source <(soliterm completions bash)")]
    Completions { shell: clap_complete::Shell },
    /// Print the manual page
    #[command(after_help = "Example:\n  soliterm man | man --local-file -")]
    Man,
}

#[derive(Args)]
struct GameCommand<C: Subcommand> {
    #[command(subcommand)]
    command: Option<C>,
}

impl<C: Subcommand> GameCommand<C> {
    fn or_play(self) -> C {
        self.command.unwrap_or_else(|| as_if_typed(&["play"]))
    }
}

/// A game's command, with the defaults and the environment's values that it would have if it were typed.
fn as_if_typed<C: Subcommand>(words: &[&str]) -> C {
    let matches = C::augment_subcommands(clap::Command::new("soliterm").no_binary_name(true)).get_matches_from(words);
    C::from_arg_matches(&matches).unwrap_or_else(|error| error.exit())
}

/// What every game's `play` takes.
#[derive(Args)]
struct PlayArgs {
    /// Open a file of moves, or a log
    #[arg(long, value_name = "FILE")]
    load: Option<PathBuf>,
    /// Start afresh, even if this game is saved unfinished
    #[arg(long)]
    new: bool,
    /// Set a challenge with this title; --note TEXT and --no-help can go with it
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    title: Option<String>,
    #[arg(long, hide = true, allow_hyphen_values = true)]
    note: Option<String>,
    #[arg(long, hide = true)]
    no_help: bool,
}

/// Runs the program on the process's arguments, and returns its exit status.
pub fn run() -> ExitCode {
    let Cli { command, style } = parse_arguments();
    match dispatch(command, style) {
        Ok(()) => ExitCode::SUCCESS,
        // Whoever was reading, such as `head`, has what they wanted.
        Err(Failure::Output(error)) if error.kind() == io::ErrorKind::BrokenPipe => ExitCode::SUCCESS,
        Err(Failure::Reported) => ExitCode::FAILURE,
        Err(failure) => {
            note(format!("soliterm: {failure}"));
            ExitCode::FAILURE
        }
    }
}

/// `serve` accepts the output flags like any command, but they change nothing there, so its help leaves them out.
fn command_for_help() -> clap::Command {
    let mut command = Cli::command();
    command.build();
    without_terminal_flags(command)
        .mut_subcommand("serve", |serve| serve.mut_args(|arg| if arg.is_global_set() { arg.hide(true) } else { arg }))
}

/// Hides `--unicode` and `--colours` in every subcommand's help. The program's own help lists them.
fn without_terminal_flags(command: clap::Command) -> clap::Command {
    let hide =
        |arg: clap::Arg| if ["unicode", "colours"].contains(&arg.get_id().as_str()) { arg.hide(true) } else { arg };
    command.mut_subcommands(|own| without_terminal_flags(own.mut_args(hide)))
}

/// clap quotes a bad argument as it is, so its error is made from arguments that are safe to print.
fn parse_arguments() -> Cli {
    Cli::try_parse().unwrap_or_else(|error| {
        let escaped = std::env::args_os().map(|argument| escape(&argument.to_string_lossy()));
        match command_for_help().try_get_matches_from(escaped) {
            Err(safe) => safe.exit(),
            Ok(_) => clap::Error::new(error.kind()).exit(),
        }
    })
}

fn dispatch(command: Option<Command>, style: Style) -> Result<(), Failure> {
    match command {
        None => {
            let opening = if style.interface().is_plain() { Opening::Last(None) } else { Opening::Title };
            style.play(Launch { opening, then: None })?;
        }
        Some(Command::Serve(settings)) => server::serve(settings)?,
        Some(Command::Backup { file, database }) => {
            let database = DatabaseAddress::named(database.as_deref())?.unwrap_or_else(DatabaseAddress::usual);
            store::back_up(&database, &file)?;
            note(format!("Copied {database} to {}", files::show(&file)));
        }
        Some(Command::Peg(command)) => peg::run(command.or_play(), style)?,
        Some(Command::Daily) => peg::run(as_if_typed(&["play", "daily"]), style)?,
        Some(Command::Man) => io::stdout().write_all(&manual::page(Cli::command())?)?,
        Some(Command::Morris(command)) => morris::run(command.or_play(), style)?,
        Some(Command::Klondike(command)) => klondike::run(command.or_play(), style)?,
        Some(Command::Stats) => records::stats(style)?,
        Some(Command::Results(arguments)) => arguments.run(style)?,
        Some(Command::Export { file }) => records::export(file.as_deref())?,
        Some(Command::Import { file }) => records::import(&file)?,
        Some(Command::Completions { shell }) => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Cli::command(), "soliterm", &mut script);
            io::stdout().write_all(&script)?;
        }
    }
    Ok(())
}

impl Style {
    fn interface(self) -> Interface {
        let is_dumb = std::env::var("TERM").is_ok_and(|term| appearance::is_dumb(&term));
        let is_piped = !io::stdin().is_terminal() || !io::stdout().is_terminal();
        if self.plain || is_dumb || is_piped { Interface::Plain } else { Interface::Screen }
    }

    fn appearance(self) -> Appearance {
        let own = appearance::of_terminal(|name| std::env::var(name).ok());
        Appearance {
            colours: self.colours.unwrap_or(own.colours),
            ascii: self.ascii || !self.unicode && own.ascii,
            ..own
        }
    }

    fn play(self, launch: Launch) -> Result<(), Failure> {
        self.play_through(launch, None)
    }

    /// `server` is where rooms are made.
    fn play_through(self, launch: Launch, server: Option<String>) -> Result<(), Failure> {
        let session = launch.open(self.appearance(), self.interface(), server)?;
        if self.interface().is_plain() {
            return Ok(plain::play(session)?);
        }
        let checks_width = !self.appearance().ascii && !self.unicode;
        Ok(tty::play(session, checks_width)?)
    }

    /// Like `play`, but in plain mode it prints each position and reads nothing.
    fn watch(self, launch: Launch) -> Result<(), Failure> {
        match self.interface() {
            Interface::Plain => Ok(plain::watch(launch.open(self.appearance(), Interface::Plain, None)?)?),
            Interface::Screen => self.play(launch),
        }
    }
}

impl PlayArgs {
    /// With no choice made, `play` continues the last game of its kind. With one, it continues that
    /// very game, unless a script is playing: a script must start from the same position each time.
    fn opening(self, start: impl Into<AnyStart>, has_choices: bool, how: ReadAs) -> Result<Opening, Failure> {
        let text = |field, given: &Option<String>| UserText::new(field, given.as_deref().unwrap_or_default());
        let challenge = Challenge {
            title: text(Field::Title, &self.title)?,
            note: text(Field::Note, &self.note)?,
            is_help_off: self.no_help,
        };
        let (has_choices, start) = (has_choices || challenge.is_set(), start.into().with(challenge));
        Ok(match self.load {
            Some(path) => {
                Opening::File { start, bytes: files::read(&path, MAX_FILE)?, name: path.display().to_string(), how }
            }
            None if self.new => Opening::Fresh(start),
            None if !has_choices => Opening::Last(Some(start.game())),
            None if io::stdin().is_terminal() => Opening::Same(start),
            None => Opening::Fresh(start),
        })
    }
}

/// A flag's value, by its name among `choices`.
fn one_of<T: Copy + Send + Sync + 'static>(choices: &'static [(&'static str, T)]) -> impl TypedValueParser<Value = T> {
    let value = |given: String| {
        choices.iter().find(|(name, _)| *name == given).map(|&(_, value)| value).ok_or("it is not a choice")
    };
    PossibleValuesParser::new(choices.iter().map(|&(name, _)| name)).try_map(value)
}

fn seconds(text: &str) -> Result<Duration, &'static str> {
    text.parse()
        .ok()
        .and_then(|seconds| Duration::try_from_secs_f64(seconds).ok())
        .ok_or("it must be a number of seconds")
}
