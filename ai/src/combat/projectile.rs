//! Aiming a weapon whose shots take time to arrive.

use glam::Vec3;

use crate::api::GrenadeKind;
use crate::host::Grenade;
use crate::perception::{Observer, PerceptionEntry};

/// A blast is kept this many metres further from a friend than it can hurt.
pub const BLAST_MARGIN: f32 = 0.5;
/// A shot that explodes is aimed this many metres over the feet, so that a near miss still counts.
const SHIN: f32 = 0.3;

/// How the shots of the weapon in hand fly, unless they land at once.
fn projectile(me: Observer) -> Option<GrenadeKind> {
    me.body.weapon()?.projectile
}

/// Where a threat will be when a shot gets there, if it keeps its course. One out of sight is not led.
pub fn lead(me: Observer, threat: &PerceptionEntry) -> Vec3 {
    let body = threat.aim_point();
    let Some(kind) = projectile(me).filter(|_| threat.is_currently_visible) else { return body };
    let eye = me.body.eye();
    let host = me.around.host;
    let shin = body.with_y(threat.last_known_position.y + SHIN);
    let start = if kind.blast_radius > 0.0 && host.is_shot_clear(eye, shin) { shin } else { body };
    let after_flight_to =
        |mark: Vec3| start + threat.velocity.with_y(0.0) * mark.distance(eye) / kind.throw_speed;
    let ahead = after_flight_to(after_flight_to(start));
    host.first_hit(start, ahead).map_or(ahead, |wall| wall.point)
}

/// The line to aim along, so that a shot falls onto `mark`.
pub fn line_to(me: Observer, mark: Vec3) -> Vec3 {
    let line = mark - me.body.eye();
    let Some(kind) = projectile(me) else { return line };
    let raised =
        |aim: Vec3| line + Vec3::Y * kind.gravity * (aim.length() / kind.throw_speed).powi(2) / 2.0;
    raised(raised(line))
}

/// Whether a shot that went off at `place` would hurt the shooter or a friend.
pub fn is_blast_unsafe(me: Observer, place: Vec3) -> bool {
    let Some(kind) = projectile(me).filter(|kind| kind.blast_radius > 0.0) else { return false };
    let reach = kind.blast_radius + BLAST_MARGIN;
    let seconds = place.distance(me.body.eye()) / kind.throw_speed;
    let friends =
        me.friends_near(place, reach + me.definition.sprint_speed * seconds + me.body.height);
    friends.map(|friend| friend.body).chain([me.body]).any(|friend| {
        let middle = friend.position + Vec3::Y * friend.height / 2.0;
        [middle, middle + friend.velocity * seconds]
            .iter()
            .any(|point| point.distance(place) < reach + friend.height / 2.0)
    })
}

/// Whether a shot along `look` would, if it missed everyone, go off too near the shooter or a friend.
pub fn is_miss_unsafe(me: Observer, look: Vec3) -> bool {
    projectile(me).filter(|kind| kind.blast_radius > 0.0).is_some_and(|kind| {
        let shot = Grenade::new(&kind, me.body.eye(), look * kind.throw_speed);
        is_blast_unsafe(me, shot.predict_blast(&kind, me.around.host, me.around.dt))
    })
}
