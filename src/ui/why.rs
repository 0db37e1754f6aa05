//! The Why panel: the conditions of a hit for a pair, or the nearest misses of one box.

use egui::{Label, RichText, ScrollArea, Ui, vec2};
use egui_plot::{HLine, Line, MarkerShape, Points};

use super::icons::Icon;
use super::inspector::written_value;
use super::view::View;
use super::{plot, theme, widgets};
use crate::collision::Explanation;
use crate::editing::Request;
use crate::editing::analysis::{Approach, GapSample};
use crate::editing::command::Command;
use crate::editing::focus::Focus;
use crate::editing::why::{Condition, Status, checklist, fixes};
use crate::level::ItemKey;
use crate::replay::Outcome;
use crate::text::printable;

pub fn show(ui: &mut Ui, view: &mut View) {
    let focus = view.editor.focus;
    widgets::header(ui, "Why", |ui| {
        if let Focus::Pair(from, to) = focus {
            view.icon_button(ui, Command::SwapPair, Icon::Swap);
            ui.add(Label::new(printable(&format!("{} → {}", view.name(from), view.name(to)))).truncate());
        }
    });
    ScrollArea::vertical().id_salt("why").auto_shrink(false).show(ui, |ui| match focus {
        Focus::Nothing if view.editor.document.rig().is_some() => {
            widgets::hint(ui, "Choose a dummy in the inspector, and this tells whether the clip hits it.")
        }
        Focus::Nothing => {
            let hint = "Select a box to see its nearest misses over the whole run.\n\n\
                Select two to see why one does or does not hit the other: Shift adds a box on the canvas, and Ctrl in the list.";
            widgets::hint(ui, &super::keys::in_words(ui.ctx(), hint))
        }
        Focus::Among(..) => nearest_misses(ui, view),
        Focus::Pair(from, to) => pair(ui, view, [from, to]),
    });
}

fn nearest_misses(ui: &mut Ui, view: &mut View) {
    let inquiry = &view.editor.inquiry;
    if inquiry.has_failed {
        return widgets::hint(ui, "The level could not be replayed.");
    }
    if inquiry.latest.focus != view.editor.focus {
        return widgets::hint(
            ui,
            &format!("Replaying the level… {:.0}%", inquiry.progress().unwrap_or_default() * 100.0),
        );
    }
    if inquiry.latest.approaches.is_empty() {
        return widgets::hint(
            ui,
            if view.editor.document.rig().is_some() {
                "Draw an attack box, and this tells whether it hits the dummy, and why not."
            } else {
                "There is no other box for this one to meet."
            },
        );
    }
    let (hits, misses): (Vec<_>, Vec<_>) =
        inquiry.latest.approaches.iter().partition(|a| a.closeness.outcome == Outcome::Hit);
    edited_run_note(ui, view);
    ui.spacing_mut().item_spacing.y = 1.0;
    for (title, approaches) in [("First hits", hits), ("Nearest misses", misses)] {
        if !approaches.is_empty() {
            ui.add_space(4.0);
            ui.weak(title);
            ui.add_space(2.0);
        }
        approaches.into_iter().for_each(|approach| approach_row(ui, view, approach));
    }
}

fn approach_row(ui: &mut Ui, view: &mut View, &Approach { from, to, closeness }: &Approach) {
    let (pair, summary) = (format!("{} → {}", view.name(from), view.name(to)), closeness.summary());
    let (_, rect) = ui.allocate_space(vec2(ui.available_width(), 40.0));
    if widgets::row(ui, rect, (from, to), &format!("{pair}: {summary}"), false).clicked() {
        view.send(Request::SelectPair(from, to));
        view.send(Request::Seek(closeness.tick));
    }
    let (upper, lower) = rect.shrink2(vec2(0.0, 3.0)).split_top_bottom_at_fraction(0.5);
    let (icon, color) =
        if closeness.outcome == Outcome::Hit { (Icon::Check, theme::contact()) } else { (Icon::Cross, theme::miss()) };
    icon.paint(ui.painter(), upper.left_center() + vec2(10.0, 0.0), color);
    widgets::cell(ui, upper, [rect.left() + 24.0, rect.right()], &pair, theme::text());
    widgets::cell(ui, lower, [rect.left() + 24.0, rect.right()], &summary, theme::weak());
}

