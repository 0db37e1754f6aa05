//! Hits per tick, and the time that a pass takes.

use egui::{RichText, Ui};
use egui_plot::Line;

use crate::app::editor::Request;
use crate::app::editor::tab::playback::TickStats;
use crate::app::ui::view::View;
use crate::app::ui::{plot, theme, widgets};

type Measure = fn(&TickStats) -> f64;

pub fn show(ui: &mut Ui, view: &mut View) {
    let Some((run, tick)) = view.tab.playback.run().and_then(|run| Some((run, run.tick()?))) else {
        return widgets::hint(
            ui,
            "Press Run or Step to plot the hits of each tick, and the time that each pass takes.",
        );
    };
    let pass_time =
        if view.document.is_live() { "Microseconds per pass, in the editor" } else { "Microseconds per pass" };
    let series: [(&str, Measure, _); 2] = [
        ("Hits per tick", |stats| stats.hits.into(), theme::contact()),
        (pass_time, |stats| stats.pass_time.as_secs_f64() * 1e6, theme::text()),
    ];
    ui.columns(series.len(), |columns| {
        for (ui, (name, value, color)) in columns.iter_mut().zip(series) {
            let now = run.stats().get(tick.0 as usize).map_or(0.0, value);
            ui.label(RichText::new(format!("{name}: {now:.0}")).small().weak());
            let line =
                Line::new(name, plot::thinned(run.stats(), |tick, stats| [tick as f64, value(stats)])).color(color);
            let clicked = plot::tick_plot(ui, name, ui.available_height(), Some(tick), |plot| plot.line(line));
            if let Some(tick) = clicked {
                view.send(Request::Seek(tick));
            }
        }
    });
}
