//! Plots over ticks.

use egui::{Ui, vec2};
use egui_plot::{AxisHints, GridInput, GridMark, Plot, PlotUi, VLine};

use super::theme;
use crate::collision::Tick;

/// Downsamples a series to what a plot can show, keeping the lowest and the highest point of each bucket.
pub fn thinned<T>(series: &[T], point: impl Fn(usize, &T) -> [f64; 2]) -> Vec<[f64; 2]> {
    const BUCKETS: usize = 400;
    let bucket_size = series.len().div_ceil(BUCKETS).max(1);
    let by_height = |a: &[f64; 2], b: &[f64; 2]| a[1].total_cmp(&b[1]);
    let mut kept = Vec::new();
    for (index, bucket) in series.chunks(bucket_size).enumerate() {
        let points = bucket.iter().enumerate().map(|(offset, value)| point(index * bucket_size + offset, value));
        let Some(lowest) = points.clone().min_by(by_height) else { continue };
        let highest = points.max_by(by_height).unwrap_or(lowest);
        if lowest == highest {
            kept.push(lowest);
        } else if lowest[0] <= highest[0] {
            kept.extend([lowest, highest]);
        } else {
            kept.extend([highest, lowest]);
        }
    }
    kept
}

/// A plot over ticks that stays put, marks the tick shown, and gives the tick that is clicked.
pub fn tick_plot<'a>(
    ui: &mut Ui,
    name: &'static str,
    height: f32,
    now: Option<Tick>,
    draw: impl FnOnce(&mut PlotUi<'a>) + 'a,
) -> Option<Tick> {
    let plot = Plot::new(name).height(height).min_size(vec2(40.0, 30.0)).include_y(0.0).include_y(1.0);
    let plot = plot
        .allow_zoom(false)
        .allow_drag(false)
        .allow_scroll(false)
        .allow_boxed_zoom(false)
        .allow_axis_zoom_drag(false);
    let plot = plot.grid_color(theme::line()).y_axis_min_width(24.0).show_x(false).show_y(false).show_crosshair(false);
    let axis = |hints: AxisHints<'a>, spacing: f32| vec![hints.label_spacing(spacing..=spacing + 1.0)];
    let plot = plot
        .custom_x_axes(axis(AxisHints::new_x(), 36.0))
        .custom_y_axes(axis(AxisHints::new_y().min_thickness(26.0), 16.0));
    let plot = plot
        .x_grid_spacer(|input| marks(input, 50.0))
        .y_grid_spacer(|input| marks(input, 22.0))
        .grid_spacing(1.0..=20.0);
    let shown = plot.show(ui, move |plot| {
        draw(plot);
        if let Some(now) = now {
            plot.vline(VLine::new("Tick shown", now.0).color(theme::selected()));
        }
        plot.pointer_coordinate()
    });
    let response = shown.response.accessible_name(name);
    shown.inner.filter(|_| response.clicked() || response.dragged()).map(|point| Tick(point.x.round() as u32))
}

/// Grid lines at whole numbers, at least `spacing` points apart. The plot's own step is that of one point.
fn marks(GridInput { bounds: (low, high), base_step_size }: GridInput, spacing: f64) -> Vec<GridMark> {
    let step_size = round_step(base_step_size * spacing) as f64;
    let multiples = (low / step_size).ceil() as i64..=(high / step_size).floor() as i64;
    multiples.take(200).map(|n| GridMark { value: n as f64 * step_size, step_size }).collect()
}

/// The first of 1, 2, 5, 10, 20 and so on that is at least `least`.
pub fn round_step(least: f64) -> u64 {
    let mut steps = (0..18).flat_map(|power| [1, 2, 5].map(|digit| digit * 10_u64.pow(power)));
    steps.find(|&step| step as f64 >= least).unwrap_or(u64::MAX)
}
