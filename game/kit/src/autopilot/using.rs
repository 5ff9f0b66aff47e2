//! Pressing the use key, or firing, where touching is not enough.

use engine_core::Bounds;
use engine_core::units::Angles;
use game_sim::{ActorCommand, Button, Prop};
use glam::Vec3;

use super::Context;

/// It uses what its body comes within this many metres of.
const REACH: f32 = 0.3;
/// In metres.
const BREAKING_RANGE: f32 = 2.5;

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

/// Shoots a `func_breakable` that is at the objective, once it has walked up to that.
pub fn break_the_objective(Context { world, me }: Context, command: &mut ActorCommand) {
    let Some(goal) = world.goals().next().filter(|goal| goal.distance(me.feet) < BREAKING_RANGE)
    else {
        return;
    };
    let is_marked = |prop: &&Prop| {
        prop.class == "func_breakable" && prop.base().distance(goal) < BREAKING_RANGE
    };
    if let Some(prop) =
        world.props().find(is_marked).filter(|_| !command.buttons.has(Button::Attack))
    {
        command.view = Angles::looking_along(prop.bounds.centre() - me.eye());
        command.buttons = command.buttons.with(Button::Attack, world.ticks().is_multiple_of(2));
    }
}
