//! The Why panel: the conditions of a hit for a pair, or the nearest misses of one box.

use egui::{CollapsingHeader, Color32, Label, RichText, ScrollArea, Ui, vec2};
use egui_plot::{HLine, Line, MarkerShape, Points};

use super::icons::Icon;
use super::inspector::written_value;
use super::view::View;
use super::{plot, theme, widgets};
use crate::app::editor::Request;
use crate::app::editor::command::Command;
use crate::app::editor::tab::analysis::{GapSample, PairAnalysis, PairApproach, PairKind};
use crate::app::editor::tab::fixes::{Fix, Fixer, Remedy};
use crate::app::editor::tab::focus::Focus;
use crate::app::editor::tab::why::{Advice, Condition, Status, checklist};
use crate::replay::Outcome;
use crate::support::text::{Px, grouped, printable};

const NO_COPY: &str = "No copy of the template is in play on this tick.";

pub fn show(ui: &mut Ui, view: &mut View) {
    let focus = view.tab.focus;
    widgets::header(ui, "Why", |ui| {
        if let Focus::Pair(from, to) = focus {
            view.icon_button(ui, Command::SwapPair, Icon::Swap);
            ui.add(Label::new(printable(&format!("{} → {}", view.name(from), view.name(to)))).truncate());
        }
    });
    ScrollArea::vertical().id_salt("why").auto_shrink(false).show(ui, |ui| match focus {
        Focus::Nothing if view.preview().is_some() => {
            widgets::hint(ui, "Choose a dummy in the inspector, and this tells whether the clip hits it.")
        }
        Focus::Nothing => {
            let hint = "Select a box to see its nearest misses over the whole run.\n\n\
                Select two to see why one does or does not hit the other: Shift adds a box on the canvas, and Ctrl in the list.";
            widgets::hint(ui, &super::keys::in_words(ui.ctx(), hint))
        }
        Focus::Among(..) => nearest_misses(ui, view),
        Focus::Pair(..) => pair(ui, view),
    });
}

fn nearest_misses(ui: &mut Ui, view: &mut View) {
    if view.tab.is_receiving() {
        return widgets::hint(ui, "Pause to see its nearest misses. The game runs on.");
    }
    let analysis = &view.tab.pair_analysis;
    if analysis.has_failed {
        return widgets::hint(ui, "The level could not be replayed.");
    }
    if analysis.latest.focus != view.tab.focus {
        return widgets::hint(ui, &format!("Replaying… {:.0}%", analysis.progress().unwrap_or_default() * 100.0));
    }
    let approaches = &analysis.latest.approaches;
    // A box that the clip never places is infinitely far from the dummy.
    if view.preview().is_some() && approaches.iter().all(|pair| pair.approach.gap.is_infinite()) {
        return widgets::hint(ui, "Draw an attack box, and this tells whether it hits the dummy, and why not.");
    }
    if approaches.is_empty() {
        return widgets::hint(ui, "There is no other box for this one to meet.");
    }
    edited_run_note(ui, view);
    ui.spacing_mut().item_spacing.y = 1.0;
    let sections = [
        ("Hits given", PairKind::HitGiven),
        ("Hits taken", PairKind::HitTaken),
        ("Nearest misses", PairKind::NearMiss),
    ];
    for (title, kind) in sections {
        if of_kind(&analysis.latest, kind).next().is_some() {
            ui.add_space(4.0);
            ui.weak(title);
            ui.add_space(2.0);
        }
        for approach in of_kind(&analysis.latest, kind) {
            approach_row(ui, view, approach);
        }
    }
    unrelated(ui, view, &analysis.latest);
}

fn of_kind(analysis: &PairAnalysis, kind: PairKind) -> impl Iterator<Item = &PairApproach> {
    analysis.approaches.iter().filter(move |pair| pair.kind == kind)
}

