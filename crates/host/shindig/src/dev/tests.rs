use shindig_ranking_file::RankingFile;
use shindig_test_games::fragile;

use super::*;

fn dev() -> Arc<DevServer> {
    let registry = Registry::new().with::<fragile::Fragile>().with::<RankingFile>();
    Arc::new(DevServer { registry, sandboxes: Mutex::default() })
}

/// Deals Ranking File, but for what `changes` says.
async fn deal_with(dev: &Arc<DevServer>, changes: Value) -> Result<SettingValues, Rejection> {
    let mut asked =
        json!({ "id": 1, "game": "ranking-file", "players": 3, "seed": "7", "settings": {} });
    asked.as_object_mut().unwrap().extend(changes.as_object().unwrap().clone());
    let dealt = deal(State(dev.clone()), Json(serde_json::from_value(asked).unwrap())).await;
    dealt.map(|Json(settings)| settings).map_err(|ApiError(why)| why)
}

async fn journal_of(dev: &Arc<DevServer>, id: u32) -> Option<String> {
    journal(State(dev.clone()), Query(Which { id: Some(id) })).await.ok()
}

#[tokio::test]
async fn a_turn_that_spoils_the_state_fails_with_the_field() {
    let dev = dev();
    for (flaw, says) in fragile::FLAWS {
        for when in ["spoil", "later"] {
            deal_with(&dev, json!({ "game": "fragile", "players": 2 })).await.unwrap();
            let acts = json!([{ "input": [0, { when: flaw }] }]);
            let asked = json!({ "id": 1, "acts": acts, "elapsed": 1000 }).to_string();
            let asked = Json(serde_json::from_str(&asked).unwrap());
            let ApiError(fault) = turn(State(dev.clone()), asked).await.unwrap_err();
            assert!(fault.message.contains(says), "{fault}");
            assert!(journal_of(&dev, 1).await.unwrap().contains(flaw));
        }
    }
}

#[tokio::test]
async fn a_tab_gets_its_own_journal_or_none() {
    let dev = dev();
    deal_with(&dev, json!({ "game": "fragile", "players": 2 })).await.unwrap();
    for id in 2..20 {
        deal_with(&dev, json!({ "id": id + 1, "replaces": id })).await.unwrap();
    }
    assert!(journal_of(&dev, 1).await.unwrap().contains("fragile"));
    assert_eq!(journal_of(&dev, 19).await, None);
    for id in 30..37 {
        deal_with(&dev, json!({ "id": id })).await.unwrap();
    }
    assert_eq!(journal_of(&dev, 1).await, None);
    assert!(journal_of(&dev, 20).await.unwrap().contains("ranking-file"));
}

#[tokio::test]
async fn a_deal_names_what_is_wrong_and_tells_what_is_played() {
    let dev = dev();
    for seed in ["abc", "-1", "1.5"] {
        let why = deal_with(&dev, json!({ "seed": seed })).await.unwrap_err();
        assert!(why.message.starts_with(&format!("The seed cannot be {seed:?}")), "{why}");
    }
    let played = deal_with(&dev, json!({ "settings": { "totalRounds": 99 } })).await.unwrap();
    assert_eq!(played["totalRounds"], 6);
}
