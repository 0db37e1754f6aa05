//! Other libraries, each used in every way that an expert might, and two things that people write themselves.

mod box2d;
mod broccoli;
mod parry;
mod plain_loop;
mod plan;
mod rstar;
mod static_aabb;
mod uniform_grid;

use self::box2d::Box2d;
use self::broccoli::Broccoli;
use self::parry::{Parry, Update};
use self::plain_loop::PlainLoop;
use self::plan::{Plan, Split};
use self::rstar::Rstar;
use self::static_aabb::StaticAabb;
use self::uniform_grid::UniformGrid;
use crate::pairs::PairKey;
use crate::scene::{Scene, Workload};

/// The plain loop sits out a scene in which it would make more than this many on a tick.
const MAX_COMPARISONS: usize = 5_000_000;

pub trait Broadphase {
    /// Takes in the boxes' new positions, and appends every hit in any order.
    fn frame(&mut self, scene: &Scene, hits: &mut Vec<PairKey>);
}

type Make = Box<dyn Fn(&Scene) -> Box<dyn Broadphase>>;

pub struct Variant {
    pub library: &'static str,
    pub name: String,
    pub make: Make,
}

fn variant<B: Broadphase + 'static>(
    library: &'static str,
    name: String,
    make: impl Fn(&Scene) -> B + 'static,
) -> Variant {
    Variant { library, name, make: Box::new(move |scene| Box::new(make(scene))) }
}

pub fn variants(scene: &Scene) -> Vec<Variant> {
    let layers_matter = Plan::new(scene, Split::IndexSmall).groups.len() > Plan::new(scene, Split::Flat).groups.len();
    let mut all = Vec::new();
    for split in [Split::IndexSmall, Split::IndexLarge, Split::Flat]
        .into_iter()
        .filter(|&split| layers_matter || split == Split::Flat)
    {
        if Plan::new(scene, split).comparisons() <= MAX_COMPARISONS {
            all.push(variant("plain loop", format!("{split:?}"), move |scene| PlainLoop::new(scene, split)));
        }
        for cell in [16.0, 32.0, 48.0, 64.0, 128.0, 512.0, 2048.0] {
            if UniformGrid::suits(scene, cell) {
                all.push(variant("uniform grid", format!("{split:?}, cells of {cell}"), move |scene| {
                    UniformGrid::new(scene, split, cell)
                }));
            }
        }
        if scene.workload != Workload::Column {
            all.push(variant("broccoli", format!("{split:?}"), move |scene| Broccoli::<false>::new(scene, split)));
        } else if scene.boxes() <= 10_000 {
            // It is quadratic on a column either way round, and less so this way.
            all.push(variant("broccoli", "axes swapped".into(), move |scene| Broccoli::<true>::new(scene, split)));
        }
        for (update, dual) in
            [(Update::Refit(1), false), (Update::Refit(8), false), (Update::Refit(8), true), (Update::Rebuild, false)]
        {
            if !dual || split == Split::IndexSmall || scene.fixed > 0 {
                all.push(variant("parry2d", format!("{split:?}, {update:?}, dual: {dual}"), move |scene| {
                    Parry::new(scene, split, update, dual)
                }));
            }
        }
        for size in [8, 16] {
            all.push(variant("static_aabb2d_index", format!("{split:?}, nodes of {size}"), move |scene| {
                StaticAabb::new(scene, split, size)
            }));
        }
        for dual in [false, true] {
            all.push(variant("rstar", format!("{split:?}, dual: {dual}"), move |scene| Rstar::new(scene, split, dual)));
        }
        for margin in [12.0, 32.0, 64.0, 128.0] {
            if split == Split::Flat {
                all.push(variant("parry2d", format!("margin {margin}"), move |scene| {
                    Parry::new(scene, split, Update::Fat(margin), false)
                }));
            }
            if split != Split::IndexLarge {
                all.push(variant("Box2D", format!("{split:?}, margin {margin}"), move |scene| {
                    Box2d::new(scene, split, margin, true)
                }));
            }
        }
        if split != Split::IndexLarge {
            all.push(variant("Box2D", format!("{split:?}, no pair cache"), move |scene| {
                Box2d::new(scene, split, 4.0, false)
            }));
        }
    }
    all
}
