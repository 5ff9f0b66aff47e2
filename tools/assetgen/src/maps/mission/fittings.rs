//! The things that stand in the areas.

use glam::IVec2;

use super::{Cover, Site};

/// A stair's rise and its tread.
const STEP: (i32, i32) = (8, 16);

impl Site {
    /// Containers, 64 to a side: from a corner, so many east, north and up.
    pub fn cargo(&mut self, [x, y]: [i32; 2], [east, north, up]: [i32; 3]) -> &mut Self {
        let (east, north) = (x + 64 * east, y + 64 * north);
        for foot in (0..up).map(|tier| 64 * tier) {
            let material = self.area.cargo[self.random.usize(..self.area.cargo.len())];
            self.solid([x, y, foot], [east, north, foot + 64], material);
            if material.starts_with("sheet") {
                for [x, y] in
                    [[x - 1, y - 1], [east - 5, y - 1], [x - 1, north - 5], [east - 5, north - 5]]
                {
                    self.trim([x, y, foot], [x + 6, y + 6, foot + 60], "rust");
                }
                self.trim([x - 1, y - 1, foot + 60], [east + 1, north + 1, foot + 63], "rust");
            }
        }
        self
    }

    /// Cover that hides one who crouches.
    pub fn barrier(&mut self, [x, y, z]: [i32; 3], [width, depth]: [i32; 2]) -> &mut Self {
        let (east, north) = (x + width, y + depth);
        let along = if width > depth { IVec2::X } else { IVec2::Y };
        match self.area.cover {
            Cover::Sandbags if width.min(depth) >= 16 => {
                let (length, middle) = (width.max(depth), IVec2::new(x + east, y + north) / 2);
                let count = (length + 16) / 32;
                for index in 0..count {
                    let at = middle
                        + along * (length - 28) * (2 * index + 1 - count) / (2 * count - 2).max(1);
                    self.prop(
                        "sandbags",
                        at.extend(z).into(),
                        if width > depth { 90 } else { 0 },
                        1.0,
                    );
                }
                // Inside a brush that is drawn, they would get no light.
                self.solid([x, y, z + 1], [east, north, z + 40], "skip")
            }
            Cover::Wall(material) => self.solid([x, y, z], [east, north, z + 40], material).trim(
                [x - 2, y - 2, z + 37],
                [east + 2, north + 2, z + 41],
                "old_concrete",
            ),
            _ => {
                let flare = along.perp().abs() * 5;
                let corners = |out: IVec2, up: i32| {
                    [
                        [x - out.x, y - out.y],
                        [east + out.x, y - out.y],
                        [east + out.x, north + out.y],
                        [x - out.x, north + out.y],
                    ]
                    .map(|corner| IVec2::from(corner).extend(z + up))
                };
                let foot =
                    [corners(flare, 0), corners(flare, 4), corners(IVec2::ZERO, 16)].concat();
                let paint = self.area.paint;
                self.solid([x, y, z], [east, north, z + 30], "old_concrete")
                    .solid([x, y, z + 30], [east, north, z + 35], paint)
                    .solid([x, y, z + 35], [east, north, z + 40], "old_concrete")
                    .dress(move |dresser| {
                        dresser.hull(&foot, "old_concrete", "old_concrete", false);
                    })
            }
        }
    }

    /// It is high enough to hide one who crouches from those above.
    pub fn parapet(&mut self, [x, y]: [i32; 2], [width, depth]: [i32; 2]) -> &mut Self {
        self.solid([x, y, 0], [x + width, y + depth, 24], "stone")
            .barrier([x, y, 24], [width, depth])
    }

    pub fn pillar(&mut self, [x, y]: [i32; 2], height: i32) -> &mut Self {
        self.solid([x - 16, y - 16, 0], [x + 16, y + 16, height], "old_concrete").dress(
            move |dresser| {
                dresser.block([x - 18, y - 18, 0], [x + 18, y + 18, 24], "hazard");
                dresser.block([x - 20, y - 20, height - 8], [x + 20, y + 20, height], "metal");
            },
        )
    }

    /// A wall inside an area.
    pub fn partition(
        &mut self,
        [x, y]: [i32; 2],
        [east, north]: [i32; 2],
        height: i32,
        paint: &'static str,
    ) -> &mut Self {
        let walls = self.area.walls;
        self.solid([x, y, 0], [east, north, 48], paint)
            .solid([x, y, 48], [east, north, height], walls)
            .dress(move |dresser| {
                dresser.block([x - 2, y - 2, 0], [east + 2, north + 2, 10], "metal");
            })
    }

