//! Guns and melee, for players and NPCs alike.

use ai::{Action, AiWorld, Damage, EntityId, NoiseKind};
use engine_core::material::Contents;
use engine_core::physics::Probe;
use glam::Vec3;

use super::damage::Hit;
use super::props::Message;
use super::{State, World, grenades, lag, score};
use crate::actor::{Actor, ActorCommand, Button, Buttons, HeldWeapon, Role};
use crate::content::Weapon;
use crate::content::damage_types::MELEE;
use crate::event::{Bullet, Cue, Event};
use crate::time::TICK;

/// How far a bullet landing, a bullet passing and a melee hit are heard, in metres.
const IMPACT_NOISE: f32 = 4.0;
const NEAR_MISS_NOISE: f32 = 2.0;
const MELEE_NOISE: f32 = 4.0;
/// Seconds from the start of a melee attack until it lands, and until the attacker can act again.
const MELEE_WIND_UP: f32 = 0.25;
const MELEE_DURATION: f32 = 0.6;
/// A shove lifts a player at this share of its speed, so that their feet do not stop it at once.
const SHOVE_LIFT: f32 = 0.45;
/// A melee attack hits within this many radians of straight ahead.
const MELEE_ANGLE: f32 = 0.9;

impl World {
    /// Makes an actor do something now. Nothing happens if it is dead, or lacks the weapon or
    /// grenade. An unknown name is the only error.
    pub fn act(&mut self, id: EntityId, action: Action) -> Result<(), String> {
        let content = self.level.content.clone();
        let now = self.state.tick;
        let Some(actor) = self.actor_mut(id) else { return Ok(()) };
        let is_player = actor.is_player();
        let eye = actor.eye();
        let inventory = &mut actor.inventory;
        match action {
            Action::AddWeapon(name) => {
                let name = name.to_lowercase();
                inventory.add(HeldWeapon::new(&name, content.weapon(&name)?, is_player));
            }
            Action::EquipWeapon(index) => {
                let weapon = inventory.weapons.get(index).map(|held| &content.weapons[&held.name]);
                if weapon.is_some_and(|weapon| inventory.draw(index, weapon)) {
                    self.events.push(Event::Cue { who: id, cue: Cue::Draw, at: eye });
                }
            }
            Action::Draw => {
                let index = inventory.equipped;
                return self.act(id, Action::EquipWeapon(index));
            }
            Action::Relight(switch) => super::lamps::relight(self, switch),
            Action::Holster => inventory.holster(),
            Action::Reload if !inventory.is_holstered => {
                let begins = inventory
                    .current_mut()
                    .is_some_and(|held| held.reload(&content.weapons[&held.name]));
                if begins {
                    self.events.push(Event::Cue { who: id, cue: Cue::Reload, at: eye });
                }
            }
            // An NPC keeps its own pace, which is its `melee_interval`.
            Action::Melee
                if inventory.melee_wind_up.is_none()
                    && (!is_player || inventory.recovering == 0.0) =>
            {
                inventory.melee_wind_up = Some(MELEE_WIND_UP);
                inventory.recovering = MELEE_DURATION;
                self.events.push(Event::Melee { who: id });
            }
            Action::ThrowGrenade(velocity) => grenades::throw(self, id, velocity),
            // A scripted sequence comes first.
            Action::Play(_) if actor.role.as_ref().is_some_and(|role| role.ends.is_none()) => {}
            Action::Play(None) => actor.role = None,
            Action::Play(Some(clip)) => {
                let ends = Some(now + (content.clip_length(&actor.class, &clip)? / TICK) as u64);
                actor.role =
                    Some(Role { clip: Some(clip), began: Some(now), ends, ..Role::default() });
            }
            Action::SetFaction(faction) => actor.faction = faction,
            _ => {}
        }
        Ok(())
    }
}

/// Lets every actor use its weapons, and returns the hits without dealing them.
pub(super) fn run(world: &mut World) -> Vec<Hit> {
    let mut hits = Vec::new();
    for index in 0..world.commands.len() {
        let (id, command) = world.commands[index];
        if !command.is_late {
            hits.extend(use_inventory(world, id, &command));
        }
    }
    hits
}

