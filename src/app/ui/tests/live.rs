//! The bar and the panels of a live game.

use super::*;
use crate::app::cli::Listening;
use crate::app::live::tests::TestGame;

fn listening() -> Window {
    let listening = Listening { port: 0, allowed_origins: Vec::new() };
    Window::opening(Request::Listen(listening), tempfile::tempdir().unwrap().into())
}

#[test]
fn a_game_is_watched_paused_asked_about_and_kept() {
    let mut window = listening();
    assert!(window.has("Listening") && !window.has("Keep as recording"));
    let session = &window.editor().live.as_ref().unwrap().session.clone();
    let mut game = TestGame::new(24.0);
    game.run(21, session);
    window.run_until(|window| window.has("game tick 20"));
    assert!(window.has("1 hit so far") || window.has("hero/blade rival/body"));
    assert!(window.has("No open file has this name."));

    window.click("Pause game");
    game.run(5, session);
    window.click("Step game");
    game.run(5, session);
    window.run_until(|window| window.has("game tick 21") && window.has("Game paused"));

    window.click("Previous hit");
    window.select(&["hero/blade", "rival/body"]);
    assert!(window.has("Looking back") && window.has("Hit on tick 6") && window.has("Knight, frame 2 of slash"));
    window.click("Go live");
    session.disconnect(Some("a message is malformed".into()));
    window.settle();
    assert!(window.has("The game has left") && window.has("The game was disconnected: a message is malformed."));

    window.click("Keep as recording");
    window.run_until(|window| !window.editor().document().is_live());
    assert!(window.editor().document().has_unsaved_edits() && window.editor().items().level().settings.ticks == 21);
}

#[test]
fn a_page_that_was_refused_can_be_let_in() {
    let mut window = listening();
    let session = window.editor().live.as_ref().unwrap().session.clone();
    assert!(!session.admits(Some("https://game.example")));
    window.settle();
    assert!(window.has("A web page from https://game.example was refused"));
    window.click("Allow it");
    assert!(session.admits(Some("https://game.example")) && !session.admits(Some("https://other.example")));
}
