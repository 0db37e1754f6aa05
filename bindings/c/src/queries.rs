//! Asking what is at a place or in the way, and moving among solids. These see the boxes as they are now.

use std::ffi::c_char;
use std::mem::MaybeUninit;

use hitscope::{CastHit, Layers, Movement, Placed, QueryFilter, SlideOptions};

use crate::manager::{with_game, with_manager};
use crate::pointers::{ListOut, optional_text, required};
use crate::status::{HsStatus, Outcome, guard};
use crate::values::{HsBox, HsLayers, HsManager, HsShape, HsVec2, box_id, check_unused, hs_box};

/// A cast passes over a box that it only moves out of, away from or along, as a ricochet needs.
pub const HS_IGNORE_LEAVING: u32 = 1;

/// A shape at a place, and which boxes it sees.
#[repr(C)]
pub struct HsQuery {
    /// It sees the enabled boxes that are on one of these.
    pub layers: HsLayers,
    /// It does not see this box.
    pub ignore_box: HsBox,
    /// Nor any box of this owner. It may be null.
    pub ignore_owner: *const c_char,
    /// A point, unless it is set. The cast of a point is a ray.
    pub shape: HsShape,
    pub at: HsVec2,
    pub angle: f32,
    /// `HS_IGNORE_LEAVING`, or 0.
    pub flags: u32,
}

impl HsQuery {
    unsafe fn read(&self) -> Outcome<(Placed, QueryFilter<'_>)> {
        check_unused("the query", self.flags, HS_IGNORE_LEAVING, &[])?;
        let mut filter = QueryFilter::new(Layers::from_bits(self.layers)).ignore_leaving(self.flags != 0);
        filter.ignore_box = (self.ignore_box != 0).then(|| box_id(self.ignore_box));
        // SAFETY: the caller's text ends in a zero.
        filter.ignore_owner = unsafe { optional_text(self.ignore_owner, "ignore_owner") }?;
        // SAFETY: the contract is the same.
        Ok((Placed::new(unsafe { self.shape.read() }?, self.at).angle(self.angle), filter))
    }
}

/// A box that is in the way.
#[repr(C)]
#[derive(Default)]
pub struct HsCastHit {
    /// 0 if there is none.
    pub id: HsBox,
    /// Where they touch.
    pub point: HsVec2,
    /// The unit direction out of the box there.
    pub normal: HsVec2,
    /// How much of the way was free, from 0 to 1.
    pub fraction: f32,
}

impl From<Option<CastHit>> for HsCastHit {
    fn from(hit: Option<CastHit>) -> Self {
        let Some(CastHit { id, fraction, point, normal, .. }) = hit else { return Self::default() };
        Self { id: hs_box(id), point: point.into(), normal: normal.into(), fraction }
    }
}

/// The body lets go of the one-way platform that it stands on.
pub const HS_DROP_THROUGH: u32 = 1;

/// How a body moves among solids. Start from `hs_default_slide_options`.
#[repr(C)]
pub struct HsSlideOptions {
    /// The layers that stop it from every side.
    pub solid: HsLayers,
    /// The layers that stop it only from above.
    pub one_way: HsLayers,
    /// The direction against gravity. With zero, as for a game seen from above, every surface is a wall.
    pub up: HsVec2,
    /// The steepest floor, from 0 to 89 degrees.
    pub max_floor_angle: f32,
    /// How far it is pulled down to stay on a floor.
    pub snap: f32,
    /// `HS_DROP_THROUGH`, or 0.
    pub flags: u32,
    pub reserved: [u32; 3],
}

impl HsSlideOptions {
    pub fn read(&self) -> Outcome<SlideOptions> {
        check_unused("options", self.flags, HS_DROP_THROUGH, &self.reserved)?;
        let options = SlideOptions::new(Layers::from_bits(self.solid)).one_way(Layers::from_bits(self.one_way));
        Ok(options.up(self.up).max_floor_angle(self.max_floor_angle).snap(self.snap).drop_through(self.flags != 0))
    }
}