/// Advances one actor's weapons by a tick, and acts on its buttons.
fn use_inventory(world: &mut World, id: EntityId, command: &ActorCommand) -> Vec<Hit> {
    let Some(actor) = world.state.actors.get_mut(&id) else { return Vec::new() };
    let stats = &world.level.content.player;
    actor.inventory.take_aim(command.buttons.has(Button::Aim), TICK / stats.aim_duration);
    if let Some(shield) = &mut actor.inventory.shield {
        shield.tick(stats);
    }
    if !actor.boosts.is_empty() {
        actor.boosts.values_mut().for_each(|boost| boost.duration -= TICK);
        actor.boosts.retain(|_, boost| boost.duration > 0.0);
    }
    if command.buttons.has(Button::NextGrenade) && !actor.last_buttons.has(Button::NextGrenade) {
        actor.inventory.choose_next_grenade(&world.level.content);
    }
    let melee_lands = actor.inventory.tick();
    let inventory = &actor.inventory;
    let is_held = |button| command.buttons.has(button);
    let is_empty = inventory.current().is_some_and(|held| held.rounds == 0);
    let is_at_rest = inventory.current().is_none_or(|held| held.is_at_rest());
    if is_at_rest && !is_empty && !melee_lands && command.buttons == Buttons::default() {
        return Vec::new();
    }
    let throws = is_held(Button::Grenade) && inventory.recovering == 0.0;
    let thrown = throws.then(|| world.level.content.grenade(&inventory.grenade).ok()).flatten();
    let asked = [
        (is_held(Button::Attack) && inventory.is_holstered).then_some(Action::Draw),
        (is_held(Button::Reload) || is_empty).then_some(Action::Reload),
        is_held(Button::Melee).then_some(Action::Melee),
        thrown.map(|grenade| Action::ThrowGrenade(grenade.lob(actor.view))),
    ];
    for action in asked.into_iter().flatten() {
        // None of these names a weapon.
        let _ = world.act(id, action);
    }
    let mut hits = fire_weapon(world, id, is_held(Button::Attack), command.lag).unwrap_or_default();
    if melee_lands {
        hits.extend(lag::back_in_time(world, command.lag, |world| land_melee(world, id)));
    }
    hits
}

/// Advances the weapon in hand by a tick. If it fires, this returns the hits.
fn fire_weapon(world: &mut World, who: EntityId, trigger: bool, lag: u8) -> Option<Vec<Hit>> {
    let content = world.level.content.clone();
    let actor = world.state.actors.get_mut(&who)?;
    let eye = actor.eye();
    let trigger = trigger && actor.inventory.can_fire();
    let held = actor.inventory.current_mut()?;
    let weapon = &content.weapons[&held.name];
    let spread = held.spread(weapon);
    if !held.tick(weapon, trigger) {
        return None;
    }
    let name = held.name.clone();

    let pellets = (0..weapon.pellets).map(|_| actor.random.in_cone(actor.view.forward(), spread));
    let mut bullets = Vec::new();
    let mut hits = Vec::<Hit>::new();
    for direction in pellets.collect::<Vec<_>>() {
        if let Some(projectile) = &weapon.projectile {
            grenades::launch(world, who, &name, projectile.kind(weapon.range), direction);
            continue;
        }
        let (bullet, struck) = lag::back_in_time(world, lag, |world| {
            fire_bullet(world, who, eye, direction, weapon.range, weapon)
        });
        bullets.push(bullet);
        let Some((victim, factor)) = struck else { continue };
        let amount = weapon.damage * factor;
        match hits.iter_mut().find(|hit| hit.victim == victim) {
            Some(hit) => hit.damage.amount += amount,
            None => hits.push(hit_from(
                &world.state,
                who,
                victim,
                amount,
                &weapon.damage_type,
                bullet.end,
            )),
        }
    }
    if let Some(shooter) = world.state.actors.get_mut(&who) {
        shooter.last_shot = Some(world.state.tick);
        shooter.light = 1.0;
    }
    score::count_shot(world, who);
    score::count_hit(world, who, &hits);
    world.make_noise(who, NoiseKind::Gunfire, eye, weapon.noise_radius);
    world.events.push(Event::Shot { who, weapon: name, bullets });
    Some(hits)
}

