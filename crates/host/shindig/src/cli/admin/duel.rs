//! `shindig admin duel`: accounts, reports and rounds.

use std::time::Duration;

use anyhow::{Context as _, Result, anyhow, bail, ensure};
use serde_json::{Value, json};
use shindig_core::{Millis, Outcome};
use shindig_duel::{Account, Report, Tester};
use shindig_lobby::MatchId;
use shindig_server::duel::DuelStorage;
use shindig_server::{Clock, Storage, StorageError};
use shindig_store::Store;

use super::context::Context;
use crate::cli::output::printable;

/// Several times what a running server needs to abort a round and store that.
const ABORT_TIMEOUT: Duration = Duration::from_secs(10);

/// Run the private duel: issue and revoke accounts, read reports, abort rounds
#[derive(clap::Subcommand)]
pub(super) enum Duel {
    /// Make an account, and print its key, which cannot be shown again
    Issue {
        /// How many to make
        #[arg(long, default_value_t = 1, value_parser = clap::value_parser!(u16).range(1..=1000))]
        count: u16,
    },
    /// List the accounts
    Accounts,
    /// End an account's access for good, and abort its round. Its results and best score are kept
    Revoke {
        /// Its label, such as "Amber Otter 42"
        label: String,
        /// Go ahead; without this it only says what would happen
        #[arg(long)]
        yes: bool,
    },
    /// List the players' reports, newest first
    Reports {
        /// The most to list
        #[arg(long, default_value_t = 100)]
        limit: usize,
    },
    /// List the rounds that are running
    Rounds,
    /// Stop a running round, with no score
    Abort {
        /// The round's id, or the label of one of its players
        round: String,
    },
}

/// One line for a person and one object for a program.
type Line = (String, Value);

impl Duel {
    pub async fn run(self, context: &Context) -> Result<()> {
        let store = match self {
            Self::Issue { .. } => context.database.open().await?,
            _ => context.database.open_existing().await?,
        };
        let done = self.run_on(&store, context).await;
        store.close().await;
        done
    }

    async fn run_on(self, store: &Store, context: &Context) -> Result<()> {
        let list = |lines: Vec<Line>, none: &str| {
            let (texts, values): (Vec<_>, Vec<_>) = lines.into_iter().unzip();
            let texts: Vec<_> = texts.iter().map(printable).collect();
            context.report(&if texts.is_empty() { none.into() } else { texts.join("\n") }, &values)
        };
        match self {
            Self::Issue { count } => {
                let mut lines = Vec::new();
                for _ in 0..count {
                    let (Account { label, .. }, key) = store.issue().await.map_err(failed)?;
                    let text = format!("{label:<20} {}", key.reveal());
                    lines.push((text, json!({ "label": label, "key": key })));
                }
                list(lines, "")?;
                let database = context.database.location()?;
                eprintln!(
                    "Each key signs one player in at /duel, on the server that uses {database}."
                );
                Ok(())
            }
            Self::Accounts => {
                let testers = store.testers().await.map_err(failed)?;
                list(testers.iter().map(account_line).collect(), "There are no accounts.")
            }
            Self::Reports { limit } => {
                let reports = store.reports(limit).await.map_err(failed)?;
                list(reports.iter().map(report_line).collect(), "There are no reports.")
            }
            Self::Rounds => {
                let rounds = store.duel_rounds().await?;
                list(rounds.iter().map(round_line).collect(), "No round is running.")
            }
            Self::Revoke { label, yes } => {
                revoke(store, &label, yes).await.and_then(|line| context.report(&line.0, &line.1))
            }
            Self::Abort { round } => {
                abort(store, &round).await.and_then(|line| context.report(&line.0, &line.1))
            }
        }
    }
}

async fn revoke(store: &Store, label: &str, is_sure: bool) -> Result<Line> {
    let mut testers = store.testers().await.map_err(failed)?.into_iter();
    let tester = testers.find(|tester| is_called(&tester.account, label));
    let Account { id, label } = tester
        .with_context(|| format!("no account is called {label:?}; `accounts` lists them"))?
        .account;
    ensure!(
        is_sure,
        "this would sign {label} out for good, take their seat and abort any round that they are \
         playing, for their rival too. Their results and best score would be kept. Add --yes to do it"
    );
    store.revoke(&id).await.map_err(failed)?;
    Ok((format!("Revoked {label}. Their results are kept."), json!({ "revoked": label })))
}

/// It says that a round was aborted only once that result is stored.
async fn abort(store: &Store, wanted: &str) -> Result<Line> {
    let mut rounds = store.duel_rounds().await?.into_iter();
    let round = rounds
        .find(|(id, players)| id.0 == wanted || players.iter().any(|one| is_called(one, wanted)));
    let (id, _) = round.with_context(|| {
        format!("no running round has the id or the player {wanted:?}; `rounds` lists them")
    })?;
    store.order_abort(Clock::start().now(), &id).await.map_err(failed)?;
    let ended = async {
        loop {
            match store.finished(&id).await.map_err(failed)? {
                Some(finished) => return anyhow::Ok(finished.record.log.final_results.outcome),
                None => tokio::time::sleep(Duration::from_millis(100)).await,
            }
        }
    };
    let ended = tokio::time::timeout(ABORT_TIMEOUT, ended).await;
    match ended.map_err(|_| anyhow!("round {id} has no result yet; is the server running?"))?? {
        Outcome::Aborted => Ok((format!("Aborted round {id}."), json!({ "aborted": id }))),
        Outcome::Completed => bail!("round {id} ended first, and its result stands"),
    }
}

fn is_called(account: &Account, label: &str) -> bool {
    account.label.eq_ignore_ascii_case(label.trim())
}

fn account_line(Tester { account: Account { label, .. }, revoked, best }: &Tester) -> Line {
    let standing = if *revoked { "revoked" } else { "active" };
    let score = best.map_or("no score".into(), |best| format!("best {best}"));
    let text = format!("{label:<20} {standing:<8} {score}");
    (text, json!({ "label": label, "revoked": revoked, "best": best }))
}

fn report_line((at, Report { by, about, complaint, round }): &(Millis, Report)) -> Line {
    let by = &by.label;
    let about = &about.label;
    let date = time::UtcDateTime::UNIX_EPOCH + Duration::from_millis(at.0);
    let when = format!("{} {:02}:{:02} UTC", date.date(), date.hour(), date.minute());
    let place = round.as_ref().map_or("before any round".into(), |id| format!("round {id}"));
    let text = format!("{when}  {by} reported {about}: {complaint:?}, {place}");
    (text, json!({ "at": at, "by": by, "about": about, "complaint": complaint, "round": round }))
}

fn round_line((id, [left, right]): &(MatchId, [Account; 2])) -> Line {
    let text = format!("{id}  {} against {}", left.label, right.label);
    (text, json!({ "id": id, "players": [left.label, right.label] }))
}

fn failed(error: StorageError) -> anyhow::Error {
    anyhow!(error)
}
