//! Making convex outlines, for the importers and the editor.

use super::Vec2;

/// The corners of the smallest convex polygon around the points, clockwise on screen (Andrew's monotone chain).
pub(crate) fn convex_hull(mut points: Vec<Vec2>) -> Vec<Vec2> {
    points.sort_by(|a, b| (a.x + 0.0).total_cmp(&(b.x + 0.0)).then(a.y.total_cmp(&b.y)));
    let chain = |points: &mut dyn Iterator<Item = &Vec2>| {
        let mut chain: Vec<Vec2> = Vec::new();
        for &point in points {
            while let [.., a, b] = chain[..]
                && (b.wide() - a.wide()).cross(point.wide() - b.wide()) <= 0.0
            {
                chain.pop();
            }
            chain.push(point);
        }
        chain.pop();
        chain
    };
    [chain(&mut points.iter()), chain(&mut points.iter().rev())].concat()
}

/// The part of one convex outline that lies within another (Sutherland and Hodgman's clipping).
#[cfg(feature = "editor")]
pub(crate) fn overlap(mut inner: Vec<Vec2>, outer: &[Vec2]) -> Vec<Vec2> {
    let outer = convex_hull(outer.to_vec());
    if outer.len() < 3 {
        return Vec::new();
    }
    for (start, end) in outer.iter().zip(outer.iter().cycle().skip(1)) {
        let depth = |point: Vec2| (end.wide() - start.wide()).cross(point.wide() - start.wide());
        let mut clipped = Vec::new();
        for (&from, &to) in inner.iter().zip(inner.iter().cycle().skip(1)) {
            let from_depth = depth(from);
            let to_depth = depth(to);
            if from_depth >= 0.0 {
                clipped.push(from);
            }
            if from_depth * to_depth < 0.0 {
                clipped.push(from + (to - from) * (from_depth / (from_depth - to_depth)) as f32);
            }
        }
        inner = clipped;
    }
    inner
}
