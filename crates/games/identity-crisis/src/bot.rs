//! A computer player that asks stock questions, answers them and narrows its guess.

use shindig_core::{Bot, Difficulty, Rng, Sight};

use crate::{Card, Identity, IdentityCrisis, Input, PhaseView, Vote, traits};

/// How many of the most telling questions it picks among, so that bots do not all ask alike.
const SHORTLIST: usize = 2;

/// A bot thinks on the room's thread, so of a larger pack it knows only this many, evenly spread.
const IDENTITIES_KNOWN: usize = 1000;

#[derive(Default)]
pub(crate) struct Detective {
    /// Whether it saw the deal, once it has seen anything. If not, it is minding a person's seat.
    was_dealt_in: Option<bool>,
}

impl Bot<IdentityCrisis> for Detective {
    fn think(&mut self, sight: &Sight<IdentityCrisis>, rng: &mut Rng) -> Option<Input> {
        let phase = &sight.view.phase;
        let owns_seat = *self.was_dealt_in.get_or_insert(*phase == PhaseView::AssignmentReveal);
        match phase {
            PhaseView::Ask { is_my_turn: true, suggestions, .. } => {
                let case = Case::of(sight);
                if let Some(identity) = case.solution().filter(|_| owns_seat) {
                    return Some(Input::EarlyGuess { guess: identity.name.clone() });
                }
                let question = best_question(suggestions, &case.likeliest(), rng)?;
                Some(Input::AskQuestion { question })
            }
            PhaseView::Vote { can_vote: true, current_question: question, .. } => {
                let mut cards = sight.view.other_players_identities.iter();
                let card = cards.find(|card| card.seat == question.asker_seat)?;
                let answer = traits::asked_by(&question.text)
                    .and_then(|key| look_up(card, sight)?.answer(key));
                Some(answer.map_or(Input::Abstain {}, |vote| Input::Vote { vote }))
            }
            // A draft counts in the end, and the person can change it if they are back by then.
            PhaseView::FinalGuess { my_draft: Some(draft), .. } if !owns_seat => {
                let guess = draft.is_empty().then(|| Case::of(sight).best_guess(rng))??;
                Some(Input::DraftGuess { guess })
            }
            PhaseView::FinalGuess { can_guess: true, .. } => {
                Some(Input::FinalGuess { guess: Case::of(sight).best_guess(rng)? })
            }
            _ => None,
        }
    }
}

/// What the room's answers have told a bot about its card.
struct Case<'a> {
    sight: &'a Sight<'a, IdentityCrisis>,
    /// The identities that fit the answers best.
    suspects: Vec<&'a Identity>,
    /// Whether the answers ruled any out.
    has_leads: bool,
    /// Whether the suspects fit every answer, and no other identity in the pack does.
    is_airtight: bool,
}

impl<'a> Case<'a> {
    fn of(sight: &'a Sight<'a, IdentityCrisis>) -> Self {
        let own = sight.view.question_history.iter().filter(|past| past.asker_seat == sight.seat);
        let clues: Vec<_> = own
            .filter_map(|past| traits::asked_by(&past.question).zip(past.majority_answer))
            .collect();
        let doubt = |identity: &Identity| {
            let misfit = |&(key, heard): &(&str, Vote)| match identity.answer(key) {
                Some(truth) if truth == heard => 0,
                Some(truth) if ![truth, heard].contains(&Vote::Maybe) => 2,
                _ => 1,
            };
            clues.iter().map(misfit).sum::<u32>()
        };
        let known = sight.content.iter().step_by(sight.content.len().div_ceil(IDENTITIES_KNOWN));
        let suspects = least_by(known.clone(), doubt);
        let has_leads = suspects.len() < known.len();
        let knows_all = sight.content.len() <= IDENTITIES_KNOWN;
        let is_airtight = has_leads && knows_all && doubt(suspects[0]) == 0;
        Self { sight, suspects, has_leads, is_airtight }
    }

    /// The one identity that it can be, if that is worth an early guess now.
    fn solution(&self) -> Option<&'a Identity> {
        let mut unseen = self.suspects.iter().filter(|suspect| !self.is_on_table(suspect));
        let is_open = self.is_airtight && self.sight.view.can_early_guess;
        unseen.next().filter(|_| is_open && unseen.next().is_none()).copied()
    }

    /// With no leads it is a blind guess: in a small pack, the others' cards would give it away.
    fn best_guess(&self, rng: &mut Rng) -> Option<String> {
        let suspects = if self.has_leads { self.likeliest() } else { self.suspects.clone() };
        Some(rng.pick(&suspects)?.name.clone())
    }

    /// The suspects that best fit the way that cards are dealt: each once, in different categories,
    /// and about as hard as one another.
    fn likeliest(&self) -> Vec<&'a Identity> {
        let cards = &self.sight.view.other_players_identities;
        let seen = cards.iter().filter_map(|card| look_up(card, self.sight));
        let hardest = seen.map(|identity| identity.difficulty).max().unwrap_or(Difficulty::Hard);
        least_by(self.suspects.iter().copied(), |identity| {
            let shares_category = cards.iter().any(|card| card.category == identity.category);
            (self.is_on_table(identity), shares_category, hardest.max(identity.difficulty))
        })
    }

    fn is_on_table(&self, identity: &Identity) -> bool {
        let mut cards = self.sight.view.other_players_identities.iter();
        cards.any(|card| card.identity == identity.name && card.category == identity.category)
    }
}

fn look_up<'a>(card: &Card, sight: &Sight<'a, IdentityCrisis>) -> Option<&'a Identity> {
    sight.content.index().find(card, sight.content)
}

/// All the identities that tie for the lowest key.
fn least_by<'a, K: Ord>(
    identities: impl Iterator<Item = &'a Identity> + Clone,
    key: impl Fn(&Identity) -> K,
) -> Vec<&'a Identity> {
    let least = identities.clone().map(&key).min();
    identities.filter(|identity| Some(key(identity)) == least).collect()
}

/// A question whose commonest answer leaves the fewest suspects.
fn best_question(questions: &[String], suspects: &[&Identity], rng: &mut Rng) -> Option<String> {
    let mut questions: Vec<_> = questions.iter().collect();
    rng.shuffle(&mut questions);
    questions.sort_by_cached_key(|question| {
        let key = traits::asked_by(question).unwrap_or_default();
        let count =
            |vote| suspects.iter().filter(|suspect| suspect.answer(key) == Some(vote)).count();
        count(Vote::Yes).max(count(Vote::No)).max(count(Vote::Maybe))
    });
    questions.truncate(SHORTLIST);
    rng.pick(&questions).map(|&question| question.clone())
}
