//! The boxes that a sprite holds, in slices and in paint.

use std::collections::{BTreeMap, BTreeSet};

use super::painted::{MOST_PATCHES, rectangles};
use super::painting::Painting;
use super::sprite::{Art, Key, Sprite};
use crate::collision::Data;
use crate::geometry::PixelRect;
use crate::import::budget::{Budget, Outcome, refuse};
use crate::import::options::{SpriteOptions, resolve};
use crate::import::remarks::{Fate, Remarks, quoted};
use crate::import::roles::BoxRole;

/// A slice or a painted layer.
pub struct Track {
    pub name: String,
    pub note: String,
    pub data: Data,
    pub role: BoxRole,
    /// Its rectangles on each frame of the sprite.
    pub frames: Vec<Vec<PixelRect>>,
}

impl Sprite {
    /// The choices with every name spelt as the sprite spells it, and said once.
    pub fn resolved(&self, options: &SpriteOptions) -> Outcome<SpriteOptions> {
        if !options.box_layers.is_empty() && matches!(self.art, Art::Exported { .. }) {
            return refuse("an export has no layers to take boxes from. Import the .aseprite file instead.");
        }
        let (layers, slices) = (self.layer_names(), self.slice_names());
        let known = layers.iter().map(String::as_str).collect();
        let box_layers = options.box_layers.iter().map(|name| resolve("layer", name, &known).map(Into::into));
        let box_layers: Vec<_> = box_layers.collect::<Outcome<BTreeSet<_>>>()?.into_iter().collect();
        let painted = self.painted_layers(&box_layers);
        let known = slices.iter().chain(&painted).map(String::as_str).collect();
        let roles = options
            .roles
            .iter()
            .map(|(name, role)| Ok((resolve("slice or layer of boxes", name, &known)?.into(), *role)));
        let roles = roles.collect::<Outcome<BTreeMap<_, _>>>()?.into_iter().collect();
        Ok(SpriteOptions { keyed_only: options.keyed_only, box_layers, roles })
    }

    /// The names of these layers and of all that are inside them.
    pub fn painted_layers(&self, box_layers: &[String]) -> Vec<String> {
        let Art::Painted(painting) = &self.art else { return Vec::new() };
        painting
            .layers
            .iter()
            .zip(painting.within(box_layers))
            .filter(|&(_, within)| within)
            .map(|(layer, _)| layer.name.clone())
            .collect()
    }

    pub fn tracks(&self, options: &SpriteOptions, budget: &mut Budget, remarks: &mut Remarks) -> Outcome<Vec<Track>> {
        let (mut tracks, count, first_pivot) = (Vec::new(), self.frames.len(), self.pivot());
        for slice in &self.slices {
            budget.spend(count as u64, 64)?;
            if slice.keys.iter().filter_map(Key::pivot_on_canvas).any(|pivot| pivot != first_pivot) {
                remarks.skipped(
                    "the pivot of slice",
                    "a character has one pivot, which is the first",
                    quoted(&slice.name),
                );
            }
            let frames = slice.rects(&self.frames, options.keyed_only).into_iter().map(Vec::from_iter).collect();
            if let Some(role) = role(&[&slice.name], options, remarks) {
                tracks.push(Track {
                    name: slice.name.clone(),
                    note: slice.note.clone(),
                    data: slice.data.clone(),
                    role,
                    frames,
                });
            }
        }
        let Art::Painted(painting) = &self.art else { return Ok(tracks) };
        let taken = self.painted_layers(&options.box_layers);
        for name in
            self.layer_names().iter().filter(|name| name.to_lowercase().contains("box") && !taken.contains(name))
        {
            remarks.skipped(
                "the boxes of layer",
                "its name suggests some, but it was not chosen (--boxes-from)",
                quoted(name),
            );
        }
        for (index, _) in painting.within(&options.box_layers).into_iter().enumerate().filter(|&(_, within)| within) {
            let frames = painted(painting, index, budget, remarks)?;
            let outwards =
                std::iter::successors(Some(&painting.layers[index]), |layer| Some(&painting.layers[layer.parent?]));
            let names: Vec<_> = outwards.map(|layer| &*layer.name).collect();
            let is_group = painting.layers.get(index + 1).is_some_and(|next| next.parent == Some(index));
            if frames.iter().any(|rects| !rects.is_empty()) {
                if let Some(role) = role(&names, options, remarks) {
                    let data = painting.layers[index].data.clone();
                    tracks.push(Track { name: names[0].into(), note: String::new(), data, role, frames });
                }
            } else if !is_group {
                remarks.skipped("layer", "nothing is painted on it", quoted(names[0]));
            }
        }
        Ok(tracks)
    }
}

/// What the user says, or else what its name suggests. `names` are its own, and then those of its groups.
fn role(names: &[&str], options: &SpriteOptions, remarks: &mut Remarks) -> Option<BoxRole> {
    let name = quoted(names[0]);
    if let Some(&(_, role)) = names.iter().find_map(|name| options.roles.iter().find(|(chosen, _)| chosen == name)) {
        if role.is_none() {
            remarks.skipped("box", "it was chosen to be left out", name);
        }
        return role;
    }
    let suggested = names.iter().find_map(|name| BoxRole::suggested_by(name));
    match suggested {
        Some(BoxRole::Attack) => remarks.add(Fate::Guessed, "attack box", "the name suggests it", name),
        Some(BoxRole::Hurt) => remarks.add(Fate::Guessed, "hurt box", "the name suggests it", name),
        None => remarks.add(Fate::Guessed, "hurt box", "nothing in the name suggests an attack", name),
    }
    suggested.or(Some(BoxRole::Hurt))
}

fn painted(
    painting: &Painting,
    layer: usize,
    budget: &mut Budget,
    remarks: &mut Remarks,
) -> Outcome<Vec<Vec<PixelRect>>> {
    let name = quoted(&painting.layers[layer].name);
    budget.spend(painting.frames.len() as u64, 32)?;
    let mut frames = Vec::new();
    for (index, cels) in painting.frames.iter().enumerate() {
        budget.advance(index, painting.frames.len())?;
        let found = cels.iter().find(|cel| cel.layer == layer).map_or(Some((Vec::new(), true)), rectangles);
        let Some((rects, is_exact)) = found else {
            return refuse(format!(
                "layer {name}, frame {index}: it has more than {MOST_PATCHES} patches of colour, so it looks like a \
                 picture. Choose a layer that has only rectangles."
            ));
        };
        if !is_exact {
            remarks.approximated(
                "the paint of cel",
                "a patch that is no rectangle gives its bounds",
                format!("{name} on frame {index}"),
            );
        }
        budget.spend_on_boxes(rects.len(), "", &Data::new())?;
        frames.push(rects);
    }
    Ok(frames)
}
