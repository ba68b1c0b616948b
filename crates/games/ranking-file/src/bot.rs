//! A computer player with opinions.

use shindig_core::{Bot, Rng, Sight};

use crate::round::best_first;
use crate::{Input, PhaseView, RankingFile};

/// The chance of locking in at each thought, which spreads bots over about ten seconds.
const READINESS: f64 = 0.25;

/// Bots share a taste, that of the order in which the pack lists the items, and each strays from
/// it by up to half the list. So they broadly agree, as people do, without forming a bloc.
pub(crate) struct Ranker;

impl Bot<RankingFile> for Ranker {
    fn think(&mut self, sight: &Sight<RankingFile>, rng: &mut Rng) -> Option<Input> {
        let (sorting, hurried) = match &sight.view.phase {
            PhaseView::Ranking(sorting) => (sorting, false),
            PhaseView::LockIn(sorting) => (sorting, true),
            _ => return None,
        };
        let can_submit = sorting.my_ranking.is_some() && !sorting.has_submitted;
        if !can_submit || !(hurried || rng.chance(READINESS)) {
            return None;
        }
        // A stand-in keeps what the person had arranged before they dropped.
        if sorting.has_arranged {
            return sorting.my_ranking.clone().map(|ranking| Input::SubmitRanking { ranking });
        }
        let topic = &sight.view.category;
        let category = sight.content.index().named(&topic.name, sight.content);
        let listed = category.map_or(&topic.items, |category| &category.items);
        let reach = listed.len() as i32 / 2 + 1;
        let opinion = |item: &String| {
            let position = listed.iter().position(|known| known == item).unwrap_or_default();
            position as i32 + rng.between(-reach..=reach)
        };
        let order = best_first(&topic.items.iter().map(opinion).collect::<Vec<_>>());
        let ranking = best_first(&order).into_iter().map(|place| place as u8 + 1).collect();
        Some(Input::SubmitRanking { ranking })
    }
}
