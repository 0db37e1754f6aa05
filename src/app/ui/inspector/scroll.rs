//! The inspector's scroll area, which stays where the user left it.

use egui::{Id, ScrollArea, Ui, UiBuilder};

use crate::app::ui::{theme, widgets};

/// How much of the contents stays in sight when they have become shorter than the scroll position.
const MIN_HEIGHT_IN_SIGHT: f32 = 200.0;

/// Keeps one scroll position for each `subject`, in egui's persisted memory, so it outlasts tabs and restarts.
pub fn area(ui: &mut Ui, subject: &'static str, contents: impl FnOnce(&mut Ui)) {
    let id = Id::unique(("inspector", subject));
    let offset_id = id.with("offset");
    let last_offset: f32 = ui.data_mut(|data| data.get_persisted(offset_id)).unwrap_or_default();
    let viewport_height = ui.available_height();
    ui.scope_builder(UiBuilder::new().scope_id(id), |ui| {
        let output = ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
            let height = theme::panel_frame(8, 6).show(ui, contents).response.rect.height();
            widgets::follow_focus(ui);
            // Shorter contents are padded, or selecting a box with fewer rows would scroll the area back.
            let kept_offset = last_offset.min(height - MIN_HEIGHT_IN_SIGHT);
            if kept_offset > 0.0 {
                let bottom = ui.min_rect().top() + kept_offset + viewport_height;
                ui.expand_to_include_y(bottom);
            }
        });
        ui.data_mut(|data| data.insert_persisted(offset_id, output.state.clamped_offset().y));
    });
}
