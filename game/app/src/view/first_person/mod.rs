//! The camera, and the weapon in the player's hands.

mod hands;
mod motion;

use engine_client::render::{Camera, Frame, Item, Layer};
use game_sim::{Event, Session};
use glam::{FloatExt, Mat4, Quat, Vec3, vec3};

use super::models::Loaded;
use super::{FrameTime, ViewContext};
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
/// The eye's height when dead, in metres.
const DEAD_EYE_HEIGHT: f32 = 0.25;
/// How far the view leans when dead, in radians.
const DEAD_LEAN: f32 = 0.5;

#[derive(Default)]
pub struct FirstPerson {
    motion: Motion,
    hands: Hands,
}

fn zoom(session: &Session) -> f32 {
    let held = session.player().and_then(|player| player.inventory.current());
    held.map_or(1.0, |held| session.content().weapons[&held.name].look.zoom)
}

impl FirstPerson {
    pub fn advance(&mut self, context: ViewContext, events: &[Event]) {
        self.hands.advance(context, events);
        self.motion.advance(context, events, self.hands.is_busy());
    }

    /// It takes the view from the controls, not from the last tick, so the mouse is never late.
    pub fn camera(&self, session: &Session, feet: Vec3, frame_time: FrameTime) -> Camera {
        let posture = self.motion.at(frame_time);
        let standing_eye = session.player().map_or(0.0, |player| {
            player.eye().y - player.feet.y + player.standing.height - player.size().height
        });
        let height = (standing_eye + posture.head.shift.y).lerp(DEAD_EYE_HEIGHT, posture.fallen);
        let lean = Quat::from_rotation_z(DEAD_LEAN * posture.fallen);
        let spread = (session.cvars().fov.to_radians() / 2.0).tan() * 9.0 / 16.0;
        Camera {
            position: feet + Vec3::Y * height,
            rotation: session.view().rotation() * posture.head.rotation() * lean,
            vertical_fov: 2.0 * (spread / zoom(session).powf(posture.aim)).atan(),
        }
    }

    /// Whether the player is looking through a scope, and so sees nothing of the weapon.
    pub fn is_scoped(&self, context: ViewContext, frame_time: FrameTime) -> bool {
        zoom(context.session) >= SCOPE && self.motion.at(frame_time).aim > 0.85
    }

    pub fn draw<'a>(
        &self,
        context: ViewContext<'a, '_>,
        frame_time: FrameTime,
        frame: &mut Frame<'a>,
    ) {
        let is_shown =
            context.player.hp > 0.0 && context.session.cvars().hud && !self.hands.is_empty();
        if is_shown
            && !self.is_scoped(context, frame_time)
            && let Some((loaded, nodes)) = self.posed(context, &frame.camera, frame_time)
        {
            let item = Item::new(&loaded.mesh, loaded.model.skin(&nodes), frame.camera.position);
            let morphs = self.hands.pose(&loaded.model, frame_time).0.morphs().to_vec();
            frame.items.extend([Item { layer: Layer::Held, morphs, ..item }]);
        }
    }

    /// Where a node of the weapon in hand is in the world, if it has one of that name.
    pub fn node(
        &self,
        context: ViewContext,
        name: &str,
        camera: &Camera,
        frame_time: FrameTime,
    ) -> Option<Mat4> {
        let (loaded, nodes) = self.posed(context, camera, frame_time)?;
        Some(nodes[loaded.model.node(name)?])
    }

    /// The weapon in hand, and where each of its nodes is in the world.
    fn posed<'a>(
        &self,
        context: ViewContext<'a, '_>,
        camera: &Camera,
        frame_time: FrameTime,
    ) -> Option<(&'a Loaded, Vec<Mat4>)> {
        let weapon =
            context.world.level().content.weapons.get(self.hands.weapon(context.player)?)?;
        let loaded = context.models.get(weapon.held_model.as_ref().unwrap_or(&weapon.model))?;
        let (pose, mime) = self.hands.pose(&loaded.model, frame_time);
        let grip = vec3(-weapon.look.right, -weapon.look.down, weapon.look.ahead);
        let sight = loaded
            .model
            .node("sight")
            .map(|node| loaded.at_rest(Mat4::IDENTITY)[node].w_axis.truncate());
        let raised = sight.map_or(grip.with_x(0.0), |sight| Vec3::Z * grip.z * EYE_RELIEF - sight);
        let Posture { aim, weapon: sway, .. } = self.motion.at(frame_time);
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