    /// A painted cabinet with louvres in its sides.
    pub fn machine(
        &mut self,
        [x, y]: [i32; 2],
        [width, depth, height]: [i32; 3],
        paint: &'static str,
    ) -> &mut Self {
        let (east, north) = (x + width, y + depth);
        self.solid([x, y, 0], [east, north, height], paint).dress(move |dresser| {
            dresser.block([x - 2, y - 2, 0], [east + 2, north + 2, 10], "metal");
            dresser.block([x - 4, y - 4, height - 6], [east + 4, north + 4, height + 2], "metal");
            for [from, to] in [[x, y], [x, north], [east, north], [east, y], [x, y]].array_windows()
            {
                let length = IVec2::from(*from).chebyshev_distance(IVec2::from(*to)) as i32;
                if length >= 64 {
                    dresser.wall(*from, *to).panel(
                        [16, length - 16],
                        [height - 48, height - 16],
                        "vent",
                    );
                }
            }
        })
    }

    /// An upright tank of twelve sides.
    pub fn tank(
        &mut self,
        [x, y]: [i32; 2],
        radius: i32,
        height: i32,
        paint: &'static str,
    ) -> &mut Self {
        let ring = move |far: i32, z: i32| {
            let (near, between) = (far * 4 / 15, far * 11 / 15);
            let quarter = [IVec2::new(far, -near), IVec2::new(far, near), IVec2::splat(between)];
            let turns = [IVec2::X, IVec2::Y, IVec2::NEG_X, IVec2::NEG_Y].into_iter();
            Vec::from_iter(turns.flat_map(|turn| {
                quarter.map(|corner| (turn.rotate(corner) + IVec2::new(x, y)).extend(z).into())
            }))
        };
        self.prism(ring(radius, 0), [0, 0, height], "rust").dress(move |dresser| {
            dresser
                .prism(&ring(radius + 4, 0), [0, 0, 12], "metal")
                .prism(&ring(radius + 2, height - 56), [0, 0, 32], paint)
                .prism(&ring(radius + 4, height - 4), [0, 0, 8], "metal")
                .prism(&ring(radius / 2, height + 4), [0, 0, 16], "metal");
        })
    }

    /// From the corner of its foot that is on the right of one who climbs it, going `way`.
    pub fn stairs(&mut self, foot: [i32; 2], way: IVec2, width: i32, height: i32) -> &mut Self {
        let place = move |along: i32, left: i32, up: i32| {
            (IVec2::from(foot) + way * along + way.perp() * left).extend(up)
        };
        for step in 0..height / STEP.0 {
            let (from, top) = (step * STEP.1, (step + 1) * STEP.0);
            let [foot, head] = [top - STEP.0, top].map(|up| place(from + STEP.1, width, up).into());
            self.solid(place(from, 0, 0).into(), foot, "old_concrete").solid(
                place(from, 0, top - STEP.0).into(),
                head,
                "tread",
            );
        }
        self.dress(move |dresser| {
            let length = height / STEP.0 * STEP.1;
            for left in [0, width - 2] {
                let bar = [(0, 32), (length, height + 32), (length, height + 35), (0, 35)];
                dresser.prism(
                    &bar.map(|(along, up)| place(along, left, up).into()),
                    (way.perp() * 2).extend(0).into(),
                    "paint_yellow",
                );
                for along in (0..=length).step_by(64).map(|along| along.min(length - 2)) {
                    let foot = place(along, left, along / 2);
                    let head = place(along + 2, left + 2, along / 2 + 33);
                    dresser.block(foot.min(head).into(), foot.max(head).into(), "metal");
                }
            }
        })
    }

    /// A steel deck whose top is at `height`.
    pub fn deck(&mut self, [x, y]: [i32; 2], [east, north]: [i32; 2], height: i32) -> &mut Self {
        self.solid([x, y, height - 8], [east, north, height], "tread").dress(move |dresser| {
            dresser.block([x - 2, y - 2, height - 16], [east + 2, north + 2, height - 6], "metal");
        })
    }

    /// It stops bodies and not bullets. It stands to the left of the line.
    pub fn railing(&mut self, from: [i32; 2], to: [i32; 2], height: i32) -> &mut Self {
        let beside = IVec2::from(to) + (IVec2::from(to) - IVec2::from(from)).signum().perp() * 8;
        self.solid([from[0], from[1], height], beside.extend(height + 40).into(), "clip").dress(
            move |dresser| {
                dresser.wall(from, to).run_of("railing", 4, height);
            },
        )
    }

    /// A painted line on the floor, through these corners, to show the way.
    pub fn guide(&mut self, corners: &'static [[i32; 2]], paint: &'static str) -> &mut Self {
        self.dress(move |dresser| {
            for [from, to] in corners.array_windows().map(|ends| ends.map(IVec2::from)) {
                // Dashes, since the paint is old.
                let (way, length) = ((to - from).signum(), from.chebyshev_distance(to) as i32);
                for along in (0..length).step_by(96) {
                    let [from, to] =
                        [along, (along + 48).min(length)].map(|along| from + way * along);
                    dresser.inlay((from.min(to) - 3).into(), (from.max(to) + 3).into(), 0, paint);
                }
            }
        })
    }
}
