//! What rows 6, 7, 9, 10, 14 and 15 look for in each tick of a fight. Only squad `a` is judged.

use std::collections::{BTreeMap, VecDeque};

use ai::{EntityId, NpcStatus};
use engine_core::physics::Probe;
use game_sim::{Actor, Event, TICK};
use glam::{Vec2, Vec3};

use super::tally::{Tally, at_most, never};
use crate::trial::{Trial, words};

/// A turn of the view counts once it is this many radians.
const SWING: f32 = 0.6;
/// A course is judged over steps of this many metres.
const STEP: f32 = 0.1;

/// Times are in seconds since the map began.
#[derive(Default)]
pub struct Judges {
    records: BTreeMap<EntityId, Record>,
    /// Who is speaking, and until when.
    speaker: Option<(EntityId, f32)>,
    last_lines: BTreeMap<String, String>,
    /// Whether anyone had a threat in sight in the last tick.
    had_sight: bool,
}

#[derive(Default)]
struct Record {
    /// When it came to have a threat.
    alerted: Option<f32>,
    shot_at_player: Option<f32>,
    was_reloading: bool,
    /// Where it last was when it did something, and when.
    active: (Vec3, f32),
    cover: Option<Vec3>,
    /// The cover in which it found itself exposed, and when.
    flanked: Option<(Vec3, f32)>,
    /// Where its last step ended.
    mark: Option<Vec3>,
    /// Its course, and the furthest that its view has swung with the way that it was turning.
    course: Vec3,
    swing: Option<(f32, f32)>,
    /// When it reversed each of those, within the last second.
    reversals: [VecDeque<f32>; 2],
}

/// One NPC in one tick.
#[derive(Clone, Copy)]
struct Sample<'a> {
    trial: &'a Trial,
    npc: &'a Actor,
    status: NpcStatus<'a>,
    now: f32,
}

impl Sample<'_> {
    fn describe(self) -> impl FnOnce() -> String {
        move || format!("{} at {} after {:.2} s", self.npc.name, words(self.npc.feet), self.now)
    }

    /// Whether its best threat, where it believes that to be, would see it crouched at `feet`.
    fn is_exposed_at(self, feet: Vec3) -> bool {
        let eye =
            self.status.threats.first().map(|threat| threat.last_known_position + Vec3::Y * 1.56);
        let crouched = self.npc.standing.height * 0.65;
        eye.is_some_and(|eye| {
            [0.3, 0.68, 0.92]
                .iter()
                .any(|height| self.trial.is_clear(eye, feet + Vec3::Y * crouched * *height))
        })
    }
}

impl Judges {
    pub fn watch(&mut self, trial: &Trial, events: &[Event], tally: &mut Tally) {
        let now = trial.world().ticks() as f32 * TICK;
        let squad = trial.npcs().filter(|(_, status)| status.squad == Some("a"));
        let squad: Vec<_> = squad.map(|(npc, status)| Sample { trial, npc, status, now }).collect();
        let member = |id: &EntityId| squad.iter().copied().find(|sample| sample.npc.id == *id);
        let has_sight = squad
            .iter()
            .any(|sample| sample.status.threats.iter().any(|threat| threat.is_currently_visible));
        for sample in &squad {
            let record = self.records.entry(sample.npc.id).or_default();
            record.alerted =
                if sample.status.threats.is_empty() { None } else { record.alerted.or(Some(now)) };
        }
        for event in events {
            match event {
                Event::Shot { who, .. } => {
                    if let Some(shooter) = member(who) {
                        self.judge_shot(shooter, &squad, tally);
                    }
                }
                Event::Melee { who } => self.records.entry(*who).or_default().active.1 = now,
                Event::Damage { who, by: Some(by), amount, .. }
                    if self.records.contains_key(by) =>
                {
                    let on_friend = amount * f32::from(self.records.contains_key(who));
                    tally.weigh(
                        at_most(0.01, 7, "damage that landed on friends"),
                        on_friend,
                        *amount,
                    );
                }
                Event::Bark { who, .. } => {
                    if let Some(speaker) = member(who) {
                        self.judge_bark(speaker, event, events, has_sight, tally);
                    }
                }
                _ => {}
            }
        }
        self.speaker.take_if(|(who, _)| member(who).is_none());
        for sample in &squad {
            let record = self.records.entry(sample.npc.id).or_default();
            record.judge_cover(*sample, &squad, tally);
            record.judge_activity(*sample, tally);
            record.judge_jitter(*sample, tally);
            record.was_reloading =
                sample.npc.inventory.current().is_some_and(|held| held.reloading.is_some());
        }
        self.had_sight = has_sight;
    }

    fn judge_shot(&mut self, sample: Sample, squad: &[Sample], tally: &mut Tally) {
        let record = self.records.entry(sample.npc.id).or_default();
        record.active.1 = sample.now;
        let is_early = record
            .alerted
            .is_none_or(|when| sample.now - when < sample.status.definition.reaction_time - TICK);
        tally.check(never(6, "shots before the reaction time"), is_early, sample.describe());
        if sample
            .status
            .threats
            .first()
            .is_some_and(|threat| threat.entity == sample.trial.player().id)
        {
            record.shot_at_player = Some(sample.now);
            let shooters = self
                .records
                .values()
                .filter(|other| other.shot_at_player.is_some_and(|when| sample.now - when <= 0.25));
            tally.check(
                never(6, "shots at the player by a third in one quarter second"),
                shooters.count() > 2,
                sample.describe(),
            );
        }

        let eye = sample.npc.eye();
        let aim = sample.npc.view.forward();
        let is_in_line = |friend: &Actor| {
            let along = (friend.feet - eye).with_y(0.0).dot(aim) / aim.with_y(0.0).length_squared();
            let passing = eye + aim * along - friend.feet;
            along > 0.0
                && passing.with_y(0.0).length() < friend.standing.radius
                && (0.0..friend.size().height).contains(&passing.y)
                && sample.trial.world().scene().is_clear(eye, eye + aim * along, Probe::Bullet)
        };
        let is_reckless =
            squad.iter().any(|friend| friend.npc.id != sample.npc.id && is_in_line(friend.npc));
        tally.check(never(7, "shots with a friend in the line"), is_reckless, sample.describe());
    }

