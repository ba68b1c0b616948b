//! Forks a match, changes a secret in one fork, and compares all that a viewer gets from each.

use std::collections::BTreeMap;
use std::ops::Range;
use std::rc::Rc;

use shindig_core::{Act, Game, Millis, Presence, Rng, Viewer};

use crate::comparison::Comparison;
use crate::coverage::Coverage;
use crate::dealing::Dealing;
use crate::failure::{Check, Failure};
use crate::guesses::Slot;
use crate::guessing::Guessing;
use crate::inputs::{Inputs, damaged};
use crate::message::Message;
use crate::played::Played;
use crate::report::Subject;
use crate::run::{Moment, Run};
use crate::{Fork, Report, Secret, crowd};

const FORKS_IN_A_PHASE: usize = 2;
/// Fog changes all through a phase, and each fork alters only a little of it.
const FORKS_IN_FOG: usize = 12;
/// How far a fork is followed, unless it is a viewer's first, which is followed to the reveal. In a
/// game with frames, inputs do not count, since a crowd sends many between two frames.
const MOMENTS_FOLLOWED: usize = 40;
/// How often in each phase of a match the kit guesses at the secret, for each viewer.
const ROUNDS_OF_GUESSES: usize = 2;

/// The secrecy check, with what it has covered so far.
pub struct Secrecy<'a, G: Game> {
    secret: &'a Secret<G>,
    coverage: Coverage,
    dealing: Dealing,
    pub report: Report,
}

/// One fork being followed.
#[derive(Clone)]
struct Pair<G: Game> {
    viewer: Viewer,
    original: Run<G>,
    changed: Run<G>,
    forked_at: Millis,
    differs: bool,
    comparison: Comparison,
    last_rewritten: Option<Rc<Moment>>,
}

impl<G: Game> Pair<G> {
    fn matches(&self) -> Fork<'_, G> {
        Fork { viewer: self.viewer, original: &self.original.game, changed: &self.changed.game }
    }
}

impl<'a, G: Game> Secrecy<'a, G> {
    pub fn new(secret: &'a Secret<G>) -> Self {
        Self {
            secret,
            coverage: Coverage::default(),
            dealing: Dealing::default(),
            report: Report::on(Subject::Secret),
        }
    }

    pub fn check(
        &mut self,
        played: &Played<G>,
        inputs: &Inputs,
        rng: &mut Rng,
    ) -> Result<(), Failure> {
        self.report.matches += 1;
        self.dealing.watch(played, self.secret, &mut rng.stream("dealing"))?;
        let guess_rng = &mut rng.stream(&format!("guesses {}", self.report.matches));
        let forks = if self.secret.is_fog() { FORKS_IN_FOG } else { FORKS_IN_A_PHASE };
        for viewer in crowd::viewers(played.ending.game.players(), self.secret.hidden_from, rng) {
            let stops = played.sample(forks, rng);
            let mut run = played.opening.clone();
            let mut reach = usize::MAX;
            let mut rounds = BTreeMap::<_, usize>::new();
            for (index, moment) in played.moments().iter().enumerate() {
                run.play(moment, &mut |_, _| {})?;
                if !stops.contains(&index) {
                    continue;
                }
                let Some(mut pair) = self.fork(&run, viewer, rng)? else { continue };
                let compared_before = self.report.compared;
                let reach = std::mem::replace(&mut reach, MOMENTS_FOLLOWED);
                for later in followed(played, index, reach) {
                    if later > index && !self.step(&mut pair, &played.moments()[later], rng)? {
                        break;
                    }
                    if !stops.contains(&later) {
                        continue;
                    }
                    self.probe(&pair, played.input_after(later), inputs, rng)?;
                    let rounds = rounds.entry(played.phase_after(later)).or_default();
                    if pair.differs && *rounds < ROUNDS_OF_GUESSES {
                        *rounds += 1;
                        self.guess(&pair, &played.moments()[later + 1..], inputs, guess_rng)?;
                    }
                }
                if self.report.compared > compared_before {
                    self.report.phases.insert(played.phase_after(index).into());
                }
            }
        }
        Ok(())
    }

    pub fn finish(self) -> Result<Report, Failure> {
        self.dealing.finish()?;
        self.coverage.check(self.secret)?;
        Ok(self.report)
    }

    fn fork(
        &mut self,
        run: &Run<G>,
        viewer: Viewer,
        rng: &mut Rng,
    ) -> Result<Option<Pair<G>>, Failure> {
        let is_seated = run.viewers().any(|seated| seated == viewer);
        if !is_seated || (self.secret.is_revealed)(&run.game, viewer) {
            return Ok(None);
        }
        let original = run.joined_by(viewer)?;
        let forked_at = run.game.now();
        let mut changed = original.clone();
        if let Some(game) = self.secret.changed(&original.game, viewer, rng) {
            changed.game = game;
        }
        let differs = original.checksum()? != changed.checksum()?;
        self.coverage.of(viewer).has_changed |= differs;
        let pair = Pair {
            viewer,
            original,
            changed,
            forked_at,
            differs,
            comparison: Comparison::default(),
            last_rewritten: None,
        };
        Ok((differs || self.secret.change_input.is_some()).then_some(pair))
    }

