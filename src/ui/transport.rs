//! The buttons that run the level, and the tick shown.

use egui::{Align, Layout, ProgressBar, RichText, Ui};

use super::icons::Icon;
use super::view::View;
use super::{fields, theme};
use crate::editing::command::Command;
use crate::editing::playback::Pace;
use crate::editing::{Request, SPEEDS};
use crate::text::{count, grouped};

pub fn show(ui: &mut Ui, view: &mut View) {
    ui.horizontal(|ui| {
        ui.spacing_mut().item_spacing.x = 2.0;
        view.offer(ui, Command::RunOrPause, {
            let running = view.editor.playback.is_running();
            move |ui| run_button(ui, running)
        });
        ui.add_space(4.0);
        view.icon_button(ui, Command::Reset, Icon::Reset);
        view.icon_button(ui, Command::StepBack, Icon::StepBack);
        view.icon_button(ui, Command::Step, Icon::Step);
        ui.add_space(8.0);
        view.icon_button(ui, Command::PreviousHit, Icon::PreviousHit);
        view.icon_button(ui, Command::NextHit, Icon::NextHit);
        ui.add_space(8.0);
        view.icon_button(ui, Command::ToggleLoop, Icon::Loop);
        speed(ui, view);
        ui.add_space(4.0);
        view.button(ui, Command::TogglePauseOnHit, "Pause on hit");
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| position(ui, view));
    });
}

fn run_button(ui: &mut Ui, running: bool) -> egui::Response {
    let (icon, text) = if running { (Icon::Pause, "Pause") } else { (Icon::Play, "Run") };
    let room = egui::AtomExt::atom_size("", egui::vec2(14.0, 0.0));
    let button = egui::Button::new((room, text)).fill(theme::selected_fill()).min_size(egui::vec2(72.0, 24.0));
    let response = ui.add(button).accessible_name(if running { "Pause the level" } else { "Run the level" });
    icon.paint(ui.painter(), response.rect.left_center() + egui::vec2(14.0, 0.0), theme::text());
    response
}

fn speed(ui: &mut Ui, view: &mut View) {
    let pace = &view.editor.playback.pace;
    let labels = SPEEDS.map(|speed| format!("{speed}×"));
    let current = SPEEDS.iter().position(|&speed| speed == pace.speed).unwrap_or_default();
    if let Some(index) = fields::choice(ui, "Speed", 66.0, &labels.each_ref().map(String::as_str), current) {
        view.send(Request::SetPace(Pace { speed: SPEEDS[index], ..pace.clone() }));
    }
}

fn position(ui: &mut Ui, view: &View) {
    let (playback, settings) = (&view.editor.playback, view.settings());
    if let Some(progress) = playback.progress() {
        let text = RichText::new(format!("Replaying {:.0}%", progress * 100.0)).small();
        ui.add(ProgressBar::new(progress).desired_width(150.0).desired_height(18.0).corner_radius(3).text(text))
            .accessible_name("Replaying");
        return;
    }
    let label = |ui: &mut Ui, text: RichText| ui.add(egui::Label::new(text).truncate());
    let Some(tick) = playback.tick() else { return drop(label(ui, RichText::new("Before the first tick").weak())) };
    if view.editor.document.rig().is_some() {
        let hits = view.editor.overview.latest.hits;
        label(ui, RichText::new(count(hits, "hit")).color(if hits > 0 { theme::contact() } else { theme::weak() }))
            .on_hover_text("In one run of the clip");
        ui.add_space(8.0);
        return drop(label(ui, RichText::new(format!("Tick {tick}")).strong()));
    }
    let seconds = f64::from(tick.0) / f64::from(settings.tick_rate);
    let end = if playback.is_at_end(view.editor.document.level()) { ", the end" } else { "" };
    label(ui, RichText::new(format!("{seconds:.2} s{end}")).weak());
    ui.add_space(8.0);
    label(ui, RichText::new(format!("Tick {}", grouped(tick.0 as usize))).strong());
}