/// The nearest of the boxes with no layer in common. They are folded away unless they are few.
fn unrelated(ui: &mut Ui, view: &mut View, analysis: &PairAnalysis) {
    let listed = of_kind(analysis, PairKind::Unrelated).count();
    if listed == 0 {
        return;
    }
    if listed == analysis.approaches.len() {
        widgets::hint(ui, "No near misses: its layers let it hit no other box, and none hit it.");
    }
    ui.add_space(6.0);
    let are_few = listed == analysis.unrelated;
    let header =
        CollapsingHeader::new(RichText::new(format!("No layer in common ({})", grouped(analysis.unrelated))).weak());
    header.id_salt(("unrelated", are_few)).default_open(are_few).show_unindented(ui, |ui| {
        for approach in of_kind(analysis, PairKind::Unrelated) {
            approach_row(ui, view, approach);
        }
    });
}

/// The icon and the colour of a kind of pair, which the hit log uses too.
pub fn mark_of(kind: PairKind) -> (Icon, Color32) {
    match kind {
        PairKind::HitGiven => (Icon::Outgoing, theme::contact()),
        PairKind::HitTaken => (Icon::Shield, theme::hurt()),
        PairKind::NearMiss => (Icon::Cross, theme::miss()),
        PairKind::Unrelated => (Icon::Dash, theme::weak()),
    }
}

fn approach_row(ui: &mut Ui, view: &mut View, &PairApproach { from, to, kind, approach }: &PairApproach) {
    let pair = format!("{} → {}", view.name(from), view.name(to));
    let summary = match kind {
        // The heading already gives the reason.
        PairKind::Unrelated if approach.gap == 0.0 => format!("they meet on tick {}", approach.tick),
        PairKind::Unrelated if approach.gap.is_finite() => {
            format!("{} apart on tick {}", Px(approach.gap), approach.tick)
        }
        _ => approach.summary(),
    };
    let (_, rect) = ui.allocate_space(vec2(ui.available_width(), 40.0));
    if widgets::row(ui, rect, (from, to), &format!("{pair}: {summary}"), false).clicked() {
        view.send(Request::SelectPair(from, to));
        view.send(Request::Seek(approach.tick));
    }
    let (upper, lower) = rect.shrink2(vec2(0.0, 3.0)).split_top_bottom_at_fraction(0.5);
    let (icon, color) = mark_of(kind);
    icon.paint(ui.painter(), upper.left_center() + vec2(10.0, 0.0), color);
    widgets::cell(ui, upper, [rect.left() + 24.0, rect.right()], &pair, theme::text());
    widgets::cell(ui, lower, [rect.left() + 24.0, rect.right()], &summary, theme::weak());
}

fn pair(ui: &mut Ui, view: &mut View) {
    let Some(why) = view.tab.explanation() else {
        let absent = if view.document.is_live() { "One of the two does not exist yet." } else { NO_COPY };
        widgets::hint(ui, absent);
        return over_time(ui, view);
    };
    let verdict = match (view.tab.playback.tick(), why.is_hit()) {
        (Some(tick), true) => format!("Hit on tick {tick}"),
        (Some(tick), false) => format!("No hit on tick {tick}"),
        (None, true) => "A hit, as they are placed".into(),
        (None, false) => "No hit, as they are placed".into(),
    };
    ui.label(RichText::new(verdict).size(15.0).color(if why.is_hit() { theme::contact() } else { theme::miss() }));
    if let Ok(data) = view.tab.playback.shown().manager().data(why.from())
        && why.is_hit()
        && !data.is_empty()
    {
        let values: Vec<_> = data.iter().map(|(key, value)| format!("{key} {}", written_value(value))).collect();
        ui.add(Label::new(RichText::new(printable(&format!("With {}", values.join(", ")))).weak()).truncate());
    }
    let fixer = Fixer { why: &why, stage: view.tab.playback.shown(), items: view.items };
    let manager = fixer.stage.manager();
    for advice in Advice::on(&why, manager, fixer.item(why.from()).map(|item| item.role)) {
        ui.add(Label::new(RichText::new(advice.sentence(manager)).color(theme::miss())).wrap());
        if let Some(fix) = fixer.of_advice(advice) {
            fix_button(ui, view, fix);
        }
    }
    for condition in checklist(&why, manager) {
        condition_row(ui, view, &fixer, &condition);
    }
    ui.separator();
    over_time(ui, view);
}

