//! The bar above a live game's canvas: whether there is a game, and what can be done with it.

use egui::{Align, Color32, Label, Layout, Panel, RichText, Sense, Ui, vec2};

use super::theme;
use super::view::View;
use crate::app::editor::Request;
use crate::app::editor::command::Command;
use crate::app::editor::listening::Live;
use crate::app::live::Problem;
use crate::support::text::{grouped, printable};

pub fn show(ui: &mut Ui, view: &mut View) {
    let Some(live) = view.editor.live.as_ref().filter(|_| view.document.is_live()) else { return };
    Panel::top("live").frame(theme::panel_frame(10, 4)).show(ui, |ui| {
        ui.allocate_ui_with_layout(
            vec2(ui.available_width(), theme::ROW_HEIGHT),
            Layout::right_to_left(Align::Center),
            |ui| {
                buttons(ui, view, live);
                ui.with_layout(Layout::left_to_right(Align::Center), |ui| status(ui, view, live));
            },
        );
        if let Some(problem) = live.session.problem() {
            ui.horizontal_wrapped(|ui| {
                warning(ui, &problem.to_string());
                if matches!(problem, Problem::Origin(_)) && ui.button("Allow it").clicked() {
                    view.send(Request::AllowOrigin);
                }
            });
        }
        divergence(ui, view, live);
    });
}

/// From the right.
fn buttons(ui: &mut Ui, view: &mut View, live: &Live) {
    if view.editor.can(Command::KeepRecording) {
        view.button(ui, Command::KeepRecording, "Keep as recording");
    }
    if let Some(game) = live.game.as_ref().filter(|game| game.abilities.pauses) {
        view.button(ui, Command::StepGame, "Step game");
        let pausing = egui::Button::new(if game.is_paused { "Resume game" } else { "Pause game" });
        view.offer(ui, Command::PauseGame, |ui| ui.add(pausing.selected(game.is_paused)));
    }
    if view.editor.can(Command::GoLive) {
        view.offer(ui, Command::GoLive, |ui| ui.add(egui::Button::new("Go live").fill(theme::selected_fill())));
    }
}

fn status(ui: &mut Ui, view: &View, live: &Live) {
    let playback = &view.tab.playback;
    let shown = view.items.level().capture.as_ref().zip(playback.tick()).and_then(|(capture, tick)| capture.pass(tick));
    let (color, title) = match &live.game {
        None if view.settings().ticks == 0 => (theme::disabled(), "Listening"),
        None => (theme::disabled(), "The game has left"),
        Some(_) if !playback.is_following() => (theme::selected(), "Looking back"),
        Some(game) if game.is_paused => (theme::selected(), "Game paused"),
        Some(_) if shown.is_none() => (theme::contact(), "Connected"),
        Some(_) => (theme::contact(), "Live"),
    };
    let detail = match shown {
        Some(pass) => format!("game tick {}", grouped(pass.tick as usize)),
        None if live.game.is_some() => "waiting for a tick".into(),
        None => format!("on port {}", live.port),
    };
    dot(ui, color);
    ui.label(RichText::new(title).strong());
    ui.add(Label::new(RichText::new(detail).weak()).truncate());
}

fn dot(ui: &mut Ui, color: Color32) {
    let (rect, _) = ui.allocate_exact_size(vec2(10.0, 10.0), Sense::hover());
    ui.painter().circle_filled(rect.center(), 4.5, color);
}

fn divergence(ui: &mut Ui, view: &mut View, live: &Live) {
    let Some(parted) = view.tab.playback.run().and_then(|run| run.head().mirror.as_ref()?.divergence()) else { return };
    let own = env!("CARGO_PKG_VERSION");
    let other = live.game.as_ref().map(|game| &game.library).filter(|&library| library != own);
    let versions =
        other.map(|library| format!(" The game has Hitscope {library}, and this is {own}.")).unwrap_or_default();
    ui.horizontal_wrapped(|ui| {
        warning(ui, &format!("{parted}{versions}"));
        if ui.button("Go there").clicked() {
            view.send(Request::Seek(parted.tick));
        }
    });
}

fn warning(ui: &mut Ui, text: &str) {
    ui.label(RichText::new(printable(text)).color(theme::miss()));
}
