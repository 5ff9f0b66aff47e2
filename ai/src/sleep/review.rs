//! Deciding whether one NPC sleeps, and putting it to bed or getting it up.

use std::collections::BTreeSet;

use glam::{Vec3, vec3};

use super::index::{Index, Key};
use super::watch::is_on_beat;
use super::{Bed, SleepState, Watch, ZoneSleep, drowse};
use crate::mind::Mind;
use crate::surroundings::{Observer, Surroundings};
use crate::world::Roster;
use crate::{Body, EntityId, Event, Output};

/// Seconds that an NPC stays up after its reason to has gone, so that it does not flicker.
const LINGER: f64 = 0.5;
/// With automatic zones, an NPC this many metres from a player is awake, so that it hears footsteps.
const AUTOMATIC_REACH: f32 = 12.0;
/// A player has looked at an NPC that is within this many radians of where they aim.
const GAZE: f32 = 0.7;

/// What keeps an NPC from being awake.
#[derive(Clone, Copy, PartialEq)]
enum Reason {
    /// Its state, or an order, whether or not its zone does too.
    Own,
    Zone,
}

impl Roster {
    /// Puts NPCs to sleep and wakes them. `bodies` may hold sleepers that have been moved.
    pub fn review_sleep(
        &mut self,
        bodies: &[Body],
        around: &Surroundings,
        in_wave: impl Fn(EntityId) -> bool,
        output: &mut Output,
    ) {
        for body in bodies.iter().filter(|it| around.body(it.entity).is_none()) {
            if let Some(bed) =
                self.npcs.get_mut(&body.entity).and_then(|it| it.mind.slumber.bed.as_mut())
            {
                *bed = Bed::new(body, bed.since, bed.is_by_zone_alone);
                self.index.remove(body.entity);
                self.watch.due.insert(body.entity);
            }
        }
        self.refile(around);
        self.watch.update(&self.index, around);
        self.watch.due.extend(self.awake.iter().filter(|it| is_on_beat(**it, around)));

        let (viewpoints, mut bodiless) = (self.watch.viewpoints(around), Vec::new());
        while let Some(entity) = self.watch.due.pop_first() {
            let is_companion = self.is_companion(entity);
            let Some(mind) = self.npcs.get_mut(&entity).map(|it| &mut it.mind) else { continue };
            let lying = mind.slumber.bed.map(|bed| bed.body(entity));
            let Some(body) = lying.as_ref().or(around.body(entity)) else {
                bodiless.extend((!mind.slumber.has_settled).then_some(entity));
                continue;
            };
            let case = Case { body, around, watch: &self.watch, viewpoints: &viewpoints };
            match case.judge(
                mind,
                in_wave(entity) || is_companion && around.is_with_players(body.faction),
            ) {
                Some(reason) => self.put_to_bed(body, reason, around, output),
                None => self.get_up(body, around, output),
            }
        }
        self.watch.due.extend(bodiless);
    }

    /// Files every sleeper again, after a load or a change of zones.
    fn refile(&mut self, around: &Surroundings) {
        let has_changed =
            self.watch.filed_by.replace(around.settings.zones) != Some(around.settings.zones);
        if has_changed {
            self.watch.due.extend(self.npcs.keys());
            self.index = Index::default();
        }
        if !std::mem::replace(&mut self.index.is_complete, true) {
            for (&entity, agent) in &self.npcs {
                if let Some(bed) = agent.mind.slumber.bed {
                    self.index.file(
                        entity,
                        keys(
                            agent.mind.observer(&bed.body(entity), around),
                            &agent.mind,
                            &self.watch,
                        ),
                    );
                }
            }
        }
    }

