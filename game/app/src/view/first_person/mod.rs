//! The camera, and the weapon in the player's hands.

mod hands;
mod motion;

use engine_client::render::{Camera, Frame, Item, Layer};
use game_sim::{Event, Session};
use glam::{FloatExt, Mat4, Quat, Vec3, vec3};

use super::models::Loaded;
use super::{Moment, Stage};
use hands::Hands;
use motion::{Motion, Offset, Posture};

/// The weapon looks as it would with this vertical field of view, in radians, whatever `fov` is.
const WEAPON_FOV: f32 = 0.96;
/// It points a little inward and upward, toward the crosshair.
const TOE_IN: Vec3 = vec3(3.0, 1.0, -2.0);
/// While a weapon is aimed, its `sight` is this share of its `ahead` from the eye, and that share of its sway is gone.
const EYE_RELIEF: f32 = 0.62;
const STEADYING: f32 = 0.8;
/// A weapon whose `zoom` is at least this has a scope.
const SCOPE: f32 = 2.0;
/// The eye's height when dead, in metres, and how far the view then leans, in radians.
const FALLEN: (f32, f32) = (0.25, 0.5);

#[derive(Default)]
pub struct FirstPerson {
    motion: Motion,
    hands: Hands,
}

fn zoom(session: &Session) -> f32 {
    let held = session.player().and_then(|it| it.inventory.current());
    held.map_or(1.0, |it| session.content().weapons[&it.name].look.zoom)
}

impl FirstPerson {
    pub fn advance(&mut self, stage: Stage, events: &[Event]) {
        self.hands.advance(stage, events);
        self.motion.advance(stage, events, self.hands.is_busy());
    }

    /// It takes the view from the controls, not from the last tick, so the mouse is never late.
    pub fn camera(&self, session: &Session, feet: Vec3, moment: Moment) -> Camera {
        let posture = self.motion.at(moment);
        let standing_eye = session
            .player()
            .map_or(0.0, |it| it.eye().y - it.feet.y + it.standing.height - it.size().height);
        let height = (standing_eye + posture.head.shift.y).lerp(FALLEN.0, posture.fallen);
        let lean = Quat::from_rotation_z(FALLEN.1 * posture.fallen);
        let spread = (session.cvars().fov.to_radians() / 2.0).tan() * 9.0 / 16.0;
        Camera {
            position: feet + Vec3::Y * height,
            rotation: session.view().rotation() * posture.head.rotation() * lean,
            vertical_fov: 2.0 * (spread / zoom(session).powf(posture.aim)).atan(),
        }
    }

    /// Whether the player is looking through a scope, and so sees nothing of the weapon.
    pub fn is_scoped(&self, stage: Stage, moment: Moment) -> bool {
        zoom(stage.session) >= SCOPE && self.motion.at(moment).aim > 0.85
    }

    pub fn draw<'a>(&self, stage: Stage<'a, '_>, moment: Moment, frame: &mut Frame<'a>) {
        let is_shown = stage.player.hp > 0.0 && stage.session.cvars().hud && !self.hands.is_empty();
        if is_shown
            && !self.is_scoped(stage, moment)
            && let Some((loaded, nodes)) = self.posed(stage, &frame.camera, moment)
        {
            let item = Item::new(&loaded.mesh, loaded.model.skin(&nodes), frame.camera.position);
            frame.items.extend([Item { layer: Layer::Held, ..item }]);
        }
    }

    /// Where a node of the weapon in hand is in the world, if it has one of that name.
    pub fn node(&self, stage: Stage, name: &str, camera: &Camera, moment: Moment) -> Option<Mat4> {
        let (loaded, nodes) = self.posed(stage, camera, moment)?;
        Some(nodes[loaded.model.node(name)?])
    }

    /// The weapon in hand, and where each of its nodes is in the world.
    fn posed<'a>(
        &self,
        stage: Stage<'a, '_>,
        camera: &Camera,
        moment: Moment,
    ) -> Option<(&'a Loaded, Vec<Mat4>)> {
        let weapon = stage.world.level().content.weapons.get(self.hands.weapon(stage.player)?)?;
        let loaded = stage.models.get(weapon.held_model.as_ref().unwrap_or(&weapon.model))?;
        let (pose, mime) = self.hands.pose(&loaded.model, moment);
        let grip = vec3(-weapon.look.right, -weapon.look.down, weapon.look.ahead);
        let sight = loaded
            .model
            .node("sight")
            .map(|it| loaded.at_rest(Mat4::IDENTITY)[it].w_axis.truncate());
        let raised = sight.map_or(grip.with_x(0.0), |it| Vec3::Z * grip.z * EYE_RELIEF - it);
        let Posture { aim, weapon: sway, .. } = self.motion.at(moment);
        let offset = Offset::new(grip.lerp(raised, aim), TOE_IN * (1.0 - aim))
            + sway * (1.0 - STEADYING * aim)
            + mime;

        let widen = (camera.vertical_fov / 2.0).tan() / (WEAPON_FOV / 2.0).tan();
        let lens = vec3(widen, widen, 1.0);
        let placement =
            Mat4::from_scale_rotation_translation(lens, camera.rotation, camera.position)
                * Mat4::from_rotation_translation(offset.rotation(), offset.shift);
        Some((loaded, loaded.model.place(&pose, placement)))
    }
}
