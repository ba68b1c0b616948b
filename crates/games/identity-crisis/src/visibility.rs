//! Who may see what. Every secret reaches a view through this file.

use shindig_core::{LongList, Scene, Seat, To, Viewer};

use crate::state::{Drawn, Guess, Phase, Question};
use crate::versions::FORGIVING_SINCE;
use crate::{
    Attempt, Ballot, Card, Identity, IdentityCrisis, OpenQuestion, PastQuestion, PhaseView,
    PlayerView, Reveal, STOCK_QUESTIONS, View, scoring, traits,
};

/// The audience sees no unsolved card, since its owner can see the big screen.
pub(crate) fn sees_card(game: &IdentityCrisis, viewer: Viewer, seat: Seat) -> bool {
    let is_public = matches!(game.phase, Phase::Results) || game.solved_early(seat);
    is_public || ![Viewer::Audience, Viewer::Player(seat)].contains(&viewer)
}

pub(crate) fn draw(game: &IdentityCrisis, viewer: Viewer, scene: &Scene<IdentityCrisis>) -> View {
    let visible = Visible { game, viewer, scene };
    let me = viewer.seat();
    let settings = scene.settings;
    let still_asking = me.filter(|&seat| !game.early_guesses.has(seat));
    let early_guesser = me.filter(|&seat| game.check_early_guess(seat, settings).is_ok());
    let stakes = early_guesser.map(|seat| scoring::early_stakes(game, seat, settings));
    View {
        phase: visible.phase(),
        ends_at: game.ends_at,
        phase_duration: game.phase.duration(settings),
        turn: game.turn,
        total_turns: game.total_turns(settings),
        question_order: game.order.clone(),
        players: scene.players.seats().map(|seat| visible.player(seat)).collect(),
        other_players_identities: visible.others_cards(),
        my_identity: me.and_then(|seat| visible.card(seat)),
        question_history: visible.history(),
        my_questions_remaining: still_asking
            .map_or(0, |seat| settings.questions_per_player - game.asked(seat)),
        can_early_guess: early_guesser.is_some(),
        early_guess_points: stakes.map(|stakes| stakes.right),
        early_guess_penalty: stakes.map(|stakes| stakes.wrong),
    }
}

pub(crate) fn draw_long_parts(game: &IdentityCrisis, scene: &Scene<IdentityCrisis>) -> Drawn {
    let visible = |viewer| Visible { game, viewer, scene };
    let viewers = To::ALL.viewers(scene.players.count());
    Drawn {
        history: visible(Viewer::Audience).history(),
        history_with_ballots: visible(Viewer::Spectator).history(),
        cards: viewers.map(|viewer| (viewer, visible(viewer).others_cards())).collect(),
    }
}

struct Visible<'a> {
    game: &'a IdentityCrisis,
    viewer: Viewer,
    scene: &'a Scene<'a, IdentityCrisis>,
}

