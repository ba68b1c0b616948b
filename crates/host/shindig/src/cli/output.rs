//! What several commands print.

use std::io::{self, BufWriter, StdoutLock, Write};

use serde::Serialize;
use shindig_core::{AnyMatch, Millis, Outcome, is_unprintable};

pub(super) fn stdout() -> BufWriter<StdoutLock<'static>> {
    BufWriter::new(io::stdout().lock())
}

pub(super) fn json_line(out: &mut impl Write, value: &impl Serialize) -> io::Result<()> {
    writeln!(out, "{}", printable(serde_json::to_string(value)?))
}

/// Text from a file or a player, made harmless to a terminal. Compact JSON keeps its meaning.
pub(super) fn printable(text: impl ToString) -> String {
    let mut shown = String::new();
    for c in text.to_string().chars() {
        if is_unprintable(c) {
            shown += &format!("\\u{:04x}", u32::from(c));
        } else {
            shown.push(c);
        }
    }
    shown
}

/// Such as `1:04.250`.
pub(super) fn clock(Millis(ms): Millis) -> String {
    format!("{}:{:02}.{:03}", ms / 60_000, ms / 1000 % 60, ms % 1000)
}

/// The last thing that `sim` and `replay` print.
pub(super) fn results(out: &mut impl Write, game: &dyn AnyMatch, json: bool) -> io::Result<()> {
    let results = game.results();
    if json {
        #[derive(Serialize)]
        struct Line<'a> {
            results: &'a shindig_core::Results,
        }
        json_line(out, &Line { results: &results })?;
        return out.flush();
    }
    let name = |seat| printable(game.players().name(seat));
    let outcome = if results.outcome == Outcome::Completed { "completed" } else { "aborted" };
    let reason =
        results.reason.map(|reason| format!(" ({})", printable(reason))).unwrap_or_default();
    writeln!(
        out,
        "{} {outcome}{reason} after {}",
        game.info().display_name,
        clock(results.duration_ms)
    )?;
    for ranking in &results.rankings {
        let rank = ranking.rank;
        let name = name(ranking.seat);
        let score = ranking.score;
        let team = ranking.team.as_ref().map(|team| format!("  {}", printable(team)));
        writeln!(out, "{rank:>3}. {name:<20} {score:>6}{}", team.unwrap_or_default())?;
    }
    for award in &results.awards {
        let winners: Vec<_> = award.seats.iter().copied().map(name).collect();
        writeln!(out, "{}: {}", printable(&award.title), winners.join(", "))?;
    }
    out.flush()
}
