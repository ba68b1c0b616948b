//! One suite for memory, SQLite and PostgreSQL.

/// Makes each `async fn(&Store)` a test on both databases. After `everywhere:`, each takes a
/// `&dyn Storage` and runs on memory too.
macro_rules! suite {
    (everywhere: $($case:ident),* $(,)?) => {
        suite!($($case),*);
        mod memory {
            $(#[tokio::test]
            async fn $case() {
                super::$case(&shindig_server::MemoryStorage::default()).await;
            })*
        }
    };
    ($($case:ident),* $(,)?) => {
        mod sqlite {
            $(#[tokio::test]
            async fn $case() {
                let scratch = shindig_harness::Scratch::sqlite();
                super::$case(&crate::open(&scratch).await).await;
            })*
        }
        mod postgres {
            $(#[tokio::test]
            #[ignore = "needs PostgreSQL"]
            async fn $case() {
                let scratch = shindig_harness::Scratch::postgres();
                super::$case(&crate::open(&scratch).await).await;
            })*
        }
    };
}

/// Makes each `async fn(Scratch)` a test on both databases.
macro_rules! on_scratch {
    ($($case:ident),* $(,)?) => {
        $(mod $case {
            #[tokio::test]
            async fn sqlite() {
                super::$case(shindig_harness::Scratch::sqlite()).await;
            }

            #[tokio::test]
            #[ignore = "needs PostgreSQL"]
            async fn postgres() {
                super::$case(shindig_harness::Scratch::postgres()).await;
            }
        })*
    };
}

mod budgets;
mod commits;
mod duel;
mod history;
mod leaderboards;
mod nodes;
mod outdated;
mod ownership;
mod records;
mod singletons;
mod transfers;
mod upkeep;

async fn open(scratch: &shindig_harness::Scratch) -> shindig_store::Store {
    shindig_store::Store::open(&scratch.database.parse().unwrap()).await.unwrap()
}
