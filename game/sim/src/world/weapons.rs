//! Guns and blows: the same for players and NPCs.

use ai::{Action, Damage, EntityId, NoiseKind};
use engine_core::material::Contents;
use engine_core::physics::Probe;
use glam::Vec3;

use super::World;
use super::props::Message;
use super::wounds::Wound;
use crate::actor::{Actor, ActorCommand, Button, Buttons, HeldWeapon};
use crate::content::Weapon;
use crate::event::{Bullet, Cue, Event};
use crate::time::TICK;

/// How far a bullet landing, a bullet passing and a blow are heard, in metres.
const IMPACT_NOISE: f32 = 4.0;
const NEAR_MISS_NOISE: f32 = 2.0;
const BLOW_NOISE: f32 = 4.0;
/// Seconds from the start of a blow until it lands, and until the hands are free.
const WIND_UP: f32 = 0.25;
const BLOW_DURATION: f32 = 0.6;
/// A blow hits within this many radians of straight ahead.
const BLOW_ANGLE: f32 = 0.9;

impl World {
    /// Makes an actor do something now. One that is dead, or a weapon or grenade that it does not
    /// have, is passed over. An unknown weapon's name is the only error.
    pub fn act(&mut self, id: EntityId, action: Action) -> Result<(), String> {
        let content = self.level.content.clone();
        let Some(actor) = self.actor_mut(id) else { return Ok(()) };
        let (is_player, eye, hands) = (actor.is_player(), actor.eye(), &mut actor.inventory);
        match action {
            Action::AddWeapon(name) => {
                let name = name.to_lowercase();
                hands.add(HeldWeapon::new(&name, content.weapon(&name)?, is_player));
            }
            Action::EquipWeapon(index) => {
                let weapon = hands.weapons.get(index).map(|it| &content.weapons[&it.name]);
                if weapon.is_some_and(|weapon| hands.draw(index, weapon)) {
                    self.events.push(Event::Cue { who: id, cue: Cue::Draw, at: eye });
                }
            }
            Action::Draw => {
                let index = hands.equipped;
                return self.act(id, Action::EquipWeapon(index));
            }
            Action::Holster => hands.holster(),
            Action::Reload if !hands.is_holstered => {
                let begins =
                    hands.current_mut().is_some_and(|it| it.reload(&content.weapons[&it.name]));
                self.events.extend(begins.then_some(Event::Cue {
                    who: id,
                    cue: Cue::Reload,
                    at: eye,
                }));
            }
            // An NPC keeps its own pace, which is its `melee_interval`.
            Action::Melee if hands.blow.is_none() && (!is_player || hands.recovering == 0.0) => {
                (hands.blow, hands.recovering) = (Some(WIND_UP), BLOW_DURATION);
                self.events.push(Event::Melee { who: id });
            }
            Action::ThrowGrenade(velocity) => self.throw_grenade(id, velocity),
            Action::SetFaction(faction) => actor.faction = faction,
            _ => {}
        }
        Ok(())
    }

    pub(super) fn use_weapons(&mut self) -> Vec<Wound> {
        let mut wounds = Vec::new();
        for index in 0..self.commands.len() {
            let (id, command) = self.commands[index];
            wounds.extend(self.use_hands(id, &command));
        }
        wounds
    }

