//! The level's own settings.

use egui::Ui;

use super::form::{row, share};
use crate::app::ui::fields::{self, Number, Text};
use crate::app::ui::view::View;
use crate::geometry::Vec2;

pub fn show(ui: &mut Ui, view: &mut View) {
    let settings = view.settings();
    row(ui, "Name", "A title for the level.", |ui, width| {
        if let Some(name) = Text::new("Level name", width).show(ui, settings.name.as_str()) {
            view.edit_settings("Rename level", move |settings| settings.name = name);
        }
    });
    row(ui, "Length", "How many ticks a run lasts.", |ui, width| {
        if let Some(ticks) = Number::new("Ticks", width).suffix(" ticks").at_least(1.0).whole(ui, settings.ticks) {
            view.edit_settings("Length", move |settings| settings.ticks = ticks);
        }
    });
    let tip = "How many ticks make a second: the rate at which your game runs its collisions.";
    row(ui, "Tick rate", tip, |ui, width| {
        let field = Number::new("Tick rate", width).suffix(" a second").at_least(1.0);
        if let Some(rate) = field.whole(ui, settings.tick_rate) {
            view.edit_settings("Tick rate", move |settings| settings.tick_rate = rate);
        }
    });
    let tip = "The size of your game's screen, drawn from the origin as a guide. It stops nothing.";
    row(ui, "Field", tip, |ui, width| {
        if let Some(on) = fields::flag(ui, "Show a field", "", "", settings.field.is_some()) {
            view.edit_settings("Field", move |settings| settings.field = on.then_some(Vec2::new(800.0, 600.0)));
        }
        let Some(size) = settings.field else { return };
        let width = share(ui, width - 30.0, 2);
        let x = Number::new("Field width", width).prefix("W ").at_least(0.0).float(ui, size.x);
        let y = Number::new("Field height", width).prefix("H ").at_least(0.0).float(ui, size.y);
        if x.is_some() || y.is_some() {
            let size = Vec2::new(x.unwrap_or(size.x), y.unwrap_or(size.y));
            view.edit_settings("Field", move |settings| settings.field = Some(size));
        }
    });
    row(ui, "Touching", "Whether boxes that share only an edge or a corner meet.", |ui, _| {
        if let Some(on) = fields::flag(ui, "Touching hits", "counts as a hit", "", settings.touching_hits) {
            view.edit_settings("Touching hits", move |settings| settings.touching_hits = on);
        }
    });
    let field = Text::new("Level note", ui.available_width()).multiline().hint("A note, shown when the level opens");
    if let Some(note) = field.show(ui, settings.note.as_str()) {
        view.edit_settings("Note", move |settings| settings.note = note);
    }
}
