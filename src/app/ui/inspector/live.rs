//! A live game's characters, or one of its boxes as it is on the tick shown. Nothing here can be edited.

use egui::{Label, RichText, Ui};

use super::data::written;
use super::form::{row, section};
use crate::app::editor::Request;
use crate::app::editor::command::Command;
use crate::app::editor::items::{Item, ItemKey};
use crate::app::editor::project::Match;
use crate::app::editor::tab::focus::Focus;
use crate::app::editor::tab::scene::Presence;
use crate::app::ui::view::View;
use crate::app::ui::widgets;
use crate::collision::{BoxDef, Layers, Repeat};
use crate::geometry::Shape;
use crate::layer::layer_names;
use crate::support::text::{count, printable};

pub fn show(ui: &mut Ui, view: &mut View) {
    let keys = match view.tab.focus {
        Focus::Pair(from, to) => vec![from, to],
        Focus::Among(only, _) => vec![only],
        Focus::Nothing => return game(ui, view),
    };
    for (index, item) in keys.into_iter().filter_map(|key| view.items.get(key)).enumerate() {
        if index > 0 {
            ui.separator();
        }
        ui.push_id(index, |ui| a_box(ui, view, item, index == 0));
    }
}

fn game(ui: &mut Ui, view: &mut View) {
    widgets::header(ui, "Game", |_| {});
    let Some(live) = &view.editor.live else { return };
    if view.settings().ticks == 0 {
        return widgets::hint(ui, "Closing this tab stops the listening.");
    }
    widgets::hint(ui, "Select a box to see it as it is on the tick shown.");
    if live.game.as_ref().is_some_and(|game| !game.abilities.pauses) {
        widgets::hint(ui, "A game that asks its link whether it may tick can be paused from here.");
    }
    if live.characters.matches().next().is_none() {
        return;
    }
    section(ui, "Characters", None, |ui| {
        for (name, found) in live.characters.matches() {
            let title = if name.is_empty() { "Unnamed".into() } else { printable(name) };
            row(ui, &title, "", |ui, _| match found {
                Match::One(path) => {
                    let file = path.file_name().unwrap_or_default().to_string_lossy();
                    if ui.button(printable(&file)).on_hover_text("Open it. Saving it reaches the game.").clicked() {
                        view.send(Request::Open(path.clone()));
                    }
                }
                Match::Several => widgets::hint(ui, "Several files have this name. Give each its own."),
                Match::None if name.is_empty() => widgets::hint(ui, "Give it a name, so that it can be found."),
                Match::None => widgets::hint(ui, "No open file has this name."),
            });
        }
        if live.characters.matches().any(|(_, found)| *found == Match::None) {
            view.button(ui, Command::OpenFolder, "Open the game’s folder…");
        }
    });
}

fn a_box(ui: &mut Ui, view: &mut View, item: Item, offers_character: bool) {
    ui.add(Label::new(RichText::new(printable(&item.def.name)).size(15.0).strong()).truncate());
    let stage = view.tab.playback.shown();
    let Some(def) = stage.id(item.key).and_then(|id| stage.manager().def(id).ok()) else {
        return widgets::hint(ui, "It does not exist on this tick.");
    };
    if let Some(frame) = view.tab.game_frame(item.key) {
        fact(ui, "Actor", format!("{}, frame {} of {}", frame.character, frame.frame, frame.clip));
        if offers_character && view.editor.can(Command::EditCharacter) {
            row(ui, "", "", |ui, _| _ = view.button(ui, Command::EditCharacter, "Edit this frame"));
        }
    }
    place(ui, view, item.key, &def);
    let names = |layers: Layers| layer_names(view.items.layers(), layers).collect::<Vec<_>>().join(", ");
    for (label, layers) in [("Is on", def.src), ("Hits", def.dst)] {
        fact(ui, label, if layers.is_empty() { "nothing".into() } else { names(layers) });
    }
    let rules = rules(&def, names(def.stopped_by));
    if !rules.is_empty() {
        fact(ui, "Rules", rules.join(", "));
    }
    for (label, name) in [("Owner", &def.owner), ("Attack", &def.attack), ("Target", &def.target)] {
        if let Some(name) = name {
            fact(ui, label, name.clone());
        }
    }
    if !def.data.is_empty() {
        let values: Vec<_> = def.data.iter().map(|(key, value)| format!("{key}\u{a0}{}", written(value))).collect();
        fact(ui, "Data", values.join(", "));
    }
}

fn place(ui: &mut Ui, view: &View, key: ItemKey, def: &BoxDef) {
    let short = |number: f32| (number * 100.0).round() / 100.0 + 0.0;
    match view.tab.scene.get(key).map(|shown| shown.presence) {
        Some(Presence::Unplaced) => return fact(ui, "State", "not placed on this tick".into()),
        Some(Presence::Disabled) => fact(ui, "State", "disabled".into()),
        _ => {}
    }
    fact(ui, "Centre", format!("{}, {}", short(def.at.x), short(def.at.y)));
    let size = def.shape.size();
    let shape = match def.shape {
        Shape::Rect(..) => "rectangle",
        Shape::Circle(_) => "circle",
        Shape::Capsule(..) => "capsule",
        Shape::Polygon(_) => "polygon",
    };
    let turn = if def.angle == 0.0 { String::new() } else { format!(", at {}°", short(def.angle)) };
    fact(ui, "Shape", format!("{shape}, {} × {}{turn}", short(size.x), short(size.y)));
}

fn rules(def: &BoxDef, stopped_by: String) -> Vec<String> {
    let repeat = def.repeat.map(|repeat| match repeat {
        Repeat::Once => "hits once".into(),
        Repeat::Every(ticks) => format!("hits every {}", count(ticks as usize, "tick")),
    });
    let rules = [
        def.swept.then(|| "swept".into()),
        def.swing.then(|| "swing".into()),
        repeat,
        def.max_targets.map(|most| format!("at most {}", count(most as usize, "target"))),
        (def.priority != 0).then(|| format!("priority {}", def.priority)),
        (!stopped_by.is_empty()).then(|| format!("stopped by {stopped_by}")),
        def.clash.map(|clash| format!("clash {clash}")),
        (def.invulnerable_for > 0)
            .then(|| format!("invulnerable for {}", count(def.invulnerable_for as usize, "tick"))),
        def.kind.map(|kind| format!("{kind:?}").to_lowercase()),
    ];
    rules.into_iter().flatten().collect()
}

fn fact(ui: &mut Ui, label: &str, text: String) {
    row(ui, label, "", |ui, _| _ = ui.add(Label::new(printable(&text)).wrap()));
}