    /// Has the viewer reconnect and send inputs of their own, each on a fork of the pair.
    fn probe(
        &mut self,
        pair: &Pair<G>,
        likely: Option<&Moment>,
        inputs: &Inputs,
        rng: &mut Rng,
    ) -> Result<(), Failure> {
        let viewer = pair.viewer;
        let now = pair.original.game.now();
        let mut fork = pair.clone();
        self.compare(&mut fork, &pair.original.snapshot(viewer)?, &pair.changed.snapshot(viewer)?)?;
        let Some(seat) = viewer.seat() else { return Ok(()) };
        let mut real = inputs.of_each_kind(rng);
        real.extend(likely.and_then(Moment::input).and_then(|(_, json)| json.parse().ok()));
        let mut probes: Vec<_> = real.iter().map(ToString::to_string).collect();
        probes.extend(real.into_iter().map(|input| damaged(input, rng)));
        for json in probes {
            let goes_on = self.step(&mut fork, &Moment::act(now, Act::Input(seat, json)), rng)?;
            // The engine records only what it accepts, and a refusal leaves the fork fit for use.
            if !goes_on || !fork.original.written.is_empty() {
                fork = pair.clone();
            }
        }
        for change in [Presence::Disconnect, Presence::Reconnect] {
            if !self.step(&mut fork, &Moment::act(now, Act::Presence(seat, change)), rng)? {
                break;
            }
        }
        Ok(())
    }

    fn guess(
        &mut self,
        pair: &Pair<G>,
        later: &[Rc<Moment>],
        inputs: &Inputs,
        rng: &mut Rng,
    ) -> Result<(), Failure> {
        let slots = Slot::all::<G::Input>(inputs.of_each_kind(rng));
        if !slots.is_empty() && !self.secret.is_guessed_in_public {
            let guessing =
                Guessing::new(self.secret, pair.viewer, [&pair.original, &pair.changed])?;
            self.report.guesses += guessing.check(&slots, inputs, later, rng)?;
        }
        Ok(())
    }

    /// Plays a moment in both matches, and says whether the comparison goes on.
    fn step(
        &mut self,
        pair: &mut Pair<G>,
        moment: &Rc<Moment>,
        rng: &mut Rng,
    ) -> Result<bool, Failure> {
        let viewer = pair.viewer;
        let mut rewritten = None;
        if let Some((seat, json)) = moment.input()
            && seat.index() < pair.original.game.players().count()
            && let Ok(mut input) = serde_json::from_str::<G::Input>(json)
        {
            if (self.secret.is_verdict)(&pair.matches(), seat, &input) {
                return Ok(false);
            }
            let change = self.secret.change_input.as_ref().filter(|_| viewer.seat() != Some(seat));
            rewritten = change.and_then(|change| {
                let before = serde_json::to_string(&input).ok()?;
                change(&mut input, rng);
                let after = serde_json::to_string(&input).ok().filter(|after| *after != before)?;
                Some(Moment::act(moment.at, Act::Input(seat, after)))
            });
        }
        let sent = pair.original.show(moment, viewer)?;
        // Rewriting a refused input might make it acceptable, which would change more than a secret.
        let rewritten = rewritten.filter(|_| !pair.original.written.is_empty());
        let changed_sent = pair.changed.show(rewritten.as_ref().unwrap_or(moment), viewer)?;
        if rewritten.is_some() {
            pair.differs = true;
            pair.last_rewritten = rewritten;
            self.coverage.of(viewer).has_changed = true;
        }
        let is_revealed = |run: &Run<G>| (self.secret.is_revealed)(&run.game, viewer);
        if is_revealed(&pair.original) && is_revealed(&pair.changed)
            || self.secret.is_in_view(&pair.matches())
        {
            return Ok(false);
        }
        self.compare(pair, &sent, &changed_sent)?;
        let frames = sent.iter().filter_map(Message::frame).count() as u64;
        if frames == 0 || !pair.differs {
            return Ok(true);
        }
        // Once a change has worn off, as when a hidden shot is spent, more frames prove nothing.
        if self.secret.is_fog() && pair.original.checksum()? == pair.changed.checksum()? {
            return Ok(false);
        }
        self.coverage.of(viewer).frames += frames;
        self.report.frames += frames;
        Ok(true)
    }

    fn compare(
        &mut self,
        pair: &mut Pair<G>,
        original: &[Message],
        changed: &[Message],
    ) -> Result<(), Failure> {
        if let Some(difference) = pair.comparison.first_difference(original, changed) {
            let mut message = format!(
                "{:?} can tell that the secret was changed at {} ms: what they are sent differs \
                 {difference}",
                pair.viewer, pair.forked_at.0
            );
            if let Some(line) = pair.last_rewritten.as_ref().and_then(|moment| moment.line()) {
                message += &format!("\n  last rewritten input: {}", line.trim_end());
            }
            if self.secret.is_fog() {
                message += "\nIf they may know that, add it to what `may_see` gives.";
            }
            return Err(pair.original.fail(Check::Secrecy, message));
        }
        if pair.differs && !original.is_empty() {
            self.coverage.of(pair.viewer).has_compared = true;
            self.report.compared += original.len() as u64;
        }
        Ok(())
    }
}

/// The moments from `first` on, until `reach` of them have counted.
fn followed<G: Game>(played: &Played<G>, first: usize, reach: usize) -> Range<usize> {
    let end = played.moments().len();
    let counts =
        |&index: &usize| G::INFO.frame.is_none() || played.moments()[index].input().is_none();
    first..(first..end).filter(counts).nth(reach).unwrap_or(end)
}
