//! Catches a secret that is given away by a guess at it.
//!
//! The two copies of a match cannot be compared across one guess: it is right in only one of them,
//! and everybody may learn that. So each copy gets a guess at its own secret, and the viewer's
//! messages are searched for those guesses. A game is blamed only if all of these hold.
//!
//! - Each copy sends the viewer its own secret, or the guess at it, more often than the other does.
//! - The viewer can tell that the guess was good, since it goes differently in the other copy.
//!   Otherwise it is one wrong guess among many.
//! - The secret is still a secret afterwards.

use std::rc::Rc;

use serde_json::Value;
use shindig_core::{Act, AnyMatch, Game, Match, Presence, Rng, Seat, Viewer};

use crate::changes::{Change, SHORTEST_QUOTATION, changes, state_and_view};
use crate::comparison::Comparison;
use crate::failure::{Check, Failure, catch};
use crate::guesses::{Guess, Slot};
use crate::inputs::Inputs;
use crate::message::Message;
use crate::probe::any_seat;
use crate::run::{Moment, Run};
use crate::{Fork, Secret};

/// Each way is one value of the secret in one field of one kind of input.
const WAYS_AT_A_STOP: usize = 4;
const MOMENTS_FOLLOWED: usize = 6;
const WAKES_FOLLOWED: usize = 3;

/// A match and its copy with another secret, at one moment.
pub struct Guessing<'a, G: Game> {
    secret: &'a Secret<G>,
    viewer: Viewer,
    copies: [&'a Run<G>; 2],
    /// Somebody whose view shows the secret.
    knower: Viewer,
    differences: Vec<Change>,
}

