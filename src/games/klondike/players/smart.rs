//! A player that remembers the stock, guesses the face-down cards many times over, and turns up the next
//! card in the way that wins most often across those guesses.

use super::Player;
use super::routes::Routes;
use crate::engine::coach::Finding;
use crate::engine::rng::{Rng, digest};
use crate::engine::search::Search;
use crate::engine::sorting::sorted_by_key;
use crate::games::klondike::notation::{Move, Source, Target};
use crate::games::klondike::outlook::{guess, sample_position, way_forward};
use crate::games::klondike::solver::dfs::{Dfs, SearchMode};
use crate::games::klondike::solver::line::to_moves;
use crate::games::klondike::solver::model::{Model, State, Step};
use crate::games::klondike::solver::order::{USEFUL, rate_steps};
use crate::games::klondike::solver::solve;
use crate::games::klondike::visible::Visible;

/// The nodes for one choice: to find routes, and then to compare them.
const PROPOSING: u64 = 20_000;
const COMPARING: u64 = 150_000;
/// Someone is waiting for a hint, and the slowest must come within 100 ms.
const COMPARING_FOR_A_HINT: u64 = 80_000;
/// The nodes for one search of one guess.
const PROPOSAL: u64 = 1000;
const TRIAL: u64 = 300;
/// The nodes for a game in which nothing is left to guess.
const SOLVING: u64 = 150_000;
const MOST_ROUTES: usize = 16;
/// The most noise in the order of a search for routes.
const NOISE: usize = 300;

pub struct Smart;

impl Player for Smart {
    fn moves(&mut self, seen: &Visible) -> Vec<Move> {
        // With unlimited passes, looking through the whole stock first costs nothing.
        let has_unseen = seen.talon.contains(&None);
        if has_unseen && seen.rules.passes.is_none() { vec![Move::Draw] } else { advise(seen, COMPARING) }
    }
}

/// What `smart` would do, but a safe card that is showing goes home before anything else.
pub fn hint(seen: &Visible) -> Vec<Move> {
    let from_waste = seen.is_safe(Source::Waste).then_some(Move::Carry(Source::Waste, Target::Foundation));
    seen.safe_move().or(from_waste).map_or_else(|| advise(seen, COMPARING_FOR_A_HINT), |mv| vec![mv])
}

/// The moves up to the next thing to be learned, or none if nothing is left to try.
fn advise(seen: &Visible, comparing: u64) -> Vec<Move> {
    // Drawing leaves this seed alone, so the advice holds on the way to a card in the stock.
    let mut rng = Rng::new(digest(seen.up.iter().map(Vec::len).chain(seen.down).map(|n| n as u8).chain(seen.homes)));
    let position = sample_position(seen, &mut rng);
    let model = position.peek();
    let state = model.start;
    if seen.talon.contains(&None) {
        return without_drawing(&model, seen).map_or(vec![Move::Draw], |step| to_moves(&position, &[step]));
    }
    // One card face down is no secret.
    if state.face_down <= 1
        && let Finding::Win(line) = solve(&position, &mut Search::unmonitored(SOLVING))
    {
        return line;
    }
    let harmless = model.movable(&state).0 & state.safe() & (state.up | model.free_talon(&state));
    let nearest = Step::all((harmless, 0)).min_by_key(|&step| model.draws_for(&state, step));
    let mut guesser = Guesser { seen, rng, dfs: Dfs::new(SearchMode::Eager), search: Search::unmonitored(u64::MAX) };
    let route = nearest.map(|step| vec![step]).or_else(|| guesser.choose(&model, comparing));
    let last_resort = || if let Finding::Win(steps) = way_forward(&model) { steps } else { Vec::new() };
    to_moves(&position, &route.unwrap_or_else(last_resort))
}

/// The best-looking step of a card that is showing. While some of the talon is only a guess, no other is sound.
fn without_drawing(model: &Model, seen: &Visible) -> Option<Step> {
    let showing = model.start.up | seen.top(Source::Waste).map_or(0, |card| card.bit());
    let (home, pile) = model.movable(&model.start);
    let mut best = (USEFUL - 1, None);
    rate_steps(model, &model.start, (home & showing, pile & showing), |step, merit| {
        best = if merit > best.0 { (merit, Some(step)) } else { best };
    });
    best.1
}

struct Guesser<'a> {
    seen: &'a Visible,
    rng: Rng,
    dfs: Dfs,
    search: Search<'a>,
}

impl Guesser<'_> {
    /// Each round tries every route against the same guesses, and drops the worse half.
    fn choose(&mut self, model: &Model, budget: u64) -> Option<Vec<Step>> {
        let mut routes: Vec<_> = self.propose(model).into_iter().map(|steps| (0, steps)).collect();
        let rounds = u64::from(routes.len().next_power_of_two().ilog2());
        while routes.len() > 1 {
            let until = self.search.spent() + budget / rounds;
            while self.search.spent() < until {
                let guessed = self.guess();
                for (score, steps) in &mut routes {
                    *score += i64::from(self.wins(&guessed, guessed.after_all(guessed.start, steps)));
                }
            }
            routes = sorted_by_key(routes, |&(score, _)| -score);
            routes.truncate(routes.len().div_ceil(2));
        }
        routes.pop().map(|(_, steps)| steps)
    }

    /// The shortest routes, and those that the wins of some guesses begin with.
    fn propose(&mut self, model: &Model) -> Vec<Vec<Step>> {
        let mut routes = Routes::shortest(model);
        while self.search.spent() < PROPOSING {
            let (guessed, noise) = (self.guess(), self.rng.below(NOISE));
            self.dfs.begin(&guessed, guessed.start, noise);
            routes.vote_for(
                &self.find(&guessed, PROPOSAL, |state| is_as_good_as_won(&guessed, state)).unwrap_or_default(),
            );
        }
        routes.favourites(MOST_ROUTES)
    }

    /// A guess is charged as a few nodes, so that a search that ends at once still spends the budget.
    fn guess(&mut self) -> Model {
        (0..4).for_each(|_| _ = self.search.step());
        let (down, talon) = guess(self.seen, &mut self.rng);
        Model::new(self.seen, &down, &talon)
    }

    /// Whether `state` is won. Where any card of the talon can be had, a search that peeks wins nearly every
    /// guess and so tells the routes apart badly. Elsewhere the order of the talon matters more than the peeking.
    fn wins(&mut self, model: &Model, state: State) -> bool {
        if model.is_talon_free() {
            return self.wins_fairly(model, state);
        }
        self.dfs.begin(model, state, 0);
        self.find(model, TRIAL, |state| is_as_good_as_won(model, state)).is_some()
    }

    /// Takes the first way that is found to turn up each card, and never goes back on one.
    fn wins_fairly(&mut self, model: &Model, mut state: State) -> bool {
        while !is_as_good_as_won(model, &state) {
            self.dfs.begin(model, state, 0);
            let is_next = |next: &State| next.face_down < state.face_down || is_as_good_as_won(model, next);
            let Some(steps) = self.find(model, TRIAL, is_next) else { return false };
            state = model.after_all(state, &steps);
        }
        true
    }

    fn find(&mut self, model: &Model, budget: u64, is_goal: impl Fn(&State) -> bool) -> Option<Vec<Step>> {
        match self.search.within(budget, |search| self.dfs.resume(model, is_goal, search)) {
            Finding::Win(steps) => Some(steps),
            Finding::Loss | Finding::Unknown => None,
        }
    }
}

fn is_as_good_as_won(model: &Model, state: &State) -> bool {
    state.face_down == 0 && (model.is_talon_free() || state.in_talon < 3)
}
