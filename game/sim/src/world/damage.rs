//! Damage and death, for players and NPCs alike.

use ai::{Body, Damage, EntityId, Noise, NoiseKind};
use engine_core::physics::Probe;
use glam::Vec3;

use super::host::LevelHost;
use super::{State, World, companions, mode, npcs, outputs, score};
use crate::actor::Actor;
use crate::content::damage_types::{HAZARD, share_taken};
use crate::event::Event;
use crate::time::TICK;

/// How far a body falling is heard, in metres.
const DEATH_NOISE: f32 = 12.0;
/// How far a body that is taken down from behind is heard, in metres.
const TAKEDOWN_NOISE: f32 = 3.0;
/// A dying NPC is shown the players, and other actors within this many metres.
const DEATH_AWARENESS_RADIUS: f32 = 15.0;
/// An actor this many metres below the lowest brush has left the world.
const KILL_DEPTH: f32 = 16.0;
/// Ticks between the hits of a harmful liquid.
const BURN_INTERVAL: u64 = 30;
/// Beyond this many dead NPCs, the earliest are taken away.
const MAX_CORPSES: usize = 128;

/// Damage that is about to be dealt to an actor.
pub(super) struct Hit {
    pub victim: EntityId,
    pub damage: Damage,
    /// The type of the damage.
    pub kind: String,
    /// Where the attacker stood.
    pub from: Vec3,
    /// Where the victim was struck.
    pub at: Vec3,
    /// Whether a death by this hit is heard only from close by.
    pub is_quiet: bool,
}

impl Hit {
    pub fn new(victim: EntityId, damage: Damage, kind: &str, from: Vec3, at: Vec3) -> Self {
        Self { victim, damage, kind: kind.to_owned(), from, at, is_quiet: false }
    }
}

impl World {
    /// Takes health from an actor, as a hazard of the level does.
    pub fn harm(&mut self, victim: EntityId, amount: f32) {
        self.harm_with(victim, amount, HAZARD);
    }

    /// Like [`harm`](Self::harm), with another type of damage.
    pub fn harm_with(&mut self, victim: EntityId, amount: f32, kind: &str) {
        if let Some(at) = self.actor(victim).map(|actor| actor.feet) {
            apply(self, Hit::new(victim, Damage::new(amount, None), kind, at, at));
        }
    }

    /// Kills an actor, even an invincible one.
    pub fn slay(&mut self, who: EntityId) {
        let Some(actor) = self.actor_mut(who) else { return };
        let amount = std::mem::take(&mut actor.hp);
        let at = actor.feet;
        self.events.push(Event::Damage { who, by: None, amount, at });
        kill(self, who, Damage::new(amount, None), false);
    }

    /// Removes an NPC from the world, with no death.
    pub fn remove_actor(&mut self, who: EntityId) {
        self.ai.remove(who);
        if let Some(actor) = take_actor(self, who) {
            self.events.push(Event::Removed { who, name: actor.name });
        }
    }

    /// Makes a noise that NPCs hear within `radius` metres, and put down to the actor `source`.
    pub fn make_noise(&mut self, source: EntityId, kind: NoiseKind, position: Vec3, radius: f32) {
        if let Some(source) = self.actor(source) {
            let source = Body {
                entity: source.id,
                faction: source.faction,
                position: source.feet,
                ..Body::default()
            };
            self.ai.make_noise(Noise::new(kind, &source, position, radius));
        }
    }
}

/// Kills everyone who has fallen out of the world, and burns those in a harmful liquid.
pub(super) fn run_hazards(world: &mut World) {
    let level = world.level.clone();
    let is_flying = world.state.rules.noclip;
    let lowest = level.models[0].solids.bounds().min.y - KILL_DEPTH;
    let is_exposed = |actor: &&Actor| !(actor.is_player() && is_flying);
    let fallen = world.awake().filter(is_exposed).filter(|actor| actor.feet.y < lowest);
    for id in Vec::from_iter(fallen.map(|actor| actor.id)) {
        mode::note_defeat(world, id, None, "fall");
        world.slay(id);
    }
    if !world.state.tick.is_multiple_of(BURN_INTERVAL) {
        return;
    }
    for (liquid, rate) in &level.hazards {
        let is_wet = |actor: &&Actor| liquid.overlaps(actor.bounds(), Probe::Liquid);
        let victims = world.actors().filter(is_exposed).filter(is_wet);
        for id in Vec::from_iter(victims.map(|actor| actor.id)) {
            world.harm(id, rate * BURN_INTERVAL as f32 * TICK);
        }
    }
}

