//! What the HUD should say about recent events.

use std::collections::BTreeMap;

use ai::EntityId;
use engine_core::physics::Probe;
use game_sim::{Actor, Event, Look, World};
use glam::Vec3;

use super::ViewContext;

/// In seconds.
const HIT_MARK_LIFE: f32 = 0.25;
const HIT_TAKEN_LIFE: f32 = 1.2;
const PING_LIFE: f32 = 6.0;
const MIN_NOTICE_LIFE: f32 = 3.0;
/// A slow reader's letters in a second.
const READING_SPEED: f32 = 13.0;
const MAX_NOTICES: usize = 3;
/// A grenade is pointed out within this many times the radius of its blast.
const GRENADE_WARNING: f32 = 1.5;

/// Speech further away than this, in metres, is not captioned; half that through a wall.
const EARSHOT: f32 = 36.0;

/// Something being said.
pub struct Caption {
    pub text: String,
    pub is_friendly: bool,
    /// Above the speaker's head, if nothing hides it.
    pub at: Option<Vec3>,
}

pub struct Friend {
    pub name: String,
    pub overhead: Vec3,
    /// Its share of full health; `None` if it is down.
    pub health: Option<f32>,
    pub is_player: bool,
    /// What it is doing, if it is a companion or a player.
    pub doing: Option<&'static str>,
}

/// The things to draw over one frame. Each strength fades from 1 to 0.
#[derive(Default)]
pub struct Overlay {
    /// The strength of the player's last hit, and whether it killed.
    pub hit_mark: Option<(f32, bool)>,
    /// The strength of each hit on the player, and where it came from.
    pub hits_taken: Vec<(f32, Vec3)>,
    pub captions: Vec<Caption>,
    pub friends: Vec<Friend>,
    /// The places that players have pointed out, each with who did.
    pub pings: Vec<(Vec3, String)>,
    /// The places of the objectives.
    pub goals: Vec<Vec3>,
    /// Each enemy that is noticing the player or has just done so, with how far it has got, from 0 to 1.
    pub watchers: Vec<(Vec3, f32)>,
    /// Each grenade that is near, and whether an enemy threw it.
    pub grenades: Vec<(Vec3, bool)>,
    /// Whether the player is looking through a scope.
    pub is_scoped: bool,
    pub signs: Vec<(Vec3, String)>,
    /// What triggers and doors have just said, in the player's language.
    pub notices: Vec<String>,
    /// Objectives and the like, for a corner of the screen.
    pub notes: Vec<String>,
    /// How far a bake of the level's light has got, from 0 to 1.
    pub baking: Option<f32>,
    /// From the AI debugger.
    pub labels: Vec<(Vec3, String)>,
}

/// Recent events, each with its time.
#[derive(Default)]
pub struct Feedback {
    hit: Option<(f32, bool)>,
    hits_taken: Vec<(f32, Vec3)>,
    pings: BTreeMap<EntityId, (f32, Vec3)>,
    speech: Vec<Speech>,
    /// Each with the time at which it goes.
    notices: Vec<(f32, String)>,
}

struct Speech {
    who: EntityId,
    text: String,
    /// When it is over.
    ends: f32,
    /// Whether it was said in dying. Death cuts any other speech short.
    is_last_words: bool,
}

impl Feedback {
    /// A bark is captioned only if `is_captioned` says so, given its speaker, its words and its own recording.
    pub fn note(
        &mut self,
        event: &Event,
        ViewContext { session, world, player, .. }: ViewContext,
        now: f32,
        is_captioned: impl Fn(EntityId, &str, Option<&str>) -> bool,
    ) {
        match event {
            Event::Damage { who, by, at, .. } if *who == player.id => {
                self.hits_taken.retain(|(when, _)| now - when < HIT_TAKEN_LIFE);
                self.hits_taken.push((
                    now,
                    by.and_then(|id| world.actor(id)).map_or(*at, |attacker| attacker.feet),
                ));
            }
            Event::Damage { by, .. } if *by == Some(player.id) => self.hit = Some((now, false)),
            Event::Death { by, .. } if *by == Some(player.id) => self.hit = Some((now, true)),
            Event::Ping { who, at } => drop(self.pings.insert(*who, (now, *at))),
            Event::Notice(text) => self.add_notice(session.tr(text), now),
            Event::NoticeAbout { text, name } => {
                self.add_notice(session.tr_with(text, &[("name", &session.tr(name))]), now)
            }
            Event::Bark { who, text, audio, seconds, interrupts, .. } => {
                let goes_on = |speaker| speaker != *who && Some(speaker) != *interrupts;
                self.speech.retain(|speech| speech.ends > now && goes_on(speech.who));

                if is_captioned(*who, text, audio.as_deref()) {
                    let is_last_words = world.actor(*who).is_some_and(|speaker| speaker.hp <= 0.0);
                    let who = *who;
                    let said = text.len().max(1) as f32;
                    let text = session.tr(text);
                    // A translation that is longer stays longer.
                    let ends = now + seconds * (text.len() as f32 / said).max(1.0);
                    self.speech.push(Speech { who, text, ends, is_last_words });
                }
            }
            _ => {}
        }
    }

    fn add_notice(&mut self, text: String, now: f32) {
        self.notices.retain(|(ends, shown)| now < *ends && *shown != text);
        if self.notices.len() == MAX_NOTICES {
            self.notices.remove(0);
        }
        let life = (1.0 + text.chars().count() as f32 / READING_SPEED).max(MIN_NOTICE_LIFE);
        self.notices.push((now + life, text));
    }

