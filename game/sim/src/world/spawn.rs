//! Bringing actors into the world.

use ai::{Archetype, EntityId, FactionId, NpcDefinition, Stat};
use engine_core::Problem;
use engine_core::physics::{BodySize, Probe};
use engine_core::units::{Angles, UNITS_PER_METRE};
use glam::Vec3;

use crate::actor::HUMAN;
use crate::content::STARTING_WEAPON;
use crate::entities::{Key, Keys, TARGET, TARGETNAME};
use crate::npcs::{FACTION, SQUAD, WEAPON};
use crate::{Actor, Event, HeldWeapon, Inventory, World};

/// The furthest that a new actor or item is let down to the floor, in metres.
const LONGEST_DROP: f32 = 16.0;
/// NPCs with no squad are grouped with one this many metres' walk away, up to `LARGEST_GROUP`.
const GROUPING_WALK: f32 = 14.0;
const LARGEST_GROUP: usize = 6;
/// No map can give a squad a name that starts with this, since keys are trimmed.
const GROUP_MARK: char = ' ';

impl World {
    /// Adds a player at the map's start. The first is named `player`.
    pub fn add_player(&mut self) -> EntityId {
        let any_floor = || {
            let polygon = self.level.nav_mesh.as_ref()?.polygons().first()?;
            Some((polygon.iter().sum::<Vec3>() / polygon.len() as f32, Angles::default()))
        };
        let (origin, view) =
            self.state.start.map(|(start, _)| start).or_else(any_floor).unwrap_or_default();
        let id = self.next_id();
        let name = if self.named("player").is_none() {
            "player".to_owned()
        } else {
            self.made_up_name("player")
        };
        let mut player = Actor::new(id, name, self.settle(HUMAN, origin), view, self.state.seed);
        let weapon = &self.level.content.weapons[STARTING_WEAPON];
        player.inventory.add(HeldWeapon::new(STARTING_WEAPON, weapon, true));
        player.inventory.grenades = self.level.content.grenade.carried;
        self.admit(player);
        id
    }

    /// Puts an actor somewhere else, at rest.
    pub fn teleport(&mut self, id: EntityId, feet: Vec3) {
        if let Some(actor) = self.state.actors.get_mut(&id) {
            (actor.feet, actor.velocity, actor.ground) = (feet, Vec3::ZERO, None);
        }
    }

    pub(crate) fn spawn_npc(&mut self, keys: &Keys) -> Result<(), Problem> {
        let (content, origin) = (self.level.content.clone(), &keys.entity.origin);
        let archetype = content
            .archetype(keys.name)
            .ok_or_else(|| origin.problem(content.unknown_class(keys.name)))?;
        let (position, view) = (keys.position()?, keys.view()?);
        let (definition, inventory) =
            (definition(keys, archetype)?, self.inventory(keys, archetype)?);
        let side = keys.word(FACTION).unwrap_or_else(|| archetype.faction.clone());
        let faction = self.ai.factions.find(&side).map_err(|it| keys.problem(FACTION, it))?;
        let name = keys.word(TARGETNAME).unwrap_or_else(|| self.made_up_name(&archetype.name));
        if name == "player" {
            return Err(keys.problem(TARGETNAME, "that name is the player's"));
        }

        let id = self.next_id();
        self.ai.add_npc(id, &name, &archetype.name).map_err(|error| origin.problem(error))?;
        self.ai.set_definition(id, definition.clone()).map_err(|error| origin.problem(error))?;
        let standing =
            BodySize { radius: definition.bounds.width / 2.0, height: definition.bounds.height };
        let feet = self.settle(standing, position);
        // One that is put on another side is no longer meant for its archetype's squad.
        let usual_squad =
            archetype.squad.clone().filter(|it| side == archetype.faction || it == "none");
        match keys.word(SQUAD).or(usual_squad) {
            Some(none) if none == "none" => self.ai.leave_squad(id),
            Some(squad) => self.ai.join_squad(id, &squad),
            None => {
                let group =
                    self.group_near(feet, faction).unwrap_or(format!("{GROUP_MARK}{}", id.0));
                self.ai.join_squad(id, &group);
            }
        }
        self.admit(Actor {
            class: keys.name.to_owned(),
            faction,
            standing,
            hp: definition.max_hp,
            max_hp: definition.max_hp,
            definition: Some(definition),
            inventory,
            target: keys.word(TARGET),
            ..Actor::new(id, name, feet, view, self.state.seed)
        });
        Ok(())
    }