/// Deals a hit's damage. The victim may go down or die.
pub(super) fn apply(world: &mut World, Hit { victim, mut damage, kind, from, at, is_quiet }: Hit) {
    let factor = damage_factor(world, victim, damage.attacker, &kind);
    let is_immune = factor == 0.0;
    damage.amount *= factor;
    let Damage { amount, attacker: by, .. } = damage;
    let is_invincible = is_immune
        || world.ai.status(victim).map_or(world.state.rules.god, |status| status.is_invincible);
    let can_go_down =
        world.actor(victim).is_some_and(|actor| companions::can_go_down(world, actor));
    let is_friendly_fire = by != Some(victim)
        && world.is_player(by)
        && world.is_player(Some(victim))
        && !world.party().is_empty();
    let Some(actor) =
        world.actor_mut(victim).filter(|actor| actor.revival.is_none() && !is_friendly_fire)
    else {
        return;
    };
    if !is_invincible {
        let unshielded = match &mut actor.inventory.shield {
            Some(shield) => shield.absorb(amount),
            None => amount,
        };
        actor.hp = (actor.hp - unshielded).max(0.0);
    }
    if actor.hp == 0.0 && can_go_down {
        actor.hp = 1.0;
        actor.revival = Some(0.0);
    }
    let has_gone_down = actor.revival.is_some();
    let chest = actor.chest();
    let survives = actor.hp > 0.0;
    if !is_invincible {
        world.events.push(Event::Damage { who: victim, by, amount, at });
    }
    outputs::fire_npc_output(world, victim, "OnDamaged", by);
    if has_gone_down {
        world.make_noise(victim, NoiseKind::Death, chest, DEATH_NOISE);
    }
    if survives {
        world.ai.hurt(victim, damage, from);
    } else {
        mode::note_defeat(world, victim, by, &kind);
        kill(world, victim, damage, is_quiet);
    }
}

/// What an attacker's boosts and a victim's resistances multiply damage by.
fn damage_factor(world: &World, victim: EntityId, attacker: Option<EntityId>, kind: &str) -> f32 {
    let Some(victim) = world.actor(victim) else { return 1.0 };
    let own = world.level.content.archetype(&victim.class).map(|archetype| &archetype.resistances);
    let tables = victim.boosts.values().map(|boost| &boost.resistances).chain(own);
    let dealt = attacker
        .and_then(|id| world.actor(id))
        .map_or(1.0, |attacker| attacker.boosted(|boost| boost.damage));
    dealt * tables.map(|table| share_taken(table, kind)).product::<f32>()
}

/// Turns an actor into a corpse, after stopping its AI and telling its squad and any wave.
fn kill(world: &mut World, who: EntityId, damage: Damage, is_quiet: bool) {
    if let Some(actor) = world.state.sleepers.remove(&who) {
        world.state.actors.insert(actor);
    }
    let Some(place) = world.actor(who).map(|actor| actor.feet) else { return };
    let near = world
        .awake()
        .filter(|other| other.is_player() || other.feet.distance(place) < DEATH_AWARENESS_RADIUS);
    let bodies = Vec::from_iter(near.map(|other| other.body(&world.level.content)));
    let host = LevelHost::new(&world.level, &world.state, &world.navigators);
    let output = world.ai.kill(&host, &bodies, who, damage);
    npcs::apply_output(world, output);

    let Some(mut actor) = take_actor(world, who) else { return };
    let chest = actor.chest();
    if actor.locomotion() != ai::Locomotion::Fixed {
        actor.feet =
            world.scene().floor_below(actor.size(), actor.feet, KILL_DEPTH).unwrap_or(actor.feet);
    }
    actor.velocity = Vec3::ZERO;
    actor.revival = None;
    actor.shows_aim = false;
    if !actor.is_player() {
        world.state.death_order.push_back(who);
    }
    world.state.corpses.insert(who, actor);
    world.make_noise(
        who,
        NoiseKind::Death,
        chest,
        if is_quiet { TAKEDOWN_NOISE } else { DEATH_NOISE },
    );
    score::count_death(world, who, damage.attacker);
    if let Some(by) = damage.attacker.filter(|_| is_quiet) {
        world.events.push(Event::Takedown { who, by });
    }
    world.events.push(Event::Death { who, by: damage.attacker });
    outputs::fire_npc_output(world, who, "OnDeath", damage.attacker);
    mode::on_death(world, who, damage.attacker);
}

/// Removes the oldest corpses beyond [`MAX_CORPSES`], but none whose death is yet to be reported.
pub(super) fn remove_old_corpses(state: &mut State, events: &mut Vec<Event>) {
    let fresh = events.iter().filter(|event| matches!(event, Event::Death { .. })).count();
    let surplus = state.death_order.len().saturating_sub(MAX_CORPSES.max(fresh));
    for who in state.death_order.drain(..surplus) {
        if let Some(corpse) = state.corpses.remove(&who) {
            events.push(Event::Removed { who, name: corpse.name });
        }
    }
}

fn take_actor(world: &mut World, who: EntityId) -> Option<Actor> {
    npcs::end_role(world, who, false);
    world.state.changed_sleepers.remove(&who);
    world.state.sleeping_riders.remove(&who);
    world.player_ids.remove(&who);
    world.state.actors.remove(&who).or_else(|| world.state.sleepers.remove(&who))
}
