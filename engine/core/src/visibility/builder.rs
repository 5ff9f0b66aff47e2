//! Making a partition from brushes. All in map units.

use std::collections::BTreeMap;

use glam::DVec3;

use super::fragment::Fragment;
use super::partition::{Node, Opening, Partition, Space};
use crate::map::{Convex, Plane, area, edges};
use crate::units::to_map;

/// The size of one block of the grid.
const BLOCK: DVec3 = DVec3::new(128.0, 128.0, 64.0);
/// A level that would need more blocks than this to cover its plan gets larger ones.
const MAX_COLUMNS: f64 = 16_384.0;
/// Air further than this above every wall is not divided, since nobody stands there.
const HEADROOM: f64 = 96.0;
/// A gap narrower than this is a crack between brushes, and lets nothing through.
const MIN_GAP: f64 = 0.1;
/// A gap with walls this near on two opposite sides is a slit.
const SLIT_WIDTH: f64 = 24.0;
/// A level that would need more nodes than this gets no cells, so nothing in it is hidden.
const MAX_NODES: usize = 2_000_000;

impl Partition {
    pub fn new(walls: &[&Convex]) -> Self {
        let spaces = walls.iter().map(|wall| [wall.bounds().min, wall.bounds().max]);
        let spaces = spaces.map(|corners| corners.map(|corner| to_map(corner).as_dvec3()));
        let busy: Vec<Space> = spaces.map(|[min, max]| [min, max + DVec3::Z * HEADROOM]).collect();
        let whole = busy.iter().copied().reduce(|a, b| [a[0].min(b[0]), a[1].max(b[1])]);
        let Some([min, max]) = whole else { return Self::default() };
        let columns = (max - min) / BLOCK;
        let block = BLOCK * (columns.x * columns.y / MAX_COLUMNS).sqrt().ceil().max(1.0);
        let space =
            [(min / block).floor() - 1.0, (max / block).ceil() + 1.0].map(|corner| corner * block);

        let mut builder = Builder { block, ..Builder::default() };
        builder.grid(
            space,
            walls.iter().map(|wall| Fragment::new(wall)).collect(),
            &Vec::from_iter(busy.into_iter().zip(walls.iter().copied())),
        );
        if builder.made > MAX_NODES { Self::default() } else { builder.finish(space) }
    }
}

/// Until it is finished, an open node holds its own index.
#[derive(Default)]
struct Builder {
    block: DVec3,
    nodes: Vec<Node>,
    /// How many nodes have been made, including those that were merged away.
    made: usize,
    /// Openings between open nodes in one block.
    joins: Vec<([u32; 2], Opening)>,
    /// Openings between open nodes in different blocks.
    gaps: Vec<([u32; 2], Opening)>,
}

impl Builder {
    /// `nearby` holds the walls that may be in `space` or just under it, each with its box and headroom.
    fn grid(&mut self, space: Space, walls: Vec<Fragment>, nearby: &[(Space, &Convex)]) -> u32 {
        let [min, max] = space;
        let is_under = |(reach, wall): &(Space, &Convex)| {
            let deepest = |plane: &Plane| {
                DVec3::select(plane.normal.cmpgt(DVec3::ZERO), min - DVec3::Z * HEADROOM, max)
            };
            reach[0].cmplt(max).all()
                && min.cmplt(reach[1]).all()
                && wall.faces().all(|(plane, _)| plane.height_of(deepest(&plane)) < 0.0)
        };
        let busy: Vec<_> = nearby.iter().copied().filter(is_under).collect();
        let mut region: Vec<Plane> = (0..3)
            .map(|axis| {
                [min, max].map(|corner| Plane { normal: DVec3::AXES[axis], distance: corner[axis] })
            })
            .flat_map(|[low, high]| [low.flipped(), high])
            .collect();
        let blocks = ((max - min) / self.block).round();
        if blocks == DVec3::ONE || busy.is_empty() || self.is_solid(&walls) {
            return self.carve(&mut region, walls);
        }
        let axis = blocks.max_position();
        let mut lower = space;
        let mut upper = space;
        let distance = min[axis] + (blocks[axis] / 2.0).floor() * self.block[axis];
        lower[1][axis] = distance;
        upper[0][axis] = distance;
        let plane = Plane { normal: DVec3::AXES[axis], distance };
        let [behind, in_front] = divide(walls, plane);
        let sides = [self.grid(lower, behind, &busy), self.grid(upper, in_front, &busy)];
        self.gaps.extend(self.gaps_in(plane, sides, &region));
        self.add(Node::Split(plane, sides))
    }

    /// Divides the space behind the planes of `region` along the walls in it, the largest first.
    fn carve(&mut self, region: &mut Vec<Plane>, walls: Vec<Fragment>) -> u32 {
        if self.is_solid(&walls) {
            return self.add(Node::Solid);
        }
        let largest = walls.iter().flat_map(Fragment::dividers).max_by(|a, b| a.1.total_cmp(&b.1));
        let Some((plane, _)) = largest else {
            return self.add(Node::Open(self.nodes.len() as u32));
        };
        let [behind, in_front] = divide(walls, plane);
        let sides = [(plane, behind), (plane.flipped(), in_front)].map(|(boundary, walls)| {
            region.push(boundary);
            let node = self.carve(region, walls);
            region.pop();
            node
        });
        if sides.iter().all(|side| matches!(self.nodes[*side as usize], Node::Solid)) {
            self.nodes.pop();
            return sides[0];
        }
        self.joins.extend(self.gaps_in(plane, sides, region));
        self.add(Node::Split(plane, sides))
    }