    fn put_to_bed(
        &mut self,
        body: &Body,
        reason: Reason,
        around: &Surroundings,
        output: &mut Output,
    ) {
        let entity = body.entity;
        let Some(mind) = self.npcs.get_mut(&entity).map(|it| &mut it.mind) else { return };
        let slumber = &mut mind.slumber;
        if self.index.has(entity) && slumber.is_by_zone_alone() == (reason == Reason::Zone) {
            return;
        }
        let since = slumber.bed.map_or(around.now, |it| it.since);
        if slumber.bed.replace(Bed::new(body, since, reason == Reason::Zone)).is_none() {
            let is_change = !slumber.is_asleep && (slumber.has_settled || slumber.is_ordered);
            output.events.push((entity, Event::Slept { is_change }));
            (slumber.is_asleep, slumber.has_settled) = (true, true);
            mind.fought_for = 0.0;
            mind.memory.lose_sight();
            mind.senses.glimpses.clear();
            mind.motor.halt();
            self.awake.remove(&entity);
            self.squads.rest(entity);
        }
        self.index.file(entity, keys(mind.observer(body, around), mind, &self.watch));
    }

    fn get_up(&mut self, body: &Body, around: &Surroundings, output: &mut Output) {
        let entity = body.entity;
        let Some(mind) = self.npcs.get_mut(&entity).map(|it| &mut it.mind) else { return };
        mind.slumber.has_settled = true;
        if !std::mem::take(&mut mind.slumber.is_asleep) {
            return;
        }
        mind.state_began += mind.slumber.bed.take().map_or(0.0, |bed| around.now - bed.since);
        let me = Observer { body, definition: &mind.definition, is_far_sighted: false, around };
        let fight = mind
            .senses
            .recall(me)
            .filter(|_| mind.memory.threats.is_empty() && mind.is_attentive());
        if let Some(position) = fight {
            mind.memory.worry(position);
            mind.memory.warning = fight;
        }
        output.events.push((entity, Event::Woke));
        self.index.remove(entity);
        self.awake.insert(entity);
        if mind.slumber.rules.wake_squad {
            let mates: Vec<_> =
                self.squads.of(entity).into_iter().flat_map(|it| it.members()).collect();
            for mate in mates.into_iter().filter(|mate| *mate != entity) {
                self.stir(mate, |mind| mind.slumber.rouse(around.now));
            }
        }
    }
}

/// One NPC's circumstances.
struct Case<'a> {
    body: &'a Body,
    around: &'a Surroundings<'a>,
    watch: &'a Watch,
    viewpoints: &'a [Option<u32>],
}

