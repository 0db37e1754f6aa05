//! The playback controls, and the tick shown.

use egui::{Align, Label, Layout, ProgressBar, RichText, Ui, vec2};

use super::icons::Icon;
use super::view::View;
use super::{fields, theme, timeline};
use crate::app::editor::Request;
use crate::app::editor::command::Command;
use crate::app::editor::tab::playback::{PlaybackOptions, SPEEDS};
use crate::support::text::{count, grouped};

const BUTTON_HEIGHT: f32 = 24.0;
/// The width of a level's tick readout. It is fixed, so that the timeline keeps its length during a run.
const READOUT_WIDTH: f32 = 78.0;
/// Below this width, the controls would leave the timeline too short to scrub.
const MIN_WIDTH_FOR_ONE_ROW: f32 = 720.0;
const BLOCK_WIDTH: f32 = 166.0;

/// For a level: the controls, the timeline and the tick in one row. In a narrow window the timeline goes below.
pub fn row_with_timeline(ui: &mut Ui, view: &mut View) {
    let is_one_row = ui.available_width() >= MIN_WIDTH_FOR_ONE_ROW;
    let size = vec2(ui.available_width(), timeline::HEIGHT);
    ui.allocate_ui_with_layout(size, Layout::left_to_right(Align::Center), |ui| {
        ui.spacing_mut().item_spacing.x = 1.0;
        step_buttons(ui, view);
        ui.add_space(6.0);
        hit_buttons(ui, view);
        ui.add_space(6.0);
        view.icon_button(ui, Command::ToggleLoop, Icon::Loop);
        speed(ui, view);
        ui.add_space(8.0);
        let spare_width = (ui.available_width() - READOUT_WIDTH - 2.0).max(0.0);
        if is_one_row {
            timeline::show(ui, view, spare_width);
        } else {
            ui.add_space(spare_width);
        }
        ui.allocate_ui_with_layout(vec2(READOUT_WIDTH, timeline::HEIGHT), Layout::top_down(Align::Max), |ui| {
            ui.spacing_mut().item_spacing.y = 0.0;
            level_readout(ui, view);
        });
    });
    if !is_one_row {
        timeline::show(ui, view, ui.available_width());
    }
}

/// For a character: the controls as a narrow block, which stands beside the taller timeline of frames.
pub fn block(ui: &mut Ui, view: &mut View) {
    ui.vertical(|ui| {
        ui.set_width(BLOCK_WIDTH);
        ui.spacing_mut().item_spacing = vec2(1.0, 1.0);
        ui.horizontal(|ui| step_buttons(ui, view));
        ui.horizontal(|ui| {
            hit_buttons(ui, view);
            ui.add_space(4.0);
            speed(ui, view);
        });
        ui.horizontal(|ui| {
            view.icon_button(ui, Command::ToggleLoop, Icon::Loop);
            view.button(ui, Command::ToggleOnionSkin, "Onion skin");
        });
        ui.horizontal(|ui| character_readout(ui, view));
    });
}

fn step_buttons(ui: &mut Ui, view: &mut View) {
    let is_running = view.tab.playback.is_running();
    view.offer(ui, Command::RunOrPause, |ui| run_button(ui, is_running));
    ui.add_space(3.0);
    view.icon_button(ui, Command::Reset, Icon::Reset);
    view.icon_button(ui, Command::StepBack, Icon::StepBack);
    view.icon_button(ui, Command::Step, Icon::Step);
}

fn hit_buttons(ui: &mut Ui, view: &mut View) {
    view.icon_button(ui, Command::PreviousHit, Icon::PreviousHit);
    view.icon_button(ui, Command::NextHit, Icon::NextHit);
    let pause = view.icon_button(ui, Command::TogglePauseOnHit, Icon::Pause);
    // The timeline's mark for a hit tells this button from Pause.
    let badge = pause.rect.right_bottom() - vec2(5.0, 7.0);
    timeline::diamond(ui.painter(), badge, theme::text());
}

fn run_button(ui: &mut Ui, is_running: bool) -> egui::Response {
    let (icon, text) = if is_running { (Icon::Pause, "Pause") } else { (Icon::Play, "Run") };
    let button = Icon::beside(text).fill(theme::selected_fill()).min_size(vec2(72.0, BUTTON_HEIGHT));
    icon.painted_on(ui.add(button), ui).accessible_name(format!("{text} the level"))
}

fn speed(ui: &mut Ui, view: &mut View) {
    const WIDTH: f32 = 68.0;
    let options = &view.tab.playback.options;
    let labels = SPEEDS.map(|speed| format!("{speed}×"));
    let labels = labels.each_ref().map(String::as_str);
    let current = SPEEDS.iter().position(|&speed| speed == options.speed).unwrap_or_default();
    let list =
        ui.allocate_ui(vec2(WIDTH, theme::ROW_HEIGHT), |ui| fields::choice(ui, "Speed", WIDTH, &labels, current));
    if let Some(index) = list.inner {
        view.send(Request::SetPlayback(PlaybackOptions { speed: SPEEDS[index], ..options.clone() }));
    }
}

fn level_readout(ui: &mut Ui, view: &View) {
    let playback = &view.tab.playback;
    if let Some(progress) = playback.progress() {
        replay_progress(ui, progress);
        return;
    }
    let Some(tick) = playback.tick() else {
        label(ui, RichText::new("Before the").small().weak());
        label(ui, RichText::new("first tick").small().weak());
        return;
    };
    let seconds = f64::from(tick.0) / f64::from(view.settings().tick_rate);
    let end = if playback.is_at_end(&**view.items.level()) && !view.document.is_live() { ", end" } else { "" };
    label(ui, RichText::new(format!("Tick {}", grouped(tick.0 as usize))).strong());
    label(ui, RichText::new(format!("{seconds:.2} s{end}")).small().weak());
}

fn character_readout(ui: &mut Ui, view: &View) {
    let playback = &view.tab.playback;
    if let Some(progress) = playback.progress() {
        replay_progress(ui, progress);
        return;
    }
    let Some(tick) = playback.tick() else {
        label(ui, RichText::new("Before the first tick").weak());
        return;
    };
    label(ui, RichText::new(format!("Tick {tick}")).strong());
    ui.add_space(8.0);
    let hits = view.tab.overview.latest.hits;
    let color = if hits > 0 { theme::contact() } else { theme::weak() };
    label(ui, RichText::new(count(hits, "hit")).color(color)).on_hover_text("In one run of the clip");
}

fn replay_progress(ui: &mut Ui, progress: f32) {
    let text = RichText::new(format!("{:.0}%", progress * 100.0)).small();
    let bar = ProgressBar::new(progress).desired_width(READOUT_WIDTH - 6.0).desired_height(18.0).corner_radius(3);
    ui.add(bar.text(text)).accessible_name("Replaying").on_hover_text("Replaying the level");
}

fn label(ui: &mut Ui, text: RichText) -> egui::Response {
    ui.add(Label::new(text).truncate())
}