    /// Whether a region is solid, or is taken to be so that the work stops.
    fn is_solid(&self, walls: &[Fragment]) -> bool {
        self.made > MAX_NODES || walls.iter().any(Fragment::fills_region)
    }

    fn add(&mut self, node: Node) -> u32 {
        self.made += 1;
        self.nodes.push(node);
        self.nodes.len() as u32 - 1
    }

    /// The pieces of `plane` that have an open node on each side.
    fn gaps_in(&self, plane: Plane, sides: [u32; 2], region: &[Plane]) -> Vec<([u32; 2], Opening)> {
        if sides.iter().any(|side| matches!(self.nodes[*side as usize], Node::Solid)) {
            return Vec::new();
        }
        let whole = region.iter().fold(plane.huge_square(), |polygon, side| side.split(&polygon).0);
        let mut gaps = Vec::new();
        self.clip_to_open_nodes(sides[0], whole, &mut |behind, piece| {
            self.clip_to_open_nodes(sides[1], piece, &mut |in_front, gap| {
                let rim: f64 = edges(&gap).map(|(from, to)| from.distance(to)).sum();
                if 2.0 * area(&gap) > MIN_GAP * rim {
                    gaps.push(([behind, in_front], Opening { plane, corners: gap }));
                }
            });
        });
        gaps
    }

    /// Cuts a polygon into the pieces that touch each open node under `node`.
    fn clip_to_open_nodes(
        &self,
        node: u32,
        polygon: Vec<DVec3>,
        found: &mut dyn FnMut(u32, Vec<DVec3>),
    ) {
        match self.nodes[node as usize] {
            _ if polygon.len() < 3 => {}
            Node::Solid => {}
            Node::Open(_) => found(node, polygon),
            Node::Split(plane, sides) => {
                let (behind, in_front) = plane.split(&polygon);
                self.clip_to_open_nodes(sides[0], behind, found);
                self.clip_to_open_nodes(sides[1], in_front, found);
            }
        }
    }

    /// Makes one cell of each set of open nodes that are joined.
    fn finish(mut self, space: Space) -> Partition {
        let mut parents: Vec<u32> = (0..self.nodes.len() as u32).collect();
        for &([a, b], _) in &self.joins {
            let (a, b) = (root(&mut parents, a), root(&mut parents, b));
            parents[a.max(b) as usize] = a.min(b);
        }
        let mut cells = vec![0; parents.len()];
        let mut exits = Vec::new();
        for (index, node) in self.nodes.iter_mut().enumerate() {
            let Node::Open(cell) = node else { continue };
            let first = root(&mut parents, index as u32) as usize;
            if first == index {
                cells[index] = exits.len() as u32;
                exits.push(BTreeMap::<u32, Vec<_>>::new());
            }
            *cell = cells[first];
            cells[index] = cells[first];
        }
        let mut partition = Partition {
            nodes: self.nodes,
            space,
            slits: vec![Vec::new(); exits.len()],
            exits: Vec::new(),
        };
        for ([node, _], opening) in self.joins.iter().chain(&self.gaps) {
            let known = &partition.slits[cells[*node as usize] as usize];
            let is_new =
                || known.iter().all(|slit| slit.middle().distance(opening.middle()) > SLIT_WIDTH);
            if is_slit(opening, &partition) && is_new() {
                partition.slits[cells[*node as usize] as usize].push(opening.clone());
            }
        }
        for (pair, opening) in self.gaps {
            let [behind, in_front] = pair.map(|node| cells[node as usize]);
            let back = Opening { plane: opening.plane.flipped(), corners: opening.corners.clone() };
            exits[behind as usize].entry(in_front).or_default().push(opening);
            exits[in_front as usize].entry(behind).or_default().push(back);
        }
        Partition { exits, ..partition }
    }
}

fn is_slit(opening: &Opening, partition: &Partition) -> bool {
    let normal = opening.plane.normal;
    let level = normal.cross(DVec3::Z).normalize_or(DVec3::X);
    [-MIN_GAP, MIN_GAP].map(|side| opening.middle() + normal * side).into_iter().any(|from| {
        let is_hemmed_in = |axis: DVec3| {
            [-SLIT_WIDTH, SLIT_WIDTH]
                .iter()
                .all(|reach| !partition.is_clear(from, from + axis * *reach))
        };
        is_hemmed_in(level) || is_hemmed_in(level.cross(normal))
    })
}

fn divide(walls: Vec<Fragment>, plane: Plane) -> [Vec<Fragment>; 2] {
    let mut sides = [Vec::new(), Vec::new()];
    for wall in walls {
        for (side, part) in sides.iter_mut().zip(wall.split(plane)) {
            side.extend(part);
        }
    }
    sides
}

fn root(parents: &mut [u32], mut node: u32) -> u32 {
    while parents[node as usize] != node {
        parents[node as usize] = parents[parents[node as usize] as usize];
        node = parents[node as usize];
    }
    node
}