/// What came of a move among solids.
#[repr(C)]
pub struct HsMovement {
    /// What the body stands on now.
    pub floor: HsCastHit,
    /// The last wall that stopped, turned or pushed it.
    pub wall: HsCastHit,
    pub ceiling: HsCastHit,
    /// The solid that left it no room, or 0.
    pub crushed_by: HsBox,
    pub position: HsVec2,
    /// The velocity to go on with: a floor ends a fall, a ceiling a jump, and a wall a run into it.
    pub velocity: HsVec2,
    /// How far moving solids carried and pushed it.
    pub carried: HsVec2,
}

impl From<Movement> for HsMovement {
    fn from(moved: Movement) -> Self {
        Self {
            floor: moved.floor.into(),
            wall: moved.wall.into(),
            ceiling: moved.ceiling.into(),
            crushed_by: moved.crushed_by.map_or(0, hs_box),
            position: moved.position.into(),
            velocity: moved.velocity.into(),
            carried: moved.carried.into(),
        }
    }
}

/// The boxes that meet the shape, in creation order.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hs_query(
    manager: HsManager,
    query: Option<&HsQuery>,
    boxes: *mut HsBox,
    capacity: u32,
    count: Option<&mut MaybeUninit<u32>>,
) -> HsStatus {
    with_game(manager, |game| {
        // SAFETY: the pointers in the caller's struct are valid.
        let (placed, filter) = unsafe { required(query, "query")?.read() }?;
        game.world.manager.query_all(&placed, filter, &mut game.found_boxes)?;
        // SAFETY: the caller's list has that capacity.
        unsafe { ListOut::new(boxes, capacity, count) }?.fill(game.found_boxes.iter().copied().map(hs_box));
        Ok(())
    })
}

/// The first box in the shape's way to a position.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hs_cast_first(
    manager: HsManager,
    query: Option<&HsQuery>,
    to_x: f32,
    to_y: f32,
    hit: Option<&mut MaybeUninit<HsCastHit>>,
) -> HsStatus {
    with_manager(manager, |manager| {
        // SAFETY: the pointers in the caller's struct are valid.
        let (placed, filter) = unsafe { required(query, "query")?.read() }?;
        required(hit, "hit")?.write(manager.cast_first(&placed, (to_x, to_y), filter)?.into());
        Ok(())
    })
}

/// Every box in its way, the nearest first.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hs_cast_all(
    manager: HsManager,
    query: Option<&HsQuery>,
    to_x: f32,
    to_y: f32,
    hits: *mut HsCastHit,
    capacity: u32,
    count: Option<&mut MaybeUninit<u32>>,
) -> HsStatus {
    with_game(manager, |game| {
        // SAFETY: the pointers in the caller's struct are valid.
        let (placed, filter) = unsafe { required(query, "query")?.read() }?;
        game.world.manager.cast_all(&placed, (to_x, to_y), filter, &mut game.found_hits)?;
        // SAFETY: the caller's list has that capacity.
        unsafe { ListOut::new(hits, capacity, count) }?.fill(game.found_hits.iter().map(|&hit| Some(hit).into()));
        Ok(())
    })
}

/// For a game seen from the side, with no solid layer yet: up is (0, -1), floors go to 45 degrees, and the snap is 4.
#[unsafe(no_mangle)]
pub extern "C" fn hs_default_slide_options(options: Option<&mut MaybeUninit<HsSlideOptions>>) -> HsStatus {
    guard(|| {
        let SlideOptions { up, max_floor_angle, snap, .. } = SlideOptions::new(Layers::NONE);
        let usual =
            HsSlideOptions { solid: 0, one_way: 0, up: up.into(), max_floor_angle, snap, flags: 0, reserved: [0; 3] };
        required(options, "options")?.write(usual);
        Ok(())
    })
}

/// Moves a box by a tick's velocity as a platformer's character. Each tick, move the solids, then the bodies, and then run
/// the pass.
#[unsafe(no_mangle)]
pub extern "C" fn hs_move_and_slide(
    manager: HsManager,
    id: HsBox,
    velocity_x: f32,
    velocity_y: f32,
    options: Option<&HsSlideOptions>,
    movement: Option<&mut MaybeUninit<HsMovement>>,
) -> HsStatus {
    with_manager(manager, |manager| {
        let options = required(options, "options")?.read()?;
        let movement = required(movement, "movement")?;
        movement.write(manager.move_and_slide_with(box_id(id), (velocity_x, velocity_y), options)?.into());
        Ok(())
    })
}