    fn judge_bark(
        &mut self,
        sample: Sample,
        bark: &Event,
        events: &[Event],
        has_sight: bool,
        tally: &mut Tally,
    ) {
        let Event::Bark { who, category, text, seconds, interrupts, .. } = bark else { return };
        let last = self.speaker.replace((*who, sample.now + seconds));
        let is_rude = last.is_some_and(|(speaker, ends)| {
            let is_dead = sample.trial.world().ai().status(speaker).is_none();
            speaker != *who && sample.now < ends - TICK && *interrupts != Some(speaker) && !is_dead
        });
        tally.check(never(14, "barks over a squadmate"), is_rude, sample.describe());
        let is_repeat =
            self.last_lines.insert(category.clone(), text.clone()).as_ref() == Some(text);
        if sample.trial.world().ai().lines(*who, category).count() >= 3 {
            tally.check(never(14, "lines said twice running"), is_repeat, sample.describe());
        }

        let record = self.records.entry(*who).or_default();
        let is_true = match category.as_str() {
            "flank" => sample.status.role == Some("flank") && sample.npc.velocity.length() > 0.5,
            "grenade" => events.contains(&Event::Grenade { who: *who }),
            "advance" => sample.npc.velocity.length() > 0.5,
            "reload" => record.was_reloading,
            "lost" => !(has_sight && self.had_sight),
            _ => return,
        };
        tally.check(
            never(14, "untrue calls of flank, advance, grenade, reload or lost"),
            !is_true,
            || format!("{category}: {}", sample.describe()()),
        );
    }
}

impl Record {
    fn judge_cover(&mut self, sample: Sample, squad: &[Sample], tally: &mut Tally) {
        let cover = sample.status.cover.map(|cover| cover.position);
        if let Some(spot) = cover.filter(|spot| self.cover != Some(*spot)) {
            tally.check(
                at_most(0.05, 9, "spots that did not hide it"),
                sample.is_exposed_at(spot),
                sample.describe(),
            );
            let mut others = squad
                .iter()
                .filter(|other| other.npc.id != sample.npc.id)
                .filter_map(|other| other.status.cover);
            tally.check(
                never(9, "spots that were shared"),
                others.any(|other| other.position.distance(spot) < 0.8),
                sample.describe(),
            );
        }
        let is_caught_at =
            |spot: &Vec3| spot.distance(sample.npc.feet) < 0.5 && sample.is_exposed_at(*spot);
        self.flanked =
            self.flanked.or(self.cover.filter(is_caught_at).map(|spot| (spot, sample.now)));
        if let Some((spot, _)) =
            self.flanked.take_if(|(spot, when)| !is_caught_at(spot) || sample.now - *when > 2.0)
        {
            tally.check(
                never(9, "flanked spots not left in 2 s"),
                is_caught_at(&spot),
                sample.describe(),
            );
        }
        self.cover = cover;
    }

    fn judge_activity(&mut self, sample: Sample, tally: &mut Tally) {
        // One that is fixed can do nothing about a target that it cannot see.
        let is_fixed = sample.npc.locomotion() == ai::Locomotion::Fixed;
        let is_engaged = sample.status.is_in_combat
            && sample.status.threats.iter().any(|threat| !is_fixed || threat.is_currently_visible);
        let is_frozen = sample.now - self.active.1 > 10.0;
        if is_engaged {
            tally.check(
                never(10, "engaged ticks after 10 s with no move, shot or role"),
                is_frozen,
                sample.describe(),
            );
        }
        if !is_engaged
            || sample.status.role.is_some()
            || self.active.0.distance(sample.npc.feet) > 0.5
        {
            self.active = (sample.npc.feet, sample.now);
        }
    }

    fn judge_jitter(&mut self, sample: Sample, tally: &mut Tally) {
        let step = (sample.npc.feet - *self.mark.get_or_insert(sample.npc.feet)).with_y(0.0);
        let has_stepped = self.mark.take_if(|_| step.length() > STEP).is_some();
        self.mark.get_or_insert(sample.npc.feet);
        let has_doubled_back =
            has_stepped && std::mem::replace(&mut self.course, step).dot(step) < 0.0;
        let yaw = sample.npc.view.yaw;
        let (furthest, sense) = *self.swing.get_or_insert((sample.npc.view.yaw, 0.0));
        let turn = Vec2::from_angle(furthest).angle_to(Vec2::from_angle(yaw));
        let has_swung_back = turn * sense < -SWING;
        if has_swung_back || turn * sense > 0.0 || sense == 0.0 && turn.abs() > SWING {
            self.swing = Some((yaw, turn.signum()));
        }
        let kinds = [
            "reversals of course that were a third in one second",
            "reversals of turn that were a third in one second",
        ];
        for ((times, has_reversed), what) in
            self.reversals.iter_mut().zip([has_doubled_back, has_swung_back]).zip(kinds)
        {
            if has_reversed {
                times.retain(|when| sample.now - when < 1.0);
                times.push_back(sample.now);
                tally.check(never(15, what), times.len() > 2, sample.describe());
            }
        }
    }
}
