//! Finds the faces of a set of brushes that can be seen, and joins them without cracks.

use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;

use glam::{DVec3, Vec2, Vec3, Vec3Swizzles};
use rayon::prelude::*;

use crate::Bounds;
use crate::map::{Convex, Face, TOLERANCE, edges};
use crate::material::{Appearance, Contents, Materials};
use crate::physics::Grid;
use crate::units::{UNITS_PER_METRE, from_map};

/// A lattice of a few thousand beams would cut itself into more pieces than fit in memory. With more pairs of
/// brushes that touch than this, or more pieces, every face is drawn whole.
const MAX_CONTACTS: usize = 1_000_000;
const MAX_PIECES: usize = 1_000_000;
/// What is within this many metres of a polygon's box may touch it.
const REACH: f32 = 0.01;

/// A convex polygon to draw.
#[derive(Clone, Debug)]
pub struct Surface {
    /// The material's name.
    pub material: String,
    /// A unit vector, in the engine's axes.
    pub normal: Vec3,
    /// Position in metres and texel of each corner, anticlockwise. Some may lie on a straight
    /// edge, where a neighbour has a corner: fan triangles from the middle to keep them.
    pub corners: Vec<(Vec3, Vec2)>,
    counts_repeats: bool,
}

impl Surface {
    /// Where the texel of a corner is in an image that spans so many, from 0 to 1 and repeating.
    pub fn uv(&self, texel: Vec2, span: Vec2) -> Vec2 {
        if self.counts_repeats { texel } else { texel / span }
    }

    /// Its corners, in metres.
    pub fn positions(&self) -> impl Iterator<Item = Vec3> {
        self.corners.iter().map(|&(position, _)| position)
    }
}

/// The surfaces of brushes that move together, less the hidden and buried parts. None passes under a
/// wall, so each is lit from one side of it. The flag is `false` if the brushes were too intricate to
/// cut, and every face is whole.
pub fn visible_surfaces(
    brushes: &[(Convex, Contents)],
    materials: &Materials,
) -> (Vec<Surface>, bool) {
    let (pieces, is_cut) = pieces_of_each(brushes, materials);
    let outlines =
        Vec::from_iter(pieces.iter().flatten().map(|(_, corners)| &corners[..]).filter(|_| is_cut));
    let grid = Grid::new(&Vec::from_iter(outlines.iter().map(|outline| reach_of(outline))));
    let joined = |(index, (shape, contents)): (usize, &(Convex, Contents))| {
        let surfaces = pieces[index].iter().map(|(side, piece)| {
            let face = &shape.sides[*side].0;
            let mut junctions = Vec::new();
            grid.within(reach_of(piece), |near| junctions.extend(outlines[near]));
            let surface = surface(face, &weld(face, piece, &junctions));
            match contents {
                // Or the brush's other faces would shade the level from the sun.
                Contents::Sky => Surface { material: "sky".to_owned(), ..surface },
                _ => surface,
            }
        });
        surfaces.collect::<Vec<_>>()
    };
    (brushes.par_iter().enumerate().flat_map_iter(joined).collect(), is_cut)
}

/// The index of one of a brush's sides, and the corners of a part of it.
type Piece = (usize, Vec<DVec3>);

/// What is drawn of each brush, and whether the buried parts could be cut off.
fn pieces_of_each(
    brushes: &[(Convex, Contents)],
    materials: &Materials,
) -> (Vec<Vec<Piece>>, bool) {
    let is_drawn: Vec<bool> = brushes.iter().map(|(shape, _)| is_drawn(shape, materials)).collect();
    let exposed = |index: usize, neighbours: &[usize]| {
        let (shape, contents) = &brushes[index];
        let occluders: Vec<Occluder> = neighbours
            .iter()
            .filter(|&&other| {
                is_drawn[other] && [*contents, Contents::Solid].contains(&brushes[other].1)
            })
            .map(|&other| Occluder { shape: &brushes[other].0, wins_ties: other > index })
            .collect();
        let sides = shape.sides.iter().enumerate().filter(|(_, (face, _))| {
            *contents != Contents::Nothing
                && materials.appearance(&face.material) != Appearance::Hidden
        });
        let pieces = sides.flat_map(|(side, (face, corners))| {
            exposed_pieces(face, corners, &occluders).into_iter().map(move |piece| (side, piece))
        });
        pieces.collect::<Vec<_>>()
    };
    let made = AtomicUsize::new(0);
    let within_limit = |(index, neighbours): (usize, &Vec<usize>)| {
        let pieces = exposed(index, neighbours);
        (made.fetch_add(pieces.len(), Relaxed) + pieces.len() <= MAX_PIECES).then_some(pieces)
    };
    let cut: Option<Vec<_>> = touching(brushes)
        .and_then(|contacts| contacts.par_iter().enumerate().map(within_limit).collect());
    let is_cut = cut.is_some();
    (cut.unwrap_or_else(|| (0..brushes.len()).map(|index| exposed(index, &[])).collect()), is_cut)
}

/// A brush that may cover part of another's face.
struct Occluder<'a> {
    shape: &'a Convex,
    /// Where two faces share a plane, the later brush's is drawn.
    wins_ties: bool,
}

