//! A question that takes a search to answer, as a value that a host can run anywhere.

use std::any::Any;
use std::fmt::{self, Debug};

use serde::{Deserialize, Serialize};

use super::advice::{Advice, Ask};
use super::coach::{AdviceFor, Coach, Question};
use super::game::{Game, ReplayError};
use super::history::History;
use super::search::{Progress, Search};
use super::start::{self, to_pairs};

/// Ties an answer to the job that it is for.
pub type JobId = u32;

pub struct Job {
    pub id: JobId,
    pub ask: Ask,
    question: Box<dyn AnyQuestion>,
}

/// Advice for some game. There is none if the search failed.
#[derive(Debug)]
pub struct Answer {
    pub id: JobId,
    advice: Option<Box<dyn Any + Send>>,
}

/// A job as text, for a solver in another process, as a web worker is.
#[derive(Debug, Serialize, Deserialize)]
pub struct WrittenJob {
    pub id: JobId,
    pub ask: Ask,
    pub start: String,
    pub moves: String,
    pub plan: String,
    pub seed: u32,
}

pub type WrittenAdvice = Advice<String, String>;

impl Job {
    pub fn new<G: Coach>(id: JobId, question: Question<G>) -> Self {
        Self { id, ask: question.ask, question: Box::new(question) }
    }

    /// Searches within `budget` nodes. `host` hears of progress, and answers whether to go on.
    pub fn run(&self, budget: u64, host: &dyn Fn(Progress) -> bool) -> Answer {
        Answer { id: self.id, advice: Some(self.question.answer(&mut Search::new(budget, host))) }
    }
}

/// The way to another process or another player, and back.
impl Job {
    pub fn write(&self) -> WrittenJob {
        self.question.write(self.id)
    }

    pub fn read<G: Coach>(written: &WrittenJob) -> Result<Self, ReplayError> {
        let start = start::parse(&written.start)?;
        let first = G::begin(&start)?;
        let moves = first.parse_line(&written.moves)?;
        let history = History::after(first, &moves);
        let plan = history.now().parse_line(&written.plan)?;
        Ok(Self::new(written.id, Question { ask: written.ask, start, history, plan, seed: written.seed }))
    }

    pub fn write_answer(&self, answer: Answer) -> Option<WrittenAdvice> {
        self.question.write_answer(answer)
    }

    pub fn read_answer(&self, advice: Option<WrittenAdvice>) -> Answer {
        Answer { id: self.id, advice: advice.and_then(|advice| self.question.read_answer(advice)) }
    }
}

impl Debug for Job {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Job({})", self.id)
    }
}

impl Answer {
    pub fn failed(id: JobId) -> Self {
        Self { id, advice: None }
    }

    pub fn has_failed(&self) -> bool {
        self.advice.is_none()
    }

    pub fn into_advice<G: Game>(self) -> AdviceFor<G> {
        match self.advice.map(<Box<dyn Any + Send>>::downcast) {
            Some(Ok(advice)) => *advice,
            _ => Advice::Nothing("The search failed.".to_owned()),
        }
    }
}

trait AnyQuestion: Send {
    fn answer(&self, search: &mut Search) -> Box<dyn Any + Send>;
    fn write(&self, id: JobId) -> WrittenJob;
    fn write_answer(&self, answer: Answer) -> Option<WrittenAdvice>;
    fn read_answer(&self, advice: WrittenAdvice) -> Option<Box<dyn Any + Send>>;
}

impl<G: Coach> AnyQuestion for Question<G> {
    fn answer(&self, search: &mut Search) -> Box<dyn Any + Send> {
        Box::new(G::advise(self, search))
    }

    fn write(&self, id: JobId) -> WrittenJob {
        let [moves, plan] = [self.history.played(), &self.plan].map(|line| self.history.start().write_line(line));
        WrittenJob { id, ask: self.ask, start: to_pairs(&self.start).to_string(), moves, plan, seed: self.seed }
    }

    fn write_answer(&self, answer: Answer) -> Option<WrittenAdvice> {
        let write_move = |mv| Ok::<_, ()>(self.history.start().write(mv));
        answer.into_advice::<G>().try_map(write_move, |start| Ok(to_pairs(&start).to_string())).ok()
    }

    fn read_answer(&self, advice: WrittenAdvice) -> Option<Box<dyn Any + Send>> {
        let read_move =
            |token: String| self.history.start().parse(&token).ok().and_then(|mut moves| moves.pop()).ok_or(());
        let advice: AdviceFor<G> = advice.try_map(read_move, |text| start::parse(&text).map_err(drop)).ok()?;
        Some(Box::new(advice))
    }
}
