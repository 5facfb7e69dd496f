//! A game's first lesson: a few moves that are marked one at a time. It is not saved, and counts in no statistic.

mod input;
mod screen;

use super::motion::MoveAnimation;
use super::pacer::{CELEBRATION_FRAMES, Pacer};
use super::pointer::Pointer;
use super::view::{Held, View};
use crate::engine::game::{Game, ReplayError};
use crate::engine::start::{self, Start};
use crate::ui::kit::chrome::{Badge, Button};
use crate::ui::kit::context::Context;
use crate::ui::kit::intent::Intent;
use crate::ui::kit::message::{Message, Tone};

/// The milliseconds before the other side answers a move.
const REPLY_DELAY: u64 = 700;

/// What a game supplies to have a lesson.
pub struct Lesson<G: Game> {
    /// As `key=value` words.
    pub start: &'static str,
    pub steps: &'static [Step],
    /// Whether what the player has taken hold of is a part of the move.
    pub is_part_of: fn(&G, Held<G::Move>, G::Move) -> bool,
    /// What to say once it is done.
    pub closing: &'static str,
    /// The game that it leads on to.
    pub onward: fn() -> Button,
}

pub struct Step {
    /// The rule that it shows, in a sentence.
    pub rule: &'static str,
    /// What to touch: first, with a piece in hand, and to finish a move that is begun. Each follows "Tap".
    pub touches: &'static [&'static str],
    /// The player's move, and then the other side's if it has one.
    pub moves: &'static str,
}

/// A lesson on screen.
pub struct Teacher<G: View> {
    lesson: Lesson<G>,
    /// For each step, the position before it and its moves.
    script: Vec<(G, Vec<G::Move>)>,
    position: G,
    stage: Stage,
    pointer: Pointer<G::Move>,
    last: Option<G::Move>,
    animation: Option<MoveAnimation<G::Move>>,
}

#[derive(Debug, Clone, Copy)]
enum Stage {
    /// It is waiting for the player to make this step's move.
    Asking(usize),
    /// The other side is to answer this step at `due`, on the steady clock.
    Replying {
        step: usize,
        due: u64,
    },
    Done(Pacer),
}

/// How the player is told to make a move.
#[derive(Debug, Clone, Copy)]
enum Way {
    Tap,
    ClickOrType,
    Type,
}

impl Way {
    fn of(cx: &Context) -> Self {
        if cx.capabilities.pointing { cx.keys_or_touch(Self::ClickOrType, Self::Tap) } else { Self::Type }
    }
}

impl<G: View> Teacher<G> {
    pub fn new(lesson: Lesson<G>) -> Result<Self, ReplayError> {
        let first = G::begin(&start::parse(lesson.start)?)?;
        let (mut position, mut script) = (first.clone(), Vec::new());
        for step in lesson.steps {
            let moves = position.parse_line(step.moves)?;
            script.push((position.clone(), moves.clone()));
            moves.into_iter().for_each(|mv| _ = position.play(mv));
        }
        let (stage, pointer) = (Stage::Asking(0), Pointer::default());
        Ok(Self { lesson, script, position: first, stage, pointer, last: None, animation: None })
    }

    /// How many steps the player has made.
    fn steps_done(&self) -> usize {
        match self.stage {
            Stage::Asking(step) => step,
            Stage::Replying { step, .. } => step + 1,
            Stage::Done(_) => self.script.len(),
        }
    }

    /// The move that it is waiting for.
    fn wanted(&self) -> Option<G::Move> {
        if let Stage::Asking(step) = self.stage { self.script[step].1.first().copied() } else { None }
    }

    /// Goes to the position after so many steps.
    fn go_to(&mut self, steps: usize) {
        let Some(((before, moves), step)) = self.script.iter().zip(0..=steps).last() else { return };
        (self.position, self.pointer, self.last, self.animation) = (before.clone(), Pointer::default(), None, None);
        self.stage = Stage::Asking(step);
        if step < steps {
            moves.iter().for_each(|&mv| _ = self.position.play(mv));
            self.stage = Stage::Done(Pacer::Idle);
        }
    }

    /// Plays a move of the script, and returns a sentence about it.
    fn play(&mut self, mv: G::Move, is_own: bool, cx: &Context) -> String {
        let before = self.position.clone();
        _ = self.position.play(mv);
        (self.last, self.pointer.held) = (Some(mv), Held::Nothing);
        self.animation = cx.animates_moves().then(|| MoveAnimation::new(mv, is_own, cx.now));
        before.describe(mv, &self.position)
    }

    /// Makes the move that it is waiting for. Returns what follows for the app to do.
    fn make_move(&mut self, cx: &mut Context) -> Option<Intent> {
        let (step, mv) = (self.steps_done(), self.wanted()?);
        let told = self.play(mv, true, cx);
        cx.say(told);
        if self.script[step].1.len() > 1 {
            self.stage = Stage::Replying { step, due: cx.now.steady + REPLY_DELAY };
        } else if step + 1 < self.script.len() {
            self.ask(step + 1, cx);
        } else {
            let pacer = if cx.reduces_motion() { Pacer::Idle } else { Pacer::celebrate(CELEBRATION_FRAMES, cx.now) };
            self.stage = Stage::Done(pacer);
            cx.message = Message::new(Tone::Good, "That is the lesson.");
            cx.announce(Badge::WellDone.text().to_owned());
            self.announce_step(cx);
            return Some(Intent::EndLesson(G::Start::GAME));
        }
        None
    }

    /// Makes the other side's move now, if one is to come.
    fn reply(&mut self, cx: &mut Context) {
        if let Stage::Replying { step, .. } = self.stage {
            let told = self.play(self.script[step].1[1], false, cx);
            cx.say(told);
            self.ask(step + 1, cx);
        }
    }

    fn ask(&mut self, step: usize, cx: &mut Context) {
        self.stage = Stage::Asking(step);
        self.announce_step(cx);
    }

    /// Plain mode prints the step with the board instead.
    fn announce_step(&self, cx: &mut Context) {
        if cx.capabilities.pointing {
            cx.announce(format!("{} {}", self.rule(), self.instruction(Way::of(cx))));
        }
    }

    fn rule(&self) -> &'static str {
        match self.stage {
            Stage::Asking(step) | Stage::Replying { step, .. } => self.lesson.steps[step].rule,
            Stage::Done(_) => self.lesson.closing,
        }
    }

    /// What to do next, in a sentence.
    fn instruction(&self, way: Way) -> String {
        let (Some(mv), Some(step)) = (self.wanted(), self.lesson.steps.get(self.steps_done())) else {
            return match (self.stage, way) {
                (Stage::Done(_), Way::ClickOrType | Way::Type) => {
                    format!("Type {} to go on.", (self.lesson.onward)().word())
                }
                _ => String::new(),
            };
        };
        let (touch, tap, click) = match self.pointer.held {
            Held::Nothing => (step.touches.first(), "Tap", "Click"),
            Held::Piece(_) => (step.touches.get(1), "Now tap", "Now click"),
            Held::Begun(_) => (step.touches.last(), "Now tap", "Now click"),
        };
        let (touch, typed) = (touch.copied().unwrap_or_default(), self.position.write(mv));
        match way {
            Way::Tap => format!("{tap} {touch}."),
            Way::ClickOrType => format!("{click} {touch}, or type {typed}."),
            Way::Type => format!("Type {typed}."),
        }
    }

    /// Ends the lesson, and starts the game that it leads on to.
    fn go_on(&self) -> Intent {
        Intent::Series([Intent::EndLesson(G::Start::GAME)].into_iter().chain((self.lesson.onward)().intent).collect())
    }
}
