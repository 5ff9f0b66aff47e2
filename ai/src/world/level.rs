//! What a level adds: zones, routes, spawn points, encounters, rules and the bus. Names ignore
//! case.

use glam::Vec3;

use super::ai_world::AiWorld;
use crate::api::{Body, EntityId, Routine, Spawn, SpawnPoint, Waypoint};
use crate::data::{Music, Orders, Source};
use crate::director::{EncounterReader, Vet};
use crate::error::Error;
use crate::mind::{Hunt, MoveOrder};
use crate::random::Random;
use crate::sleep::Zone;
use crate::social::is_under;

/// Keeps an encounter's random stream apart from those of the NPCs.
const ENCOUNTER_STREAMS: u64 = 1 << 32;

impl AiWorld {
    /// The zone with this name, which is made on first use, for the caller to add to.
    pub fn add_zone(&mut self, name: &str) -> &mut Zone {
        self.roster.tracker.filed_by = None;
        self.roster.tracker.zones.entry(name.to_lowercase()).or_default()
    }

    /// The names of the zones that hold a body whose feet are here.
    pub fn zones_at(&self, feet: Vec3) -> impl Iterator<Item = &str> {
        self.roster.tracker.zones_at(feet).map(String::as_str)
    }

    /// Whether a zone holds a player, or is listed by one that does.
    pub fn is_zone_active(&self, name: &str) -> bool {
        self.roster.tracker.active.contains(&name.to_lowercase())
    }

    /// Adds a corner of a route, or replaces the one of that name.
    pub fn add_waypoint(&mut self, name: &str, waypoint: Waypoint) {
        let next = waypoint.next.map(|name| name.to_lowercase());
        self.scene.waypoints.insert(name.to_lowercase(), Waypoint { next, ..waypoint });
    }

    /// The corner of that name.
    pub fn waypoint(&self, name: &str) -> Option<&Waypoint> {
        self.scene.waypoints.get(&name.to_lowercase())
    }

    /// Adds a place for encounters to spawn NPCs.
    pub fn add_spawn_point(&mut self, point: SpawnPoint) {
        self.director.points.push(SpawnPoint { tag: point.tag.to_lowercase(), ..point });
    }

    /// Reads an encounter file, once the spawn points and routes are in, and gives it an `id` that
    /// no actor has. Returns its mistakes: a bad entry is left out, and a file that cannot be
    /// parsed adds nothing. The format is in the manual's page on encounters.
    pub fn add_encounter(&mut self, id: EntityId, path: &str, text: &str, vet: Vet) -> Vec<Error> {
        let mut reader = self.reader(path, text, vet);
        let encounter = reader.encounter();
        let errors = reader.errors;
        if let Some(mut encounter) = encounter {
            encounter.random = Random::new(self.seed, ENCOUNTER_STREAMS + u64::from(id.0));
            self.director.encounters.insert(id, encounter);
        }
        errors
    }

    /// Reads a level's rules in the same way. It keeps those for spawning, and returns the music.
    pub fn set_level_rules(&mut self, path: &str, text: &str, vet: Vet) -> (Music, Vec<Error>) {
        let mut reader = self.reader(path, text, vet);
        let (max_alive, reinforcements, music) = reader.rules().unwrap_or_default();
        let errors = reader.errors;
        self.director.max_alive = max_alive;
        self.director.reinforcements = reinforcements;
        if let Some(encounter) = self.director.encounter_mut(None) {
            encounter.random = Random::new(self.seed, ENCOUNTER_STREAMS);
        }
        (music, errors)
    }

    /// Starts an encounter, unless it has been started. Its hunters go after `activator`, or else
    /// the nearest player.
    pub fn start_encounter(&mut self, id: EntityId, activator: Option<EntityId>) {
        if let Some(encounter) = self.director.encounter_mut(Some(id)) {
            encounter.start(activator);
        }
    }

    /// Ends an encounter's wave, if its completion is `Signal(name)`. So does a message of that
    /// name.
    pub fn signal_encounter(&mut self, id: EntityId, name: &str) {
        if let Some(encounter) = self.director.encounter_mut(Some(id)) {
            encounter.signal(&name.to_lowercase());
        }
    }

