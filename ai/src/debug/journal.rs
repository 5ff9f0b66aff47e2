//! What each NPC has lately done, and what has happened to it.

use std::collections::{BTreeMap, VecDeque};

use crate::api::{Action, Choice, ChoiceLog, Damage, EntityId, Event, Noise, Output};
use crate::mind::{Mind, Mood};
use crate::roster::Roster;

/// The journal keeps at most this many choices, so that a large battle cannot fill the memory.
const MAX_CHOICES: usize = 2048;
/// It keeps at most this many noises.
const MAX_NOISES: usize = 8192;
/// What is too old is dropped once in this many ticks.
const TIDY_INTERVAL: u64 = 64;
/// Shots within this many ticks of an entry for firing get none of their own.
const BURST: u64 = 30;

/// A record of a world's NPCs, kept while it is the world's [`journal`](crate::AiWorld::journal).
/// It is no part of a save. To go back in time, take it out, restore and run the world, and put it
/// back.
#[derive(Debug, Default)]
pub struct Journal {
    /// It reaches back at least this many ticks. Change it at any time.
    pub span: u64,
    /// The tick that the world is at, and the last that there is a record of.
    now: u64,
    latest: u64,
    lanes: BTreeMap<EntityId, Lane>,
    choices: VecDeque<(u64, EntityId, Choice)>,
    pub(crate) new_choices: ChoiceLog,
    noises: VecDeque<(u64, Noise)>,
}

/// One NPC's record. Both lists have the oldest first.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Lane {
    /// The NPC's name.
    pub name: String,
    /// Each lasts until the next.
    pub phases: Vec<Phase>,
    /// Its last change of state is kept however old it is.
    pub entries: Vec<Entry>,
}

/// A stretch of time in one state and one mood.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Phase {
    /// Its first tick.
    pub since: u64,
    /// The state's name and the mood; `None` while it sleeps, and once it is gone.
    pub waking: Option<(String, Mood)>,
    /// The job that it had.
    pub role: Option<String>,
}

/// One moment of a [`Lane`].
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Entry {
    /// The tick in which it happened.
    pub tick: u64,
    /// What happened.
    pub happening: Happening,
}

/// What an [`Entry`] records. [`Legend::describe`](crate::Legend::describe) puts it in words.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Happening {
    /// It changed state, spoke, sighted a hostile, slept, woke or the like.
    Did(Event),
    /// It reloaded, struck, threw or the like.
    Asked(Action),
    /// It began a burst.
    Fired,
    /// It survived a hit.
    Hurt(Damage),
    /// It was killed.
    Died(Damage),
}

impl Journal {
    /// An empty one that will keep `span` ticks.
    pub fn new(span: u64) -> Self {
        Self { span, ..Self::default() }
    }

    /// Call it before each tick, with that tick's number. After going back, this drops the old
    /// future.
    pub fn begin_tick(&mut self, tick: u64) {
        if tick <= self.latest {
            self.forget_from(tick);
        }
        self.now = tick;
        self.latest = tick;
        if tick.is_multiple_of(TIDY_INTERVAL) {
            self.forget_before(tick.saturating_sub(self.span));
        }
    }

    /// Says that the world has been taken to another tick. What comes after it is kept until the
    /// next begins.
    pub fn go_to(&mut self, tick: u64) {
        self.now = tick;
    }

    /// The tick that the world is at.
    pub fn now(&self) -> u64 {
        self.now
    }

    /// The record of each NPC that has lately been awake, in order of id.
    pub fn lanes(&self) -> impl Iterator<Item = (EntityId, &Lane)> {
        self.lanes.iter().map(|(entity, lane)| (*entity, lane))
    }

    /// What has happened to an NPC up to now, the latest first.
    pub fn entries(&self, npc: EntityId) -> impl Iterator<Item = &Entry> {
        let entries = self.lanes.get(&npc).into_iter().flat_map(|lane| lane.entries.iter().rev());
        entries.skip_while(|entry| entry.tick > self.now)
    }

    /// An NPC's choices of where to go up to now, each with its tick, the latest first.
    pub fn choices(&self, npc: EntityId) -> impl Iterator<Item = (u64, &Choice)> {
        let own = self
            .choices
            .iter()
            .rev()
            .filter(move |(tick, chooser, _)| *tick <= self.now && *chooser == npc);
        own.map(|(tick, _, choice)| (*tick, choice))
    }