fn condition_row(ui: &mut Ui, view: &mut View, fixer: &Fixer, Condition { title, status }: &Condition) {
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
                ui.add(Label::new(fixer.why.sentence(reason)).wrap());
                for fix in fixer.of_reason(reason) {
                    fix_button(ui, view, fix);
                }
            }
        });
    });
}

fn fix_button(ui: &mut Ui, view: &mut View, Fix { text, label, remedy }: Fix) {
    if !view.document.is_live() && ui.add(egui::Button::new(text).fill(theme::selected_fill()).wrap()).clicked() {
        view.send(match remedy {
            Remedy::Edit(edit) => Request::Edit(label, edit),
            Remedy::EditCharacter(path, edit) => Request::EditCharacterAt(path.into(), label, edit),
        });
    }
}

fn over_time(ui: &mut Ui, view: &mut View) {
    if view.tab.is_receiving() {
        return widgets::hint(ui, "Pause to see when they came closest, or to keep a test. The game runs on.");
    }
    let Some(closest) = view.tab.closest_approach() else { return widgets::hint(ui, "Replaying…") };
    let what = match closest.outcome {
        Outcome::Hit => "first hit",
        Outcome::Blocked => "first contact",
        Outcome::Miss => "closest approach",
    };
    edited_run_note(ui, view);
    if view.tab.playback.tick() == Some(closest.tick) {
        ui.weak(format!("This is the {what}."));
    } else {
        view.button(ui, Command::ClosestApproach, &format!("Go to the {what}, tick {}", closest.tick));
    }
    if view.preview().is_none() {
        ui.horizontal_wrapped(|ui| {
            ui.weak("Expect");
            view.button(ui, Command::ExpectHit, "a hit");
            view.button(ui, Command::ExpectNever, "never");
            view.button(ui, Command::KeepPair, "what happens");
        });
    }
    ui.label(RichText::new("Gap in pixels, by tick").small().weak());

    let gaps = &view.tab.pair_analysis.latest.gaps;
    let point = |sample: &GapSample| [f64::from(sample.tick.0), f64::from(sample.distance)];
    let marks = |name, wanted: fn(&GapSample) -> bool, shape, color| {
        let marked: Vec<_> = gaps.iter().filter(|sample| wanted(sample)).collect();
        Points::new(name, plot::thinned(&marked, |_, sample| point(sample))).shape(shape).color(color).radius(4.0)
    };
    let height = (ui.clip_rect().bottom() - ui.cursor().top() - 6.0).clamp(80.0, 150.0);
    let clicked = plot::tick_plot(ui, "Gap over time", height, view.tab.playback.tick(), |plot| {
        plot.hline(HLine::new("Touching", 0.0).color(theme::disabled()));
        plot.line(Line::new("Gap", plot::thinned(gaps, |_, sample| point(sample))).color(theme::text()));
        plot.points(marks("Hit", |sample| sample.outcome == Outcome::Hit, MarkerShape::Diamond, theme::contact()));
        plot.points(
            marks("Passed through", |sample| sample.passed_through, MarkerShape::Cross, theme::miss()).radius(6.0),
        );
    });
    if let Some(tick) = clicked {
        view.send(Request::Seek(tick));
    }
}

fn edited_run_note(ui: &mut Ui, view: &View) {
    if view.tab.playback.was_edited_on_the_way() {
        widgets::hint(ui, "You edited the level during this run. What follows is about the next one.");
    }
}
