//! A live game in its tab, with its messages carried by hand.

use super::*;
use crate::app::editor::project::Match;
use crate::app::editor::tab::effect::Effect;
use crate::app::live::Session;
use crate::app::live::tests::TestGame;
use crate::collision::{BoxDef, Tick};
use crate::level::Hits;

struct Watching {
    fixture: Fixture,
    session: Arc<Session>,
    game: TestGame,
}

impl Watching {
    /// Of two knights so far apart.
    fn new(distance: f32) -> Self {
        let mut fixture = Fixture::new();
        fixture.send(Request::Command(Command::Listen));
        let session = fixture.host.state().session.take().unwrap();
        Self { fixture, session, game: TestGame::new(distance) }
    }

    fn run(&mut self, frames: usize) {
        self.game.run(frames, &self.session);
        self.fixture.settle();
    }

    fn command(&mut self, command: Command) {
        assert!(self.editor().can(command), "{command:?}");
        self.fixture.send(Request::Command(command));
    }

    fn editor(&self) -> &Editor {
        &self.fixture.editor
    }

    fn tick(&self) -> u32 {
        self.editor().tab().playback.tick().unwrap().0
    }

    fn hits(&self) -> u32 {
        let run = self.editor().tab().playback.run().unwrap();
        assert_eq!(run.head().mirror.as_ref().unwrap().divergence(), None);
        run.stats().iter().map(|stats| stats.new_hits).sum()
    }

    fn ask_why(&mut self, from: &str, to: &str, tick: u32) -> String {
        self.fixture.send(Request::SelectNamed(vec![from.into(), to.into()]));
        self.fixture.send(Request::Seek(Tick(tick)));
        self.editor().tab().explanation().unwrap().to_string()
    }

    fn notices(&self) -> String {
        let effects = self.editor().tabs().iter().flat_map(|tab| &tab.effects);
        effects
            .filter_map(|effect| if let Effect::Notice { text, .. } = effect { Some(&**text) } else { None })
            .collect()
    }
}

#[test]
fn the_view_follows_the_game_holds_still_while_it_is_paused_and_catches_up() {
    let mut watching = Watching::new(24.0);
    watching.run(21);
    assert_eq!((watching.tick(), watching.hits(), watching.editor().tab().scene.sprites.len()), (19, 1, 2));

    assert!(watching.ask_why("hero/blade", "rival/body", 6).contains("hero/blade hit rival/body"));
    watching.run(200);
    assert_eq!((watching.tick(), watching.editor().items().level().settings.ticks), (6, 20));
    assert_eq!(watching.editor().tab().closest_approach().unwrap().tick, Tick(6));

    watching.command(Command::GoLive);
    assert_eq!(watching.tick(), 219);
    assert!(watching.hits() > 1);
}

#[test]
fn a_miss_is_mended_in_the_character_and_then_hits_in_the_running_game() {
    let mut watching = Watching::new(45.0);
    watching.run(60);
    assert_eq!(watching.hits(), 0);
    assert!(watching.ask_why("hero/blade", "rival/body", 6).contains("px from rival/body"));
    let live = watching.editor().tab().document;

    watching.command(Command::EditCharacter);
    let edited = watching.editor().tab().edited_character().unwrap();
    assert_eq!((edited.clip().name.as_str(), edited.cursor.frame), ("slash", 2));
    watching.fixture.send(Request::Nudge(Vec2::new(12.0, 0.0)));
    watching.run(60);
    assert_eq!(watching.game.duel.actors[1].position().x, 45.0);

    watching.command(Command::Save);
    watching.run(30);
    assert!(watching.game.duel.actors[1].position().x > 45.0);
    assert!(watching.notices().contains("The game now has this Knight, in 2 actors."));
    assert_eq!(watching.game.duel.actors[0].character().sheet.as_deref(), Some("knight.png"));
    watching.fixture.send(Request::Activate(live));
    watching.command(Command::GoLive);
    assert_eq!(watching.hits(), 1);

    // A game that starts again with its own knight gets the saved one too.
    watching.session.disconnect(None);
    watching.game = TestGame::new(45.0);
    watching.run(20);
    assert_eq!((watching.tick(), watching.hits()), (18, 1));
}

#[test]
fn a_miss_is_kept_as_a_test_that_fails_and_a_stretch_as_one_that_passes() {
    let mut watching = Watching::new(45.0);
    watching.run(200);
    let live = watching.editor().tab().document;
    watching.ask_why("hero/blade", "rival/body", 50);
    watching.command(Command::ExpectHit);
    let level = watching.editor().items().level().clone();
    assert_eq!((level.settings.ticks, watching.tick(), &level.expect[0].hits), (61, 30, &Hits::AtLeast(1)));
    assert!(level.test().is_err() && watching.editor().document().has_unsaved_edits());
    assert_eq!(watching.editor().tab().selection().len(), 2);

    watching.fixture.send(Request::Activate(live));
    watching.command(Command::LoopFromHere);
    watching.fixture.send(Request::Seek(Tick(59)));
    watching.command(Command::LoopToHere);
    watching.command(Command::KeepRecording);
    let level = watching.editor().items().level();
    assert_eq!((level.settings.ticks, &*level.settings.note), (10, "Tick 0 here was tick 51 of the game."));
    level.test().unwrap();
}

