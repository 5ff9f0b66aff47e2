//! Pressing the use key where touching is not enough.

use engine_core::Bounds;
use engine_core::units::Angles;
use game_sim::{ActorCommand, Button, Prop};
use glam::Vec3;

use super::Context;

/// It uses what its body comes within this many metres of.
const REACH: f32 = 0.3;

/// Turns to a closed door or a button that it has walked up to and that waits to be used, and uses it.
pub fn use_what_is_in_the_way(Context { world, me }: Context, command: &mut ActorCommand) {
    let body = me.bounds().grown(Vec3::splat(REACH));
    let is_at_rest = |prop: &Prop| {
        prop.part
            .map(|part| world.placement(part))
            .is_some_and(|place| place.matrix() == glam::Mat4::IDENTITY)
    };
    let is_waiting = |prop: &&Prop| {
        prop.bounds.touches(body) && is_at_rest(prop) && world.usable(prop.id).is_some()
    };
    let Some(prop) = world.props().find(is_waiting) else { return };
    if command.buttons.has(Button::Attack) {
        return;
    }
    let Bounds { min, max } = prop.bounds;
    let mark = me.eye().clamp(min, max).lerp(prop.bounds.centre(), 0.2);
    command.view = Angles::looking_along(mark - me.eye());
    // A press counts only if the key was up before it.
    let is_down = me.using.is_some() || world.ticks().is_multiple_of(2);
    command.buttons = command.buttons.with(Button::Use, is_down);
}
