//! The advisory lock. A lone server or a restore has it alone, and nodes share it.

use std::sync::Arc;
use std::sync::atomic::{AtomicI64, Ordering::Relaxed};
use std::time::Duration;

use sqlx::postgres::PgConnectOptions;
use tokio::time::{sleep, timeout};

use super::{IS_WRITABLE, connect};
use crate::connection::Connection;
use crate::error::{Error, Result};
use crate::sql::{Sql, row};

/// One lock for each schema.
const KEY: &str = "hashtext('shindig'), hashtext(current_schema())";

const LOCK_NOT_AVAILABLE: &str = "55P03";

const CHECK_INTERVAL: Duration = Duration::from_secs(1);
const CHECK_TIMEOUT: Duration = Duration::from_secs(3);

pub(super) async fn take(connection: &mut Connection) -> Result<()> {
    wait_for(connection, "pg_advisory_lock").await
}

pub(super) async fn share(connection: &mut Connection) -> Result<()> {
    wait_for(connection, "pg_advisory_lock_shared").await
}

/// It waits a moment, for the session of a server that has just died.
async fn wait_for(connection: &mut Connection, function: &str) -> Result<()> {
    let take = format!("SET lock_timeout = '3s'; SELECT {function}({KEY}); RESET lock_timeout");
    match connection.script(&take).await {
        Err(error) if error.code().as_deref() == Some(LOCK_NOT_AVAILABLE) => Err(Error::InUse),
        taken => taken,
    }
}

/// Holds the lock, and takes it again whenever its session is lost or the primary moves. Writes
/// do not wait for that, since the fence keeps them safe.
pub(super) async fn keep(holder: Connection, options: PgConnectOptions, fence: Arc<AtomicI64>) {
    let mut holder = Some(holder);
    loop {
        sleep(CHECK_INTERVAL).await;
        let next = async {
            match holder.take() {
                Some(holder) => if_it_answers(holder, Sql::new(IS_WRITABLE, row![])).await,
                None => if_it_answers(connect(&options).await.ok()?, retake(&fence)).await,
            }
        };
        holder = timeout(CHECK_TIMEOUT, next).await.ok().flatten();
    }
}

/// A server that another has replaced must not keep that one's successor out.
fn retake(fence: &AtomicI64) -> Sql {
    let retake = format!(
        "SELECT 'yes' WHERE CASE WHEN ? = 0 OR EXISTS (SELECT FROM shindig_nodes WHERE fence = ?) \
         THEN pg_try_advisory_lock({KEY}) END"
    );
    let fence = fence.load(Relaxed);
    Sql::new(&retake, row![fence, fence])
}

async fn if_it_answers(mut connection: Connection, question: Sql) -> Option<Connection> {
    question.value::<String>(&mut connection).await.ok().flatten().map(|_| connection)
}