impl Visible<'_> {
    fn phase(&self) -> PhaseView {
        let game = self.game;
        let me = self.viewer.seat();
        let players = self.scene.players;
        let identity = |seat| self.identity(seat).map(|identity| identity.name.clone());
        match &game.phase {
            Phase::AssignmentReveal => PhaseView::AssignmentReveal,
            &Phase::Ask(asker) => PhaseView::Ask {
                is_my_turn: me == Some(asker),
                asker_seat: asker,
                asker_name: self.name(asker),
                asker_identity: identity(asker),
                question_number: game.asked(asker) + 1,
                total_questions: self.scene.settings.questions_per_player,
                suggestions: if me == Some(asker) { self.suggestions(asker) } else { Vec::new() },
                bots_can_answer: self.scene.content.index().has_traits(),
            },
            Phase::Vote(question) => {
                let &Question { asker, ref text, ref votes, .. } = question;
                let (votes_received, total_voters) = votes.progress(question.voters(players));
                let asker_name = self.name(asker);
                PhaseView::Vote {
                    current_question: OpenQuestion {
                        text: text.clone(),
                        asker_seat: asker,
                        asker_name,
                    },
                    asker_identity: identity(asker),
                    can_vote: me.is_some_and(|seat| seat != asker && !votes.has(seat)),
                    my_vote: me.and_then(|seat| question.vote_of(seat)),
                    votes_received,
                    total_voters,
                    ballots: self.ballots(question),
                }
            }
            Phase::VoteResults => PhaseView::VoteResults(
                self.past(game.questions.last().expect("a vote was counted")),
            ),
            Phase::FinalGuess => {
                let guesses = &game.final_guesses;
                let (guesses_received, total_guessers) = guesses.progress(game.guessers(players));
                let guesser = me.filter(|&seat| game.check_final_guess(seat).is_ok());
                let drafter = guesser.filter(|_| self.scene.rules_version >= FORGIVING_SINCE);
                PhaseView::FinalGuess {
                    can_guess: guesser.is_some(),
                    my_draft: drafter
                        .map(|seat| game.drafts.get(&seat).cloned().unwrap_or_default()),
                    has_submitted_guess: me.is_some_and(|seat| guesses.has(seat)),
                    guesses_received,
                    total_guessers,
                }
            }
            Phase::Results => PhaseView::Results { reveals: self.reveals() },
        }
    }

    fn is_spectator(&self) -> bool {
        self.viewer == Viewer::Spectator
    }

    fn name(&self, seat: Seat) -> String {
        self.scene.players.name(seat).into()
    }

    fn identity(&self, seat: Seat) -> Option<&Identity> {
        sees_card(self.game, self.viewer, seat)
            .then(|| self.game.identity(seat, self.scene.content))
    }

    fn card(&self, seat: Seat) -> Option<Card> {
        let Identity { name, category, hints, .. } = self.identity(seat)?;
        let pack = self.scene.content;
        let hints = match self.scene.rules_version {
            FORGIVING_SINCE.. => pack.index().hints(pack, self.game.cards[seat.index()] as usize),
            _ => hints.as_slice(),
        };
        Some(Card {
            seat,
            name: self.name(seat),
            identity: name.clone(),
            category: category.clone(),
            hints: hints.to_vec(),
        })
    }

    fn others_cards(&self) -> LongList<Card> {
        let others = || self.scene.players.seats().filter(|&seat| Some(seat) != self.viewer.seat());
        let is_current = |cards: &LongList<Card>| {
            let visible = others().filter_map(|seat| Some((seat, &self.identity(seat)?.name)));
            visible.eq(cards.iter().map(|card| (card.seat, &card.identity)))
        };
        match self.game.drawn.cards.iter().find(|(viewer, _)| *viewer == self.viewer) {
            Some((_, cards)) if is_current(cards) => cards.clone(),
            _ => others().filter_map(|seat| self.card(seat)).collect(),
        }
    }

    fn player(&self, seat: Seat) -> PlayerView {
        let sees_all = self.is_spectator() || matches!(self.game.phase, Phase::Results);
        let attempt = |guess: &Guess, with_text: bool| Attempt {
            guess: with_text.then(|| guess.text.clone()),
            correct: guess.correct,
            points: guess.points,
        };
        let early = self.game.early_guesses.get(seat);
        let last = self.game.final_guesses.get(seat);
        PlayerView {
            seat,
            name: self.name(seat),
            connected: self.scene.players.is_connected(seat),
            score: if sees_all {
                scoring::points(self.game, seat).iter().map(|(_, points)| points).sum()
            } else {
                early.map_or(0, |guess| guess.points)
            },
            early_guess: early.map(|guess| attempt(guess, self.is_spectator())),
            final_guess: last.filter(|_| sees_all).map(|guess| attempt(guess, true)),
        }
    }

    /// The same for every identity: a list fitted to the card would give it away.
    fn suggestions(&self, asker: Seat) -> Vec<String> {
        let own = self.game.questions.iter().filter(|question| question.asker == asker);
        let used: Vec<_> = own.filter_map(|question| traits::asked_by(&question.text)).collect();
        let unused = STOCK_QUESTIONS.iter().filter(|(key, _)| !used.contains(key));
        unused.map(|&(_, question)| question.into()).collect()
    }

    fn history(&self) -> LongList<PastQuestion> {
        let Drawn { history, history_with_ballots, .. } = &*self.game.drawn;
        let mut history = if self.is_spectator() { history_with_ballots } else { history }.clone();
        let newer = &self.game.questions[history.len()..];
        history.extend(newer.iter().map(|question| self.past(question)));
        history
    }

    fn past(&self, question: &Question) -> PastQuestion {
        PastQuestion {
            question: question.text.clone(),
            asker_seat: question.asker,
            asker_name: self.name(question.asker),
            round_number: question.turn,
            votes: question.tally(),
            majority_answer: question.majority(),
            ballots: self.ballots(question),
        }
    }

    fn ballots(&self, question: &Question) -> Option<Vec<Ballot>> {
        let ballots = question.votes.iter().map(|(seat, &vote)| Ballot { seat, vote });
        self.is_spectator().then(|| ballots.collect())
    }

    fn reveals(&self) -> Vec<Reveal> {
        let rankings = scoring::results(self.game, self.scene).rankings.into_iter();
        let reveals = rankings.filter_map(|ranking| {
            Some(Reveal {
                card: self.card(ranking.seat)?,
                guessed_correctly: self.game.solved_at(ranking.seat).is_some(),
                rank: ranking.rank,
                score: ranking.score,
            })
        });
        reveals.collect()
    }
}
