//! How an author describes a secret.

use serde_json::Value;
use shindig_core::{Game, Match, Rng, Seat, To, Viewer};

use crate::changes::{Change, changes, state_and_view};

/// A change may draw the same secret again.
const CHANGES_TRIED: usize = 3;
/// A change in the fog may well touch something in view, or bring something there.
const CHANGES_TRIED_IN_FOG: usize = 8;

type ChangeState<G> = dyn Fn(&mut Match<G>, Viewer, &mut Rng);
type ChangeInput<G> = dyn Fn(&mut <G as Game>::Input, &mut Rng);
type IsRevealed<G> = dyn Fn(&Match<G>, Viewer) -> bool;
type LooksAlike<G> = dyn Fn(&Fork<G>) -> bool;
type IsVerdict<G> = dyn Fn(&Fork<G>, Seat, &<G as Game>::Input) -> bool;

/// Something that a viewer must not know, for [`Kit::check_secret`](crate::Kit::check_secret).
///
/// Say how to change the secret and nothing else, with [`Self::change_state`],
/// [`Self::change_inputs`] or both. Unless told otherwise, it is hidden from each player and the
/// audience until the match ends. For fog of war, add [`Self::may_see`].
pub struct Secret<G: Game> {
    pub(crate) hidden_from: To,
    pub(crate) change_state: Option<Box<ChangeState<G>>>,
    pub(crate) change_input: Option<Box<ChangeInput<G>>>,
    pub(crate) is_revealed: Box<IsRevealed<G>>,
    pub(crate) is_verdict: Box<IsVerdict<G>>,
    pub(crate) is_guessed_in_public: bool,
    looks_alike: Option<Box<LooksAlike<G>>>,
}

/// Two matches that differ only in what `viewer` must not know.
pub struct Fork<'a, G: Game> {
    /// Whose messages are being compared.
    pub viewer: Viewer,
    /// The match as it was played.
    pub original: &'a Match<G>,
    /// The match with the other secret.
    pub changed: &'a Match<G>,
}

impl<G: Game> Secret<G> {
    /// A secret with no way to change it yet.
    pub fn new() -> Self {
        Self {
            hidden_from: To::PLAYERS | To::AUDIENCE,
            change_state: None,
            change_input: None,
            is_revealed: Box::new(|game, _| game.is_over()),
            is_verdict: Box::new(|_, _, _| false),
            is_guessed_in_public: false,
            looks_alike: None,
        }
    }

    /// Edits, through [`Match::game_mut`], what this viewer must not know. It is called in every
    /// phase, and may do nothing where there is no secret.
    pub fn change_state(self, change: impl Fn(&mut Match<G>, Viewer, &mut Rng) + 'static) -> Self {
        Self { change_state: Some(Box::new(change)), ..self }
    }

    /// Rewrites each input that a seat other than the viewer's sends after the fork. Keep a valid
    /// input valid, and leave public ones alone.
    pub fn change_inputs(self, change: impl Fn(&mut G::Input, &mut Rng) + 'static) -> Self {
        Self { change_input: Some(Box::new(change)), ..self }
    }

    /// Says when the viewer may know, in place of the end of the match. No fork starts while this
    /// holds, and a comparison stops just short of the step that makes it hold in both matches.
    pub fn revealed_when(self, is_revealed: impl Fn(&Match<G>, Viewer) -> bool + 'static) -> Self {
        Self { is_revealed: Box::new(is_revealed), ..self }
    }

    /// Describes fog of war: `sight` gives all that the viewer may know now, such as the things in
    /// view and the score. Work it out from the state, and not with the code that draws the frame.
    ///
    /// A change that alters it is thrown away, and a comparison stops just short of the step after
    /// which it differs between the two matches. Until then, the viewer must be sent the same.
    pub fn may_see<T: PartialEq>(self, sight: impl Fn(&Match<G>, Viewer) -> T + 'static) -> Self {
        let looks_alike = move |fork: &Fork<G>| {
            sight(fork.original, fork.viewer) == sight(fork.changed, fork.viewer)
        };
        Self { looks_alike: Some(Box::new(looks_alike)), ..self }
    }

    /// Stops a comparison just short of an input, from the given seat, whose outcome may rightly
    /// depend on the secret, such as a guess at it. To go on past guesses that are wrong in both
    /// matches, look at both in the [`Fork`]. What such an input sends is still searched for the
    /// secret itself, unless it is [guessed in public](Self::guessed_in_public).
    pub fn until_input(
        self,
        is_verdict: impl Fn(&Fork<G>, Seat, &G::Input) -> bool + 'static,
    ) -> Self {
        Self { is_verdict: Box::new(is_verdict), ..self }
    }

    /// Says that everybody may see a guess together with how good it was, as on a shared board.
    /// The kit then makes no guesses of its own.
    pub fn guessed_in_public(self) -> Self {
        Self { is_guessed_in_public: true, ..self }
    }

    /// Checks only these viewers.
    pub fn hidden_from(self, viewers: To) -> Self {
        Self { hidden_from: viewers, ..self }
    }

    pub(crate) fn is_fog(&self) -> bool {
        self.looks_alike.is_some()
    }

    /// Whether the two matches differ in something that the viewer may see.
    pub(crate) fn is_in_view(&self, fork: &Fork<G>) -> bool {
        self.looks_alike.as_ref().is_some_and(|looks_alike| !looks_alike(fork))
    }

    /// A copy of `game` with another secret, unless no change could be kept out of view.
    pub(crate) fn changed(
        &self,
        game: &Match<G>,
        viewer: Viewer,
        rng: &mut Rng,
    ) -> Option<Match<G>> {
        let change = self.change_state.as_ref()?;
        (0..CHANGES_TRIED_IN_FOG).find_map(|_| {
            let mut changed = game.clone();
            change(&mut changed, viewer, rng);
            let is_in_view = self.is_in_view(&Fork { viewer, original: game, changed: &changed });
            (!is_in_view).then_some(changed)
        })
    }

    /// The values that changing the secret alters in `document`, which is the state of `game` with
    /// the view of `knower`.
    pub(crate) fn hidden_values(
        &self,
        game: &Match<G>,
        document: &Value,
        viewer: Viewer,
        knower: Viewer,
        rng: &mut Rng,
    ) -> Vec<Change> {
        if (self.is_revealed)(game, viewer) {
            return Vec::new();
        }
        let copies = (0..CHANGES_TRIED).filter_map(|_| self.changed(game, viewer, rng));
        copies.flat_map(|changed| changes(document, &state_and_view(&changed, knower))).collect()
    }
}

impl<G: Game> Default for Secret<G> {
    fn default() -> Self {
        Self::new()
    }
}
