//! Covers any polygon with convex ones.
//!
//! An outline that crosses itself is first split into loops at its crossings. Each loop is cut into triangles by ear
//! clipping, and neighbouring pieces are then joined for as long as they stay convex.

use std::collections::HashMap;
use std::ops::Range;

use crate::geometry::GeometryError::{Flat, PointCount};
use crate::geometry::{Bounds, DVec2, MAX_POINTS, Placed, Shape, convex_hull};

/// Looking for a crossing compares every two edges, so it is bounded. Beyond that the triangles are a best effort.
const MAX_CROSSINGS: usize = 32;
const MAX_POINTS_TO_UNTANGLE: usize = 400;

pub struct Cover {
    pub pieces: Vec<Placed>,
    /// Whether the outline had a clear inside, which the pieces cover exactly.
    pub is_exact: bool,
}

pub fn cover(outline: &[DVec2]) -> Cover {
    let mut cover = Cover { pieces: Vec::new(), is_exact: true };
    let mut loops = vec![outline.to_vec()];
    let mut crossings = 0;
    while let Some(mut points) = loops.pop() {
        points.dedup();
        let mut triangles = Vec::<usize>::new();
        let pairs = || points.iter().map(|point| [point.x, point.y]);
        earcut::Earcut::new().earcut(pairs(), &[], &mut triangles);
        let fits = earcut::deviation(pairs(), &[], &triangles) < 1e-6;
        // Edges that meet at a corner may only touch, as around a hole. They cross there if the triangles do not fit.
        let along = 1e-9..if fits && !triangles.is_empty() { 1.0 - 1e-9 } else { 1.0 + 1e-9 };
        let may_untangle = crossings < MAX_CROSSINGS && points.len() <= MAX_POINTS_TO_UNTANGLE;
        if may_untangle && let Some(halves) = split_at_crossing(&points, along) {
            loops.extend(halves);
            crossings += 1;
            cover.is_exact = false;
            continue;
        }
        cover.is_exact &= fits || triangles.is_empty();
        let pieces = join(&points, triangles.as_chunks().0);
        cover.pieces.extend(pieces.iter().filter_map(|piece| placed(piece.iter().map(|&corner| points[corner]))));
    }
    cover
}

/// The two loops that meet where two edges first cross, within this part of their lengths.
fn split_at_crossing(points: &[DVec2], along: Range<f64>) -> Option<[Vec<DVec2>; 2]> {
    let edge = |index: usize| (points[index], points[(index + 1) % points.len()] - points[index]);
    for first in 0..points.len() {
        let (a, along_a) = edge(first);
        for second in first + 2..points.len() {
            let (b, along_b) = edge(second);
            let shares = [along_b, along_a].map(|other| (b - a).cross(other) / along_a.cross(along_b));
            if shares.iter().all(|share| along.contains(share)) {
                let crossing = [a + along_a * shares[0]];
                let outer = [&points[..=first], &crossing, &points[second + 1..]].concat();
                let inner = [&crossing, &points[first + 1..=second]].concat();
                return Some([outer, inner]);
            }
        }
    }
    None
}

/// Pieces as indices of their corners. Those that were joined to another are left empty.
fn join(points: &[DVec2], triangles: &[[usize; 3]]) -> Vec<Vec<usize>> {
    let mut pieces: Vec<_> = triangles.iter().map(|triangle| triangle.to_vec()).collect();
    let mut owners = HashMap::new();
    for (index, piece) in pieces.iter().enumerate() {
        owners.extend(edges(piece).map(|edge| (edge, index)));
    }
    for (from, to) in triangles.iter().flat_map(|triangle| edges(triangle)) {
        let Some(&own) = owners.get(&(from, to)) else { continue };
        let Some(&other) = owners.get(&(to, from)) else { continue };
        let round_from = |piece: usize, start: usize| {
            let corners = pieces[piece].iter().copied();
            corners
                .clone()
                .chain(corners)
                .skip_while(move |&corner| corner != start)
                .take(pieces[piece].len().saturating_sub(1))
        };
        let joined: Vec<_> = round_from(own, to).chain(round_from(other, from)).collect();
        if own != other && joined.len() <= MAX_POINTS && is_convex(points, &joined) {
            owners.remove(&(from, to));
            owners.extend(edges(&joined).map(|edge| (edge, own)));
            pieces[own] = joined;
            pieces[other] = Vec::new();
        }
    }
    pieces
}

fn edges(corners: &[usize]) -> impl Iterator<Item = (usize, usize)> {
    corners.iter().copied().zip(corners.iter().copied().cycle().skip(1))
}

fn is_convex(points: &[DVec2], corners: &[usize]) -> bool {
    let corner = |index: usize| points[corners[index % corners.len()]];
    let turns = (0..corners.len())
        .map(|index| (corner(index + 1) - corner(index)).cross(corner(index + 2) - corner(index + 1)));
    turns.clone().all(|turn| turn >= -1e-9) || turns.clone().all(|turn| turn <= 1e-9)
}

/// The polygon around its own centre, unless it is too thin to have an area once rounded.
fn placed(corners: impl Iterator<Item = DVec2> + Clone) -> Option<Placed> {
    let centre = Bounds::around(corners.clone().map(DVec2::narrow))?.center();
    // Rounding can dent a straight edge.
    let hull = convex_hull(corners.map(|corner| (corner - centre.wide()).narrow()).collect());
    let shape = Shape::polygon(hull);
    (!matches!(shape.check(), Err(Flat | PointCount(_)))).then(|| Placed::new(shape, centre))
}
