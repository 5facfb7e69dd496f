//! Runs a session's search on the blocking pool, when its turn comes.

use std::sync::Arc;

use tokio::sync::mpsc::{self, Receiver};

use super::Server;
use crate::engine::coach::{Advice, Job};
use crate::engine::search::Progress;
use crate::games;

pub enum Update {
    Progress(Progress),
    Answer(Advice),
}

/// Dropping this cancels the search, whether it is running or still waiting.
pub struct Running {
    pub id: u32,
    updates: Receiver<Update>,
}

impl Running {
    pub fn start(server: &Server, job: Job) -> Self {
        server.metrics.searches.add(1);
        let (id, budget, solvers) = (job.id, server.settings.solver_budget, Arc::clone(&server.solvers));
        let (sender, updates) = mpsc::channel(1);
        tokio::spawn(async move {
            let permit = tokio::select! { permit = solvers.acquire_owned() => permit, () = sender.closed() => return };
            let watcher = sender.clone();
            let search = tokio::task::spawn_blocking(move || {
                let _permit = permit;
                games::advise(&job, budget, &|progress| {
                    if let Progress::Table(_) = progress {
                        _ = watcher.try_send(Update::Progress(progress));
                    }
                    !watcher.is_closed()
                })
            });
            let advice = search.await.unwrap_or_else(|_| Advice::saying("The search failed."));
            _ = sender.send(Update::Answer(advice)).await;
        });
        Self { id, updates }
    }
}

/// The next news of the search. With no search, there never is any.
pub async fn next(running: &mut Option<Running>) -> Option<(u32, Update)> {
    let Some(search) = running else { return std::future::pending().await };
    let update = search.updates.recv().await.map(|update| (search.id, update));
    running.take_if(|_| !matches!(update, Some((_, Update::Progress(_)))));
    update
}
