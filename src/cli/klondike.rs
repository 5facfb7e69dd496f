//! `soliterm klondike`.

use std::path::Path;
use std::time::Duration;

use clap::{Args, Subcommand, value_parser};
use serde_json::json;

use super::output::{Failure, print, print_json, wrapped};
use super::progress::Watcher;
use super::{PlayArgs, Style, one_of, simulate};
use crate::engine::coach::Finding;
use crate::engine::game::Game;
use crate::engine::movefile::ReadAs;
use crate::engine::search::Verdict;
use crate::engine::text::{count, excerpt, quote};
use crate::engine::tokens::is_number;
use crate::games::klondike::deal::Deal;
use crate::games::klondike::dealfile::{self, Json};
use crate::games::klondike::players::Strategy;
use crate::games::klondike::position::Position;
use crate::games::klondike::solver;
use crate::games::klondike::start::{DealName, Start, Winnable};
use crate::games::klondike::visible::Rules;
use crate::host::local::{Launch, files};

/// Room for about 100,000 deals.
const MAX_DEAL_FILE: usize = 32 << 20;
const DEAL: &str = "A PySolFC game number, or a file of Solvitaire JSON";

#[derive(Subcommand)]
pub enum Command {
    /// Play
    #[command(after_help = "Example:\n  soliterm klondike play --draw 3 --winnable")]
    Play {
        #[arg(help = DEAL)]
        deal: Option<String>,
        #[command(flatten)]
        stock: Stock,
        /// Deal only a game that the solver has won
        #[arg(long)]
        winnable: bool,
        #[command(flatten)]
        play: PlayArgs,
    },
    /// Print deals
    #[command(after_help = "Example:\n  soliterm klondike deal 24 --json")]
    Deal {
        #[arg(required = true, value_name = "DEAL", help = DEAL)]
        deals: Vec<String>,
    },
    /// Solve deals, seeing every card
    #[command(after_help = "Example:\n  soliterm klondike solve 24 11982 --draw 3 --seconds 1")]
    Solve {
        #[arg(required = true, value_name = "DEAL", help = DEAL)]
        deals: Vec<String>,
        #[command(flatten)]
        stock: Stock,
        /// The most nodes for each deal [default: 20000000, or no limit with --seconds]
        #[arg(long, value_name = "NODES")]
        budget: Option<u64>,
        /// The most time for each deal
        #[arg(long, value_name = "S", value_parser = seconds)]
        seconds: Option<Duration>,
    },
    /// Let a player that sees only face-up cards play
    #[command(after_help = "Example:\n  soliterm klondike simulate --games 100 --draw 3")]
    Simulate {
        #[arg(value_name = "DEAL", help = DEAL)]
        deals: Vec<String>,
        /// Play the first N deals, or with none, numbers 1 to N [default: all, or 1]
        #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..))]
        games: Option<u32>,
        #[command(flatten)]
        stock: Stock,
        /// Who plays
        #[arg(long, default_value = "smart", value_parser = one_of(&[("simple", Strategy::Simple), ("smart", Strategy::Smart)]))]
        player: Strategy,
    },
}

#[derive(Args)]
pub struct Stock {
    /// Cards for each draw [default: 1]
    #[arg(long, value_parser = one_of(&Rules::DRAWS))]
    draw: Option<u8>,
    /// Times through the stock [default: unlimited]
    #[arg(long, value_name = "N", value_parser = value_parser!(u8).range(1..))]
    passes: Option<u8>,
}

impl Stock {
    fn rules(&self) -> Rules {
        Rules { draw: self.draw.unwrap_or(Rules::default().draw), passes: self.passes }
    }
}

fn seconds(text: &str) -> Result<Duration, &'static str> {
    text.parse()
        .ok()
        .and_then(|seconds| Duration::try_from_secs_f64(seconds).ok())
        .ok_or("it must be a number of seconds")
}

