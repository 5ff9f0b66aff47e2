//! Measures what is drawn, with no renderer. `--nocapture` prints the figures.

mod clips;
mod falls;
mod humanoids;
mod measures;
mod steering;

use ai::{EntityId, NpcAnimationConfig, NpcDefinition};
use engine_core::Origin;
use engine_core::assets::GameFolder;
use engine_core::map::{Convex, Map, MapWriter};
use engine_core::material::Contents;
use engine_core::model::Model;
use engine_core::physics::{Probe, Scene, Solids};
use game_sim::{Actor, Character, Event, HeldWeapon, TICK};
use glam::{Mat4, Vec3};

use super::anatomy::{Anatomy, Puppet};
use super::animator::PoseContext;
use super::figure::{Figure, MindState};
use super::ragdoll::{Corpses, Hit};
use super::trail::Trail;

/// Each with the weapon that it carries.
const ROBOTS: [(&str, Option<&str>); 5] = [
    ("grunt", Some("smg")),
    ("heavy", Some("shotgun")),
    ("sniper", Some("rifle")),
    ("brawler", None),
    ("companion", Some("smg")),
];
const WHO: EntityId = EntityId(7);

/// A body, its weapon, and some ground.
struct Studio {
    model: Model,
    anatomy: Anatomy,
    gun: Option<(&'static str, Model)>,
    names: NpcAnimationConfig,
    ground: Solids,
}

impl Studio {
    fn of((robot, weapon): (&str, Option<&'static str>)) -> Self {
        Self::new(
            &NpcDefinition { model_path: format!("models/{robot}.glb"), ..Default::default() },
            weapon,
        )
    }

    fn new(definition: &NpcDefinition, weapon: Option<&'static str>) -> Self {
        let blame = |_: &str, cause| Origin::file("test").problem(cause);
        let character =
            Character::read(&GameFolder::locate().unwrap(), definition, "models/grunt.glb", &blame)
                .unwrap();
        Self {
            anatomy: Anatomy::new(&character, definition),
            model: character.model,
            names: character.clips,
            gun: weapon.map(|weapon| (weapon, bundled(weapon))),
            ground: floor_with(|map| map),
        }
    }

    fn puppet(&self) -> Puppet<'_> {
        let Self { model, anatomy, names, .. } = self;
        Puppet { model, anatomy, names, gun: self.gun.as_ref().map(|(_, model)| model) }
    }

    fn scene(&self) -> Scene<'_> {
        Scene::new([(&self.ground, Vec3::ZERO)])
    }

    fn floor_under(&self, at: Vec3) -> f32 {
        let hit = self.scene().ray(at.with_y(20.0), at.with_y(-20.0), Probe::Movement);
        hit.unwrap().point.y
    }

    /// Starts with an actor that stands at the origin and faces +Z, and is then changed.
    fn take(&self, change: impl FnOnce(&mut Actor)) -> Take<'_> {
        let mut actor = Actor::default();
        actor.id = WHO;
        actor.ground = Some(0);
        if let Some((name, _)) = self.gun {
            actor.inventory.weapons.push_mut(HeldWeapon::default()).name = name.to_owned();
        }
        change(&mut actor);
        let corpses = Corpses::new();
        let setting = PoseContext {
            scene: &self.scene(),
            tick: 0,
            interval: 1,
            mind: MindState::default(),
            corpses: &corpses,
        };
        let figure = Figure::new(self.puppet(), &actor, setting);
        let trail = Trail::new(&actor);
        Take {
            studio: self,
            actor,
            wish: Vec3::ZERO,
            mind_state: MindState::default(),
            figure,
            trail,
            tick: 0,
            interval: 1,
            corpses,
        }
    }
}

/// An actor that is moved as the simulation would move it.
struct Take<'a> {
    studio: &'a Studio,
    actor: Actor,
    /// The velocity that it speeds up or slows down to.
    wish: Vec3,
    mind_state: MindState,
    figure: Figure,
    trail: Trail,
    tick: u64,
    /// Ticks between its poses.
    interval: u64,
    corpses: Corpses,
}