    /// Whether an encounter has been started, and has yet to end.
    pub fn is_encounter_running(&self, id: EntityId) -> bool {
        self.director.encounters.get(&id).is_some_and(|encounter| encounter.has_spawns_to_come())
    }

    /// The name of the signal that ends an encounter's waves, if that is how they end.
    pub fn awaited_signal(&self, id: EntityId) -> Option<&str> {
        self.director.encounters.get(&id)?.awaited_signal()
    }

    /// Gives the NPC that the engine has made for `spawn` its wave, its squad and its orders.
    pub fn enlist(&mut self, spawn: &Spawn, npc: &Body) {
        let entry = &spawn.entry;
        let entity = npc.entity;
        let goals: Vec<_> = match &entry.orders {
            Some(Orders::Assault(tag)) => self
                .director
                .points
                .iter()
                .filter(|point| is_under(&point.tag, tag))
                .map(|point| point.position)
                .collect(),
            _ => Vec::new(),
        };
        let Some((encounter, mind)) =
            self.director.encounter_mut(spawn.encounter).zip(self.roster.mind_mut(entity))
        else {
            return;
        };
        encounter.enlist(entity, spawn.wave);
        if let Some(route) = &entry.route {
            mind.duty.set_routine(Some(Routine::Patrol(route.clone())));
        }
        match entry.orders {
            Some(Orders::Hunt) => {
                mind.duty.hunt = Some(Hunt { target: encounter.activator, next_update: None })
            }
            Some(Orders::Assault(_)) => {
                let goal = goals.get(encounter.random.between(0.0..goals.len() as f32) as usize);
                mind.duty.move_order =
                    goal.map(|&goal| MoveOrder { goal, gives_way: true, blocked_for: 0.0 });
            }
            Some(Orders::Hold) => {
                mind.duty.post = Some(npc.position);
                mind.duty.routine.get_or_insert(Routine::Post);
            }
            None => {}
        }
        self.director.spawned.insert(entity);

        // A wave of several sides is a squad for each.
        let group = spawn
            .wave
            .map_or(format!("patrol {}", entry.route.as_deref().unwrap_or_default()), |wave| {
                format!("wave {}", wave + 1)
            });
        let usual = || {
            format!(
                "#{} {group} {}",
                spawn.encounter.unwrap_or_default().0,
                self.factions.name(npc.faction)
            )
        };
        match entry.squad.clone().unwrap_or_else(usual).as_str() {
            "none" => self.leave_squad(entity),
            squad => self.join_squad(entity, squad),
        }
    }

    /// Puts a message on the bus. The next tick hands it to its subscribers, and lists it in
    /// [`Output::messages`](crate::Output::messages). The world itself publishes:
    ///
    /// | Tag | When |
    /// |---|---|
    /// | `combat.started` | An NPC begins to fight a player or a friend of one, or a wave begins |
    /// | `combat.ended` | For a second, none has been fighting and no wave has been in the field or due |
    /// | `alarm` | An enemy has fought, after seeing or feeling its foe, for two seconds, once in each combat; or a calm one has found a corpse |
    pub fn publish(&mut self, tag: &str) {
        self.bus.publish(tag);
    }

    /// Passes on each message that is `tag` or under it, as `combat.started` is under `combat`: to
    /// an NPC as a signal, and to any other id as [`Event::Notified`](crate::Event::Notified). It
    /// lasts until that id is [removed](Self::remove).
    pub fn subscribe(&mut self, subscriber: EntityId, tag: &str) {
        self.bus.subscribe(subscriber, tag);
    }

    /// Those that a message with this tag would be passed on to.
    pub fn subscribers(&self, tag: &str) -> Vec<EntityId> {
        self.bus.subscribers(tag)
    }

    fn reader<'a>(&'a self, path: &str, text: &str, vet: Vet<'a>) -> EncounterReader<'a> {
        let points = &self.director.points;
        let waypoints = &self.scene.waypoints;
        EncounterReader {
            source: Source::new(path, text),
            points,
            waypoints,
            vet,
            errors: Vec::new(),
        }
    }
}