    /// What an actor's buttons, and anything that its hands have begun, do in this tick.
    fn use_hands(&mut self, id: EntityId, command: &ActorCommand) -> Vec<Wound> {
        let Some(actor) = self.state.actors.get_mut(&id) else { return Vec::new() };
        let stats = &self.level.content.player;
        actor.inventory.take_aim(command.buttons.has(Button::Aim), TICK / stats.aim_duration);
        actor.inventory.shield.iter_mut().for_each(|it| it.tick(stats));
        let (blow_lands, hands) = (actor.inventory.tick(), &actor.inventory);
        let is_held = |button| command.buttons.has(button);
        let is_empty = hands.current().is_some_and(|it| it.rounds == 0);
        let is_at_rest = hands.current().is_none_or(|it| it.is_at_rest());
        if is_at_rest && !is_empty && !blow_lands && command.buttons == Buttons::default() {
            return Vec::new();
        }
        let throws = is_held(Button::Grenade) && hands.recovering == 0.0;
        let asked = [
            (is_held(Button::Attack) && hands.is_holstered).then_some(Action::Draw),
            (is_held(Button::Reload) || is_empty).then_some(Action::Reload),
            is_held(Button::Melee).then_some(Action::Melee),
            throws.then(|| Action::ThrowGrenade(self.level.content.grenade.lob(actor.view))),
        ];
        for action in asked.into_iter().flatten() {
            // None of these names a weapon.
            let _ = self.act(id, action);
        }
        let mut wounds = self.work_weapon(id, is_held(Button::Attack)).unwrap_or_default();
        wounds.extend(blow_lands.then(|| self.land_blow(id)).flatten());
        wounds
    }

    fn work_weapon(&mut self, who: EntityId, trigger: bool) -> Option<Vec<Wound>> {
        let content = self.level.content.clone();
        let actor = self.state.actors.get_mut(&who)?;
        let (eye, trigger) = (actor.eye(), trigger && actor.inventory.can_fire());
        let held = actor.inventory.current_mut()?;
        let weapon = &content.weapons[&held.name];
        let spread = held.spread(weapon);
        let name = held.tick(weapon, trigger).then(|| held.name.clone())?;

        let pellets =
            (0..weapon.pellets).map(|_| actor.random.in_cone(actor.view.forward(), spread));
        let (mut bullets, mut wounds) = (Vec::new(), Vec::<Wound>::new());
        for direction in pellets.collect::<Vec<_>>() {
            let (bullet, struck) = self.fire_bullet(who, eye, direction, weapon);
            bullets.push(bullet);
            let Some((victim, factor)) = struck else { continue };
            let amount = weapon.damage * factor;
            match wounds.iter_mut().find(|wound| wound.victim == victim) {
                Some(wound) => wound.damage.amount += amount,
                None => wounds.push(self.wound_by(who, victim, amount, bullet.end)),
            }
        }
        self.score_shot(who, &wounds);
        self.make_noise(who, NoiseKind::Gunfire, eye, weapon.noise_radius);
        self.events.push(Event::Shot { who, weapon: name, bullets });
        Some(wounds)
    }

    /// Where it went, and whom it struck with what multiple of its damage.
    fn fire_bullet(
        &mut self,
        who: EntityId,
        from: Vec3,
        direction: Vec3,
        weapon: &Weapon,
    ) -> (Bullet, Option<(EntityId, f32)>) {
        let range = weapon.range;
        let wall = self.scene().ray(from, from + direction * range, Probe::Bullet);
        let range = wall.map_or(range, |wall| wall.distance);
        let near = self.eyes.along(from, direction, range, NEAR_MISS_NOISE).into_iter();
        let near = near.filter(|it| *it != who).filter_map(|it| self.state.actors.get(&it));
        let near = Vec::from_iter(near);
        let struck = (near.iter().copied().chain(self.sleepers_open_to(who)))
            .filter_map(|other| {
                Some((other.id, other.hit_by(from, direction, range, self.level.content.bodies)?))
            })
            .filter(|(id, _)| self.is_there(*id))
            .min_by(|(_, a), (_, b)| a.0.total_cmp(&b.0));
        let flown = struck.map_or(range, |(_, (distance, _))| distance);

        let passing = |other: &Actor| {
            let along = (other.eye() - from).dot(direction);
            let nearest = from + direction * along;
            let is_near = nearest.distance(other.eye()) < NEAR_MISS_NOISE;
            (is_near && along > NEAR_MISS_NOISE && along < flown).then_some(nearest)
        };
        // One made beside a hidden player would tell of them.
        for place in
            near.into_iter().filter(|it| !it.is_player()).filter_map(passing).collect::<Vec<_>>()
        {
            self.make_noise(who, NoiseKind::Impact, place, NEAR_MISS_NOISE);
        }
        let end = from + direction * flown;
        if self.is_player(Some(who)) {
            self.state
                .messages
                .push(Message::Pierced([from, end], Damage::new(weapon.damage, Some(who))));
        }
        let wall = wall.filter(|wall| struck.is_none() && wall.contents != Contents::Sky);
        if let Some(wall) = wall {
            self.make_noise(who, NoiseKind::Impact, end + wall.normal * 0.1, IMPACT_NOISE);
            if wall.part != 0 {
                self.state
                    .messages
                    .push(Message::Struck(wall.part, Damage::new(weapon.damage, Some(who))));
            }
        }
        let bullet = Bullet { end, surface: wall.map(|wall| wall.normal) };
        (bullet, struck.map(|(victim, (_, factor))| (victim, factor)))
    }

