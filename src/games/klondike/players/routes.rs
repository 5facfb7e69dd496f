//! The ways to turn up the next card. Nothing is learned on the way, so each is one choice.

use std::collections::VecDeque;

use rustc_hash::FxHashSet;

use crate::engine::sorting::sorted_by_key;
use crate::games::klondike::solver::model::{Model, Step};
use crate::games::klondike::solver::order::forced;

/// How far the search for the shortest routes goes.
const MAX_STATES: usize = 1000;

struct Route {
    steps: Vec<Step>,
    /// The key of the state that it ends in.
    end: u64,
    votes: u32,
}

pub struct Routes<'a> {
    model: &'a Model,
    found: Vec<Route>,
}

impl<'a> Routes<'a> {
    /// For each step that can turn up a card, the shortest way to it. These outvote any other.
    pub fn shortest(model: &'a Model) -> Self {
        let mut routes = Self { model, found: Vec::new() };
        let (mut open, mut seen) = (VecDeque::from([(model.start, Vec::new())]), FxHashSet::default());
        while let Some((state, steps)) = open.pop_front() {
            let (home, pile) = model.movable(&state);
            let free = (home, pile & !(state.home & state.safe()));
            for step in Step::all(forced(model, &state, home).map_or(free, |step| (step.card.bit(), 0))) {
                let (after, steps) = (model.after(&state, step), || [&steps[..], &[step]].concat());
                if after.face_down == state.face_down {
                    open.extend((seen.len() < MAX_STATES && seen.insert(model.key(&after))).then(|| (after, steps())));
                } else if routes.found.iter().all(|route| route.steps.last() != Some(&step)) {
                    routes.found.push(Route { steps: steps(), end: model.key(&after), votes: u32::MAX });
                }
            }
        }
        routes
    }

    /// Counts a vote for the way in which `line` turns up its first card.
    pub fn vote_for(&mut self, line: &[Step]) {
        let mut state = self.model.start;
        let turns_one_up = |&step: &Step| {
            state = self.model.after(&state, step);
            state.face_down < self.model.start.face_down
        };
        let Some(last) = line.iter().position(turns_one_up) else { return };
        let (steps, end) = (line[..=last].to_vec(), self.model.key(&state));
        match self.found.iter_mut().find(|route| route.end == end) {
            Some(route) => {
                route.votes = route.votes.saturating_add(1);
                if steps.len() < route.steps.len() {
                    route.steps = steps;
                }
            }
            None => self.found.push(Route { steps, end, votes: 1 }),
        }
    }

    pub fn favourites(self, most: usize) -> Vec<Vec<Step>> {
        let found = sorted_by_key(self.found, |route| std::cmp::Reverse(route.votes));
        found.into_iter().take(most).map(|route| route.steps).collect()
    }
}
