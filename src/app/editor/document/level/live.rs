//! A level that lists the boxes of a live game's capture.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::EditedLevel;
use crate::app::editor::items::{ItemKey, KeyedLevel};
use crate::app::live::{Capture, definition};
use crate::collision::Layers;
use crate::layer::Layer;
use crate::level::{Level, LevelBox};
use crate::live::protocol::BoxState;

/// How a capture differs from the one before it.
#[derive(Clone, Copy, Debug)]
pub struct CaptureChange {
    /// How many of the first ticks are the same. `None` if it has another start.
    pub kept_ticks: Option<u32>,
    /// Boxes or layers have been added, or have other names.
    pub alters_lists: bool,
}

impl EditedLevel {
    pub(in crate::app::editor::document) fn take_capture(&mut self, capture: Capture) -> CaptureChange {
        let kept_ticks = self.level().capture.as_ref().and_then(|old| old.ticks_shared_with(&capture));
        let mut alters_lists = kept_ticks.is_none();
        self.items.change(std::iter::empty(), |level| {
            let mut states = BTreeMap::new();
            let mut layers = None;
            if kept_ticks.is_none() {
                let mut blank = Level::default();
                blank.settings.name = "Live".into();
                *level = KeyedLevel::new(blank, 0);
                states.extend(capture.start.boxes.iter().map(|(state, _)| (state.serial, state)));
                layers = Some(&capture.start.layers);
            }
            for pass in &capture.passes[kept_ticks.unwrap_or(0) as usize..] {
                states.extend(pass.boxes.iter().map(|state| (state.serial, state)));
                layers = pass.layers.as_ref().or(layers);
            }
            alters_lists |= list_layers(level, layers, states.values().copied());
            alters_lists |= list_boxes(level, states.into_values());
            level.level_mut().settings.ticks = capture.ticks();
            level.capture = Some(Arc::new(capture));
        });
        CaptureChange { kept_ticks, alters_lists }
    }
}

/// A game may use bits that it has given no name. Says whether anything changed.
fn list_layers<'a>(
    level: &mut KeyedLevel,
    names: Option<&Vec<String>>,
    states: impl Iterator<Item = &'a BoxState>,
) -> bool {
    let layers = &mut level.level_mut().settings.layers;
    let occupied: Layers = states.map(|state| Layers::from_bits(state.src)).collect();
    let wanted = occupied.indices().last().map_or(0, |last| last + 1).max(names.map_or(0, Vec::len));
    let mut has_changed = wanted > layers.len();
    layers.extend((layers.len()..wanted).map(|bit| Layer::new(format!("bit {bit}"))));
    for (layer, name) in layers.iter_mut().zip(names.into_iter().flatten()).filter(|(layer, name)| layer.name != **name)
    {
        layer.name.clone_from(name);
        has_changed = true;
    }
    has_changed
}

/// The list has only the name and the layers of a box to keep current. Says whether anything changed.
fn list_boxes<'a>(level: &mut KeyedLevel, states: impl Iterator<Item = &'a BoxState>) -> bool {
    let declared: Layers = (0..level.settings.layers.len()).map(Layers::only).collect();
    let listed = |state: &BoxState| {
        let key = ItemKey::Box(state.serial as usize);
        let [src, dst] = [state.src, state.dst].map(|bits| Layers::from_bits(bits) & declared);
        let known = level.keyed_boxes().get(key).map(|item| &item.def);
        let is_current = known.is_some_and(|def| def.name == state.name && def.src == src && def.dst == dst);
        (!is_current).then(|| (key, LevelBox::new(definition(state).src(src).dst(dst))))
    };
    let changed: Vec<_> = states.filter_map(listed).collect();
    level.put_boxes(changed.iter().map(|(key, item)| (*key, Some(item))));
    !changed.is_empty()
}
