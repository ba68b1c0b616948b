//! Who may end the host's pause.

use shindig_lobby::{Command::*, MemberId, PauseReason, Role};

use crate::evening::*;

/// Ana has paused a match of hers, Bo's and Cy's. Di watches.
fn paused_by_ana() -> Evening {
    let mut evening = Evening::of(3);
    evening.join_as("Di", Role::Audience).unwrap();
    evening.play("plain");
    evening.order(Lock { locked: true });
    evening.order(Pause { paused: true });
    evening
}

/// Those here whose page offers to resume.
fn offered(evening: &Evening) -> Vec<MemberId> {
    let here = evening.view().members.into_iter().filter(|member| member.connected);
    here.map(|member| member.id).filter(|&id| evening.party.you(id).may_resume).collect()
}

fn resume(evening: &mut Evening, member: MemberId) -> String {
    evening.ask(member, Pause { paused: false })
}

#[test]
fn any_player_may_end_a_pause_whose_owner_has_been_gone_fifteen_seconds() {
    let mut evening = paused_by_ana();
    evening.drop(ANA);
    evening.wait(14);
    assert_eq!((offered(&evening), &*resume(&mut evening, CY)), (vec![], "NOT_HOST"));
    evening.wait(1);
    assert_eq!((evening.view().host, evening.paused()), (Some(BO), Some(PauseReason::Host)));
    assert_eq!(offered(&evening), [BO, CY]);
    assert_eq!([DI, CY].map(|member| resume(&mut evening, member)), ["NOT_HOST", "OK"]);
    assert_eq!((evening.paused(), offered(&evening)), (None, vec![]));
    assert_eq!(evening.ask(CY, Pause { paused: true }), "NOT_HOST");
}

#[test]
fn a_watcher_may_end_it_when_nobody_present_can_become_the_host() {
    let mut evening = paused_by_ana();
    let tv = evening.join_as("Ana", Role::Screen).unwrap();
    [ANA, BO, CY].into_iter().for_each(|member| evening.drop(member));
    evening.wait(15);
    assert_eq!(evening.view().host, Some(ANA));
    assert!(!evening.party.you(tv).may_resume);
    assert_eq!(evening.ask(DI, Abort), "NOT_HOST");
    assert_eq!((offered(&evening), &*resume(&mut evening, DI)), (vec![DI], "OK"));
    assert_eq!(evening.paused(), Some(PauseReason::TooFew));
}

#[test]
fn a_pause_stays_its_owners_when_the_role_passes_and_over_a_restart() {
    let mut evening = paused_by_ana();
    evening.order(HandOver { member: BO });
    evening.crash();
    for name in ["Ana", "Bo", "Cy"] {
        evening.join(name).unwrap();
    }
    assert_eq!(offered(&evening), [ANA, BO]);
    evening.drop(ANA);
    evening.wait(15);
    assert_eq!(offered(&evening), [BO, CY]);
    evening.join("Ana").unwrap();
    assert_eq!(offered(&evening), [ANA, BO]);
    evening.ask(ANA, Leave);
    assert_eq!(offered(&evening), [BO, CY]);
}
