//! What the server counts for its operator.

use prometheus_client::metrics::gauge::Gauge;
use prometheus_client::metrics::histogram::{Histogram, exponential_buckets};
use prometheus_client::metrics::{counter::Counter, family::Family};
use shindig_core::Rejection;

pub(crate) type ByLabel<M> = Family<[(&'static str, String); 1], M>;

/// What is counted as it happens. The rest is read when it is asked for. Clones share the counts.
#[derive(Clone)]
pub(crate) struct Metrics {
    pub tick_lateness: Histogram,
    pub commits: Histogram,
    pub failed_commits: Counter,
    pub results: Counter,
    pub disk_bytes: Gauge,
    pub refusals: ByLabel<Counter>,
}

impl Metrics {
    pub fn new() -> Self {
        let seconds = || Histogram::new(exponential_buckets(0.001, 2.0, 13));
        Self {
            tick_lateness: seconds(),
            commits: seconds(),
            failed_commits: Counter::default(),
            results: Counter::default(),
            disk_bytes: Gauge::default(),
            refusals: ByLabel::default(),
        }
    }

    pub fn count_refusal(&self, why: &Rejection) {
        self.refusals.get_or_create(&[("code", why.code.to_string())]).inc();
    }
}
