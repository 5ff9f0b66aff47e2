//! Shots, where they go, blasts, and the handling of weapons.

use std::collections::BTreeMap;

use ai::EntityId;
use engine_core::material::Substance;
use game_sim::{Actor, Bullet, Cue, Event, Weapon};
use glam::Vec3;

use super::{SoundQueue, at, on};

/// Past this many metres, a shot or a blast is its `_far` sound, if it has one.
const FAR: f32 = 22.0;
/// A bullet that passes within this many metres of the ears is heard to.
const NEAR_MISS: f32 = 1.8;
/// Only so many of a shot's pellets are heard to land, each this many seconds late.
const PELLET_DELAYS: [f32; 3] = [0.0, 0.015, 0.04];
/// Seconds from a shot until its casing lands.
const CASING_FALL: f32 = 0.5;
/// Ranges, in metres.
const IMPACT: f32 = 45.0;
const HANDLING: f32 = 35.0;
const CASING: f32 = 12.0;

/// The sounds of a reload, each with the share of it that has passed by then.
const MAGAZINE: &[(f32, &str)] =
    &[(0.25, "reload_out"), (0.65, "reload_in"), (0.85, "reload_bolt")];
const SHELLS: &[(f32, &str)] = &[
    (0.25, "reload_shell"),
    (0.45, "reload_shell"),
    (0.65, "reload_shell"),
    (0.85, "reload_pump"),
];

pub fn hear(event: &Event, queue: &mut SoundQueue) {
    let world = queue.world;
    match event {
        Event::Shot { who, weapon, bullets } => {
            let Some(shooter) = world.actor(*who) else { return };
            shot(shooter, &world.level().content.weapons[weapon], queue);
            flight(shooter, bullets, queue);
        }
        Event::Explosion { at: place, .. } => {
            queue.play(near_or_far("explosion", *place, queue), at(*place, 300.0));
        }
        Event::Cue { cue: Cue::Bounce, at: place, .. } => {
            queue.play("bounce", at(*place, 60.0));
        }
        Event::Cue { who, cue: cue @ (Cue::Reload | Cue::Draw), .. } => {
            let Some(actor) = world.actor(*who) else { return };
            let name = if *cue == Cue::Draw { "draw" } else { "reload" };
            queue.play(name, queue.body(actor, HANDLING));
        }
        _ => {}
    }
}

fn near_or_far(name: &str, place: Vec3, queue: &SoundQueue) -> String {
    let far = format!("{name}_far");
    if queue.distance(place) > FAR && queue.bank.has(&far) { far } else { name.to_owned() }
}

fn shot(shooter: &Actor, weapon: &Weapon, queue: &mut SoundQueue) {
    // The player hears a shot from further off than NPCs do, and a silenced one too.
    let range = 35.0 + 2.0 * weapon.noise_radius;
    queue.play(near_or_far(&weapon.sound, shooter.eye(), queue), queue.body(shooter, range));

    let right = shooter.view.level().forward().cross(Vec3::Y);
    let landing = shooter.feet + right * 0.8 + Vec3::Y * 0.1;
    if queue.distance(landing) < CASING && queue.ground(shooter) != Substance::Earth {
        let name = if takes_shells(weapon) { "casing_shell" } else { "casing" };
        // A slow weapon throws it as its action is worked, half way to the next shot.
        queue.play(name, at(landing, CASING)).delay = CASING_FALL + weapon.shot_interval / 2.0;
    }
}

fn flight(shooter: &Actor, bullets: &[Bullet], queue: &mut SoundQueue) {
    let landed = bullets.iter().filter(|bullet| bullet.surface.is_some());
    for (Bullet { end, .. }, delay) in landed.zip(PELLET_DELAYS) {
        if queue.distance(*end) < IMPACT {
            queue.play(on("impact", queue.substance(*end)), at(*end, IMPACT)).delay = delay;
        }
    }
    let passes =
        bullets.iter().filter_map(|bullet| passing(shooter.eye(), bullet.end, queue.player.eye()));
    if let Some(place) = passes.min_by(|a, b| queue.distance(*a).total_cmp(&queue.distance(*b))) {
        queue.play("near_miss", at(place, 12.0 * NEAR_MISS));
    }
}

/// Where a bullet is nearest to the ears, if it comes from some way off, is near, and flies on.
fn passing(from: Vec3, to: Vec3, ears: Vec3) -> Option<Vec3> {
    let (direction, flown) = (to - from).normalize_and_length();
    let along = (ears - from).dot(direction);
    let nearest = from + direction * along;
    ((NEAR_MISS..flown).contains(&along) && nearest.distance(ears) < NEAR_MISS).then_some(nearest)
}

fn takes_shells(weapon: &Weapon) -> bool {
    weapon.pellets > 1
}

/// The share that had passed of each reload at the last tick. Following the weapon itself keeps
/// the sounds with the animation, and stops them when a reload is given up.
#[derive(Default)]
pub struct Reloads(BTreeMap<EntityId, f32>);

impl Reloads {
    pub fn advance(&mut self, queue: &mut SoundQueue) {
        let world = queue.world;
        let before = std::mem::take(&mut self.0);
        for actor in world.awake() {
            let Some(held) = actor.inventory.current() else { continue };
            let Some(left) = held.reloading else { continue };
            let weapon = &world.level().content.weapons[&held.name];
            let passed = 1.0 - left / weapon.reload_duration;
            let tick = before.get(&actor.id).copied().unwrap_or(passed)..passed;
            let stages = if takes_shells(weapon) { SHELLS } else { MAGAZINE };
            for (_, name) in stages.iter().filter(|(share, _)| tick.contains(share)) {
                // What is slow to load is large, and sounds it.
                let pitch = (1.8 / weapon.reload_duration).sqrt().clamp(0.8, 1.25);
                queue.play(*name, queue.body(actor, HANDLING)).pitch = pitch;
            }
            self.0.insert(actor.id, passed);
        }
    }
}
