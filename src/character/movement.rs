//! An actor that moves among solids.

use super::Actor;
use crate::collision::{CollisionManager, Error, Movement, SlideOptions};
use crate::geometry::{Vec2, check_point};

impl Actor {
    /// [`advance`](Self::advance) among solids: its clip goes on, and it moves by `velocity` plus its frame's as its box
    /// named `body` would in [`move_and_slide_with`](CollisionManager::move_and_slide_with).
    ///
    /// The result's velocity is what is left of `velocity`, without the frame's. A frozen actor makes no move of its
    /// own, but is still carried and pushed. The box need not be enabled, and on a frame that leaves it out it is as it
    /// was last placed. While it is stunned, its pushback takes the place of the x of `velocity`.
    pub fn advance_and_slide<G>(
        &mut self,
        manager: &mut CollisionManager<G>,
        body: &str,
        velocity: impl Into<Vec2>,
        options: SlideOptions,
    ) -> Result<Movement, Error> {
        let velocity = velocity.into();
        let id = self.box_id(body)?;
        check_point(velocity)?;
        options.check()?;

        self.check(manager)?;
        let movement = match self.play_on(manager)? {
            // A stunned actor still falls.
            Some(pushed) if self.is_stunned() => {
                let falling = Vec2::new(0.0, velocity.y);
                manager.slide_pivot(id, falling + pushed, falling, options)?
            }
            Some(by_frames) => manager.slide_pivot(id, velocity + by_frames, velocity, options)?,
            None => {
                Movement { velocity, ..manager.slide_pivot(id, Vec2::ZERO, Vec2::ZERO, options.drop_through(false))? }
            }
        };
        self.set_position(manager, movement.position)?;
        Ok(movement)
    }
}