    /// The floor under `origin`. Quake puts an origin 24 units above the feet, and designers leave
    /// things a little inside floors and walls, so several places are tried for one that fits.
    pub(crate) fn settle(&self, size: BodySize, origin: Vec3) -> Vec3 {
        let scene = self.scene();
        let shifted = [1.0, -23.0, 17.0].map(|units| origin + Vec3::Y * units / UNITS_PER_METRE);
        let walkable =
            self.navigator().and_then(|it| it.nearest(origin)).map(|it| it + Vec3::Y * 0.05);
        let free = shifted
            .into_iter()
            .chain(walkable)
            .find(|&feet| !scene.overlaps(size.at(feet), Probe::Movement));
        free.map_or(walkable.unwrap_or(origin), |feet| {
            scene.floor_below(size, feet, LONGEST_DROP).unwrap_or(feet)
        })
    }

    pub(crate) fn next_id(&mut self) -> EntityId {
        self.state.last_id += 1;
        EntityId(self.state.last_id)
    }

    fn admit(&mut self, mut actor: Actor) {
        actor.ground =
            self.scene().move_body(actor.size(), actor.feet, Vec3::ZERO, false, 0.0).ground;
        self.events.push(Event::Spawn { who: actor.id });
        self.state.actors.insert(actor.id, actor);
    }

    fn inventory(&self, keys: &Keys, archetype: &Archetype) -> Result<Inventory, Problem> {
        let written =
            keys.word(WEAPON).map(|it| it.split_whitespace().map(str::to_owned).collect());
        let names = written.or(archetype.weapons.clone()).unwrap_or(vec![STARTING_WEAPON.into()]);
        let mut inventory = Inventory::default();
        for name in names.iter().filter(|name| *name != "none") {
            let weapon = self.level.content.weapon(name).map_err(|it| keys.problem(WEAPON, it))?;
            inventory.add(HeldWeapon::new(name, weapon, false));
        }
        inventory.grenades = if names == ["none"] { 0 } else { archetype.grenades };
        Ok(inventory)
    }

    /// `stem` and a number, unlike any name in the world or still to come from the map.
    fn made_up_name(&self, stem: &str) -> String {
        let in_map = |name: &str| {
            self.level
                .placed
                .iter()
                .filter_map(|it| it.entity.get("targetname"))
                .any(|it| it.eq_ignore_ascii_case(name))
        };
        let first =
            self.actors().chain(self.corpses()).filter(|it| it.name.starts_with(stem)).count() + 1;
        let mut names = (first..).map(|number| format!("{stem}_{number}"));
        names.find(|name| self.named(name).is_none() && !in_map(name)).unwrap_or_default()
    }

    /// A made-up squad with room in it and a member a short walk away.
    fn group_near(&self, feet: Vec3, faction: FactionId) -> Option<String> {
        let (ai, navigator) = (&self.ai, self.navigator()?);
        let near = self
            .actors()
            .filter(|it| it.faction == faction && it.feet.distance(feet) < GROUPING_WALK);
        near.filter_map(|other| Some((other, ai.status(other.id)?.squad?)))
            .filter(|(_, squad)| squad.starts_with(GROUP_MARK))
            .filter(|(_, squad)| {
                ai.squad(squad).is_some_and(|it| it.living_count() < LARGEST_GROUP)
            })
            .find(|(other, _)| {
                navigator
                    .path(feet, other.feet)
                    .is_some_and(|it| it.reaches_goal && it.length() < GROUPING_WALK)
            })
            .map(|(_, squad)| squad.to_owned())
    }
}

/// The archetype's stats, with any number that a key gives.
fn definition(keys: &Keys, archetype: &Archetype) -> Result<NpcDefinition, Problem> {
    let mut definition = archetype.definition.clone();
    for Stat { name, help, .. } in archetype.definition.numbers() {
        let key = Key { name, default: "", help };
        if keys.word(key).is_some() {
            definition.set_number(name, keys.number(key)?).map_err(|it| keys.problem(key, it))?;
        }
    }
    Ok(definition)
}
