//! The actions that change a box itself, which recordings are full of.

use egui::{ComboBox, Ui};

use super::data;
use crate::collision::{BoxDef, Layers, Repeat};
use crate::declared::{Layer, layer_names};
use crate::geometry::Vec2;
use crate::level::Action;
use crate::text::{count, printable};
use crate::ui::fields::{self, Number, Text};

/// Each starts from the value that the box has, and comes with its tooltip.
pub fn kinds(def: &BoxDef) -> [(Action, &'static str); 16] {
    [
        (Action::Resume, "Switches it on without re-arming it."),
        (Action::Vanish, "Takes it out of play, as if it did not exist."),
        (Action::Appear, "Brings it back after Vanish, without a sweep."),
        (
            Action::Offset(Vec2::ZERO),
            "Puts its centre this far from its position. That is no move, so it is not swept.",
        ),
        (Action::Shape(def.shape.clone()), "Gives it this width and height."),
        (Action::Angle(def.angle), "Turns it to this angle."),
        (Action::Src(def.src), "Puts it on these layers."),
        (Action::Dst(def.dst), "Has it hit these layers."),
        (Action::Swept(!def.swept), "Sets whether the whole of each move is tested."),
        (Action::Owner(def.owner.clone()), "Gives it this owner."),
        (Action::Attack(def.attack.clone()), "Makes it part of this attack."),
        (Action::Target(def.target.clone()), "Makes it part of this target."),
        (Action::Repeat(def.repeat), "Sets how often it may hit one target."),
        (Action::MaxTargets(def.max_targets), "Sets how many targets it may hit. 0 is any number."),
        (Action::Priority(def.priority), "Sets its priority."),
        (Action::Data(def.data.clone()), "Replaces its data."),
    ]
}

pub fn value(ui: &mut Ui, name: &str, width: f32, action: &mut Action, layers: &[Layer]) {
    let name = &format!("{name} value");
    match action {
        Action::Shape(shape) => {
            let (size, width) = (shape.size(), (width - 3.0) / 2.0);
            let [x, y] = [("width", size.x), ("height", size.y)]
                .map(|(side, length)| Number::new(&format!("{name} {side}"), width).at_least(0.0).float(ui, length));
            if x.or(y).is_some() {
                *shape = shape.resized(Vec2::new(x.unwrap_or(size.x), y.unwrap_or(size.y)));
            }
        }
        Action::Angle(angle) => *angle = Number::new(name, width).suffix("°").float(ui, *angle).unwrap_or(*angle),
        Action::Src(used) | Action::Dst(used) => layer_menu(ui, name, width, used, layers),
        Action::Swept(on) => {
            *on = fields::choice(ui, name, width, &["off", "on"], usize::from(*on)).map_or(*on, |index| index == 1)
        }
        Action::Owner(text) | Action::Attack(text) | Action::Target(text) => {
            if let Some(typed) = Text::new(name, width).hint("none").show(ui, text.as_deref().unwrap_or_default()) {
                *text = Some(typed).filter(|typed| !typed.is_empty());
            }
        }
        Action::Repeat(repeat) => repeat_fields(ui, name, width, repeat),
        Action::MaxTargets(most) => {
            *most = Number::new(name, width)
                .whole(ui, most.unwrap_or(0))
                .map_or(*most, |typed| Some(typed).filter(|&typed| typed > 0));
        }
        Action::Priority(priority) => {
            *priority = Number::new(name, width).signed(ui, (*priority).into()).unwrap_or(*priority);
        }
        Action::Data(values) => menu(ui, name, width, count(values.len(), "value"), |ui| {
            ui.set_width(260.0);
            data::table(ui, "Add a value", &[values]).into_iter().for_each(|edit| edit(values));
        }),
        _ => ui.add_space(width + 3.0),
    }
}

fn repeat_fields(ui: &mut Ui, name: &str, width: f32, repeat: &mut Option<Repeat>) {
    const TICKS_WIDTH: f32 = 30.0;
    let (kind, width) = match repeat {
        None => (0, width),
        Some(Repeat::Once) => (1, width),
        Some(Repeat::Every(_)) => (2, width - TICKS_WIDTH - 3.0),
    };
    let chosen = fields::choice(ui, name, width, &["always", "once", "every"], kind);
    if let Some(Repeat::Every(ticks)) = repeat {
        *ticks = Number::new(&format!("{name} ticks"), TICKS_WIDTH).at_least(1.0).whole(ui, *ticks).unwrap_or(*ticks);
    }
    *repeat = chosen.map_or(*repeat, |kind| [None, Some(Repeat::Once), Some(Repeat::Every(10))][kind]);
}

fn layer_menu(ui: &mut Ui, name: &str, width: f32, used: &mut Layers, layers: &[Layer]) {
    let shown = if used.is_empty() { "none".into() } else { layer_names(layers, *used).collect::<Vec<_>>().join(", ") };
    menu(ui, name, width, printable(&shown).into(), |ui| {
        for (index, layer) in layers.iter().enumerate() {
            match fields::flag(ui, &format!("{name} {}", layer.name), &printable(&layer.name), "", used.has(index)) {
                Some(true) => *used |= Layers::only(index),
                Some(false) => *used = *used & !Layers::only(index),
                None => {}
            }
        }
    });
}

fn menu(ui: &mut Ui, name: &str, width: f32, shown: String, contents: impl FnOnce(&mut Ui)) {
    ui.allocate_ui(egui::vec2(width, ui.available_height()), |ui| {
        let list = ComboBox::from_id_salt(name).width(width).truncate().selected_text(shown);
        list.close_behavior(egui::PopupCloseBehavior::CloseOnClickOutside).show_ui(ui, contents);
    });
}
