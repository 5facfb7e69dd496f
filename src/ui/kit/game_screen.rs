//! A screen that one game has of its own, such as a book of problems. The app opens it without knowing what it is.

use std::any::Any;
use std::fmt::{self, Debug};
use std::sync::Arc;

use super::context::Context;
use super::screen::Screen;
use crate::engine::start::StartError;
use crate::engine::stats::Stats;

pub trait GameScreen: Any + Send + Sync {
    /// Whether it shows the statistics, and so is built again when they change.
    fn shows_results(&self) -> bool {
        true
    }

    /// A line that opens it from any screen, if there is one.
    fn typed_as(&self) -> Option<String> {
        None
    }

    fn build(&self, stats: &Stats, cx: &Context) -> Result<Box<dyn Screen>, StartError>;
}

#[derive(Clone)]
pub struct AnyGameScreen(pub Arc<dyn GameScreen>);

impl AnyGameScreen {
    pub fn is_same_kind(&self, other: &Self) -> bool {
        (&*self.0 as &dyn Any).type_id() == (&*other.0 as &dyn Any).type_id()
    }
}

impl PartialEq for AnyGameScreen {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }
}

impl Debug for AnyGameScreen {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("GameScreen")
    }
}