    /// The noises up to now, each with its tick, the latest first.
    pub fn noises(&self) -> impl Iterator<Item = (u64, Noise)> {
        self.noises.iter().rev().copied().skip_while(|(tick, _)| *tick > self.now)
    }

    pub(crate) fn note_noise(&mut self, noise: Noise) {
        self.noises.drain(..self.noises.len().saturating_sub(MAX_NOISES - 1));
        self.noises.push_back((self.now, noise));
    }

    pub(crate) fn note(&mut self, npc: EntityId, mind: &Mind, happening: Happening) {
        let entry = Entry { tick: self.now, happening };
        self.lane(npc, mind).entries.push(entry);
    }

    /// The NPC is asleep or gone.
    pub(crate) fn note_absence(&mut self, npc: EntityId) {
        let phases = self.lanes.get_mut(&npc).map(|lane| &mut lane.phases);
        if let Some(phases) =
            phases.filter(|phases| phases.last().is_some_and(|phase| phase.waking.is_some()))
        {
            phases.push(Phase { since: self.now, waking: None, role: None });
        }
    }

    pub(crate) fn note_tick(&mut self, roster: &Roster, output: &Output) {
        let choices = self.new_choices.take();
        self.choices.extend(choices.into_iter().map(|(npc, choice)| (self.now, npc, choice)));
        self.choices.drain(..self.choices.len().saturating_sub(MAX_CHOICES));

        for (npc, event) in &output.events {
            let Some(mind) = roster.mind(*npc) else { continue };
            match event {
                Event::Slept { is_change: false } => continue,
                Event::Slept { .. } => self.note_absence(*npc),
                _ => {}
            }
            self.note(*npc, mind, Happening::Did(event.clone()));
        }
        for (npc, action) in &output.actions {
            let Some(mind) = roster.mind(*npc) else { continue };
            self.note(*npc, mind, Happening::Asked(action.clone()));
        }
        for (npc, command) in &output.commands {
            let Some(mind) = roster.mind(*npc) else { continue };
            let now = self.now;
            self.lane(*npc, mind).observe(now, mind, roster.role(*npc, mind), command.fire);
        }
    }

    fn lane(&mut self, npc: EntityId, mind: &Mind) -> &mut Lane {
        self.lanes.entry(npc).or_insert_with(|| Lane { name: mind.name.clone(), ..Lane::default() })
    }

    fn forget_from(&mut self, tick: u64) {
        self.choices.retain(|(made, ..)| *made < tick);
        self.noises.retain(|(made, _)| *made < tick);
        self.lanes.retain(|_, Lane { phases, entries, .. }| {
            phases.retain(|phase| phase.since < tick);
            entries.retain(|entry| entry.tick < tick);
            !phases.is_empty()
        });
    }

    fn forget_before(&mut self, oldest: u64) {
        self.choices.drain(..self.choices.partition_point(|(tick, ..)| *tick < oldest));
        self.noises.drain(..self.noises.partition_point(|(tick, _)| *tick < oldest));
        self.lanes.retain(|_, Lane { phases, entries, .. }| {
            phases.drain(..phases.partition_point(|phase| phase.since <= oldest).saturating_sub(1));
            let change =
                entries.iter().rfind(|entry| entry.is_change_of_state()).map(|entry| entry.tick);
            entries.retain(|entry| entry.tick >= oldest || Some(entry.tick) == change);
            entries.last().is_some_and(|entry| entry.tick >= oldest)
                || phases.iter().any(|phase| phase.waking.is_some())
        });
    }
}

impl Lane {
    fn observe(&mut self, tick: u64, mind: &Mind, role: Option<&str>, is_firing: bool) {
        let mood = Mood::of(mind);
        let goes_on = |last: &Phase| {
            last.waking
                .as_ref()
                .is_some_and(|(state, last_mood)| *state == mind.shown_state && *last_mood == mood)
                && last.role.as_deref() == role
        };
        if !self.phases.last().is_some_and(goes_on) {
            let waking = Some((mind.shown_state.clone(), mood));
            let role = role.map(str::to_owned);
            self.phases.push(Phase { since: tick, waking, role });
        }
        let mut lately = self.entries.iter().rev().take_while(|entry| entry.tick + BURST > tick);
        if is_firing && lately.all(|entry| entry.happening != Happening::Fired) {
            self.entries.push(Entry { tick, happening: Happening::Fired });
        }
    }
}

impl Entry {
    pub(super) fn is_change_of_state(&self) -> bool {
        matches!(self.happening, Happening::Did(Event::StateChanged { .. }))
    }
}
