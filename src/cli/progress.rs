//! Watching a long search from the command line: progress, a time limit, and Ctrl-C.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use indicatif::ProgressBar;
use signal_hook::consts::SIGINT;
use signal_hook::flag;

use crate::engine::search::{Progress, Search};

/// A quicker search than this shows no progress.
const QUIET: Duration = Duration::from_millis(300);

#[derive(Default)]
pub struct ProgressMonitor {
    interrupted: Arc<AtomicBool>,
}

impl ProgressMonitor {
    /// From now on, the first Ctrl-C ends the search with its best so far, and a second the program.
    pub fn catching_interrupts() -> std::io::Result<Self> {
        let interrupted = Arc::new(AtomicBool::new(false));
        flag::register_conditional_default(SIGINT, Arc::clone(&interrupted))?;
        flag::register(SIGINT, Arc::clone(&interrupted))?;
        Ok(Self { interrupted })
    }

    pub fn is_interrupted(&self) -> bool {
        self.interrupted.load(Ordering::Relaxed)
    }

    /// Runs `solve`, and returns its result, the nodes it expanded and the seconds it took.
    pub fn watch<T>(
        &self,
        budget: u64,
        limit: Option<Duration>,
        solve: impl FnOnce(&mut Search) -> T,
    ) -> (T, u64, f64) {
        // indicatif draws nothing unless standard error is a terminal.
        let (bar, started) = (ProgressBar::new_spinner(), Instant::now());
        let host = |progress| {
            if started.elapsed() > QUIET {
                bar.set_message(match progress {
                    Progress::Waiting => String::new(),
                    Progress::Nodes(nodes) => {
                        format!("{nodes} nodes expanded; Ctrl-C gives the best so far")
                    }
                    Progress::Table(per_cent) => format!("working out every position: {per_cent}%"),
                });
            }
            !self.is_interrupted() && limit.is_none_or(|limit| started.elapsed() < limit)
        };
        let mut search = Search::new(budget, &host);
        let result = solve(&mut search);
        bar.finish_and_clear();
        (result, search.spent(), started.elapsed().as_secs_f64())
    }
}
