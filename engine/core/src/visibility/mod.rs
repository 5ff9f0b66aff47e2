//! The potentially visible set: which parts of a level can be seen from which.
//!
//! A cell is a connected piece of the open space in one block of a grid, so a wall always parts two
//! cells. What a cell sees is worked out on first use and remembered. It depends only on the walls.

mod beam;
mod builder;
mod flood;
mod fragment;
mod partition;

use std::convert::Infallible;
use std::sync::OnceLock;

use glam::Vec3;

use crate::map::Convex;
use crate::units::to_map;
use crate::{Bounds, Cache};
use partition::Partition;

/// The cells of a level, and what each might see.
pub struct Visibility {
    partition: Partition,
    views: Vec<OnceLock<flood::View>>,
    /// Each view grown by two cells.
    padded_views: Vec<OnceLock<flood::View>>,
}

impl Visibility {
    /// Divides the space among `walls`, which are the brushes that always stop sight.
    pub fn new<'a>(walls: impl IntoIterator<Item = &'a Convex>, cache: &Cache) -> Self {
        let walls = Vec::from_iter(walls);
        let planes = Vec::from_iter(walls.iter().map(|wall| Vec::from_iter(wall.planes())));
        let Ok(partition) =
            cache.get_or_make("cells", &planes, || Ok::<_, Infallible>(Partition::new(&walls)));
        let views = vec![OnceLock::new(); partition.exits.len()];
        Self { padded_views: views.clone(), views, partition }
    }

    /// Whether it has no cells, and so hides nothing: there are no walls, or they are too intricate.
    pub fn is_empty(&self) -> bool {
        self.partition.nodes.is_empty()
    }

    /// The cell that holds a point; `None` inside a wall or well outside the level.
    pub fn cell(&self, point: Vec3) -> Option<u32> {
        self.partition.cell(to_map(point).as_dvec3())
    }

    /// Whether some point of the cell `to` might be seen from some point of `from`. The first
    /// question about a `from` takes milliseconds, so put there the one that varies less.
    pub fn links(&self, from: u32, to: u32) -> bool {
        from as usize >= self.views.len() || self.view(from).has(to)
    }

    /// Whether any of a box might be seen. That is so up to two cells beyond the edge of the view, and wherever
    /// some of its width has a real line to the eye, which makes up for the rare line that the set misses.
    pub fn might_glimpse(&self, eye: Vec3, body: Bounds) -> bool {
        let Some((own, other)) = self.cell(eye).zip(self.cell(body.centre())) else { return true };
        let aside = (body.centre() - eye).cross(Vec3::Y).normalize_or(Vec3::X)
            * body.size().with_y(0.0).length()
            / 2.0;
        let is_open_at = |share: f32| {
            let middle = body.centre().with_y(body.min.y + body.size().y * share);
            self.partition.sees_any_of(
                to_map(eye).as_dvec3(),
                [middle - aside, middle + aside].map(|end| to_map(end).as_dvec3()),
            )
        };
        self.padded_view(own).has(other) || [0.99, 0.55, 0.1].into_iter().any(is_open_at)
    }

    /// Whether a box is worth drawing: some of it is within two cells of the view from `eye`.
    pub fn might_show(&self, eye: Vec3, bounds: Bounds) -> bool {
        let Bounds { min, max } = bounds.grown(Vec3::splat(0.05));
        let space = [min, max].map(|corner| to_map(corner).as_dvec3());
        self.cell(eye)
            .map(|cell| self.padded_view(cell))
            .is_none_or(|view| self.partition.touches(space, |cell| view.has(cell)))
    }

    /// Whether one point might be seen from the other. A point in no cell always might.
    pub fn might_see(&self, from: Vec3, to: Vec3) -> bool {
        self.cell(from).zip(self.cell(to)).is_none_or(|(from, to)| self.links(from, to))
    }

    /// Works out now what each cell that a box touches sees, so that no question about one has to wait.
    pub fn prepare(&self, Bounds { min, max }: Bounds) {
        let [a, b] = [min, max].map(|corner| to_map(corner).as_dvec3());
        let [low, high] = self.partition.space;
        self.partition.touches([a.min(b).max(low + 1.0), a.max(b).min(high - 1.0)], |cell| {
            self.padded_view(cell);
            false
        });
    }

    fn padded_view(&self, cell: u32) -> &flood::View {
        let grown = || self.view(cell).grown(&self.partition).grown(&self.partition);
        self.padded_views[cell as usize].get_or_init(grown)
    }

    fn view(&self, cell: u32) -> &flood::View {
        self.views[cell as usize].get_or_init(|| flood::view_from(&self.partition, cell))
    }
}
