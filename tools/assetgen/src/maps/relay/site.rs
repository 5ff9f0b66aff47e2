//! One area's brushes and props. Its solid brushes have to be written first, as the group's own.

use engine_core::map::MapWriter;

use crate::maps::dressing::Dresser;

type Brush = Box<dyn Fn(&mut MapWriter)>;
type Dressing = Box<dyn Fn(&mut Dresser)>;

#[derive(Default)]
pub struct Site {
    solids: Vec<Brush>,
    dressings: Vec<Dressing>,
}

impl Site {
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
