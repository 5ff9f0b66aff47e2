//! The camera, and the weapon in the player's hands.

use engine_client::render::{Camera, Frame, Item, Layer};
use game_sim::console::Session;
use game_sim::{Content, Cue, Event, TICK};
use glam::{FloatExt, Mat4, Quat, Vec2, Vec3, vec2, vec3};

use super::models::Loaded;
use super::{Moment, Stage, ease, turn_between};

/// The grip, from the eye: to the left, up and ahead, in metres.
const GRIP: Vec3 = vec3(-0.165, -0.245, 0.36);
/// The weapon looks as it would with this vertical field of view, in radians, whatever `fov` is.
const WEAPON_FOV: f32 = 1.1;
/// The eye's height when dead, in metres.
const FALLEN: f32 = 0.25;

/// The values that follow the player with a delay.
#[derive(Clone, Copy, Default)]
struct Springs {
    /// Metres that the eye is below its standing height.
    stoop: f32,
    /// These go from 0 at rest to about 1.
    recoil: f32,
    lowered: f32,
    stowed: f32,
    thrust: f32,
    pace: f32,
    fallen: f32,
    /// Radians that the weapon trails the view by, in yaw and pitch.
    sway: Vec2,
    /// Metres run.
    travelled: f32,
}

#[derive(Default)]
pub struct FirstPerson {
    /// At the last two ticks, the older first.
    springs: [Springs; 2],
    /// Yaw and pitch at the last tick.
    view: Option<Vec2>,
    /// Whether its hands were last busy with a blow, rather than a throw.
    is_striking: bool,
}

/// The models that it may draw, which are loaded with the map.
pub fn models(content: &Content) -> impl Iterator<Item = &str> {
    content.weapons.values().map(|it| it.model.as_str())
}

fn in_hands<'a>(Stage { world, player, models, .. }: Stage<'a, '_>) -> Option<&'a Loaded> {
    models.get(&world.level().content.weapons.get(&player.inventory.current()?.name)?.model)
}

impl FirstPerson {
    pub fn advance(&mut self, Stage { player, .. }: Stage, events: &[Event]) {
        let (last, view) = (self.springs[1], vec2(player.view.yaw, player.view.pitch));
        let turned = self
            .view
            .replace(view)
            .map_or(Vec2::ZERO, |old| vec2(turn_between(old.x, view.x), view.y - old.y));
        let fired =
            events.iter().any(|it| matches!(it, Event::Shot { who, .. } if *who == player.id));
        let landed = events
            .iter()
            .any(|it| matches!(it, Event::Cue { who, cue: Cue::Landing, .. } if *who == player.id));
        let speed = player.ground.map_or(0.0, |_| player.velocity.length());
        let hands = &player.inventory;
        let is_reloading =
            hands.current().is_some_and(|it| it.reloading.is_some_and(|left| left > 0.2));
        for event in events {
            match event {
                Event::Melee { who } if *who == player.id => self.is_striking = true,
                Event::Grenade { who } if *who == player.id => self.is_striking = false,
                _ => {}
            }
        }
        let is_busy = hands.recovering > 0.3;
        let is_away = hands.is_holstered || is_busy && !self.is_striking;
        let next = Springs {
            stoop: ease(last.stoop, player.standing.height - player.size().height, 0.07)
                + 0.1 * f32::from(landed),
            recoil: ease(last.recoil, 0.0, 0.07) + f32::from(fired),
            lowered: ease(last.lowered, f32::from(is_reloading), 0.1),
            // A weapon that is being drawn comes up from below.
            stowed: ease(last.stowed, f32::from(is_away), 0.08).max((hands.drawing * 3.0).min(1.0)),
            thrust: ease(last.thrust, f32::from(is_busy && self.is_striking), 0.09),
            pace: ease(last.pace, speed / 6.0, 0.1),
            fallen: ease(last.fallen, f32::from(player.hp <= 0.0), 0.25),
            sway: ease(last.sway, (turned * -0.8).clamp_length_max(0.05), 0.08),
            travelled: last.travelled + speed * TICK,
        };
        self.springs = [last, next];
    }

    /// It takes the view from the controls, not from the last tick, so the mouse is never late.
    pub fn camera(&self, session: &Session, feet: Vec3, moment: Moment) -> Camera {
        let spring = |value: fn(&Springs) -> f32| self.at(moment, value);
        let standing_eye = session
            .player()
            .map_or(0.0, |it| it.eye().y - it.feet.y + it.standing.height - it.size().height);
        let height = (standing_eye - spring(|it| it.stoop)).lerp(FALLEN, spring(|it| it.fallen));
        let kick = Quat::from_rotation_x(-0.005 * spring(|it| it.recoil))
            * Quat::from_rotation_z(0.5 * spring(|it| it.fallen));
        Camera {
            position: feet + Vec3::Y * height,
            rotation: session.view().rotation() * kick,
            vertical_fov: 2.0
                * ((session.cvars().fov.to_radians() / 2.0).tan() * 9.0 / 16.0).atan(),
        }
    }

    pub fn draw<'a>(&self, stage: Stage<'a, '_>, moment: Moment, frame: &mut Frame<'a>) {
        let is_shown = stage.player.hp > 0.0 && stage.session.cvars().hud;
        if let Some(loaded) = in_hands(stage).filter(|_| is_shown) {
            let bones = loaded.model.skin(&loaded.at_rest(self.weapon(&frame.camera, moment)));
            let item = Item::new(&loaded.mesh, bones, frame.camera.position);
            frame.items.push(Item { layer: Layer::Held, ..item });
        }
    }

    /// Where a node of the weapon in hand is in the world, if it has one of that name.
    pub fn node(&self, stage: Stage, name: &str, camera: &Camera, moment: Moment) -> Option<Mat4> {
        let loaded = in_hands(stage)?;
        Some(loaded.at_rest(self.weapon(camera, moment))[loaded.model.node(name)?])
    }

    /// From the weapon's model to the world.
    fn weapon(&self, camera: &Camera, moment: Moment) -> Mat4 {
        let spring = |value: fn(&Springs) -> f32| self.at(moment, value);
        let (recoil, lowered, stride) =
            (spring(|it| it.recoil), spring(|it| it.lowered), spring(|it| it.travelled) * 1.7);
        let bob =
            vec3(stride.sin() * 0.007, (stride * 2.0).cos() * 0.004, 0.0) * spring(|it| it.pace);
        let (stowed, thrust) = (spring(|it| it.stowed), spring(|it| it.thrust));
        let offset = GRIP
            + bob
            + vec3(0.0, -0.04 * lowered - 0.4 * stowed, -0.018 * recoil)
            + vec3(0.08, 0.07, 0.22) * thrust;
        let turn =
            Quat::from_rotation_y(0.04 + spring(|it| it.sway.x) + 0.5 * lowered + 0.9 * thrust)
                * Quat::from_rotation_x(
                    spring(|it| it.sway.y) - 0.025 * recoil - 0.3 * lowered + 0.6 * stowed,
                )
                * Quat::from_rotation_z(0.7 * lowered);
        let widen = (camera.vertical_fov / 2.0).tan() / (WEAPON_FOV / 2.0).tan();
        Mat4::from_scale_rotation_translation(
            vec3(widen, widen, 1.0),
            camera.rotation,
            camera.position,
        ) * Mat4::from_rotation_translation(turn, offset)
    }

    fn at(&self, moment: Moment, value: fn(&Springs) -> f32) -> f32 {
        value(&self.springs[0]).lerp(value(&self.springs[1]), moment.blend)
    }
}
