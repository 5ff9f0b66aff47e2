//! Where the autopilot goes when it is not sneaking.

use engine_core::physics::Probe;
use game_sim::{Actor, Prop, Route, WEAPON_PREFIX};
use glam::{Quat, Vec3};

use super::Outlook;

/// It goes this many metres out of its way for a supply or a friend, and that many for health when badly hurt.
const DETOUR: (f32, f32) = (18.0, 50.0);
/// It wants health below this share, and is badly hurt below that.
const HURT: (f32, f32) = (0.75, 0.45);
/// It lies in wait for so many ticks of every so many.
const AMBUSH: (u64, u64) = (240, 330);
/// In metres.
const CORNERED: f32 = 9.0;
/// Below this share of its shield, it hides.
const LOW_SHIELD: f32 = 0.6;
/// At a place that it has to hold, it waits and hunts by turns of this many ticks.
const STALEMATE: u64 = 15 * game_sim::TICK_RATE as u64;
/// With no objective, it looks for a way to this many enemies.
const MOST_SOUGHT: usize = 16;

/// Out of a blast; else to what it needs; else to the objective, or to an enemy if there is none. At a place
/// to hold, it stays near enough to come back, and goes after an enemy that will not come.
pub fn choose(outlook: Outlook, objective: Option<Vec3>) -> Option<Vec3> {
    let Outlook { world, me } = outlook;
    if is_in_a_blast(outlook) {
        return nearby(outlook).max_by(|a, b| safety(outlook, *a).total_cmp(&safety(outlook, *b)));
    }
    let supplies = world.props().map(|it| (it.base(), worth(outlook, it)));
    let friends = world.awake().filter(|it| it.revival.is_some() && !world.are_enemies(me, it));
    let spoils = world
        .corpses()
        .filter(|it| it.inventory.current().is_some_and(|it| wants(outlook, &it.name)));
    let errands = supplies.chain(friends.chain(spoils).map(|it| (it.feet, DETOUR.0)));
    let walk = |(place, worth): (Vec3, f32)| {
        let route =
            (place.distance(me.feet) < worth).then(|| Route::between(me.feet, place, world))??;
        Some((place, route.length())).filter(|it| it.1 < worth)
    };
    let is_safe = |(place, worth): &(Vec3, f32)| {
        place.distance(me.feet) < *worth && outlook.exposure(*place) == 0
    };
    let nearest = |a: &(Vec3, f32), b: &(Vec3, f32)| a.1.total_cmp(&b.1);
    let quarry = || outlook.fighters().filter_map(|it| walk((it.feet, DETOUR.1))).min_by(nearest);
    let is_stalemate =
        || world.ticks() / STALEMATE % 2 == 1 && objective.is_none_or(|it| is_held(outlook, it));
    let errand = errands
        .filter(is_safe)
        .filter_map(walk)
        .min_by(nearest)
        .or_else(|| is_stalemate().then(quarry)?);
    errand.map(|it| it.0).or(objective).or_else(|| nearest_enemy(outlook))
}

/// By the walk: the nearest in a line may change back and forth on the way.
fn nearest_enemy(outlook: Outlook) -> Option<Vec3> {
    let mut enemies = Vec::from_iter(outlook.enemies());
    enemies.sort_by(|a, b| outlook.distance(a).total_cmp(&outlook.distance(b)));
    let walks = enemies.iter().take(MOST_SOUGHT).filter_map(|it| {
        Some((it.feet, Route::between(outlook.me.feet, it.feet, outlook.world)?.length()))
    });
    walks.min_by(|a, b| a.1.total_cmp(&b.1)).map(|it| it.0)
}

fn is_held(outlook: Outlook, objective: Vec3) -> bool {
    outlook.world.is_in_combat() && objective.distance(outlook.me.feet) < DETOUR.0
}