    /// `feet` gives where an actor is drawn.
    pub fn overlay(
        &self,
        world: &World,
        player: &Actor,
        now: f32,
        feet: impl Fn(&Actor) -> Vec3,
    ) -> Overlay {
        let strength = |when: f32, life: f32| {
            Some(1.0 - (now - when) / life).filter(|strength| *strength > 0.0)
        };
        let overhead = |actor: &Actor| feet(actor) + Vec3::Y * (actor.size().height + 0.15);
        let is_friend =
            |actor: &Actor| world.ai().factions.are_friends(actor.faction, player.faction);
        let caption = |Speech { who, text, ends, is_last_words }: &Speech| {
            let speaker = world
                .actor(*who)
                .filter(|speaker| now < *ends && (speaker.hp > 0.0 || *is_last_words))?;
            let is_in_view = world.scene().is_clear(player.eye(), speaker.eye(), Probe::Sight);
            let is_heard = speaker.is_player()
                || speaker.feet.distance(player.feet)
                    < if is_in_view { EARSHOT } else { EARSHOT / 2.0 };
            is_heard.then(|| Caption {
                text: text.clone(),
                is_friendly: is_friend(speaker),
                at: (is_in_view && !speaker.is_player()).then(|| overhead(speaker)),
            })
        };
        let friends = world.awake().filter(|actor| actor.id != player.id && is_friend(actor));
        let mut signs = Vec::new();
        let mut notes = Vec::new();
        let is_legible = |at: Vec3, range: f32| {
            at.distance(player.eye()) < range
                && world.scene().is_clear(player.eye(), at, Probe::Sight)
        };
        for prop in world.props().filter(|prop| !prop.is_disabled) {
            match &prop.look {
                Some(Look::Sign(words, range)) if is_legible(prop.base(), *range) => {
                    signs.push((prop.base(), words.clone()))
                }
                Some(Look::Objective(words)) => notes.push(words.clone()),
                _ => {}
            }
        }
        Overlay {
            hit_mark: self
                .hit
                .and_then(|(when, killed)| Some((strength(when, HIT_MARK_LIFE)?, killed))),
            hits_taken: self
                .hits_taken
                .iter()
                .filter_map(|&(when, from)| Some((strength(when, HIT_TAKEN_LIFE)?, from)))
                .collect(),
            captions: self.speech.iter().filter_map(caption).collect(),
            friends: friends
                .map(|friend| Friend {
                    name: shown_name(friend),
                    is_player: friend.is_player(),
                    overhead: overhead(friend),
                    health: friend.revival.is_none().then(|| friend.hp / friend.max_hp),
                    doing: doing(world, friend),
                })
                .collect(),
            pings: self
                .pings
                .iter()
                .filter(|(_, (when, _))| now - when < PING_LIFE)
                .filter_map(|(who, (_, at))| Some((*at, shown_name(world.actor(*who)?))))
                .collect(),
            goals: world.goals().map(|goal| goal + Vec3::Y).collect(),
            watchers: watchers(world, player),
            grenades: grenades(world, player),
            is_scoped: false,
            signs,
            notices: self
                .notices
                .iter()
                .filter(|(ends, _)| now < *ends)
                .map(|(_, text)| text.clone())
                .collect(),
            notes,
            baking: None,
            labels: Vec::new(),
        }
    }
}

fn shown_name(actor: &Actor) -> String {
    actor.nickname.clone().unwrap_or_else(|| actor.name.replace('_', " "))
}

fn doing(world: &World, friend: &Actor) -> Option<&'static str> {
    if friend.is_player() {
        return Some(if friend.revival.is_some() { "DOWN" } else { "" });
    }
    let status = world.ai().status(friend.id).filter(|status| status.is_following)?;
    Some(match status.role {
        _ if friend.revival.is_some() => "DOWN",
        _ if status.is_in_combat => "FIGHTING",
        Some("hold") => "HOLDING",
        _ if friend.is_crouching => "SNEAKING",
        _ => "FOLLOWING",
    })
}

/// The enemies that are noticing the player. Those already shooting are left out, as the arcs of their hits say
/// more.
fn watchers(world: &World, player: &Actor) -> Vec<(Vec3, f32)> {
    let is_fighting = |npc: &Actor| {
        world.ai().status(npc.id).is_some_and(|status| {
            status.is_in_combat
                && status.state != "alert"
                && status.threats.iter().any(|threat| threat.is_recent)
        })
    };
    let enemies =
        world.awake().filter(|actor| world.are_enemies(actor, player) && !is_fighting(actor));
    enemies
        .map(|enemy| (enemy.eye(), world.ai().awareness(enemy.id, player.id)))
        .filter(|watcher| watcher.1 > 0.0)
        .collect()
}

/// The grenades near the player. The player's own is left out while it is flying away.
fn grenades(world: &World, player: &Actor) -> Vec<(Vec3, bool)> {
    let warning = |grenade: &game_sim::LiveGrenade| {
        let reach = grenade.danger(&world.level().content)?.1.blast_radius * GRENADE_WARNING;
        let line = grenade.flight.position - player.chest();
        let is_leaving = grenade.thrower == player.id
            && grenade.flight.velocity.dot(line.normalize_or_zero()) > 3.0;
        let is_hostile =
            world.actor(grenade.thrower).is_none_or(|thrower| world.are_enemies(thrower, player));
        (line.length() < reach && !is_leaving).then_some((grenade.flight.position, is_hostile))
    };
    world.grenades().iter().filter(|grenade| !grenade.is_shot).filter_map(warning).collect()
}