    /// Strikes the nearest actor in front that is no friend.
    fn land_blow(&mut self, who: EntityId) -> Option<Wound> {
        let actor = self.state.actors.get(&who)?;
        let stats = actor.definition.as_ref().map(|it| (it.melee_range, it.melee_damage));
        let players = &self.level.content.player;
        let (reach, damage) = stats.unwrap_or((players.melee_range, players.melee_damage));
        let gap = |other: &&Actor| {
            other.feet.distance(actor.feet) - other.standing.radius - actor.standing.radius
        };
        let can_be_hit = |other: &&Actor| {
            let line = (other.feet - actor.feet).with_y(0.0).try_normalize();
            gap(other) <= reach
                && line.is_none_or(|it| it.angle_between(actor.view.level().forward()) < BLOW_ANGLE)
                && !self.ai.factions.are_friends(actor.faction, other.faction)
                && self.scene().is_clear(actor.chest(), other.chest(), Probe::Movement)
        };
        let victim = (self.awake().filter(|it| it.id != who).chain(self.sleepers_open_to(who)))
            .filter(can_be_hit)
            .filter(|it| self.is_there(it.id))
            .min_by(|a, b| gap(a).total_cmp(&gap(b)))?;
        if self.is_open_to_takedown(victim, actor) {
            let wound = self.wound_by(who, victim.id, victim.hp, victim.chest());
            return Some(Wound { is_silent: true, ..wound });
        }
        let wound = self.wound_by(who, victim.id, damage, victim.chest());
        self.make_noise(who, NoiseKind::Impact, wound.at, BLOW_NOISE);
        Some(wound)
    }

    /// A player can hit a sleeper; NPCs ignore them all.
    fn sleepers_open_to(&self, who: EntityId) -> impl Iterator<Item = &Actor> {
        self.player_ids.contains(&who).then(|| self.state.sleepers.values()).into_iter().flatten()
    }

    /// False of a sleeper that is not drawn.
    fn is_there(&self, id: EntityId) -> bool {
        self.ai.status(id).is_none_or(|it| !it.is_hidden)
    }

    /// Whether a player is behind an NPC that does not know where they are.
    fn is_open_to_takedown(&self, npc: &Actor, player: &Actor) -> bool {
        let is_unaware = |it: ai::NpcStatus| {
            !it.threats.iter().any(|threat| threat.entity == player.id && threat.is_recent)
        };
        let aside = (npc.feet - player.feet).with_y(0.0).angle_between(npc.view.level().forward());
        player.is_player()
            && self.ai.status(npc.id).is_some_and(is_unaware)
            && aside.to_degrees() < self.level.content.player.takedown_degrees / 2.0
    }

    fn wound_by(&self, attacker: EntityId, victim: EntityId, amount: f32, at: Vec3) -> Wound {
        Wound::new(
            victim,
            Damage::new(amount, Some(attacker)),
            self.state.actors[&attacker].feet,
            at,
        )
    }
}
