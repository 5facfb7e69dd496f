//! Runs a session's search on the blocking pool, when its turn comes.

use std::sync::Arc;

use tokio::sync::mpsc::{self, Receiver};

use super::Server;
use crate::engine::job::{Answer, Job};
use crate::engine::search::Progress;
use crate::host::driver::Solver;
use crate::ui::app::Report;

pub struct Searches<'a> {
    server: &'a Server,
    /// Dropping this cancels the search, whether it is running or still waiting.
    reports: Option<Receiver<Report>>,
}

impl<'a> Searches<'a> {
    pub fn new(server: &'a Server) -> Self {
        Self { server, reports: None }
    }

    /// The next news of the search. With no search, there never is any.
    pub async fn next(&mut self) -> Option<Report> {
        let Some(reports) = &mut self.reports else { return std::future::pending().await };
        let report = reports.recv().await;
        self.reports.take_if(|_| !matches!(report, Some(Report::Progress(..))));
        report
    }
}

impl Solver for Searches<'_> {
    fn start(&mut self, job: Job) -> Option<Answer> {
        self.server.metrics.searches.add(1);
        let (id, budget, solvers) = (job.id, self.server.settings.solver_budget, Arc::clone(&self.server.solvers));
        let (sender, reports) = mpsc::channel(1);
        tokio::spawn(async move {
            let permit = tokio::select! { permit = solvers.acquire_owned() => permit, () = sender.closed() => return };
            let watcher = sender.clone();
            let search = tokio::task::spawn_blocking(move || {
                let _permit = permit;
                job.run(budget, &|progress| {
                    if let Progress::Table(_) = progress {
                        _ = watcher.try_send(Report::Progress(id, progress));
                    }
                    !watcher.is_closed()
                })
            });
            _ = sender.send(Report::Answer(search.await.unwrap_or_else(|_| Answer::failed(id)))).await;
        });
        self.reports = Some(reports);
        None
    }

    fn cancel(&mut self) {
        self.reports = None;
    }
}