#[test]
fn the_game_is_paused_and_stepped_and_runs_on_when_the_editor_goes() {
    let mut watching = Watching::new(24.0);
    assert!(!watching.editor().can(Command::PauseGame));
    watching.run(5);
    watching.command(Command::PauseGame);
    watching.run(5);
    assert_eq!(watching.tick(), 3);
    watching.command(Command::StepGame);
    watching.command(Command::StepGame);
    watching.run(5);
    assert_eq!(watching.tick(), 5);

    watching.command(Command::CloseTab);
    assert!(watching.editor().live.is_none());
    watching.game.endpoint.set_open(false);
    assert!(watching.game.link.may_tick());
}

#[test]
fn a_rollback_takes_its_hits_and_its_boxes_out_of_the_view() {
    let mut watching = Watching::new(24.0);
    watching.run(4);
    let snapshot = watching.game.duel.clone();
    watching.game.duel.manager.create_box(BoxDef::circle(1.0).named("shot")).unwrap();
    watching.run(14);
    assert_eq!(watching.hits(), 1);

    watching.game.duel = snapshot;
    let duel = &mut watching.game.duel;
    duel.actors[1].teleport(&mut duel.manager, (200.0, 0.0)).unwrap();
    duel.manager.create_box(BoxDef::circle(1.0).named("spark")).unwrap();
    watching.run(8);
    assert_eq!((watching.tick(), watching.hits()), (10, 0));
    assert_eq!(watching.editor().items().iter().last().unwrap().def.name, "spark");
    assert!(watching.editor().tab().playback.run().unwrap().log().numbers().is_empty());
}

#[test]
fn a_box_that_is_created_late_can_be_asked_about_over_the_whole_run() {
    let mut watching = Watching::new(100.0);
    watching.run(10);
    let manager = &mut watching.game.duel.manager;
    let hurt = manager.layer("hurt").unwrap();
    for _ in 0..2 {
        manager.create_box(BoxDef::circle(1.0).named("shot").at(100.0, -10.0).dst(hurt)).unwrap();
    }
    watching.run(10);
    assert!(watching.ask_why("shot 2", "rival/body", 9).contains("shot 2 hit rival/body"));
    assert_eq!(watching.editor().tab().closest_approach().unwrap().tick, Tick(9));
}

#[test]
fn no_command_edits_a_live_tab_or_saves_it() {
    let mut watching = Watching::new(24.0);
    watching.run(20);
    let live = watching.editor().tab().document;
    let files = watching.fixture.host.texts();
    for command in Command::all().filter(|command| !matches!(command, Command::CloseTab | Command::Quit)) {
        watching.fixture.send(Request::Activate(live));
        watching.ask_why("hero/blade", "rival/body", 6);
        watching.fixture.send(Request::Command(command));
        watching.fixture.send(Request::CloseDialog);
        watching.run(1);
        assert!(watching.editor().project[live].next_undo().is_none(), "{command:?}");
    }
    watching.fixture.send(Request::Activate(live));
    watching.fixture.send(Request::Nudge(Vec2::new(1.0, 0.0)));
    assert!(watching.notices().contains("the game decides that"));
    assert_eq!(watching.fixture.host.texts(), files);
}

#[test]
fn a_name_from_the_game_is_never_opened_and_one_that_two_files_have_is_not_guessed() {
    let mut watching = Watching::new(24.0);
    let knight = watching.fixture.text(KNIGHT);
    watching.fixture.host.write("/secret.ron".as_ref(), knight.replace("Knight", "/secret.ron").as_bytes()).unwrap();
    watching.fixture.host.write("/game/copy.ron".as_ref(), knight.as_bytes()).unwrap();
    let duel = &mut watching.game.duel;
    let secret = Character::from_ron(&watching.fixture.text("/secret.ron")).unwrap();
    duel.actors[1].set_character(&mut duel.manager, &secret.into()).unwrap();
    watching.run(5);
    watching.run(5);

    let matches: Vec<_> = watching.editor().live.as_ref().unwrap().characters.matches().collect();
    assert_eq!(matches, [("/secret.ron", &Match::None), ("Knight", &Match::Several)]);
    assert!(watching.fixture.host.state().reads.iter().all(|path| path.starts_with("/game")));
    assert!(watching.editor().tab().scene.sprites.is_empty());
}
