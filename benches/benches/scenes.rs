//! Times every scene with criterion.

use criterion::Criterion;

fn main() {
    let mut criterion = Criterion::default().configure_from_args();
    for (name, set_up) in shindig_benches::SCENES {
        // Set up at first use, so that a scene which is filtered out costs nothing.
        let mut step = None;
        criterion.bench_function(name, |timer| timer.iter(step.get_or_insert_with(set_up)));
    }
    criterion.final_summary();
}
