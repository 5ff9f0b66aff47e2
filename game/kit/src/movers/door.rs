//! What a door does.

use ai::Damage;
use engine_core::Bounds;
use game_sim::prelude::*;
use game_sim::{GONE, Swing, TICK_RATE};
use serde::{Deserialize, Serialize};

use super::slider::Slider;
use crate::using::Handle;

/// How near an actor comes before a door opens, in metres.
const REACH: Vec3 = Vec3::new(1.9, 0.25, 1.9);
/// How near a player comes to touch it, in metres.
const TOUCH: Vec3 = Vec3::splat(0.1);
/// A hinged door that has turned this many radians can be walked through.
const AJAR: f32 = 1.0;
/// Brushes no taller than this, in metres, are a lever or a hatch, and not a way through.
const MIN_DOORWAY: f32 = 1.2;
/// The input that a player's use sends. No map can.
const USE_INPUT: &str = "Use";

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Door {
    pub slider: Slider,
    pub is_locked: bool,
    pub key: Option<String>,
    pub can_be_shot: bool,
    pub toggles: bool,
    /// Whether it serves as a floor, such as a bridge or a trapdoor.
    pub is_deck: bool,
    /// The doorway that it is a leaf of, and whether it follows the other leaves.
    pub doorway: Option<(usize, bool)>,
    /// How a player works it, if it waits for that.
    pub handle: Option<Handle>,
    /// What a player who touches it is told, until it first opens.
    pub hint: Option<String>,
    /// The tick before which it does not give its hint, or ask for its key, again.
    pub quiet_until: u64,
}

impl Door {
    /// NPCs plan through a door that will open for them, but not through one that is barred shut; and over a
    /// deck while it is in place and will stay so.
    pub fn is_passable(&self, part: Option<usize>, bounds: Bounds, world: &World) -> bool {
        let moved = self.slider.position(part, world).length();
        if self.slider.is_hinged() {
            !self.is_barred() || moved >= AJAR
        } else if self.is_deck {
            moved == 0.0 && self.is_barred()
        } else {
            !self.is_barred() || moved >= bounds.size().min_element().max(0.5)
        }
    }

    fn is_barred(&self) -> bool {
        self.is_locked || self.key.is_some()
    }

    fn open(&mut self, prop: &Prop, world: &mut World, activator: Option<EntityId>) {
        self.open_alone(prop, world, activator);
        self.swing_doorway(Swing::Open, world);
    }

    fn swing_doorway(&self, swing: Swing, world: &mut World) {
        if let Some((doorway, _)) = self.doorway {
            world.swing(doorway, swing);
        }
    }

    fn apply_swing(&mut self, swing: Swing, prop: &Prop, world: &mut World) {
        match swing {
            Swing::Open => self.open_alone(prop, world, None),
            Swing::Close => self.slider.retreat(prop, world),
            Swing::Lock => self.is_locked = true,
            Swing::Unlock => {
                self.is_locked = false;
                self.key = None;
            }
        }
    }

    fn open_alone(&mut self, prop: &Prop, world: &mut World, activator: Option<EntityId>) {
        if self.slider.activate(prop, world) {
            self.hint = None;
            world.fire(prop, "OnOpen", activator);
        }
    }

    fn ask_for_key(&mut self, prop: &Prop, world: &mut World) {
        let Some(key) = &self.key else { return };
        let near: Vec<_> = world
            .players()
            .filter(|player| player.bounds().touches(prop.bounds.grown(REACH)))
            .collect();
        if !near.is_empty() && world.players().any(|player| player.inventory.keys.contains(key)) {
            self.key = None;
        } else if !near.is_empty() {
            let need = Event::NoticeAbout {
                text: "You need the {name} key".to_owned(),
                name: key.clone(),
            };
            self.tell(self.hint.clone().map_or(need, Event::Notice), world);
        }
    }

    fn give_hint(&mut self, prop: &Prop, world: &mut World) {
        if let Some(hint) = &self.hint
            && world.toucher(world.players(), world.space_of(prop).grown(TOUCH)).is_some()
        {
            self.tell(Event::Notice(hint.clone()), world);
        }
    }

    fn tell(&mut self, notice: Event, world: &mut World) {
        if world.ticks() >= self.quiet_until {
            self.quiet_until = world.ticks() + 2 * u64::from(TICK_RATE);
            world.emit(notice);
        }
    }
}

impl Logic for Door {
    fn tick(&mut self, prop: &mut Prop, world: &mut World) {
        self.ask_for_key(prop, world);
        self.give_hint(prop, world);
        // An NPC works a handle by coming near, but leaves a lever alone. A player who is near keeps it from closing.
        let opens = |actor: &&Actor| match &self.handle {
            None => true,
            Some(_) if actor.is_player() => self.slider.is_active(),
            Some(_) => prop.bounds.size().y > MIN_DOORWAY && actor.velocity != Vec3::ZERO,
        };
        if !self.is_barred()
            && let Some(actor) =
                world.toucher(world.awake().filter(opens), prop.bounds.grown(REACH))
        {
            self.open(prop, world, Some(actor));
        }
        if self.slider.tick(prop, world) {
            world.fire(prop, "OnClose", None);
        }
        world.set_gate(prop.gate, self.is_passable(prop.part, prop.bounds, world));
    }

    fn input(&mut self, prop: &mut Prop, world: &mut World, call: &Call) {
        if call.input == USE_INPUT && self.is_barred() {
            self.quiet_until = 0;
            return self.tell(
                Event::Notice(self.hint.clone().unwrap_or("It is locked".to_owned())),
                world,
            );
        }
        let toggles =
            ["Toggle", USE_INPUT].contains(&call.input) || call.input == "Trigger" && self.toggles;
        let swing = match call.input {
            "Lock" => Swing::Lock,
            "Unlock" => Swing::Unlock,
            input if input == "Close" || toggles && self.slider.is_active() => Swing::Close,
            _ => return self.open(prop, world, call.activator),
        };
        self.apply_swing(swing, prop, world);
        self.swing_doorway(swing, world);
    }

    fn usable(&self, _: &Prop, _: &World) -> Option<Usable> {
        let is_open = self.slider.is_active();
        // One that stays open for good has been used up.
        let handle =
            self.handle.as_ref().filter(|_| !is_open || self.toggles || self.slider.returns())?;
        Some(Usable { input: USE_INPUT, ..handle.usable(if is_open { "Close" } else { "Open" }) })
    }

    fn swing(&mut self, prop: &Prop, world: &mut World, doorway: usize, swing: Swing) {
        if self.doorway == Some((doorway, true)) {
            self.apply_swing(swing, prop, world);
        }
    }

    fn struck(&mut self, prop: &mut Prop, world: &mut World, damage: Damage) {
        if self.can_be_shot && world.is_player(damage.attacker) {
            self.open(prop, world, damage.attacker);
        }
    }

    fn affordance(&self, prop: &Prop, _: &World, player: &Actor) -> Option<Affordance> {
        let has_key = self.key.as_ref().is_none_or(|key| player.inventory.keys.contains(key));
        if self.is_locked || !has_key {
            (self.can_be_shot && !self.slider.is_active()).then_some(Affordance::Shoot)
        } else {
            let offset = if self.slider.is_hinged() { GONE } else { self.slider.ends()[1] };
            let is_lever = self.handle.is_some() && prop.bounds.size().y <= MIN_DOORWAY;
            let how = if is_lever {
                Affordance::Touch(TOUCH)
            } else {
                Affordance::Opens { offset, reach: REACH }
            };
            (self.handle.is_none() || !self.slider.is_active()).then_some(how)
        }
    }
}
