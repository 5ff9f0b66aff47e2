//! Where the autopilot goes when it is not sneaking.

use ai::{Grenade, GrenadeKind};
use engine_core::physics::Probe;
use game_sim::{Actor, Prop, Route, WEAPON_PREFIX};
use glam::{Quat, Vec3};

use super::Context;

/// The autopilot goes this many metres out of its way for a supply or a friend.
const DETOUR: f32 = 18.0;
/// It goes this many metres for health when badly hurt, or to end a stalemate.
const LONG_DETOUR: f32 = 50.0;
/// It wants health below this share of its own.
const HURT: f32 = 0.75;
/// It is badly hurt below this share.
const BADLY_HURT: f32 = 0.45;
/// It lies in wait for this many ticks of each `AMBUSH_PERIOD`.
const AMBUSH_TICKS: u64 = 240;
/// The ticks from the start of one wait to the next.
const AMBUSH_PERIOD: u64 = 330;
/// There is no hiding from an enemy within this many metres.
pub const CORNERED: f32 = 9.0;
/// Below this share of its shield, it hides.
const LOW_SHIELD: f32 = 0.6;
/// At a place that it has to hold, it waits and hunts by turns of this many ticks.
const STALEMATE: u64 = 15 * game_sim::TICK_RATE as u64;
/// With no objective, it looks for a way to this many enemies.
const MAX_SOUGHT: usize = 16;

/// Chooses where to go: out of a blast; else to what it needs; else to the objective, or to an enemy if there
/// is none. At a place to hold, it stays near enough to come back, and goes after an enemy that will not come.
pub fn choose(context: Context, objective: Option<Vec3>) -> Option<Vec3> {
    let Context { world, me } = context;
    if is_in_a_blast(context) {
        return safest_nearby(context);
    }
    let supplies = world.props().map(|prop| (prop.base(), worth(context, prop)));
    let friends =
        world.awake().filter(|actor| actor.revival.is_some() && !world.are_enemies(me, actor));
    let drops = world
        .corpses()
        .filter(|corpse| corpse.inventory.current().is_some_and(|held| wants(context, &held.name)));
    let goals = supplies.chain(friends.chain(drops).map(|actor| (actor.feet, DETOUR)));
    let walk = |(place, worth): (Vec3, f32)| {
        let length = Route::between(me.feet, place, world)?.length();
        (length < worth).then_some((place, length))
    };
    let is_safe = |(place, worth): &(Vec3, f32)| {
        place.distance(me.feet) < *worth && context.exposure(*place) == 0
    };
    let nearest = |a: &(Vec3, f32), b: &(Vec3, f32)| a.1.total_cmp(&b.1);
    let in_reach = |enemy: &&Actor| enemy.feet.distance(me.feet) < LONG_DETOUR;
    let quarry = || {
        context
            .fighters()
            .filter(in_reach)
            .filter_map(|enemy| walk((enemy.feet, LONG_DETOUR)))
            .min_by(nearest)
    };
    let is_stalemate = || {
        world.ticks() / STALEMATE % 2 == 1 && objective.is_none_or(|place| is_held(context, place))
    };
    let detour = goals
        .filter(is_safe)
        .filter_map(walk)
        .min_by(nearest)
        .or_else(|| if is_stalemate() { quarry() } else { None });
    detour.map(|(place, _)| place).or(objective).or_else(|| nearest_enemy(context))
}

/// The enemy that is the shortest walk away. The nearest in a straight line may change back and forth on the
/// way.
fn nearest_enemy(context: Context) -> Option<Vec3> {
    let mut enemies = Vec::from_iter(context.enemies());
    enemies.sort_by(|a, b| context.distance(a).total_cmp(&context.distance(b)));
    let walks = enemies.iter().take(MAX_SOUGHT).filter_map(|enemy| {
        Some((enemy.feet, Route::between(context.me.feet, enemy.feet, context.world)?.length()))
    });
    walks.min_by(|a, b| a.1.total_cmp(&b.1)).map(|(feet, _)| feet)
}

fn is_held(context: Context, objective: Vec3) -> bool {
    context.world.is_in_combat() && objective.distance(context.me.feet) < DETOUR
}

