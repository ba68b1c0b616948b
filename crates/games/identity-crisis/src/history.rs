//! The game log, and how a match is listed afterwards.

use serde_json::json;
use shindig_core::{Context, Digest, Filter, FilterKind, Scene, Seat};

use crate::state::{Phase, Question};
use crate::{IdentityCrisis, Tally, Vote, scoring};

type Cx<'a> = Context<'a, IdentityCrisis>;

pub(crate) const FILTERS: &[Filter] = &[
    Filter { key: "guessedCorrectly", label: "Guessed correctly", kind: FilterKind::Boolean },
    Filter { key: "madeEarlyGuess", label: "Guessed early", kind: FilterKind::Boolean },
    Filter { key: "identityCategory", label: "Identity category", kind: FilterKind::Select },
];

pub(crate) fn log_setup(game: &IdentityCrisis, cx: &mut Cx) {
    let assignment =
        |seat| json!({ "seat": seat, "assignedIdentity": game.identity(seat, cx.content).name });
    cx.log_initial_state(json!({
        "identityPool": cx.content.fingerprint(),
        "identityAssignments": cx.players.seats().map(assignment).collect::<Vec<_>>(),
        "questionOrder": game.order,
        "maxQuestionsPerPlayer": cx.settings.questions_per_player,
        "gameSettings": cx.settings,
    }));
}

pub(crate) fn log_question(Question { asker, text, turn, .. }: &Question, cx: &mut Cx) {
    cx.log(
        "question_asked",
        json!({ "askerSeat": asker, "questionText": text, "roundNumber": turn }),
    );
}

pub(crate) fn log_vote(seat: Seat, vote: Vote, cx: &mut Cx) {
    cx.log("vote_cast", json!({ "voterSeat": seat, "vote": vote }));
}

pub(crate) fn log_tally(question: &Question, cx: &mut Cx) {
    let Tally { yes, no, maybe } = question.tally();
    let majority = question.majority();
    cx.log(
        "vote_result",
        json!({ "yes": yes, "no": no, "maybe": maybe, "majorityAnswer": majority }),
    );
}

pub(crate) fn log_guess(
    game: &IdentityCrisis,
    seat: Seat,
    text: &str,
    likeness: Option<f64>,
    cx: &mut Cx,
) {
    let correct = likeness.is_some();
    let score = likeness.unwrap_or_default();
    let mut payload =
        json!({ "seat": seat, "guess": text, "correct": correct, "matchScore": score });
    if matches!(game.phase, Phase::FinalGuess) {
        cx.log("final_guess", payload);
    } else {
        payload["roundNumber"] = game.turn.into();
        cx.log("early_guess", payload);
    }
}

pub(crate) fn log_reveals(game: &IdentityCrisis, cx: &mut Cx) {
    for seat in cx.players.seats() {
        let (agreed, cast) = scoring::voting_record(game, seat);
        let payload = json!({
            "seat": seat,
            "assignedIdentity": game.identity(seat, cx.content).name,
            "guessedCorrectly": game.solved_at(seat).is_some(),
            "votesWithMajority": agreed,
            "votesCast": cast,
        });
        cx.log("identity_reveal", payload);
    }
}

pub(crate) fn digest(game: &IdentityCrisis, scene: &Scene<IdentityCrisis>) -> Digest {
    let seats = scene.players.seats();
    let total = scene.players.count();
    let correct = seats.clone().filter_map(|seat| game.solved_at(seat)).count();
    let identities = seats.clone().map(|seat| &game.identity(seat, scene.content).name);
    let questions = game.questions.iter().map(|question| &question.text);
    let facts = seats.map(|seat| {
        json!({
            "guessedCorrectly": game.solved_at(seat).is_some(),
            "madeEarlyGuess": game.early_guesses.has(seat),
            "identityCategory": game.identity(seat, scene.content).category,
        })
    });
    Digest {
        summary: format!("{correct}/{total} correct guesses — Identity deduction"),
        search: identities.chain(questions).cloned().collect(),
        facts: facts.collect(),
    }
}