impl<'a, G: Game> Guessing<'a, G> {
    pub fn new(
        secret: &'a Secret<G>,
        viewer: Viewer,
        copies: [&'a Run<G>; 2],
    ) -> Result<Self, Failure> {
        let [original, changed] = copies;
        let knows = |&one: &Viewer| original.view(one).ok() != changed.view(one).ok();
        let knower = [Viewer::Spectator].into_iter().chain(original.viewers()).find(knows);
        let knower = knower.unwrap_or(Viewer::Spectator);
        let differences = differences(copies, knower)?;
        Ok(Self { secret, viewer, copies, knower, differences })
    }

    /// Gives the number of guesses that the viewer could tell were good.
    pub fn check(
        &self,
        slots: &[Slot],
        inputs: &Inputs,
        later: &[Rc<Moment>],
        rng: &mut Rng,
    ) -> Result<u64, Failure> {
        let guesses = self.guesses(slots, rng);
        if guesses.is_empty() {
            return Ok(0);
        }
        let sequel = self.sequel(inputs, later, rng)?;
        guesses.iter().map(|guess| self.follow(guess, &sequel, rng).map(u64::from)).sum()
    }

    /// Guesses from the viewer and from one other seat, where the game would take them.
    fn guesses(&self, slots: &[Slot], rng: &mut Rng) -> Vec<Guess> {
        let answers = self.answers();
        let ways = slots.iter().flat_map(|slot| answers.iter().map(move |&answer| (slot, answer)));
        let mut ways: Vec<_> = ways.filter(|(slot, answer)| slot.fits(&answer.from)).collect();
        rng.shuffle(&mut ways);
        let game = &self.copies[0].game;
        let own_seat = self.viewer.seat();
        let mut others: Vec<_> =
            game.players().seats().filter(|&it| Some(it) != own_seat).collect();
        rng.shuffle(&mut others);
        let in_one_way = |(slot, answer): (&Slot, &Change)| {
            let input = slot.filled(&answer.from);
            let is_taken = |&seat: &Seat| {
                catch(|| game.clone().input_json(game.now(), seat, &input).is_ok()).unwrap_or(true)
            };
            let senders = others.iter().copied().find(is_taken).into_iter();
            let senders = senders.chain(own_seat.filter(is_taken));
            senders.flat_map(|seat| slot.guesses(answer, seat, self.viewer)).collect::<Vec<_>>()
        };
        let tried = ways.into_iter().map(in_one_way).filter(|guesses| !guesses.is_empty());
        tried.take(WAYS_AT_A_STOP).flatten().collect()
    }

    /// The values that differ between the copies, and that a player could name.
    fn answers(&self) -> Vec<&Change> {
        let all = &self.differences;
        let can_be_named = |change: &&Change| match (&change.from, &change.to) {
            (Value::String(from), Value::String(to)) => {
                from.len().min(to.len()) >= SHORTEST_QUOTATION
            }
            // One of many numbers, such as a ship's cell, is rightly given away by a hit.
            (Value::Number(_), Value::Number(_)) => !change.path.contains('['),
            _ => false,
        };
        let mut answers: Vec<_> = all.iter().filter(can_be_named).collect();
        answers.sort_by_cached_key(|answer| (answer.from.to_string(), answer.to.to_string()));
        answers.dedup_by_key(|answer| (&answer.from, &answer.to));
        // A value that only moved, as when two players swap cards, is an answer in both copies.
        answers.retain(|one| !all.iter().any(|it| it.to == one.from || it.from == one.to));
        answers
    }

    /// What happens after a guess. Without the guess, none of it lets the viewer tell the copies
    /// apart, so any difference is the guess's doing.
    fn sequel(
        &self,
        inputs: &Inputs,
        later: &[Rc<Moment>],
        rng: &mut Rng,
    ) -> Result<Vec<Rc<Moment>>, Failure> {
        let game = &self.copies[0].game;
        let mut acts = Vec::new();
        for seat in self.viewer.seat().into_iter().chain([any_seat(game, rng)]) {
            let real = inputs.of_each_kind(rng);
            acts.extend(real.iter().map(|input| Act::Input(seat, input.to_string())));
            acts.extend(
                [Presence::Disconnect, Presence::Reconnect].map(|it| Act::Presence(seat, it)),
            );
        }
        let at_once = acts.into_iter().map(|act| Moment::act(game.now(), act));
        let planned = at_once.chain(later.iter().take(MOMENTS_FOLLOWED).cloned());
        let mut runs = self.copies.map(Run::clone);
        let mut sequel = Vec::new();
        for planned in planned.map(Some).chain([const { None }; WAKES_FOLLOWED]) {
            let wake = runs[0].read(Match::deadline)?.map(Moment::wait);
            let Some(moment) = planned.or(wake) else { break };
            let [mut one, mut other] = runs.clone();
            let is_alike = one.show(&moment, self.viewer)? == other.show(&moment, self.viewer)?;
            if is_alike && !self.is_revealed([&one, &other]) {
                runs = [one, other];
                sequel.push(moment);
            }
        }
        Ok(sequel)
    }

    /// Plays each copy's guess in both copies, and says whether the viewer could tell it was good.
    fn follow(&self, guess: &Guess, sequel: &[Rc<Moment>], rng: &mut Rng) -> Result<bool, Failure> {
        let now = self.copies[0].game.now();
        let [first, second] =
            guess.inputs.clone().map(|json| Moment::act(now, Act::Input(guess.seat, json)));
        let mut own = self.copies.map(Run::clone);
        let mut crossed = [own[1].clone(), own[0].clone()];
        let mut is_noticed = [false; 2];
        let mut quotation = None;
        for moments in [[&first, &second]].into_iter().chain(sequel.iter().map(|one| [one, one])) {
            let mut sent = [Vec::new(), Vec::new()];
            for side in 0..2 {
                sent[side] = own[side].show(moments[side], self.viewer)?;
                is_noticed[side] = is_noticed[side]
                    || sent[side] != crossed[side].show(moments[side], self.viewer)?;
            }
            if self.is_revealed(own.each_ref()) {
                break;
            }
            quotation = quotation.or_else(|| find_quotation(guess, &sent));
            if let Some(quotation) = quotation.as_ref().filter(|_| is_noticed == [true; 2]) {
                if !self.is_still_secret(guess, own.each_ref(), rng)? {
                    break;
                }
                let message = format!(
                    "{:?} learns the secret from seat {}'s input {} at {} ms: {quotation}\n\
                     If they may know by then, say so with revealed_when, or with \
                     guessed_in_public if everybody may see a good guess.",
                    self.viewer, guess.seat.0, guess.inputs[0], now.0
                );
                return Err(own[0].fail(Check::Secrecy, message));
            }
            if is_noticed != [true; 2] && !self.is_verdict(guess) {
                break;
            }
        }
        Ok(is_noticed == [true; 2])
    }

    fn is_verdict(&self, guess: &Guess) -> bool {
        let [original, changed] = self.copies.map(|run| &run.game);
        let fork = Fork { viewer: self.viewer, original, changed };
        let input = serde_json::from_str(&guess.inputs[0]);
        input.is_ok_and(|input| (self.secret.is_verdict)(&fork, guess.seat, &input))
    }

    fn is_revealed(&self, runs: [&Run<G>; 2]) -> bool {
        let [original, changed] = runs.map(|run| &run.game);
        self.secret.is_in_view(&Fork { viewer: self.viewer, original, changed })
            || runs.iter().any(|run| (self.secret.is_revealed)(&run.game, self.viewer))
    }

    /// A right guess may rightly turn a card over, which the author then no longer changes.
    fn is_still_secret(
        &self,
        guess: &Guess,
        runs: [&Run<G>; 2],
        rng: &mut Rng,
    ) -> Result<bool, Failure> {
        let hidden = match self.secret.change_state {
            Some(_) => runs[0].read(|game| {
                let document = state_and_view(game, self.knower);
                self.secret.hidden_values(game, &document, self.viewer, self.knower, rng)
            })?,
            None => differences(runs, self.knower)?,
        };
        let mut places = self.differences.iter().filter(|place| place.from == guess.answers[0]);
        Ok(places.any(|place| hidden.iter().any(|value| value.starts_as(place))))
    }
}

fn differences<G: Game>(runs: [&Run<G>; 2], knower: Viewer) -> Result<Vec<Change>, Failure> {
    let [one, other] = runs.map(|run| run.read(|game| state_and_view(game, knower)));
    Ok(changes(&one?, &other?))
}

/// Describes how each copy's messages hold that copy's secret, if they do.
fn find_quotation(guess: &Guess, sent: &[Vec<Message>; 2]) -> Option<String> {
    if sent[0] == sent[1] {
        return None;
    }
    let texts = sent.each_ref().map(|messages| {
        messages.iter().map(|message| message.text().to_lowercase()).collect::<String>()
    });
    let is_in_excess = |side: usize, value: &Value| {
        let needle = value.to_string().trim_matches('"').to_lowercase();
        texts[side].matches(&needle).count() > texts[1 - side].matches(&needle).count()
    };
    let mut telltales = [&guess.answers].into_iter().chain(&guess.unknown_to_viewer);
    let [one, other] =
        telltales.find(|[one, other]| is_in_excess(0, one) && is_in_excess(1, other))?;
    let difference = Comparison::default().first_difference(&sent[0], &sent[1])?;
    Some(format!("they are sent {one}, and {other} with another secret. It differs {difference}"))
}