/// Traces a bullet. Returns where it went, and any victim with the multiple of the damage that it
/// takes.
pub(super) fn fire_bullet(
    world: &mut World,
    who: EntityId,
    from: Vec3,
    direction: Vec3,
    range: f32,
    weapon: &Weapon,
) -> (Bullet, Option<(EntityId, f32)>) {
    let wall = world.scene().ray(from, from + direction * range, Probe::Bullet);
    let range = wall.map_or(range, |wall| wall.distance);
    let near = world.broadphase.along(from, direction, range, NEAR_MISS_NOISE).into_iter();
    let near = near.filter(|id| *id != who).filter_map(|id| world.state.actors.get(&id));
    let near = Vec::from_iter(near);
    let struck = (near.iter().copied().chain(hittable_sleepers(world, who)))
        .filter_map(|other| {
            Some((other.id, other.hit_by(from, direction, range, world.level.content.bodies)?))
        })
        .filter(|(id, _)| !is_hidden(&world.ai, *id))
        .min_by(|(_, a), (_, b)| a.0.total_cmp(&b.0));
    let flown = struck.map_or(range, |(_, (distance, _))| distance);

    let passing = |other: &Actor| {
        let along = (other.eye() - from).dot(direction);
        let nearest = from + direction * along;
        let is_near = nearest.distance(other.eye()) < NEAR_MISS_NOISE;
        (is_near && along > NEAR_MISS_NOISE && along < flown).then_some(nearest)
    };
    // A noise made beside a hidden player would give them away.
    for place in
        near.into_iter().filter(|other| !other.is_player()).filter_map(passing).collect::<Vec<_>>()
    {
        world.make_noise(who, NoiseKind::Impact, place, NEAR_MISS_NOISE);
    }
    let end = from + direction * flown;
    if world.is_player(Some(who)) {
        world
            .state
            .messages
            .push(Message::Pierced([from, end], Damage::new(weapon.damage, Some(who))));
    }
    let wall = wall.filter(|wall| struck.is_none() && wall.contents != Contents::Sky);
    if let Some(wall) = wall {
        world.make_noise(who, NoiseKind::Impact, end + wall.normal * 0.1, IMPACT_NOISE);
        if wall.part != 0 {
            world
                .state
                .messages
                .push(Message::Struck(wall.part, Damage::new(weapon.damage, Some(who))));
        }
    }
    let bullet = Bullet { end, surface: wall.map(|wall| wall.normal) };
    (bullet, struck.map(|(victim, (_, factor))| (victim, factor)))
}

/// Strikes the nearest actor in front that is no friend.
fn land_melee(world: &mut World, who: EntityId) -> Option<Hit> {
    let actor = world.state.actors.get(&who)?;
    let stats = actor.definition.as_ref().map(|stats| (stats.melee_range, stats.melee_damage));
    let players = &world.level.content.player;
    let (reach, damage) = stats.unwrap_or((players.melee_range, players.melee_damage));
    let gap = |other: &&Actor| {
        other.feet.distance(actor.feet) - other.standing.radius - actor.standing.radius
    };
    let can_be_hit = |other: &&Actor| {
        let line = (other.feet - actor.feet).with_y(0.0).try_normalize();
        gap(other) <= reach
            && line
                .is_none_or(|line| line.angle_between(actor.view.level().forward()) < MELEE_ANGLE)
            && !world.ai.factions.are_friends(actor.faction, other.faction)
            && world.scene().is_clear(actor.chest(), other.chest(), Probe::Movement)
    };
    let victim =
        (world.awake().filter(|other| other.id != who).chain(hittable_sleepers(world, who)))
            .filter(can_be_hit)
            .filter(|other| !is_hidden(&world.ai, other.id))
            .min_by(|a, b| gap(a).total_cmp(&gap(b)))?;
    if is_open_to_takedown(world, victim, actor) {
        let hit = hit_from(&world.state, who, victim.id, victim.hp, MELEE, victim.chest());
        return Some(Hit { is_quiet: true, ..hit });
    }
    let hit = hit_from(&world.state, who, victim.id, damage, MELEE, victim.chest());
    let push = actor.definition.as_ref().map_or(0.0, |stats| stats.melee_push);
    let way = actor.view.level().forward();
    world.make_noise(who, NoiseKind::Impact, hit.at, MELEE_NOISE);
    if let Some(player) =
        world.state.actors.get_mut(&hit.victim).filter(|victim| victim.is_player() && push > 0.0)
    {
        player.velocity = (way + Vec3::Y * SHOVE_LIFT) * push;
        player.ground = None;
        player.inventory.melee_wind_up = None;
    }
    Some(hit)
}

/// The sleepers that `who` can hit: all for a player, and none for an NPC.
fn hittable_sleepers(world: &World, who: EntityId) -> impl Iterator<Item = &Actor> {
    world.player_ids.contains(&who).then(|| world.state.sleepers.values()).into_iter().flatten()
}

/// Whether an actor is a sleeper that is not drawn.
fn is_hidden(ai: &AiWorld, id: EntityId) -> bool {
    ai.status(id).is_some_and(|status| status.is_hidden)
}

/// Whether a player is behind an NPC that does not know where they are.
fn is_open_to_takedown(world: &World, npc: &Actor, player: &Actor) -> bool {
    let is_unaware = |status: ai::NpcStatus| {
        !status.threats.iter().any(|threat| threat.entity == player.id && threat.is_recent)
    };
    let aside = (npc.feet - player.feet).with_y(0.0).angle_between(npc.view.level().forward());
    player.is_player()
        && world.ai.status(npc.id).is_some_and(is_unaware)
        && aside.to_degrees() < world.level.content.player.takedown_degrees / 2.0
}

fn hit_from(
    state: &State,
    attacker: EntityId,
    victim: EntityId,
    amount: f32,
    kind: &str,
    at: Vec3,
) -> Hit {
    Hit::new(victim, Damage::new(amount, Some(attacker)), kind, state.actors[&attacker].feet, at)
}