/// The metres that it would walk for a prop.
fn worth(context: Context, prop: &Prop) -> f32 {
    let me = context.me;
    let health = context.me.hp / context.me.max_hp;
    let is_wanted = match prop.class.as_str() {
        "item_health" if health < BADLY_HURT => return LONG_DETOUR,
        "item_health" => health < HURT,
        "item_shield" => me.inventory.shield.is_none(),
        "item_ammo" => me.inventory.current().is_some_and(|held| wants(context, &held.name)),
        class => class.strip_prefix(WEAPON_PREFIX).is_some_and(|weapon| wants(context, weapon)),
    };
    DETOUR * f32::from(is_wanted)
}

/// Whether it lacks a weapon, or has used up half of its rounds.
fn wants(Context { world, me }: Context, weapon: &str) -> bool {
    let held = me.inventory.weapons.iter().find(|held| held.name == weapon);
    held.is_none_or(|held| held.reserve < Some(world.level().content.weapons[weapon].reserve / 2))
}

/// Whether it is in a fight with an empty gun or a low shield.
pub fn is_pressed(context: Context) -> bool {
    let inventory = &context.me.inventory;
    let stats = &context.world.level().content.player;
    let is_weak =
        inventory.current().is_some_and(|held| held.rounds == 0 && held.reloading.is_some())
            || inventory.shield.is_some_and(|shield| shield.charge < stats.shield * LOW_SHIELD);
    // There is no hiding from one who is this near.
    let is_upon_it = |enemy: &Actor| {
        context.distance(enemy) < CORNERED
            && context.is_clear(enemy.eye(), context.me.eye(), Probe::Bullet)
    };
    is_weak && !context.enemies().any(is_upon_it) && context.fighters().next().is_some()
}

/// Whether to let attackers that are near come to it. It does so by turns, or both might wait for ever.
pub fn is_ambushing(context: Context) -> bool {
    let may_come = |enemy: &Actor| {
        let has_quarry = |status: ai::NpcStatus| !status.threats.is_empty();
        context.distance(enemy) < DETOUR
            && context.world.ai().status(enemy.id).is_some_and(has_quarry)
    };
    context.world.ticks() % AMBUSH_PERIOD < AMBUSH_TICKS && context.fighters().any(may_come)
}

/// The way to a safer place nearby. `None` if there is no hiding.
pub fn shelter(context: Context) -> Option<Vec3> {
    let feet = context.me.feet;
    if risk(context, feet) == 0.0 {
        return Some(Vec3::ZERO);
    }
    let best = safest_nearby(context).filter(|best| risk(context, *best) < risk(context, feet))?;
    Some((best - feet).with_y(0.0).normalize_or_zero())
}

fn safest_nearby(context: Context) -> Option<Vec3> {
    let risks = nearby(context).map(|place| (place, risk(context, place)));
    risks.min_by(|a, b| a.1.total_cmp(&b.1)).map(|(place, _)| place)
}

/// One for each attacker that has a line to a place, and more for those that are near it and for a grenade.
fn risk(context: Context, feet: Vec3) -> f32 {
    let nearness = |enemy: &Actor| (1.0 - enemy.feet.distance(feet) / CORNERED).max(0.0);
    context.exposure(feet) as f32
        + context.fighters().map(nearness).sum::<f32>()
        + 3.0 * (1.0 - safety(context, feet)).max(0.0)
}

pub fn is_in_a_blast(context: Context) -> bool {
    safety(context, context.me.feet) < 0.0
}

/// How many metres a place is outside the blast of the nearest grenade that no wall shields it from.
fn safety(context: Context, feet: Vec3) -> f32 {
    let content = &context.world.level().content;
    let thrown = context.world.grenades().iter().filter(|grenade| !grenade.is_shot);
    let margin = |(flight, kind): (Grenade, GrenadeKind)| {
        let place = flight.position + Vec3::Y * 0.2;
        context
            .is_clear(place, feet + Vec3::Y, Probe::Bullet)
            .then(|| place.distance(feet) - kind.blast_radius)
    };
    thrown.filter_map(|grenade| margin(grenade.danger(content)?)).fold(f32::MAX, f32::min)
}

/// Places a short straight walk away, the nearer first.
fn nearby(Context { world, me }: Context) -> impl Iterator<Item = Vec3> {
    let turns = |far: f32| {
        (0..8_u8).map(move |eighth| {
            Quat::from_rotation_y(f32::from(eighth) * 45_f32.to_radians()) * Vec3::Z * far
        })
    };
    [1.5, 3.0, 6.0]
        .into_iter()
        .flat_map(turns)
        .filter_map(move |offset| world.navigator()?.slide(me.feet, me.feet + offset))
}
