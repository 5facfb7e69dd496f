//! Carries out a session's effects, for every host.

use crate::engine::device::DeviceRequest;
use crate::engine::job::{Answer, Job};
use crate::engine::record::query::{Query, Reply};
use crate::engine::room::RoomRequest;
use crate::session::Session;
use crate::ui::app::Report;
use crate::ui::kit::effect::{Change, Effect, Notification, Transfer};
use crate::ui::kit::environment::Now;

/// The player's side of a session: their own disk, or a page. What cannot be reported at once is
/// given to the session later.
pub trait Client {
    fn change(&mut self, change: Change) -> Option<Report>;
    fn ask(&mut self, query: &Query) -> Option<Reply>;
    /// Only a host that says it can link devices is asked.
    fn manage_device(&mut self, _: DeviceRequest) {}
    fn transfer(&mut self, transfer: Transfer) -> Option<Report>;
    fn notify(&mut self, notification: Notification);
}

/// A way to run one job at a time.
pub trait Solver {
    /// Starts `job` in place of any other. The answer comes now, or is given to the session later.
    fn start(&mut self, job: Job) -> Option<Answer>;
    fn cancel(&mut self);

    /// Whether the host will call `Session::read` by itself, when it sees that `has_unread`.
    fn reads_later(&self) -> bool {
        false
    }
}

pub struct Driver<C, S> {
    pub session: Session,
    pub client: C,
    pub solver: S,
    /// What is to go to a room. The host sends these after the saves that came before them.
    pub requests: Vec<RoomRequest>,
    pub has_unread: bool,
    has_quit: bool,
}

impl<C: Client, S: Solver> Driver<C, S> {
    pub fn new(session: Session, client: C, solver: S) -> Self {
        Self { session, client, solver, requests: Vec::new(), has_unread: false, has_quit: false }
    }

    pub fn has_quit(&self) -> bool {
        self.has_quit
    }

    /// Carries out effects until there are none. A host calls this before it shows the output.
    pub fn run_effects(&mut self, now: Now) {
        loop {
            let effects = self.session.take_effects();
            if effects.is_empty() {
                return;
            }
            for effect in effects {
                if let Some(report) = self.carry_out(effect, now) {
                    self.session.handle_report(report, now);
                }
            }
        }
    }

    fn carry_out(&mut self, effect: Effect, now: Now) -> Option<Report> {
        match effect {
            Effect::Record(change) => return self.client.change(change),
            Effect::Query(query) => return self.client.ask(&query).map(|reply| Report::Reply(reply.into())),
            Effect::File(transfer) => return self.client.transfer(transfer),
            Effect::Search(job) => return self.solver.start(job).map(Report::Answer),
            Effect::Notify(notification) => self.client.notify(notification),
            Effect::Device(request) => self.client.manage_device(request),
            Effect::CancelSearch => self.solver.cancel(),
            Effect::Read if self.solver.reads_later() => self.has_unread = true,
            Effect::Read => self.session.read(now),
            Effect::Room(request) => self.requests.push(request),
            Effect::Quit => self.has_quit = true,
        }
        None
    }
}
