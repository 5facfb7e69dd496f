//! The static build's host: the session runs in the page, attached to its terminal through
//! xterm-js-rs. That crate predates xterm.js 6, so only `write`, `onData`, `onResize`, `cols` and
//! `rows` are used. static/wasm.js holds the timer and the worker.

use std::cell::RefCell;
use std::rc::Rc;

use js_sys::{Date, Function, Math};
use wasm_bindgen::prelude::*;
use xterm_js_rs::Terminal;

use super::protocol::Link;
use crate::engine::record::encode;
use crate::engine::search::Progress;
use crate::games;
use crate::term::painter::{ENTER, LEAVE};
use crate::ui::effect::Effect;

struct Host {
    terminal: Terminal,
    /// Takes each effect as JSON. It must not call back into the host.
    on_effect: Function,
    /// Takes the milliseconds until `Game::wake` is due, or nothing.
    on_deadline: Function,
    link: RefCell<Option<Link>>,
}

impl Host {
    /// Acts on the session if there is one, and then carries out what follows.
    fn with(&self, act: impl FnOnce(&mut Link, u64)) {
        let (mut slot, now) = (self.link.borrow_mut(), Date::now() as u64);
        let Some(link) = slot.as_mut() else { return };
        act(link, now);
        if !link.has_begun() {
            return;
        }
        let effects = link.session.take_effects();
        for effect in &effects {
            _ = self.on_effect.call1(&JsValue::NULL, &encode(effect).into());
        }
        let wait = link.session.deadline().map(|due| due.saturating_sub(now) as f64);
        _ = self.on_deadline.call1(&JsValue::NULL, &wait.into());
        self.terminal.write(&link.session.take_output());
        if effects.contains(&Effect::Quit) {
            self.terminal.write(LEAVE);
            *slot = None;
        }
    }
}

#[wasm_bindgen]
pub struct Game(Rc<Host>);

#[wasm_bindgen]
impl Game {
    #[wasm_bindgen(constructor)]
    pub fn new(terminal: Terminal, on_effect: Function, on_deadline: Function) -> Self {
        let host = Rc::new(Host { terminal, on_effect, on_deadline, link: RefCell::default() });
        let (typed, resized) = (Rc::clone(&host), Rc::clone(&host));
        let on_data = move |keys: String| typed.with(|link, now| link.handle_bytes(keys.as_bytes(), now));
        let on_resize = move || {
            resized.with(|link, _| link.session.resize(resized.terminal.get_cols(), resized.terminal.get_rows()));
        };
        // The page keeps its game for life, so the closures are handed over for good.
        host.terminal.on_data(Closure::<dyn Fn(String)>::new(on_data).into_js_value().unchecked_ref());
        host.terminal.on_resize(Closure::<dyn Fn()>::new(on_resize).into_js_value().unchecked_ref());
        Self(host)
    }

    /// Takes a message as the server would. With no session, it must be a hello.
    pub fn send(&self, message: &str) {
        if self.0.link.borrow().is_some() {
            return self.0.with(|link, now| _ = link.handle_text(message, now));
        }
        if let Ok(link) = Link::open(message, Math::random().to_bits(), Date::now() as u64) {
            self.0.link.replace(Some(link));
            self.0.terminal.write(ENTER);
            self.0.with(|_, _| {});
        }
    }

    pub fn wake(&self) {
        self.0.with(|link, now| link.session.handle_timeout(now));
    }

    pub fn progress(&self, id: u32, per_cent: u8) {
        self.0.with(|link, now| link.session.app(now).progress(id, Progress::Table(per_cent)));
    }

    pub fn answer(&self, id: u32, advice: &str) {
        self.0.with(|link, now| link.session.app(now).answer(id, serde_json::from_str(advice).unwrap_or_default()));
    }
}

/// Runs a job, given as JSON, in the worker. `watch` takes the per cent of a table, if one is being
/// built, and answers whether to go on.
#[wasm_bindgen]
pub fn advise(job: &str, watch: &Function) -> Result<String, JsError> {
    let host = |progress| {
        let per_cent = if let Progress::Table(per_cent) = progress { per_cent.into() } else { JsValue::UNDEFINED };
        watch.call1(&JsValue::NULL, &per_cent).is_ok_and(|answer| answer.is_truthy())
    };
    Ok(encode(&games::advise(&serde_json::from_str(job)?, u64::MAX, &host)))
}
