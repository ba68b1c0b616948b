use serde_json::json;
use shindig_core::{
    Context, Frame, FrameLayout, Game, GameInfo, Group, LongList, Past, Results, Scene, Seat,
    Sharing, Team, Viewer, entities,
};
use shindig_ranking_file::RankingFile;
use shindig_test_games::fragile;

use super::*;

/// Keeps each input in a long list, and counts a few of them where a save does not.
#[derive(Clone, Default, Serialize, Deserialize)]
struct Diary {
    pages: LongList<String>,
    score: u32,
    #[serde(skip)]
    streak: u32,
    #[serde(skip)]
    mood: u32,
}

impl Game for Diary {
    type Settings = ();
    type Content = ();
    type Input = String;
    type View = (LongList<String>, u32);
    type Event = ();
    const INFO: GameInfo = GameInfo::new("diary", "Diary", 3, 3);

    fn start(_: &Past, _: &mut Context<Self>) -> Result<Self, Rejection> {
        Ok(Self::default())
    }

    fn input(&mut self, _: Seat, page: String, _: &mut Context<Self>) -> Result<(), Rejection> {
        match &*page {
            "undo" => self.pages.pop(),
            "smile" => self.mood += 1,
            "hit" => self.streak += 1,
            "cash" => self.score += self.streak,
            "spend" if self.streak == 0 => return Err(Rejection::invalid("No streak.")),
            "share" => self.score += 6 / self.streak,
            _ => self.pages.push(page),
        }
        Ok(())
    }

    fn deadline(&self) -> Option<Millis> {
        Some(Millis::seconds(600))
    }

    fn view(&self, _: Viewer, _: &Scene<Self>) -> Self::View {
        (self.pages.clone(), self.mood)
    }

    fn results(&self, _: &Scene<Self>) -> Results {
        Results::by_score([0; 3])
    }
}

entities! {
    const ENTITIES;
    struct Bird in birds { team: u8 }
}

/// Shows each team a flock of its own ten times a second. An input is the size of the flocks.
#[derive(Clone, Serialize, Deserialize)]
struct Flocks {
    size: u32,
    due: Millis,
}

impl Game for Flocks {
    type Settings = ();
    type Content = ();
    type Input = u32;
    type View = ();
    type Event = ();
    const INFO: GameInfo = GameInfo {
        teams: &["Rooks", "Gulls"],
        frame: Some(FrameLayout { world: &[], seat: &[] }),
        entities: ENTITIES,
        frame_sharing: Sharing::Team,
        frame_interval: Millis(100),
        ..GameInfo::new("flocks", "Flocks", 3, 3)
    };

    fn start(_: &Past, _: &mut Context<Self>) -> Result<Self, Rejection> {
        Ok(Self { size: 1, due: Millis(100) })
    }

    fn input(&mut self, _: Seat, size: u32, _: &mut Context<Self>) -> Result<(), Rejection> {
        self.size = size;
        Ok(())
    }

    fn deadline(&self) -> Option<Millis> {
        Some(self.due)
    }

    fn wake(&mut self, cx: &mut Context<Self>) {
        self.due = cx.now + Millis(100);
        cx.send_frame();
    }

    fn frame(&self, frame: &mut Frame) {
        if let Group::Team(Team(team)) = frame.group {
            (0..self.size).for_each(|key| frame.push_entity(key, Bird { team }));
        }
    }

    fn view(&self, _: Viewer, _: &Scene<Self>) {}

    fn results(&self, _: &Scene<Self>) -> Results {
        Results::by_score([0; 3])
    }
}

fn dev_with(config: Config) -> Arc<DevServer> {
    let registry = Registry::new().with::<fragile::Fragile>().with::<RankingFile>().with::<Diary>();
    Arc::new(DevServer {
        registry: registry.with::<Flocks>(),
        folders: Folders::default(),
        config,
        sandboxes: Mutex::default(),
    })
}

fn dev() -> Arc<DevServer> {
    dev_with(Config::default())
}

/// A turn of a second, in which the first seat sends these.
async fn play(dev: &Arc<DevServer>, inputs: &[Value]) -> Result<Value, Rejection> {
    let acts = inputs.iter().map(|input| Act::Action(Seat(0), input.to_string())).collect();
    let asked = Turn { id: 1, acts, elapsed: Some(Millis(1000)) };
    let played = turn(State(dev.clone()), Json(asked)).await;
    played.map(|Json(played)| json!(played)).map_err(|ApiError(why)| why)
}