pub fn run(command: Command, style: Style) -> Result<(), Failure> {
    match command {
        Command::Play { deal, stock, winnable, play } => {
            let has_choices = deal.is_some() || stock.draw.is_some() || stock.passes.is_some() || winnable;
            let winnable = if winnable { Winnable::Wanted } else { Winnable::Unasked };
            let start = Start { deal: deal.map(name_one).transpose()?, rules: stock.rules(), winnable };
            style.play(Launch { opening: play.opening(start, has_choices, ReadAs::default())?, then: None })
        }
        Command::Deal { deals } => read(&deals)?.iter().try_for_each(|(name, deal)| show(name, deal, style)),
        Command::Solve { deals, stock, budget, seconds } => {
            let (rules, deals) = (stock.rules(), read(&deals)?);
            let budget = budget.unwrap_or(if seconds.is_some() { u64::MAX } else { solver::DEFAULT_BUDGET });
            let watcher = Watcher::catching_interrupts()?;
            deals.into_iter().take_while(|_| !watcher.is_interrupted()).try_for_each(|(name, deal)| {
                let start = Position::new(deal, rules);
                report(&name, &start, watcher.watch(budget, seconds, |search| solver::solve(&start, search)), style)
            })
        }
        Command::Simulate { deals, games, stock, player } => {
            let (rules, given) = (stock.rules(), read(&deals)?);
            let games = games.map_or(given.len().max(1), |games| games as usize);
            let total = if given.is_empty() { games } else { games.min(given.len()) };
            let deal =
                |at: usize| given.get(at).map_or_else(|| Deal::numbered(at as u128 + 1), |(_, deal)| deal.clone());
            simulate::run(total, &|at| Position::new(deal(at), rules), player, style)
        }
    }
}

/// The one deal that an argument gives.
fn name_one(argument: String) -> Result<DealName, String> {
    if is_number(&argument) {
        return argument.parse();
    }
    let deals: Vec<_> = read(&[argument])?.into_iter().map(|(_, deal)| deal).collect();
    Ok(DealName::Cards(dealfile::only(&deals)?.clone().into()))
}

/// Every deal that the arguments give, each with a name to print.
fn read(arguments: &[String]) -> Result<Vec<(String, Deal)>, String> {
    let mut deals = Vec::new();
    for argument in arguments {
        let path = Path::new(argument);
        if is_number(argument) || argument.matches('_').count() == 15 && !path.exists() {
            deals.push((format!("Deal {}", excerpt(argument)), argument.parse::<DealName>()?.deal()));
        } else if argument == "-" || path.exists() {
            let found =
                dealfile::read(&files::read_text(path, MAX_DEAL_FILE)?).map_err(|why| files::refusal(path, why))?;
            deals.extend(
                found.into_iter().zip(1..).map(|(deal, at)| (format!("Deal {at} of {}", files::show(path)), deal)),
            );
        } else {
            return Err(format!("{} is not a game number or a file", quote(argument)));
        }
    }
    Ok(deals)
}

fn show(name: &str, deal: &Deal, style: Style) -> Result<(), Failure> {
    let json = Json::from(deal);
    if style.json {
        return print_json(&json);
    }
    let piles: String = json.piles.iter().zip(1..).map(|(pile, at)| format!("{at}: {}\n", pile.join(" "))).collect();
    let waste = if json.waste.is_empty() { String::new() } else { format!("Waste: {}\n", json.waste.join(" ")) };
    print(format!(
        "{name} (a lower-case suit is face down)\n{piles}Stock, last drawn first:\n{}\n{waste}",
        json.stock.join(" ")
    ))
}

type Found = (Finding<<Position as Game>::Move>, u64, f64);

fn report(name: &str, start: &Position, (finding, expanded, seconds): Found, style: Style) -> Result<(), Failure> {
    let (verdict, words, line) = match finding {
        Finding::Win(line) => (Verdict::Win, format!("win in {}", count(line.len(), "move")), line),
        Finding::Loss => (Verdict::Loss, "loss: no line wins".to_owned(), Vec::new()),
        Finding::Unknown => (Verdict::Unknown, "unknown: the search stopped first".to_owned(), Vec::new()),
    };
    if style.json {
        let line: Vec<_> = line.iter().map(ToString::to_string).collect();
        return print_json(&json!({ "verdict": verdict, "line": line, "expanded": expanded, "seconds": seconds }));
    }
    print(
        format!("{name}: {words} ({expanded} nodes, {seconds:.3} s)\n{}", wrapped(&start.write_line(&line))).trim_end(),
    )
}
