//! Rectangles on whole pixels.

use super::bounds::segments_meet;
use super::{GeometryError, MAX_COORDINATE, Placed, Shape};

/// A rectangle as SDL has it: a top-left corner and a size, in whole pixels.
///
/// It spans `x` to `x + w` and `y` to `y + h`, edges included. SDL leaves out the far edges, so two tiles side by side
/// meet here and do not there. Within a box's range it converts to a [`BoxDef`](crate::BoxDef) or a [`Placed`] shape with
/// `try_from`.
///
/// ```
/// use hitscope::PixelRect;
///
/// let tile = PixelRect::new(0, 0, 16, 16);
/// assert!(tile.is_hit(PixelRect::new(16, 0, 16, 16)));
/// assert!(!tile.is_hit(PixelRect::new(17, 0, 16, 16)));
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct PixelRect {
    /// The left edge.
    pub x: i32,
    /// The top edge.
    pub y: i32,
    /// The width.
    pub w: u32,
    /// The height.
    pub h: u32,
}

impl PixelRect {
    /// The rectangle with this top-left corner and size.
    pub const fn new(x: i32, y: i32, w: u32, h: u32) -> Self {
        Self { x, y, w, h }
    }

    /// Whether the two share a point. Touching counts.
    pub fn is_hit(self, other: Self) -> bool {
        segments_meet(segment(self.x, self.w), segment(other.x, other.w))
            && segments_meet(segment(self.y, self.h), segment(other.y, other.h))
    }
}

/// In `i64`, because the far end can lie past `i32::MAX`.
fn segment(start: i32, length: u32) -> [i64; 2] {
    [start.into(), i64::from(start) + i64::from(length)]
}

impl TryFrom<PixelRect> for Placed {
    type Error = GeometryError;

    fn try_from(rect: PixelRect) -> Result<Self, GeometryError> {
        let fit = |what, value: f64| {
            let fits = value.abs() <= MAX_COORDINATE.into();
            if fits { Ok(value as f32) } else { Err(GeometryError::OutOfRange { what, value }) }
        };
        let center = |start: i32, length: u32| f64::from(start) + f64::from(length) / 2.0;
        let shape = Shape::Rect(fit("width", rect.w.into())?, fit("height", rect.h.into())?);
        Ok(Self::new(shape, (fit("x", center(rect.x, rect.w))?, fit("y", center(rect.y, rect.h))?)))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[track_caller]
    fn assert_hit(a: (i32, i32, u32, u32), b: (i32, i32, u32, u32), expected: bool) {
        let [a, b] = [a, b].map(|(x, y, w, h)| PixelRect::new(x, y, w, h));
        assert_eq!((a.is_hit(b), b.is_hit(a)), (expected, expected), "{a:?} and {b:?}");
    }

    #[test]
    fn five_segments_on_either_axis() {
        for (start, length, hit) in [(19, 30, false), (101, 20, false), (40, 11, true), (60, 15, true), (90, 30, true)]
        {
            assert_hit((50, 0, 50, 0), (start, 0, length, 0), hit);
            assert_hit((0, 50, 0, 50), (0, start, 0, length), hit);
        }
    }

    #[test]
    fn five_rectangles() {
        let a = (50, 50, 50, 50);
        assert_hit(a, (0, 0, 30, 30), false);
        assert_hit(a, (0, 70, 40, 40), false);
        assert_hit(a, (40, 0, 20, 20), false);
        assert_hit(a, (40, 40, 15, 18), true);
        assert_hit(a, (60, 60, 10, 10), true);
    }

    #[test]
    fn each_rectangle_has_its_own_height() {
        assert_hit((0, 0, 10, 100), (0, 90, 10, 5), true);
        assert_hit((50, 0, 10, 5), (50, 20, 10, 100), false);
    }

    #[test]
    fn touching_counts() {
        assert_hit((0, 0, 8, 8), (8, 8, 8, 8), true);
        assert_hit((0, 0, 8, 8), (8, 9, 8, 8), false);
    }

    #[test]
    fn nothing_wraps_at_the_ends_of_the_range() {
        let min = i32::MIN;
        let max = i32::MAX;
        assert_hit((min, min, u32::MAX, u32::MAX), (max, max, 0, 0), true);
        assert_hit((min, min, u32::MAX - 1, u32::MAX), (max, max, 0, 0), false);
        assert_hit((max, max, u32::MAX, u32::MAX), (min, min, 5, 5), false);
        assert_hit((max, max, u32::MAX, u32::MAX), (max, max, 1, 1), true);
    }

    #[test]
    fn converts_exactly_within_range_and_not_beyond() {
        let far = Placed::try_from(PixelRect::new(3_999_990, -7, 3, 4)).unwrap().bounds();
        assert_eq!((far.min, far.max), ((3_999_990.0, -7.0).into(), (3_999_993.0, -3.0).into()));
        assert!(Placed::try_from(PixelRect::new(4_000_000, 0, 1, 1)).is_err());
        assert!(Placed::try_from(PixelRect::new(i32::MIN, 0, u32::MAX, 1)).is_err());
    }
}
