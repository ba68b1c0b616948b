//! A match that has been played once, for the checks to go over again.

use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;

use shindig_core::{Game, Rng, Viewer};

use crate::message::Message;
use crate::run::{Moment, Run};

pub struct Played<G: Game> {
    /// The match before its first moment.
    pub opening: Run<G>,
    /// The match after its last.
    pub ending: Run<G>,
    /// The journal as the engine wrote it, checksums included.
    pub journal: String,
    /// One viewer, chosen at random, and the views, events and frames that they were sent.
    pub witness: Viewer,
    pub witnessed: Vec<Message>,
    /// For each value of the view's `phase`, the moments that left the match in it.
    pub phases: BTreeMap<String, Vec<usize>>,
}

impl<G: Game> Played<G> {
    pub fn moments(&self) -> &[Rc<Moment>] {
        &self.ending.history
    }

    /// The first moment of every phase, however short, and up to `more` others of each.
    pub fn sample(&self, more: usize, rng: &mut Rng) -> BTreeSet<usize> {
        let mut sample = BTreeSet::new();
        for moments in self.phases.values() {
            let mut others = moments[1..].to_vec();
            rng.shuffle(&mut others);
            sample.extend(others.into_iter().take(more).chain([moments[0]]));
        }
        sample
    }

    /// The phase that a moment left the match in.
    pub fn phase_after(&self, moment: usize) -> &str {
        let phase = self.phases.iter().find(|(_, moments)| moments.binary_search(&moment).is_ok());
        phase.map_or("", |(phase, _)| phase)
    }

    /// The first input after a moment, which is likely to be acceptable at it.
    pub fn input_after(&self, moment: usize) -> Option<&Moment> {
        self.moments()[moment + 1..].iter().map(Rc::as_ref).find(|next| next.input().is_some())
    }
}
