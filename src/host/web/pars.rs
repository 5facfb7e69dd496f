//! The pars that have been searched for, since many players share a board such as the day's puzzle.

use std::collections::VecDeque;
use std::sync::{Arc, Mutex};

use crate::engine::job::{Answer, Job, WrittenAdvice};
use crate::host::lock;

/// Past this many boards, the one that was asked for longest ago is forgotten.
const MAX_BOARDS: usize = 1000;

/// It is locked while the search runs, so a second search for the same board waits for the first.
type Slot = Arc<Mutex<Option<WrittenAdvice>>>;

/// Each slot comes with its start, and the one that was asked for last is at the front.
#[derive(Default)]
pub struct Pars(Mutex<VecDeque<(String, Slot)>>);

impl Pars {
    fn slot_for(&self, job: &Job) -> Slot {
        let (start, mut slots) = (job.shared_start(), lock(&self.0));
        let known = slots.iter().position(|(other, _)| *other == start).and_then(|at| slots.remove(at));
        let (start, slot) = known.unwrap_or_else(|| (start, Slot::default()));
        slots.truncate(MAX_BOARDS - 1);
        slots.push_front((start, Arc::clone(&slot)));
        slot
    }

    /// It never waits for a search that is running.
    pub fn known(&self, job: &Job) -> Option<Answer> {
        let advice = self.slot_for(job).try_lock().ok()?.clone()?;
        Some(job.read_answer(Some(advice)))
    }

    /// `search` gives nothing if it was cancelled, and then the next to ask searches again.
    pub fn known_or(&self, job: &Job, search: impl FnOnce() -> Option<Answer>) -> Answer {
        let slot = self.slot_for(job);
        let mut advice = lock(&slot);
        if advice.is_none() {
            *advice = search().and_then(|answer| job.write_answer(answer));
        }
        job.read_answer(advice.clone())
    }
}
