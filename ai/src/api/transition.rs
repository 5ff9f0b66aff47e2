//! A change of state, with its reason.

use std::borrow::Cow;

use serde::{Deserialize, Serialize};

/// A change of state, from [`to`].
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[must_use = "return it from the state's tick, or pass it to go_to"]
pub struct Transition {
    pub(crate) state: Cow<'static, str>,
    pub(crate) why: Cow<'static, str>,
}

/// A change to the named state.
pub fn to(state: impl Into<Cow<'static, str>>) -> Transition {
    Transition { state: state.into(), why: "".into() }
}

impl Transition {
    /// Gives the reason, for the trace and the debugger.
    pub fn because(self, why: impl Into<Cow<'static, str>>) -> Self {
        Self { why: why.into(), ..self }
    }
}

impl From<&str> for Transition {
    fn from(state: &str) -> Self {
        to(state.to_owned())
    }
}
