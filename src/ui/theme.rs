//! Colours, each with one meaning, and the style of the widgets.

use egui::{
    Color32, Context, CornerRadius, FontDefinitions, FontFamily, FontId, Frame, Margin, Stroke, TextStyle, Theme, vec2,
};

use crate::collision::Color;
use crate::declared::Layer;

pub const CANVAS: Color32 = Color32::from_rgb(19, 21, 25);
pub const PANEL: Color32 = Color32::from_rgb(30, 33, 38);
pub const FIELD: Color32 = Color32::from_rgb(22, 24, 28);
pub const RAISED: Color32 = Color32::from_rgb(46, 50, 58);
pub const LINE: Color32 = Color32::from_rgb(52, 57, 66);
pub const TEXT: Color32 = Color32::from_rgb(222, 226, 232);
pub const WEAK: Color32 = Color32::from_rgb(150, 157, 168);

pub const ENABLED: Color32 = color32(Color::ENABLED);
pub const DISABLED: Color32 = color32(Color::DISABLED);
/// A contact, a hit, a condition that holds.
pub const CONTACT: Color32 = Color32::from_rgb(74, 222, 128);
/// What keeps a hit from landing, and what needs attention.
pub const MISS: Color32 = Color32::from_rgb(255, 176, 59);
/// The selection, and where the user is.
pub const SELECTED: Color32 = Color32::from_rgb(96, 165, 250);
pub const SELECTED_FILL: Color32 = Color32::from_rgb(38, 72, 120);

/// An actor's box that hits some layer, and one that is only there to be hit.
pub const ATTACK: Color32 = Color32::from_rgb(255, 105, 105);
pub const HURT: Color32 = Color32::from_rgb(103, 199, 232);

/// For layers that have no colour of their own. None is the green of a contact.
pub const LAYERS: [Color32; 6] = [
    Color32::from_rgb(103, 199, 232),
    Color32::from_rgb(232, 112, 112),
    Color32::from_rgb(230, 212, 96),
    Color32::from_rgb(177, 140, 240),
    Color32::from_rgb(196, 160, 128),
    Color32::from_rgb(232, 136, 200),
];

pub const ROW_HEIGHT: f32 = 22.0;

const fn color32(color: Color) -> Color32 {
    Color32::from_rgb(color.r, color.g, color.b)
}

pub fn layer_color(layers: &[Layer], index: usize) -> Color32 {
    layers.get(index).and_then(|layer| layer.color).map_or(LAYERS[index % LAYERS.len()], color32)
}

pub fn body() -> FontId {
    FontId::proportional(13.5)
}

pub fn small() -> FontId {
    FontId::proportional(12.0)
}

pub fn panel(x: i8, y: i8) -> Frame {
    Frame::new().fill(PANEL).inner_margin(Margin::symmetric(x, y))
}

pub fn install(ctx: &Context) {
    let mut fonts = FontDefinitions::default();
    // The monospace font has the arrows that the other lacks.
    let monospace = fonts.families[&FontFamily::Monospace].first().cloned();
    fonts.families.entry(FontFamily::Proportional).or_default().extend(monospace);
    ctx.set_fonts(fonts);
    ctx.set_theme(Theme::Dark);
    // A field must hand over its text before a press elsewhere changes the selection.
    ctx.options_mut(|options| options.input_options.surrender_focus_on = egui::SurrenderFocusOn::Presses);
    ctx.style_mut_of(Theme::Dark, |style| {
        let fonts = [(TextStyle::Body, body()), (TextStyle::Button, body()), (TextStyle::Small, small())];
        style.text_styles.extend(fonts);
        style.text_styles.extend([
            (TextStyle::Heading, FontId::proportional(17.0)),
            (TextStyle::Monospace, FontId::monospace(12.0)),
        ]);
        style.interaction.selectable_labels = false;
        style.spacing.item_spacing = vec2(6.0, 5.0);
        style.spacing.button_padding = vec2(7.0, 3.0);
        style.spacing.interact_size = vec2(24.0, ROW_HEIGHT);
        style.spacing.icon_width = 15.0;
        style.spacing.tooltip_width = 320.0;

        let visuals = &mut style.visuals;
        (visuals.panel_fill, visuals.window_fill, visuals.extreme_bg_color) = (PANEL, PANEL, FIELD);
        (visuals.weak_text_color, visuals.warn_fg_color) = (Some(WEAK), MISS);
        visuals.window_stroke = Stroke::new(1.0, LINE);
        visuals.indent_has_left_vline = false;
        (visuals.selection.bg_fill, visuals.selection.stroke) =
            (SELECTED_FILL, Stroke::new(1.0, Color32::from_rgb(190, 218, 255)));
        let (widgets, lit) = (&mut visuals.widgets, Color32::from_rgb(62, 68, 79));
        widgets.noninteractive.bg_stroke = Stroke::new(1.0, LINE);
        widgets.hovered.bg_stroke = Stroke::NONE;
        widgets.active.bg_stroke = Stroke::new(1.0, SELECTED);
        for (widget, fill, text) in [
            (&mut widgets.noninteractive, PANEL, TEXT),
            (&mut widgets.inactive, RAISED, TEXT),
            (&mut widgets.hovered, lit, Color32::WHITE),
            (&mut widgets.active, lit, Color32::WHITE),
            (&mut widgets.open, lit, Color32::WHITE),
        ] {
            (widget.bg_fill, widget.weak_bg_fill, widget.fg_stroke.color) = (fill, fill, text);
            (widget.corner_radius, widget.expansion) = (CornerRadius::same(3), 0.0);
        }
        (widgets.inactive.bg_fill, widgets.inactive.fg_stroke.width) = (lit, 1.5);
    });
}
