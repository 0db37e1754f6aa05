//! The line that stands for the hit log while the dock is folded.

use egui::{Button, RichText, Ui};

use crate::app::editor::tab::playback::Run;
use crate::app::ui::theme;
use crate::app::ui::view::View;
use crate::support::text::{count, printable};

/// How many log rows are searched for the latest hit, so that a long log costs a frame little.
const MAX_ROWS_SEARCHED: usize = 1000;

/// Tells whether the line was clicked.
pub fn show(ui: &mut Ui, view: &View) -> bool {
    let text = match view.tab.playback.run() {
        None if view.document.is_live() => RichText::new("The game’s hits will show here").weak(),
        None => RichText::new("Press Run, and hits show here").weak(),
        Some(run) => hits_so_far(run),
    };
    let line = Button::new(text).frame_when_inactive(false).truncate();
    ui.add(line).on_hover_text("Open the hit log").clicked()
}

/// The number of new hits up to the tick shown, and the latest of them.
fn hits_so_far(run: &Run) -> RichText {
    let ticks_run = run.tick().map_or(0, |tick| tick.0 as usize + 1);
    let hits: usize = run.stats().iter().take(ticks_run).map(|stats| stats.new_hits as usize).sum();
    if hits == 0 {
        return RichText::new(format!("No hit up to tick {}", run.tick().unwrap_or_default())).weak();
    }
    let mut text = format!("{} so far", count(hits, "hit"));
    let log = run.log();
    let latest_first = (log.numbers().start..log.first_after(run.tick())).rev().take(MAX_ROWS_SEARCHED);
    if let Some(row) = latest_first.filter_map(|number| log.row(number)).find(|row| row.is_new_hit) {
        let attacker = run.head().name_of_copy(row.from, row.copies[0]);
        let receiver = run.head().name_of_copy(row.to, row.copies[1]);
        text += &printable(&format!(" · {attacker} → {receiver} on tick {}", row.first));
    }
    RichText::new(text).color(theme::contact())
}
