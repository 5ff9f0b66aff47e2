//! The level, as the `ai` crate asks about it.

use std::sync::OnceLock;

use ai::{Body, Hit, Host, Locomotion, Path, Terrain};
use engine_core::Bounds;
use engine_core::physics::{BodySize, Probe, RayHit, Scene};
use glam::Vec3;

use super::State;
use super::light::LightMeter;
use crate::level::{Level, Navigators};

/// How far sound rises to pass over an obstacle, in metres.
const SOUND_RISE: f32 = 2.4;

pub struct LevelHost<'a> {
    level: &'a Level,
    scene: Scene<'a>,
    navigators: &'a Navigators,
    state: &'a State,
    /// Listed when they are first asked for.
    explosives: OnceLock<Vec<(Vec3, f32)>>,
}

impl<'a> LevelHost<'a> {
    pub fn new(level: &'a Level, state: &'a State, navigators: &'a Navigators) -> Self {
        Self {
            level,
            scene: super::scene(level, state, &state.offsets),
            navigators,
            state,
            explosives: OnceLock::new(),
        }
    }

    /// Whether a door that is shut has one of two points on each side of it, and is in view of both.
    fn is_door_between(&self, one: Vec3, other: Vec3) -> bool {
        let parts = self.level.models.iter().enumerate().skip(1);
        let mut shut = parts.filter(|(part, _)| {
            self.state.offsets[*part] == Vec3::ZERO && !self.state.rotations.contains_key(part)
        });
        shut.any(|(part, model)| {
            let (middle, size) = (model.solids.bounds().centre(), model.solids.bounds().size());
            let through = if size.x < size.z { Vec3::X } else { Vec3::Z };
            let faces = |point: Vec3| {
                self.scene.ray(point, middle, Probe::Sight).is_some_and(|hit| hit.part == part)
            };
            size.dot(through) < size.y / 2.0
                && (one - middle).dot(through) * (other - middle).dot(through) < 0.0
                && one.distance(middle) + middle.distance(other) < 2.0 * one.distance(other)
                && faces(one)
                && faces(other)
        })
    }
}

impl Host for LevelHost<'_> {
    fn is_sight_clear(&self, from: Vec3, to: Vec3) -> bool {
        self.scene.is_clear(from, to, Probe::Sight)
    }

    fn is_shot_clear(&self, from: Vec3, to: Vec3) -> bool {
        self.scene.is_clear(from, to, Probe::Bullet)
    }

    fn seems_clear(&self, viewer: Vec3, from: Vec3, to: Vec3) -> bool {
        let is_seen = |hit: RayHit| {
            self.scene
                .ray(viewer, hit.point, Probe::Sight)
                .is_none_or(|first| first.part == hit.part)
        };
        !self.level.models[0].solids.stops(from, to, Probe::Sight)
            && self.scene.mover_on(from, to, Probe::Sight).is_none_or(|hit| !is_seen(hit))
    }

    /// Sound that can go over whatever is between is not muffled, which spares the open air the cost of visible sets.
    fn is_muffled(&self, noise: Vec3, listener: Vec3) -> bool {
        let [up, over] =
            [noise, listener].map(|point| point.with_y(noise.y.max(listener.y) + SOUND_RISE));
        // Smoke muffles nothing.
        let is_open = |from, to| {
            if self.scene.smoke.is_empty() {
                self.is_sight_clear(from, to)
            } else {
                self.scene.ray(from, to, Probe::Sight).is_none()
            }
        };
        if is_open(up, over) && is_open(over, listener) && is_open(noise, up) {
            return false;
        }
        // What can be seen from near a player is worked out in advance.
        let player = self.state.actors.values().find(|actor| actor.is_player());
        let is_nearer = player
            .is_some_and(|player| player.feet.distance(noise) < player.feet.distance(listener));
        let [near, far] = if is_nearer { [noise, listener] } else { [listener, noise] };
        match self.cell(near).zip(self.cell(far)) {
            Some((from, to)) => {
                !self.is_potentially_visible(from, to)
                    || self.level.models.len() > 1
                        && !is_open(noise, listener)
                        && self.is_door_between(noise, listener)
            }
            None => !is_open(noise, listener),
        }
    }

    fn place(&self, name: &str) -> Option<Vec3> {
        let placed = self.level.named(&name.to_lowercase()).next()?;
        let Bounds { min, .. } = placed.bounds;
        if placed.bounds.is_empty() {
            placed.keys().position().ok()
        } else {
            Some(placed.bounds.centre().with_y(min.y))
        }
    }

    fn explosives(&self) -> &[(Vec3, f32)] {
        self.explosives.get_or_init(|| {
            let props = self.state.props.iter().map(|entity| &entity.prop);
            props
                .filter(|prop| prop.blast_radius > 0.0)
                .map(|prop| (prop.base(), prop.blast_radius))
                .collect()
        })
    }

    fn light(&self, point: Vec3) -> f32 {
        let meter = LightMeter { state: self.state, scene: &self.scene, enough: ai::WELL_LIT };
        if self.state.lighting.is_for_stealth { meter.read(point, &[]) } else { 1.0 }
    }

    /// A material with `crate` or `door` in its name is that. Any other brush is a wall.
    fn landmark(&self, from: Vec3, to: Vec3) -> Option<&'static str> {
        let hit = self.scene.ray(from, to, Probe::Sight)?;
        let material =
            super::queries::material_at(self.level, self.state, hit.point)?.to_lowercase();
        ["crate", "door"].into_iter().find(|word| material.contains(word)).or(Some("wall"))
    }

    fn cell(&self, point: Vec3) -> Option<u32> {
        self.level.visibility.cell(point)
    }

    fn is_potentially_visible(&self, from: u32, to: u32) -> bool {
        self.level.visibility.links(from, to)
    }

    fn first_hit(&self, from: Vec3, to: Vec3) -> Option<Hit> {
        let hit = self.scene.ray(from, to, Probe::Movement)?;
        Some(Hit::new(hit.point, hit.normal))
    }

    fn terrain(&self, walker: &Body) -> Option<&Terrain> {
        if walker.locomotion != Locomotion::Walk {
            return None;
        }
        self.navigators.terrain(size_of(walker), &self.level.models[0].solids)
    }

    fn find_path(&self, walker: &Body, from: Vec3, to: Vec3) -> Option<Path> {
        let found = match walker.locomotion {
            Locomotion::Walk if walker.can_climb => {
                self.navigators.get(size_of(walker))?.agile_path(from, to)?
            }
            Locomotion::Walk => self.navigators.get(size_of(walker))?.path(from, to)?,
            Locomotion::Fly => {
                let still = &self.level.models[0].solids;
                let mesh = self.level.nav_mesh()?;
                let closed = Vec::from_iter(
                    self.state.closed_gates.iter().filter_map(|gate| mesh.gate(*gate)),
                );
                self.level
                    .meshes
                    .airspace(size_of(walker), still)?
                    .path(from, to, still, &closed)?
            }
            _ => return None,
        };
        let mut path = Path::new(found.corners, found.reaches_goal);
        path.drops = found.drops;
        path.rides = found.rides;
        Some(path)
    }
}

fn size_of(walker: &Body) -> BodySize {
    BodySize { radius: walker.radius, height: walker.standing_height() }
}