fn is_drawn(shape: &Convex, materials: &Materials) -> bool {
    shape.sides.iter().any(|(face, _)| materials.appearance(&face.material) != Appearance::Hidden)
}

fn reach_of(polygon: &[DVec3]) -> Bounds {
    Bounds::around(polygon.iter().map(|corner| from_map(corner.as_vec3())))
        .grown(Vec3::splat(REACH))
}

/// For each brush, the others whose boxes touch its own. `None` beyond [`MAX_CONTACTS`].
fn touching(brushes: &[(Convex, Contents)]) -> Option<Vec<Vec<usize>>> {
    let margin = Vec3::splat(TOLERANCE as f32 / UNITS_PER_METRE);
    let mut swept: Vec<_> =
        brushes.iter().map(|(shape, _)| shape.bounds().grown(margin)).enumerate().collect();
    swept.sort_by(|a, b| a.1.min.x.total_cmp(&b.1.min.x));
    let mut neighbours = vec![Vec::new(); brushes.len()];
    let mut contacts_left = MAX_CONTACTS;
    for (position, &(index, bounds)) in swept.iter().enumerate() {
        let ahead =
            swept[position + 1..].iter().take_while(|(_, other)| other.min.x <= bounds.max.x);
        for &(other, _) in ahead.filter(|(_, other)| other.touches(bounds)) {
            contacts_left = contacts_left.checked_sub(1)?;
            neighbours[index].push(other);
            neighbours[other].push(index);
        }
    }
    Some(neighbours)
}

/// The parts of a face that no other brush covers.
fn exposed_pieces<'a>(
    face: &Face,
    corners: &[DVec3],
    occluders: &[Occluder<'a>],
) -> Vec<Vec<DVec3>> {
    let covers = |occluder: &&Occluder| {
        let mut planes = occluder.shape.sides.iter().map(|(other, _)| other.plane);
        occluder.wins_ties || !planes.any(|plane| plane.coincides_with(&face.plane))
    };
    // Each piece keeps only the occluders that are near it, since a floor may have thousands on it.
    let with_near = |piece: Vec<DVec3>, shapes: &[&'a Convex]| {
        let reach = reach_of(&piece);
        (
            piece,
            Vec::from_iter(shapes.iter().copied().filter(|shape| shape.bounds().touches(reach))),
        )
    };
    let shapes = Vec::from_iter(occluders.iter().filter(covers).map(|occluder| occluder.shape));
    let mut exposed = Vec::new();
    let mut waiting = vec![with_near(corners.to_vec(), &shapes)];
    while let Some((piece, shapes)) = waiting.pop() {
        let mut cuts = shapes.iter().zip(1..);
        match cuts.find_map(|(shape, next)| Some((outside(&piece, shape)?, &shapes[next..]))) {
            Some((parts, rest)) => {
                waiting.extend(parts.into_iter().rev().map(|part| with_near(part, rest)))
            }
            None => exposed.push(piece),
        }
    }
    exposed
}

/// The parts of `polygon` that are not in or on `shape`. `None` if that is all of it.
fn outside(polygon: &[DVec3], shape: &Convex) -> Option<Vec<Vec<DVec3>>> {
    let mut pieces = Vec::new();
    let mut rest = polygon.to_vec();
    for (face, _) in &shape.sides {
        let (behind, in_front) = face.plane.split(&rest);
        if behind.is_empty() {
            return None;
        }
        if !in_front.is_empty() {
            pieces.push(in_front);
        }
        rest = behind;
    }
    Some(pieces)
}

/// Adds a corner wherever a neighbour has one on an edge. Without it, pixels show through the join.
fn weld(face: &Face, polygon: &[DVec3], junctions: &[DVec3]) -> Vec<DVec3> {
    let in_plane = |point: &DVec3| face.plane.height_of(*point).abs() < TOLERANCE;
    let junctions: Vec<DVec3> = junctions.iter().copied().filter(in_plane).collect();
    let mut welded = Vec::new();
    for (from, to) in edges(polygon) {
        let (direction, length) = (to - from).normalize_and_length();
        let mut on_edge: Vec<(f64, DVec3)> = junctions
            .iter()
            .map(|&point| ((point - from).dot(direction), point))
            .filter(|&(along, _)| along > TOLERANCE && along < length - TOLERANCE)
            .filter(|&(along, point)| point.distance(from + direction * along) < TOLERANCE)
            .collect();
        on_edge.sort_by(|a, b| a.0.total_cmp(&b.0));
        on_edge.dedup_by(|a, b| a.0 - b.0 < TOLERANCE);
        welded.push(from);
        welded.extend(on_edge.into_iter().map(|(_, point)| point));
    }
    welded
}

fn surface(face: &Face, corners: &[DVec3]) -> Surface {
    // Rounding makes the corners that two brushes share equal to the bit.
    let snap = |corner: DVec3| ((corner * 256.0).round() / 256.0).as_vec3();
    Surface {
        material: face.material.clone(),
        counts_repeats: face.projection.counts_repeats,
        normal: face.plane.normal.as_vec3().yzx(),
        corners: corners
            .iter()
            .map(|&corner| (from_map(snap(corner)), face.projection.texel(corner).as_vec2()))
            .collect(),
    }
}
