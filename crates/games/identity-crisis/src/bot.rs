//! A computer player that asks stock questions, answers them and narrows its guess.

use shindig_core::{Bot, Difficulty, Rng, Sight};

use crate::{Card, Identity, IdentityCrisis, Input, Stage, Vote, traits};

/// How many of the most telling questions it picks among, so that bots do not all ask alike.
const SHORTLIST: usize = 2;

/// A bot thinks on the room's thread, so of a larger pack it knows only this many, evenly spread.
const IDENTITIES_KNOWN: usize = 1000;

pub(crate) struct Detective;

impl Bot<IdentityCrisis> for Detective {
    fn think(&mut self, sight: &Sight<IdentityCrisis>, rng: &mut Rng) -> Option<Input> {
        match &sight.view.stage {
            Stage::Ask { is_my_turn: true, suggestions, .. } => match suspects(sight)[..] {
                [only] if sight.view.can_early_guess => {
                    Some(Input::EarlyGuess { guess: only.name.clone() })
                }
                ref suspects => Some(Input::AskQuestion {
                    question: best_question(suggestions, suspects, rng)?,
                }),
            },
            Stage::Vote { can_vote: true, current_question: question, .. } => {
                let mut cards = sight.view.other_players_identities.iter();
                let card = cards.find(|card| card.seat == question.asker_seat)?;
                let answer = traits::asked_by(&question.text)
                    .and_then(|key| look_up(card, sight)?.answer(key));
                Some(answer.map_or(Input::Abstain {}, |vote| Input::Vote { vote }))
            }
            Stage::FinalGuess { can_guess: true, .. } => {
                Some(Input::FinalGuess { guess: rng.pick(&suspects(sight))?.name.clone() })
            }
            _ => None,
        }
    }
}

fn is_on(card: &Card, identity: &Identity) -> bool {
    card.identity == identity.name && card.category == identity.category
}

fn look_up<'a>(card: &Card, sight: &Sight<'a, IdentityCrisis>) -> Option<&'a Identity> {
    sight.content.index().find(card, sight.content)
}

/// The identities that best fit the room's answers and, after that, the way that cards are dealt:
/// in different categories, and about as hard as one another.
fn suspects<'a>(sight: &Sight<'a, IdentityCrisis>) -> Vec<&'a Identity> {
    let cards = &sight.view.other_players_identities;
    let own = sight.view.question_history.iter().filter(|past| past.asker_seat == sight.seat);
    let clues: Vec<_> =
        own.filter_map(|past| traits::asked_by(&past.question).zip(past.majority_answer)).collect();
    let seen = cards.iter().filter_map(|card| look_up(card, sight));
    let hardest = seen.map(|identity| identity.difficulty).max().unwrap_or(Difficulty::Hard);
    let doubt = |identity: &Identity| {
        let misfit = |&(key, heard): &(&str, Vote)| match identity.answer(key) {
            Some(truth) if truth == heard => 0,
            Some(truth) if ![truth, heard].contains(&Vote::Maybe) => 2,
            _ => 1,
        };
        let shares_category = cards.iter().any(|card| card.category == identity.category);
        (clues.iter().map(misfit).sum::<u32>(), shares_category, hardest.max(identity.difficulty))
    };
    let known = sight.content.iter().step_by(sight.content.len().div_ceil(IDENTITIES_KNOWN));
    let unseen = known.filter(|identity| !cards.iter().any(|card| is_on(card, identity)));
    let least = unseen.clone().map(doubt).min();
    unseen.filter(|identity| Some(doubt(identity)) == least).collect()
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