impl Case<'_> {
    /// Why it sleeps, if it does.
    fn judge(&self, mind: &mut Mind, is_needed: bool) -> Option<Reason> {
        let (now, rules) = (self.around.now, mind.slumber.rules);
        if self.has_player_within(rules.wake_radius) {
            mind.slumber.rouse_until(now + LINGER);
            mind.slumber.zone_grace = mind.slumber.zone_grace.max(now + LINGER);
        }
        let is_dormant = self.advance_state(mind);
        if is_dormant || mind.slumber.is_ordered {
            return Some(Reason::Own);
        }
        let is_exempt = rules.think_outside_pvs
            || is_needed
            || mind.duty.is_busy()
            || !mind.memory.threats.is_empty();
        mind.slumber.is_remote =
            !is_exempt && drowse::is_remote(mind.observer(self.body, self.around));
        let me = mind.observer(self.body, self.around);
        if rules.wait_till_seen && self.is_looked_at(me) {
            mind.slumber.rules.wait_till_seen = false;
        }
        if is_exempt
            || !self.is_in_inactive_zone()
            || self.has_line_to_player(mind.observer(self.body, self.around))
        {
            mind.slumber.zone_grace = mind.slumber.zone_grace.max(now + LINGER);
        }
        (now >= mind.slumber.zone_grace).then_some(Reason::Zone)
    }

    /// Whether its state keeps it asleep.
    fn advance_state(&self, mind: &mut Mind) -> bool {
        use SleepState::*;
        let (now, me) = (self.around.now, mind.observer(self.body, self.around));
        let is_threat =
            |it: &Body| me.is_target(it) && me.might_see(it) && me.visible_height(it).is_some();
        match mind.slumber.rules.state {
            UntilThreat if self.around.bodies.all().any(is_threat) => {
                mind.slumber.rules.state = Awake
            }
            UntilInView if self.is_in_view() => mind.slumber.rules.state = Awake,
            OutOfView | OutOfViewOnceSeen if self.is_in_view() || mind.duty.is_scripted() => {
                mind.slumber.rules.state = OutOfView;
                mind.slumber.state_grace = mind.slumber.state_grace.max(now + LINGER);
            }
            _ => {}
        }
        match mind.slumber.rules.state {
            Awake | OutOfViewOnceSeen => false,
            OutOfView => now >= mind.slumber.state_grace,
            UntilThreat | UntilInView | UntilWoken => true,
        }
    }

    fn is_in_inactive_zone(&self) -> bool {
        if is_automatic(self.watch, self.around) {
            return !self.has_player_within(AUTOMATIC_REACH) && !self.is_in_view();
        }
        let mut zones = self.watch.zones_at(self.body.position).peekable();
        self.around.settings.zones != ZoneSleep::Off
            && zones.peek().is_some()
            && zones.all(|zone| !self.watch.active.contains(zone))
    }

    fn has_player_within(&self, metres: f32) -> bool {
        self.around
            .bodies
            .players
            .iter()
            .any(|it| it.position.distance(self.body.position) < metres)
    }

    fn has_line_to_player(&self, me: Observer) -> bool {
        let mut near = self
            .around
            .bodies
            .players
            .iter()
            .filter(|it| it.eye().distance(me.body.eye()) <= me.sight_range());
        near.any(|player| me.might_see(player) && me.visible_height(player).is_some())
    }

    fn is_looked_at(&self, me: Observer) -> bool {
        self.around.bodies.players.iter().any(|&player| {
            let is_ahead = (me.body.eye() - player.eye()).angle_between(player.look) < GAZE;
            is_ahead && Observer { body: player, ..me }.visible_height(me.body).is_some()
        })
    }

    fn is_in_view(&self) -> bool {
        let cells = cells(self.body, self.around);
        let sees =
            |from: u32| cells.iter().any(|to| self.around.host.is_potentially_visible(from, *to));
        self.viewpoints.iter().any(|from| cells.is_empty() || from.is_none_or(sees))
    }
}

fn is_automatic(watch: &Watch, around: &Surroundings) -> bool {
    around.settings.zones == ZoneSleep::Automatic && watch.zones.is_empty()
}

/// Every cell that some part of a body is in, so that no shoulder shows round a corner unwoken.
fn cells(body: &Body, around: &Surroundings) -> BTreeSet<u32> {
    let sides = [
        Vec3::ZERO,
        vec3(1.0, 0.0, 1.0),
        vec3(1.0, 0.0, -1.0),
        vec3(-1.0, 0.0, 1.0),
        vec3(-1.0, 0.0, -1.0),
    ];
    let points = sides.into_iter().flat_map(|side| {
        [0.1, 1.0].map(|share| body.position + side * body.radius + Vec3::Y * body.height * share)
    });
    points.filter_map(|point| around.host.cell(point)).collect()
}

/// All that could wake a sleeper, or end its state.
fn keys(me: Observer, mind: &Mind, watch: &Watch) -> Vec<Key> {
    let (body, rules) = (me.body, mind.slumber.rules);
    let is_by_zone = mind.slumber.is_by_zone_alone();
    let is_by_view = is_by_zone && is_automatic(watch, me.around);
    let mut keys = Vec::new();
    match rules.state {
        SleepState::UntilThreat => {
            keys.push(Key::Threat(body.faction, me.around.host.cell(body.eye())))
        }
        SleepState::Awake | SleepState::UntilWoken if !is_by_view => {}
        _ => keys.extend(cells(body, me.around).into_iter().map(Key::View)),
    }
    if is_by_zone {
        keys.extend(watch.zones_at(body.position).cloned().map(Key::Zone));
        keys.push(Key::near(body.position, me.sight_range(), me.around.host.cell(body.eye())));
    }
    let reach = rules.wake_radius.max(AUTOMATIC_REACH * f32::from(is_by_view));
    keys.extend((reach > 0.0).then(|| Key::near(body.position, reach, None)));
    keys
}