fn pair(ui: &mut Ui, view: &mut View, keys: [ItemKey; 2]) {
    let Some(why) = view.editor.explanation() else { return };
    let verdict = match (view.editor.playback.tick(), why.is_hit()) {
        (Some(tick), true) => format!("Hit on tick {tick}"),
        (Some(tick), false) => format!("No hit on tick {tick}"),
        (None, true) => "A hit, as they are placed".into(),
        (None, false) => "No hit, as they are placed".into(),
    };
    ui.label(RichText::new(verdict).size(15.0).color(if why.is_hit() { theme::contact() } else { theme::miss() }));
    if let Ok(data) = view.editor.playback.shown().manager().data(why.from())
        && why.is_hit()
        && !data.is_empty()
    {
        let values: Vec<_> = data.iter().map(|(key, value)| format!("{key} {}", written_value(value))).collect();
        ui.add(Label::new(RichText::new(printable(&format!("With {}", values.join(", ")))).weak()).truncate());
    }
    for condition in checklist(&why) {
        condition_row(ui, view, &why, keys, &condition);
    }
    ui.separator();
    over_time(ui, view);
}

fn condition_row(
    ui: &mut Ui,
    view: &mut View,
    why: &Explanation,
    keys: [ItemKey; 2],
    Condition { title, status }: &Condition,
) {
    let (icon, color, state) = match status {
        Status::Holds(_) => (Icon::Check, theme::contact(), "holds"),
        Status::Fails(_) => (Icon::Cross, theme::miss(), "fails"),
        Status::NotReached => (Icon::Dash, theme::weak(), "not reached"),
    };
    ui.horizontal_top(|ui| {
        icon.show(ui, color);
        ui.vertical(|ui| {
            ui.spacing_mut().interact_size.y = 16.0;
            ui.horizontal(|ui| {
                let title_color = if let Status::Holds(_) = status { theme::text() } else { color };
                let spoken = || egui::WidgetInfo::labeled(egui::Role::Label, true, format!("{title}: {state}"));
                ui.colored_label(title_color, *title).widget_info(spoken);
                if let Status::Holds(evidence) = status {
                    ui.add(Label::new(RichText::new(evidence).weak()).truncate());
                }
            });
            let Status::Fails(reasons) = status else { return };
            // A pass through comes last, and matters most.
            for &reason in reasons.iter().rev() {
                ui.add(Label::new(why.sentence(reason)).wrap());
                for fix in fixes(reason, why, keys, &view.editor.document) {
                    if ui.add(egui::Button::new(fix.text).fill(theme::selected_fill()).truncate()).clicked() {
                        view.send(Request::Edit(fix.label, fix.edit));
                    }
                }
            }
        });
    });
}

fn over_time(ui: &mut Ui, view: &mut View) {
    let Some(closest) = view.editor.closest_approach() else { return widgets::hint(ui, "Replaying the level…") };
    let what = match closest.outcome {
        Outcome::Hit => "first hit",
        Outcome::Blocked => "first contact",
        Outcome::Miss => "closest approach",
    };
    edited_run_note(ui, view);
    view.button(ui, Command::ClosestApproach, &format!("Go to the {what}, tick {}", closest.tick));
    if view.editor.document.rig().is_none() {
        ui.horizontal_wrapped(|ui| {
            ui.weak("Expect");
            view.button(ui, Command::ExpectHit, "a hit");
            view.button(ui, Command::ExpectNever, "never");
            view.button(ui, Command::KeepPair, "what happens");
        });
    }
    ui.label(RichText::new("Gap in pixels, by tick").small().weak());

    let gaps = &view.editor.inquiry.latest.gaps;
    let point = |sample: &GapSample| [f64::from(sample.tick.0), f64::from(sample.distance)];
    let marks = |name, wanted: fn(&GapSample) -> bool, shape, color| {
        let marked: Vec<_> = gaps.iter().filter(|sample| wanted(sample)).collect();
        Points::new(name, plot::thinned(&marked, |_, sample| point(sample))).shape(shape).color(color).radius(4.0)
    };
    let height = (ui.clip_rect().bottom() - ui.cursor().top() - 6.0).clamp(80.0, 150.0);
    let clicked = plot::tick_plot(ui, "Gap over time", height, view.editor.playback.tick(), |plot| {
        plot.hline(HLine::new("Touching", 0.0).color(theme::disabled()));
        plot.line(Line::new("Gap", plot::thinned(gaps, |_, sample| point(sample))).color(theme::text()));
        plot.points(marks("Hit", |sample| sample.outcome == Outcome::Hit, MarkerShape::Diamond, theme::contact()));
        plot.points(
            marks("Passed through", |sample| sample.passed_through, MarkerShape::Cross, theme::miss()).radius(6.0),
        );
    });
    clicked.into_iter().for_each(|tick| view.send(Request::Seek(tick)));
}

fn edited_run_note(ui: &mut Ui, view: &View) {
    if view.editor.playback.was_edited_on_the_way() {
        widgets::hint(ui, "You edited the level during this run. What follows is about the next one.");
    }
}