/// The metres that it would walk for a prop.
fn worth(outlook: Outlook, prop: &Prop) -> f32 {
    let (me, health) = (outlook.me, outlook.me.hp / outlook.me.max_hp);
    let is_wanted = match prop.class.as_str() {
        "item_health" if health < HURT.1 => return DETOUR.1,
        "item_health" => health < HURT.0,
        "item_shield" => me.inventory.shield.is_none(),
        "item_ammo" => me.inventory.current().is_some_and(|it| wants(outlook, &it.name)),
        class => class.strip_prefix(WEAPON_PREFIX).is_some_and(|it| wants(outlook, it)),
    };
    DETOUR.0 * f32::from(is_wanted)
}

/// Whether it lacks a weapon, or has used up half of its rounds.
fn wants(Outlook { world, me }: Outlook, weapon: &str) -> bool {
    let held = me.inventory.weapons.iter().find(|it| it.name == weapon);
    held.is_none_or(|it| it.reserve < Some(world.level().content.weapons[weapon].reserve / 2))
}

/// Whether it is in a fight with an empty gun or a low shield.
pub fn is_pressed(outlook: Outlook) -> bool {
    let (hands, stats) = (&outlook.me.inventory, &outlook.world.level().content.player);
    let is_weak = hands.current().is_some_and(|it| it.rounds == 0 && it.reloading.is_some())
        || hands.shield.is_some_and(|it| it.charge < stats.shield * LOW_SHIELD);
    // There is no hiding from one who is this near.
    let is_upon_it = |it: &Actor| {
        outlook.distance(it) < CORNERED
            && outlook.is_clear(it.eye(), outlook.me.eye(), Probe::Bullet)
    };
    is_weak && !outlook.enemies().any(is_upon_it) && outlook.fighters().next().is_some()
}

/// Whether to let attackers that are near come to it. It does so by turns, or both might wait for ever.
pub fn is_ambushing(outlook: Outlook) -> bool {
    let may_come = |it: &Actor| {
        let has_quarry = |it: ai::NpcStatus| !it.threats.is_empty();
        outlook.distance(it) < DETOUR.0 && outlook.world.ai().status(it.id).is_some_and(has_quarry)
    };
    outlook.world.ticks() % AMBUSH.1 < AMBUSH.0 && outlook.fighters().any(may_come)
}

/// The way to the place nearby that the fewest of its attackers have a line to. `None` if there is no hiding.
pub fn shelter(outlook: Outlook) -> Option<Vec3> {
    let feet = outlook.me.feet;
    let exposure = |at: &Vec3| outlook.exposure(*at);
    let now = exposure(&feet);
    let better =
        (now > 0).then(|| nearby(outlook).min_by_key(exposure).filter(|it| exposure(it) < now));
    better.map_or(Some(Vec3::ZERO), |it| Some((it? - feet).with_y(0.0).normalize_or_zero()))
}

pub fn is_in_a_blast(outlook: Outlook) -> bool {
    safety(outlook, outlook.me.feet) < outlook.world.level().content.grenade.blast_radius
}

/// Metres to the nearest grenade that no wall shields a place from.
fn safety(outlook: Outlook, feet: Vec3) -> f32 {
    let grenades = outlook.world.grenades().iter().map(|it| it.flight.position + Vec3::Y * 0.2);
    let open = grenades.filter(|it| outlook.is_clear(*it, feet + Vec3::Y, Probe::Bullet));
    open.map(|it| it.distance(feet)).fold(f32::MAX, f32::min)
}

/// Places a short straight walk away, the nearer first.
fn nearby(Outlook { world, me }: Outlook) -> impl Iterator<Item = Vec3> {
    let turns = |far: f32| {
        (0..8_u8).map(move |it| {
            Quat::from_rotation_y(f32::from(it) * 45_f32.to_radians()) * Vec3::Z * far
        })
    };
    [1.5, 3.0, 6.0]
        .into_iter()
        .flat_map(turns)
        .filter_map(move |it| world.navigator()?.slide(me.feet, me.feet + it))
}
