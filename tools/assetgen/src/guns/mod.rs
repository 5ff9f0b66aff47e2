//! The guns, each as it lies in the world and as its holder sees it, and their casings.

mod builder;
mod clips;
mod contact;
mod debris;
mod fittings;
mod glove;
mod hand;
mod held;
mod keyframes;
mod launcher;
mod pistol;
mod rifle;
mod shotgun;
mod smg;

use glam::Vec3;

use super::glb::{self, Joint};
use builder::{Detail, GunBuilder, MM};
use clips::Action;
use hand::Hold;

const GUNS: [Gun; 5] = [pistol::GUN, smg::GUN, shotgun::GUN, rifle::GUN, launcher::GUN];

/// One design. Its places are in millimetres from the middle of the pistol grip.
struct Gun {
    name: &'static str,
    /// What can be made out from a few metres away.
    shape: fn(&mut GunBuilder),
    /// What only its holder sees.
    trim: fn(&mut GunBuilder),
    muzzle: Vec3,
    /// Where a robot's left hand goes.
    foregrip: Vec3,
    /// On the line of its sights, at the rear one.
    sight: Vec3,
    /// Where its casings come out.
    port: Vec3,
    action: Action,
    /// How far its bolt goes back.
    stroke: f32,
    /// The middle of the seated magazine, and how far the top of its well leans ahead.
    well: Vec3,
    rake_degrees: f32,
    /// The left hand's holds.
    support: Hold,
    on_magazine: Hold,
    on_bolt: Hold,
}

pub fn models() -> Vec<(String, Vec<u8>)> {
    let both = |gun: &Gun| {
        [(gun.name.to_owned(), gun.in_world()), (format!("{}_held", gun.name), held::model(gun))]
    };
    GUNS.iter().flat_map(both).chain(debris::models()).collect()
}

impl Gun {
    /// As it lies on the ground, or as a robot holds it.
    fn in_world(&self) -> Vec<u8> {
        let mut builder = GunBuilder::new(Detail::Far);
        (self.shape)(&mut builder);
        let root = Joint { name: "root", parent: None, at: Vec3::ZERO };
        let node = |name, at: Vec3| Joint { name, parent: Some(0), at: at * MM };
        let nodes = [
            root,
            node("muzzle", self.muzzle),
            node("foregrip", self.foregrip),
            node("port", self.port),
        ];
        glb::write(&builder.mesh, &nodes, &[])
    }
}
