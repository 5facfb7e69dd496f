//! Takes the detours out of a winning line, and reorders its talon cards for fewer draws.

use std::ops::Range;

use super::model::{Model, State, Step};

/// A state, and the moves that have led to it.
type Stage = (State, usize);

/// A line, with the stage before each step, and after the last.
struct Line<'a> {
    model: &'a Model,
    steps: Vec<Step>,
    stages: Vec<Stage>,
}

/// Shortens a win until no step can be dropped, alone or with the next step of the same card. Then
/// each talon card is moved to where it saves draws.
pub fn simplify(model: &Model, steps: Vec<Step>) -> Vec<Step> {
    let mut line = Line { model, steps, stages: vec![(model.start, 0)] };
    line.recompute_states(0);
    while line.sweep(Line::drop_step) {}
    while line.sweep(Line::move_talon_step) | line.sweep(Line::drop_step) {}
    line.steps
}

impl Line<'_> {
    #[inline]
    fn advance(&self, (state, moves): Stage, step: Step) -> Option<Stage> {
        let after = self.model.try_step(&state, step)?;
        Some((after, moves + 1 + usize::from(self.model.draws_for(&state, step).unwrap_or(0))))
    }

    /// The stage after playing the steps in `range` from `stage`, if they are legal there.
    fn advance_over(&self, stage: Stage, range: Range<usize>) -> Option<Stage> {
        self.steps[range].iter().try_fold(stage, |stage, &step| self.advance(stage, step))
    }

    fn recompute_states(&mut self, from: usize) {
        self.stages.truncate(from + 1);
        for at in from..self.steps.len() {
            self.stages.extend(self.advance(self.stages[at], self.steps[at]));
        }
    }

    /// Tries to improve the line at each step. Returns whether it did at any.
    fn sweep(&mut self, improve: fn(&mut Self, usize) -> bool) -> bool {
        let (mut at, mut has_improved) = (0, false);
        while at < self.steps.len() {
            if improve(self, at) {
                self.recompute_states(at);
                has_improved = true;
            } else {
                at += 1;
            }
        }
        has_improved
    }

    /// Whether going on from `stage` with the steps from `at` wins in fewer moves than the line does.
    /// Once the two have come to one state, the rest need not be played.
    fn is_better(&self, mut stage: Stage, at: usize) -> bool {
        for (&step, old) in self.steps[at..].iter().zip(&self.stages[at..]) {
            if stage.0 == old.0 {
                return stage.1 < old.1;
            }
            let Some(next) = self.advance(stage, step) else { return false };
            stage = next;
        }
        stage.0.is_won() && stage.1 < self.stages[self.steps.len()].1
    }

    fn drop_step(&mut self, at: usize) -> bool {
        let step = self.steps[at];
        let Some(again) = (at + 1..self.steps.len()).find(|&again| self.steps[again].card == step.card) else {
            return false;
        };
        let Some(stage) = self.advance_over(self.stages[at], at + 1..again) else {
            return false;
        };
        // A card that goes to a pile and then home can go straight there. Any other pair of steps is there and back.
        let is_pair = step.goes_home || self.stages[at].0.home & step.card.bit() != 0;
        let is_better = self.is_better(stage, again + usize::from(is_pair));
        if is_better {
            self.steps.drain(again..again + usize::from(is_pair));
            self.steps.remove(at);
        }
        is_better
    }

    fn move_talon_step(&mut self, at: usize) -> bool {
        self.is_from_talon(at) && (self.bring_forward(at) || self.put_off(at))
    }

    fn is_from_talon(&self, at: usize) -> bool {
        self.stages[at].0.talon & self.steps[at].card.bit() != 0
    }

    /// Plays some later talon card just before the one at `at`.
    fn bring_forward(&mut self, at: usize) -> bool {
        let (stage, own_moves) = (self.stages[at], self.stages[at + 1].1);
        let is_better = |&later: &usize| {
            // It can only save draws if it is passed on the way.
            let early = self.advance(stage, self.steps[later]).filter(|early| early.1 <= own_moves);
            let rejoined = early.and_then(|early| self.advance_over(early, at..later));
            rejoined.is_some_and(|stage| self.is_better(stage, later + 1))
        };
        let found = (at + 1..self.steps.len()).filter(|&later| self.is_from_talon(later)).find(is_better);
        found.inspect(|&later| self.steps[at..=later].rotate_right(1)).is_some()
    }

    /// Plays the talon card at `at` just after some later one.
    fn put_off(&mut self, at: usize) -> bool {
        let mut without = self.stages[at];
        for later in at + 1..self.steps.len() {
            let Some(next) = self.advance(without, self.steps[later]) else { break };
            without = next;
            let rejoined = self.is_from_talon(later).then(|| self.advance(without, self.steps[at])).flatten();
            if rejoined.is_some_and(|stage| self.is_better(stage, later + 1)) {
                self.steps[at..=later].rotate_left(1);
                return true;
            }
        }
        false
    }
}