impl Take<'_> {
    fn tick(&mut self) {
        let studio = self.studio;
        let actor = &mut self.actor;
        let wish = self.wish.clamp_length_max(if actor.is_crouching { 2.52 } else { 99.0 });
        actor.velocity =
            actor.velocity.move_towards(wish, NpcDefinition::default().move_accel * TICK);
        actor.velocity *= f32::from(actor.revival.is_none());
        actor.feet += actor.velocity * TICK;
        if actor.ground.is_some() {
            actor.feet.y = studio.floor_under(actor.feet);
        }
        self.tick += 1;
        self.trail.advance(actor);
        let setting = PoseContext {
            scene: &studio.scene(),
            tick: self.tick,
            interval: self.interval,
            mind: self.mind_state,
            corpses: &self.corpses,
        };
        self.figure.advance(studio.puppet(), actor, &self.trail, setting);
    }

    fn wait(&mut self, ticks: u32) -> &mut Self {
        for _ in 0..ticks {
            self.tick();
        }
        self
    }

    fn react(&mut self, event: Event) {
        self.figure.react(self.studio.puppet(), &event);
    }

    fn hurt(&mut self) {
        self.react(Event::Damage { who: WHO, by: None, amount: 1.0, at: Vec3::ZERO });
    }

    /// A bullet that flies along `way` strikes it at a point of its body.
    fn hit(&mut self, at: Vec3, way: Vec3) {
        self.hurt();
        let at = self.actor.feet + at;
        self.figure.stagger(&self.actor, &self.trail, Hit::of_shot(at - way, at, 16.0));
    }

    /// Turns it toward the way that it wishes to go, as fast as an NPC does.
    fn steer(&mut self) {
        if self.wish != Vec3::ZERO {
            let step = NpcDefinition::default().steer_speed.to_radians() * TICK;
            let left = crate::view::turn_between(self.actor.facing, self.wish.x.atan2(self.wish.z));
            self.actor.facing += left.clamp(-step, step);
            self.actor.view.yaw = self.actor.facing;
        }
    }

    /// The clip that motion matching has chosen.
    fn clip(&self) -> &str {
        let track = self.figure.gait().unwrap().track(self.studio.puppet());
        track.clip.map_or("", |clip| self.studio.model.clips[clip].name())
    }

    fn shoot(&mut self) {
        self.react(Event::Shot { who: WHO, weapon: String::new(), bullets: vec![] });
    }

    fn reload(&mut self, seconds: Option<f32>) {
        for held in &mut self.actor.inventory.weapons {
            held.reloading = seconds;
        }
    }

    fn die(&mut self, hit: Option<Hit>) {
        self.actor.hp = 0.0;
        self.actor.velocity = Vec3::ZERO;
        self.wish = Vec3::ZERO;
        let setting = PoseContext {
            scene: &self.studio.scene(),
            tick: self.tick,
            interval: 1,
            mind: self.mind_state,
            corpses: &self.corpses,
        };
        self.figure.die(self.studio.puppet(), &self.actor, hit, setting);
    }

    fn nodes(&self) -> Vec<Mat4> {
        self.figure.place(self.studio.puppet(), &self.trail, 1.0).0
    }

    fn gun(&self) -> Option<Mat4> {
        self.figure.place(self.studio.puppet(), &self.trail, 1.0).1
    }

    fn at(&self, node: &str) -> Vec3 {
        self.nodes()[self.studio.model.node(node).unwrap()].w_axis.truncate()
    }

    /// The underside of the ball of each foot.
    fn soles(&self) -> [Vec3; 2] {
        let height = self.studio.puppet().rig().unwrap().toe_height * self.studio.anatomy.scale;
        ["toe.l", "toe.r"].map(|toe| self.at(toe) - Vec3::Y * height)
    }
}

fn bundled(name: &str) -> Model {
    Model::read(&GameFolder::locate().unwrap().asset(format!("models/{name}.glb"))).unwrap()
}

fn sample(file: &str) -> NpcDefinition {
    let samples = std::env::var("SIGHTLINE_SAMPLES").expect("SIGHTLINE_SAMPLES names the samples");
    NpcDefinition { model_path: format!("{samples}/models/{file}"), ..Default::default() }
}

/// A floor at height 0, and whatever `build` adds.
fn floor_with(build: impl FnOnce(&mut MapWriter) -> &mut MapWriter) -> Solids {
    let mut map = MapWriter::new(&[]);
    build(map.block([-2000, -2000, -16], [2000, 2000, 0], "floor"));
    let map = Map::parse(&map.finish(), &Origin::file("test.map")).unwrap();
    let brushes =
        map.entities.iter().flat_map(|entity| &entity.brushes).filter_map(Convex::from_brush);
    Solids::new(&brushes.map(|brush| (brush, Contents::Solid)).collect::<Vec<_>>())
}

#[test]
fn one_that_a_save_puts_at_any_distance_is_still_posed() {
    let distances = [0.0, super::FULL_RATE, f32::MAX, f32::INFINITY, f32::NAN];
    assert_eq!(distances.map(super::interval), [1, 2, 4, 4, 1]);
}
