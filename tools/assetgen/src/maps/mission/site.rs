//! One area's brushes and props. Its solid brushes have to be written first, as the group's own.

use engine_core::map::MapWriter;

use fastrand::Rng;
use glam::IVec3;

use super::Area;
use crate::maps::dressing::Dresser;
use crate::maps::point;

type Brush = Box<dyn Fn(&mut MapWriter)>;
type Dressing = Box<dyn Fn(&mut Dresser)>;

pub struct Site {
    pub area: &'static Area,
    /// For whatever is scattered.
    pub random: Rng,
    solids: Vec<Brush>,
    dressings: Vec<Dressing>,
}

impl Site {
    pub fn new(area: &'static Area) -> Self {
        let random = Rng::with_seed(xxhash_rust::xxh3::xxh3_64(area.name.as_bytes()));
        Self { area, random, solids: Vec::new(), dressings: Vec::new() }
    }

    /// A wall that wraps these points.
    pub fn structure(&mut self, points: Vec<IVec3>, material: &'static str) -> &mut Self {
        self.solids.push(Box::new(move |map| {
            map.hull(&points, |_| material);
        }));
        self
    }

    /// A solid detail that wraps these points. Its faces that look up are of the `top` material.
    pub fn hull(
        &mut self,
        points: Vec<IVec3>,
        material: &'static str,
        top: &'static str,
    ) -> &mut Self {
        self.dress(move |dresser| {
            dresser.hull(&points, material, top, true);
        })
    }

    /// A model of `assets/models` that stops nothing.
    pub fn prop(&mut self, name: &'static str, at: [i32; 3], angle: i32, scale: f32) -> &mut Self {
        self.dress(move |dresser| {
            dresser.prop(name, at, angle, scale);
        })
    }

    pub fn furniture(&mut self, name: &'static str, at: [i32; 3], angle: i32) -> &mut Self {
        self.dress(move |dresser| {
            dresser.furniture(name, at, angle);
        })
    }

    pub fn entity(
        &mut self,
        class: &'static str,
        at: [i32; 3],
        keys: &[(&'static str, &str)],
    ) -> &mut Self {
        let keys = Vec::from_iter(keys.iter().map(|(key, value)| (*key, value.to_string())));
        self.dress(move |dresser| {
            point(
                dresser.map,
                class,
                at,
                &Vec::from_iter(keys.iter().map(|(key, value)| (*key, value.as_str()))),
            );
        })
    }

    pub fn light(&mut self, at: [i32; 3], brightness: i32, colour: &str) -> &mut Self {
        self.entity("light", at, &[("light", &brightness.to_string()), ("_color", colour)])
    }

    /// A brush that stops nothing.
    pub fn trim(&mut self, min: [i32; 3], max: [i32; 3], material: &'static str) -> &mut Self {
        self.dress(move |dresser| {
            dresser.block(min, max, material);
        })
    }

    /// An entity that is one box.
    pub fn brush_entity(
        &mut self,
        class: &'static str,
        keys: &'static [(&str, &str)],
        [min, max]: [[i32; 3]; 2],
        material: &'static str,
    ) -> &mut Self {
        self.dress(move |dresser| {
            dresser.map.entity(class, keys).block(min, max, material);
        })
    }

    /// Between any two opposite corners. One with no volume is left out.
    pub fn solid(&mut self, one: [i32; 3], other: [i32; 3], material: &'static str) -> &mut Self {
        let one = glam::IVec3::from(one);
        let other = glam::IVec3::from(other);
        if one.cmpne(other).all() {
            let min = one.min(other).into();
            let max = one.max(other).into();
            self.solids.push(Box::new(move |map| {
                map.block(min, max, material);
            }));
        }
        self
    }

    pub fn prism(
        &mut self,
        outline: Vec<[i32; 3]>,
        along: [i32; 3],
        material: &'static str,
    ) -> &mut Self {
        self.solids.push(Box::new(move |map| {
            map.prism(&outline, along, material);
        }));
        self
    }

    pub fn dress(&mut self, dressing: impl Fn(&mut Dresser) + 'static) -> &mut Self {
        self.dressings.push(Box::new(dressing));
        self
    }

    pub fn write(self, map: &mut MapWriter) {
        for brush in &self.solids {
            brush(map);
        }
        let mut dresser = Dresser::new(map);
        for dressing in &self.dressings {
            dressing(&mut dresser);
        }
        dresser.finish();
    }
}
