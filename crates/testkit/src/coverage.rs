//! Fails a secrecy check that proved nothing for one of the kinds of viewer that it was asked about.

use shindig_core::{Game, To, Viewer};

use crate::Secret;
use crate::failure::{Check, Failure};

/// Fog must be followed through at least this many frames, for each kind of viewer.
const LEAST_FRAMES: u64 = 20;

const KINDS: [(To, &str); 3] =
    [(To::PLAYERS, "a player"), (To::AUDIENCE, "the audience"), (To::SPECTATOR, "the spectator")];

/// What has been tried, in the order of [`KINDS`].
#[derive(Default)]
pub struct Coverage([Tried; 3]);

#[derive(Default)]
pub struct Tried {
    pub has_changed: bool,
    pub has_compared: bool,
    pub frames: u64,
}

impl Coverage {
    pub fn of(&mut self, viewer: Viewer) -> &mut Tried {
        let kind = KINDS.iter().position(|(kind, _)| kind.contains(viewer));
        &mut self.0[kind.expect("every viewer is of a kind")]
    }

    pub fn check<G: Game>(&self, secret: &Secret<G>) -> Result<(), Failure> {
        if secret.hidden_from == To::NOBODY {
            return Err(Failure::new(Check::Coverage, "the secret is hidden from nobody"));
        }
        for ((kind, name), tried) in KINDS.into_iter().zip(&self.0) {
            if let Some(flaw) = tried.flaw(secret).filter(|_| secret.hidden_from.overlaps(kind)) {
                let message = format!("for {name}, {flaw}; if that is meant, use hidden_from");
                return Err(Failure::new(Check::Coverage, message));
            }
        }
        Ok(())
    }
}

impl Tried {
    fn flaw<G: Game>(&self, secret: &Secret<G>) -> Option<String> {
        let Self { has_changed, has_compared, frames } = *self;
        if !has_changed && secret.is_fog() {
            Some("the secret was never changed without changing what `may_see` gives".into())
        } else if !has_changed {
            Some("the secret was never changed before its reveal".into())
        } else if !has_compared {
            Some("nothing was compared between the change and the reveal".into())
        } else if secret.is_fog() && G::INFO.frame.is_some() && frames < LEAST_FRAMES {
            Some(format!(
                "only {frames} frames were compared before a change wore off or `may_see` showed \
                 it, and {LEAST_FRAMES} are needed"
            ))
        } else {
            None
        }
    }
}