/// Deals Ranking File, but for what `changes` says.
async fn deal_with(dev: &Arc<DevServer>, changes: Value) -> Result<SettingValues, Rejection> {
    let mut asked =
        json!({ "id": 1, "game": "ranking-file", "players": 3, "seed": "7", "settings": {} });
    asked.as_object_mut().unwrap().extend(changes.as_object().unwrap().clone());
    let dealt = deal(State(dev.clone()), Json(serde_json::from_value(asked).unwrap())).await;
    dealt.map(|Json(dealt)| dealt.settings).map_err(|ApiError(why)| why)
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
            let fault = play(&dev, &[json!({ when: flaw })]).await.unwrap_err();
            assert!(fault.message.contains(says), "{fault}");
            assert!(journal_of(&dev, 1).await.unwrap().contains(flaw));
        }
    }
}

#[tokio::test]
async fn a_field_that_is_not_saved_fails_as_soon_as_it_matters() {
    let dev = dev();
    for (first, then, says) in [
        ("smile", "hello", "`view[1]` is 0 and not 1"),
        ("hit", "cash", "`state.score` is 0 and not 1"),
        ("hit", "spend", "it refuses an input"),
        ("hit", "share", "it panics"),
    ] {
        deal_with(&dev, json!({ "game": "diary" })).await.unwrap();
        play(&dev, &[json!(first)]).await.unwrap();
        let fault = play(&dev, &[json!(then)]).await.unwrap_err();
        assert!(fault.message.contains(says), "{fault}");
    }
}

#[tokio::test]
async fn a_large_match_is_sent_by_its_change_and_restored_less_often() {
    let dev = dev();
    deal_with(&dev, json!({ "game": "diary" })).await.unwrap();
    play(&dev, &vec![json!("a".repeat(100)); 100]).await.unwrap();
    for (input, patch) in [("b", r#"{"0":{"100":["b"]}}"#), ("undo", r#"{"0":{"length":[100]}}"#)] {
        let news = play(&dev, &[json!(input)]).await.unwrap()["news"].take();
        assert_eq!(news, json!(vec![json!({ "patch": patch, "events": [], "frames": [] }); 4]));
    }
    play(&dev, &[json!("smile")]).await.unwrap();
    let mut turns = 0;
    while play(&dev, &[]).await.is_ok() {
        turns += 1;
        assert!(turns < 30);
    }
    assert!(turns > 10, "{turns}");
}

#[tokio::test]
async fn a_match_plays_on_when_its_journal_is_full() {
    let mut config = Config::default();
    config.limits.journal_bytes = 100;
    let dev = dev_with(config);
    deal_with(&dev, json!({ "game": "diary" })).await.unwrap();
    let long = "long".repeat(20);
    for (page, is_kept, is_told) in
        [("first", true, false), (&long, false, true), ("last", false, false)]
    {
        let played = play(&dev, &[json!(page)]).await.unwrap();
        assert!(played["news"][0]["patch"].as_str().unwrap().contains(page));
        assert_eq!(played["notes"].to_string().contains("journal is full"), is_told);
        assert_eq!(journal_of(&dev, 1).await.unwrap().contains(page), is_kept);
    }
}

#[tokio::test]
async fn each_device_gets_every_frame_of_its_own_group() {
    let dev = dev();
    deal_with(&dev, json!({ "game": "flocks" })).await.unwrap();
    let played = play(&dev, &[]).await.unwrap();
    assert_eq!(played["frames"].as_array().unwrap().len(), 30, "teammates share theirs");
    for (device, birds) in [json!([]), json!([0]), json!([1]), json!([0])].iter().enumerate() {
        let places = played["news"][device]["frames"].as_array().unwrap();
        assert_eq!(places.len(), 10);
        for (place, tenths) in places.iter().zip(1..) {
            let frame = &played["frames"][place.as_u64().unwrap() as usize];
            assert_eq!(frame["at"], 100 * tenths);
            assert_eq!(frame["tables"][0]["values"], *birds);
        }
    }
}

#[tokio::test]
async fn a_frame_past_a_limit_is_the_games_error() {
    let dev = dev();
    deal_with(&dev, json!({ "game": "flocks" })).await.unwrap();
    let fault = play(&dev, &[json!(70_000)]).await.unwrap_err();
    assert_eq!(fault.code, "GAME_ERROR");
    assert!(fault.message.replace(',', "").contains("65536"), "{fault}");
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
