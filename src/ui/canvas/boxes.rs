//! The wireframes and their contacts.
//!
//! No state is told by colour alone: a disabled box is dashed, and one in contact is bold, with the overlap shaded and
//! an arrow to the receiver, which ends in a bar if a hit rule blocks it. An actor's attack boxes are hatched.

use egui::{Color32, Painter, Shape, Stroke, vec2};

use super::Camera;
use super::sketch::Sketch;
use crate::editing::Editor;
use crate::editing::scene::{Presence, SceneContact};
use crate::geometry::{Bounds, overlap};
use crate::ui::theme;

/// With more contacts in sight than this, the outlines tell enough.
const MOST_CONTACTS: usize = 2500;

/// Kept from frame to frame while nothing changes.
#[derive(Default)]
pub struct BoxLayer {
    drawn_for: Option<(Camera, u64, f32)>,
    shapes: Vec<Shape>,
    in_sight: Vec<usize>,
}

impl BoxLayer {
    /// Indices into the scene's boxes.
    pub fn in_sight(&self) -> &[usize] {
        &self.in_sight
    }

    pub fn paint(&mut self, painter: &Painter, camera: &Camera, editor: &Editor) {
        let state = Some((*camera, editor.scene.revision, painter.pixels_per_point()));
        if std::mem::replace(&mut self.drawn_for, state) != state {
            self.draw(painter, camera, editor);
        }
        painter.extend(self.shapes.iter().cloned());
    }

    fn draw(&mut self, painter: &Painter, camera: &Camera, editor: &Editor) {
        let (scene, document, view) = (&editor.scene, &editor.document, camera.in_sight().grown(camera.reach()));
        self.in_sight.clear();
        self.in_sight.extend(
            (0..scene.boxes.len())
                .filter(|&index| scene.boxes[index].bounds.meets(view) && scene.boxes[index].is_drawn()),
        );

        let mut sketch = Sketch::new(painter, camera, self.in_sight.len());
        // Where outlines coincide, the one that says most is on top.
        for presence in [Presence::Disabled, Presence::Enabled, Presence::InContact] {
            for &index in self.in_sight.iter().filter(|&&index| scene.boxes[index].presence == presence) {
                let item = &scene.boxes[index];
                let def = &document.item(index).def;
                let (is_part, is_attack) = (item.key.part().is_some(), !def.dst.is_empty());
                let role = if is_attack { theme::ATTACK } else { theme::HURT };
                let by_layer = def
                    .src
                    .indices()
                    .next()
                    .map(|layer| theme::layer_color(document.layers(), layer).gamma_multiply(0.13));
                let fill = if is_part { role.gamma_multiply(0.16) } else { by_layer.unwrap_or(Color32::TRANSPARENT) };
                if is_part && is_attack && presence != Presence::Disabled {
                    sketch.hatch(&item.placed, Stroke::new(1.0, role.gamma_multiply(0.6)));
                }
                match presence {
                    _ if item.key.is_actor() => {}
                    Presence::Enabled if is_part => {
                        sketch.shape(&item.placed, item.bounds, fill, Stroke::new(1.0, role))
                    }
                    Presence::InContact => {
                        sketch.shape(&item.placed, item.bounds, fill, Stroke::new(2.0, theme::CONTACT))
                    }
                    Presence::Enabled => {
                        sketch.shape(&item.placed, item.bounds, fill, Stroke::new(1.0, theme::ENABLED))
                    }
                    _ => sketch.dashed(&item.placed, Stroke::new(1.0, theme::DISABLED)),
                }
            }
        }
        self.shapes = sketch.finish();

        let is_seen = |contact: &&SceneContact| {
            let [from, to] = [contact.from, contact.to].map(|index| &scene.boxes[index]);
            (from.is_drawn() && to.is_drawn()) && from.bounds.union(to.bounds).meets(view)
        };
        let contacts: Vec<_> = scene.contacts.iter().filter(is_seen).take(MOST_CONTACTS + 1).collect();
        if contacts.len() <= MOST_CONTACTS {
            let mut sketch = Sketch::new(painter, camera, contacts.len());
            contacts.into_iter().for_each(|contact| draw_contact(&mut sketch, camera, editor, contact));
            self.shapes.append(&mut sketch.finish());
        }
    }
}

fn draw_contact(sketch: &mut Sketch, camera: &Camera, editor: &Editor, contact: &SceneContact) {
    let [from, to] = [contact.from, contact.to].map(|index| &editor.scene.boxes[index]);
    let color = if contact.is_hit { theme::CONTACT } else { theme::MISS };
    let shared = overlap(from.placed.outline(), &to.placed.outline());
    let spot = Bounds::around(shared.iter().copied());
    // Two boxes that hit each other shade their overlap twice.
    let is_mutual =
        editor.scene.contacts.binary_search_by_key(&(contact.to, contact.from), |other| (other.from, other.to)).is_ok();
    sketch.polygon(camera.points(&shared), color.gamma_multiply(if is_mutual { 0.12 } else { 0.24 }), Stroke::NONE);

    // A sweep's arrow is where they met. Any other crosses the overlap, and leads from the attacker into the receiver.
    let moment = contact.fraction.filter(|&fraction| fraction > 0.0 || spot.is_none()).unwrap_or(1.0);
    let [start, end] = [from, to]
        .map(|item| camera.screen_from_world(item.bounds.center() + (item.start - item.placed.at) * (1.0 - moment)));
    let larger = camera.rect(from.bounds).size().max(camera.rect(to.bounds).size()).max_elem();
    if larger < 18.0 {
        return;
    }
    let stage = editor.playback.shown();
    let near =
        stage.id(from.key).zip(stage.id(to.key)).and_then(|(from, to)| stage.manager().proximity(from, to, moment));
    let Some(near) = near else { return };
    let middle = camera.screen_from_world(spot.filter(|_| moment == 1.0).map_or(near.middle.narrow(), Bounds::center));
    let way = if start.distance(end) < 1.0 {
        vec2(if contact.from < contact.to { 1.0 } else { -1.0 }, 0.0)
    } else {
        vec2(near.normal.x as f32, near.normal.y as f32)
    };
    let half = way * (larger / 2.0).min(20.0);
    sketch.arrow(middle - half, middle + half, !contact.is_hit, Stroke::new(1.5, color));
}
