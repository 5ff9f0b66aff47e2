//! The ordinary enemy. A squad of them fights from cover: one suppresses while another advances and a
//! third goes round the side, and a target that stays put gets a grenade.

mod grenadier;
mod manoeuvres;

use ai::{
    CoverStatus, CoverUse, Damage, Npc, NpcController, NpcDefinition, PathStatus, PerceptionEntry,
    Setup, Signal, SpeedPreset, Transition,
};
use glam::Vec3;
use serde::{Deserialize, Serialize};

use super::guard::{self, Guard};
use super::soldier::{self, MIN_RANGE, Radio};
use grenadier::Grenadier;
use manoeuvres::*;

/// Seconds at the start of a fight that are kept for the call of contact and its answer.
const OPENING_DURATION: f32 = 3.5;
/// Its `patience` is this many times as long with a target that is firing.
const UNDER_FIRE_PATIENCE: f32 = 3.0;
/// Seconds that it presses for.
const PRESS_DURATION: f32 = 12.0;
/// Below this share of its health it falls back.
const WOUNDED: f32 = 0.4;

const LINES: &[(&str, &[&str])] = &[
    (
        "flank",
        &[
            "Flanking!",
            "Going round the side!",
            "Taking the long way round!",
            "Getting an angle!",
            "Coming at their side!",
            "Circling round!",
        ],
    ),
    (
        "covering",
        &["Go, I'll cover!", "Covering you!", "I have you covered!", "Move, I've got them!"],
    ),
    (
        "flanked",
        &[
            "Cover's no good!",
            "They have an angle on me!",
            "Exposed! Moving!",
            "I can't stay here!",
        ],
    ),
    ("retreat", &["Falling back!", "Pulling out!", "Giving ground!", "I need to get away!"]),
    (
        "press",
        &["This isn't working!", "Enough of this!", "I'm going after them!", "Time to finish it!"],
    ),
];

#[derive(Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
enum Job {
    /// Fights from cover, or from the open if there is none.
    #[default]
    Hold,
    Suppress,
    Advance,
    Flank,
    FallBack,
    /// Searches for a target that is not where it was.
    Hunt,
    /// Keeps down, out of range of a target that can reach it.
    Shelter,
    /// Gives up fighting from cover, and goes right up to the target.
    Press,
}

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub struct GruntController {
    guard: Guard,
    radio: Radio,
    grenadier: Grenadier,
    job: Job,
    /// Seconds until it thinks again about what to do.
    #[serde(rename = "patience")]
    rethink_in: f32,
    /// Seconds that it has been in cover without sight of its target.
    #[serde(rename = "blindness")]
    blind_time: f32,
    #[serde(rename = "barren_looks")]
    failed_cover_searches: u8,
    next_flank: f64,
    /// Where its flank ends, until it has called that out.
    flank_end: Option<Vec3>,
    has_fallen_back: bool,
}

impl NpcController for GruntController {
    fn create_definition(&self) -> NpcDefinition {
        NpcDefinition { torch: 1.0, ..Default::default() }
    }

    fn on_setup(&self, setup: &mut Setup<Self>) {
        super::add_lines(setup, LINES);
        // It is the player's one warning.
        setup.set_urgent(FLANK);
        guard::define_states(setup, |me| &mut me.guard);
        setup
            .define_state("combat")
            .combat()
            .enter(|me, _| me.start_job(Job::Hold, 0.0))
            .tick(|me, npc, dt| me.fight(npc, dt).err())
            .exit(|_, npc| npc.release_all());
    }

    fn on_damaged(&mut self, npc: &mut Npc, _: Damage) {
        npc.bark("hurt");
        if npc.cover().is_none() && (npc.is_path_completed() || self.job == Job::Flank)
            || self.must_fall_back(npc)
        {
            self.rethink_in = 0.0;
        }
    }

    fn on_signal(&mut self, npc: &mut Npc, signal: &Signal) {
        self.guard.hear(npc, signal);
        self.grenadier.hear(npc, signal);
        if self.must_fall_back(npc) {
            self.rethink_in = 0.0;
        }
        if signal.name == FLANK {
            self.next_flank = npc.now() + f64::from(npc.definition().flank_interval);
        }
    }
}

impl GruntController {
    fn fight(&mut self, npc: &mut Npc, dt: f32) -> Result<(), Transition> {
        concentrate_fire(npc);
        let threat = self.radio.track(npc)?;
        if npc.current_weapon().is_some()
            && (soldier::breach(npc) || soldier::keep_at_bay(npc, threat))
        {
            npc.release(SUPPRESS);
            npc.release(ADVANCE);
            npc.release(FLANK);
            self.start_job(Job::Hold, 0.3);
            return Ok(());
        }
        self.grenadier.watch(npc, threat);
        if npc.current_weapon().is_none() {
            if npc.is_in_reach(threat.entity) {
                npc.melee();
            }
            npc.set_speed(SpeedPreset::Run);
            npc.follow(threat.entity);
            return Ok(());
        }
        let is_blind = npc.cover().is_some() && !threat.is_currently_visible;
        self.blind_time = if is_blind { self.blind_time + dt } else { 0.0 };
        self.rethink_in -= dt;
        if self.rethink_in <= 0.0 && npc.may_plan() {
            self.choose_job(npc, threat);
        }
        if !self.do_job(npc, threat) {
            // Soon, but not every tick.
            self.rethink_in = self.rethink_in.min(0.1);
        }
        self.talk(npc, threat);
        Ok(())
    }

    /// Picks the first job that is free and that the ground allows. Nobody suppresses or advances twice running, so
    /// a squad leapfrogs.
    fn choose_job(&mut self, npc: &mut Npc, threat: PerceptionEntry) {
        npc.release_all();
        npc.set_speed(SpeedPreset::Run);
        let last = self.job;
        let has_help = npc.squad().is_some_and(|squad| squad.combat_count() > 1);
        // It gives up good cover only for an enemy that is alone or well outnumbered, or has lost track of.
        let enemies = npc.threats().iter().filter(|enemy| enemy.age < WORTH_SUPPRESSING).count();
        let is_bold =
            enemies < 2 || npc.squad().is_some_and(|squad| squad.living_count() > enemies + 1);

        let (job, duration) = if self.must_fall_back(npc)
            && !soldier::is_outranged(npc, threat)
            && fall_back(npc, threat)
        {
            self.has_fallen_back = true;
            (Job::FallBack, 6.0)
        } else if is_lost(npc, threat) {
            (Job::Hunt, 2.0)
        } else if soldier::is_outranged(npc, threat) {
            npc.bark("outranged");
            // It learns from those who tried it.
            let dares = npc.empty_posts().count() < 2;
            if dares && last == Job::Shelter && suppress(npc, threat) {
                (Job::Suppress, 2.5)
            } else if last == Job::Shelter && npc.close_in() {
                npc.leave_cover();
                (Job::Advance, 5.0)
            } else if shelter(npc) {
                (Job::Shelter, 2.0)
            } else {
                press(npc, threat);
                (Job::Press, 1.0)
            }
        } else if is_getting_nowhere(npc, threat) && press(npc, threat) {
            npc.change_approach();
            npc.bark("press");
            (Job::Press, PRESS_DURATION)
        } else if is_bold && has_help && self.try_flank(npc, threat) {
            (Job::Flank, npc.definition().flank_timeout)
        } else if has_help && last != Job::Suppress && suppress(npc, threat) {
            (Job::Suppress, npc.random().between(3.0..4.5))
        } else if is_bold && last != Job::Advance && advance(npc, threat) {
            (Job::Advance, 5.0)
        } else if self.blind_time > WORTH_SUPPRESSING {
            npc.leave_cover();
            soldier::skirmish(npc, threat, false);
            (Job::Hold, 2.0)
        } else {
            // After two looks that found no cover, it looks only every other time.
            if self.failed_cover_searches >= 2 && npc.cover().is_none() {
                self.failed_cover_searches -= 1;
                soldier::skirmish(npc, threat, npc.has_shot(threat));
            } else {
                hold(npc, threat);
                self.failed_cover_searches =
                    if npc.cover().is_some() { 0 } else { self.failed_cover_searches + 1 };
            }
            (Job::Hold, npc.random().between(1.5..3.0))
        };
        self.start_job(job, duration);
        if matches!(job, Job::Hold | Job::Suppress) {
            soldier::call_place(npc, threat);
        }
    }

    /// Takes up a job, until it thinks again in `duration` seconds.
    fn start_job(&mut self, job: Job, duration: f32) {
        self.job = job;
        self.rethink_in = duration;
    }

    /// Does one tick of the job. Returns false once the job is over.
    fn do_job(&mut self, npc: &mut Npc, threat: PerceptionEntry) -> bool {
        let how = match self.job {
            Job::Hunt => {
                npc.state_role("search");
                npc.search();
                return threat.is_gone;
            }
            Job::Press => {
                npc.state_role("press");
                let is_there = threat.is_currently_visible
                    && npc.position().distance(threat.last_known_position)
                        < npc.definition().point_blank_range - 1.0;
                if !is_there {
                    npc.move_to(threat.last_known_position);
                } else if npc.has_shot(threat) {
                    npc.stop_moving();
                } else {
                    soldier::circle(npc, threat);
                }
                soldier::fight_in_the_open(npc, threat, false);
                return !threat.is_gone && npc.path_status() != PathStatus::Unreachable;
            }
            // On its way there it fires back.
            Job::Shelter if !npc.is_path_completed() => CoverUse::Bursts,
            Job::Shelter => CoverUse::Hide,
            // Staying up to pin one enemy down would make it easy for the others.
            Job::Suppress if threat.age < WORTH_SUPPRESSING && !is_seen_by_others(npc) => {
                CoverUse::Suppress
            }
            _ => CoverUse::Bursts,
        };
        if let Some(role) = self.role(npc, threat) {
            npc.state_role(role);
        }
        let is_over = if npc.cover().is_none() {
            match self.job {
                Job::Flank => soldier::fight_in_the_open(npc, threat, false),
                _ => soldier::fight_kneeling(npc, threat, how == CoverUse::Suppress),
            }
            // A flank is pointless once the target has moved.
            matches!(self.job, Job::Advance | Job::Flank) && npc.is_path_completed()
                || self.job == Job::Flank
                    && self.grenadier.stillness(npc) < npc.definition().flank_delay
        } else {
            match npc.use_cover(how) {
                CoverStatus::None => {
                    self.abandon_cover(npc, threat);
                    false
                }
                CoverStatus::Approaching => false,
                _ => self.job == Job::Advance,
            }
        };
        !is_over
    }

    /// What it is doing for its squad, unless a slot says so. One that merely trades shots has no role.
    fn role(&self, npc: &Npc, threat: PerceptionEntry) -> Option<&'static str> {
        match self.job {
            Job::FallBack => Some("fall back"),
            Job::Shelter => Some("shelter"),
            Job::Advance => Some(ADVANCE),
            Job::Hold
                if npc
                    .cover()
                    .is_some_and(|cover| cover.position.distance(npc.position()) > 2.0) =>
            {
                Some("take cover")
            }
            Job::Hold if npc.cover().is_some() && threat.age > 1.0 => Some("watch"),
            Job::Hold if is_crossfire(npc, npc.position(), threat) => Some("crossfire"),
            Job::Hold
                if npc.cover().is_none()
                    && !threat.is_currently_visible
                    && !npc.is_path_completed() =>
            {
                Some("find a shot")
            }
            _ => None,
        }
    }

    fn abandon_cover(&mut self, npc: &mut Npc, threat: PerceptionEntry) {
        if npc.is_path_completed() && npc.body().is_crouching && threat.is_currently_visible {
            npc.bark("flanked");
        }
        npc.release_all();
        self.start_job(Job::Hold, 1.0);
        if soldier::is_outranged(npc, threat) && shelter(npc) {
            return self.start_job(Job::Shelter, 2.0);
        }
        hold(npc, threat);
        if npc.cover().is_none() {
            soldier::leave_exposed_spot(npc, threat);
        }
    }

    /// Says what it is doing, as soon as the squad's channel is free.
    fn talk(&mut self, npc: &mut Npc, threat: PerceptionEntry) {
        let is_moving = !npc.is_path_completed() && npc.body().velocity.length() > 1.5;
        let is_firing = self.job == Job::Suppress && npc.has_shot(threat);
        if is_firing && !is_moving && !soldier::is_reloading(npc) && offer_cover(npc) {
            return;
        }
        let flank_end = if is_moving { self.flank_end.take() } else { None };
        let is_far = flank_end.is_some_and(|end| end.distance(npc.position()) > MIN_RANGE);
        npc.bark(match self.job {
            Job::Flank if is_far => FLANK,
            _ if soldier::is_reloading(npc) => "reload",
            Job::FallBack if is_moving => "retreat",
            _ if npc.is_calling() && npc.squad().is_none_or(|squad| squad.combat_count() <= 1) => {
                "calling"
            }
            _ if !soldier::has_listeners(npc) => return,
            Job::Advance if soldier::is_closing(npc, threat) => ADVANCE,
            Job::Suppress
                if is_firing && npc.squad().is_some_and(|squad| squad.holder(FLANK).is_none()) =>
            {
                SUPPRESS
            }
            _ => return,
        });
    }

    fn must_fall_back(&self, npc: &Npc) -> bool {
        let is_last = npc.empty_posts().next().is_some() && !soldier::has_listeners(npc);
        !self.has_fallen_back && (is_last || npc.body().hp < WOUNDED * npc.definition().max_hp)
    }

    fn try_flank(&mut self, npc: &mut Npc, threat: PerceptionEntry) -> bool {
        let is_due = npc.now() >= self.next_flank
            && npc.time_in_state() > OPENING_DURATION
            && self.grenadier.stillness(npc) > npc.definition().flank_delay;
        if !is_due || self.has_fallen_back || npc.suppression() > 0.0 || !npc.try_claim(FLANK) {
            return false;
        }
        self.next_flank = npc.now() + f64::from(npc.definition().flank_interval);
        npc.broadcast(FLANK, ());
        self.flank_end = flank(npc, threat);
        self.flank_end.is_some()
    }
}

fn is_seen_by_others(npc: &Npc) -> bool {
    npc.threats().iter().skip(1).any(|other| other.is_currently_visible)
}

fn is_getting_nowhere(npc: &Npc, threat: PerceptionEntry) -> bool {
    let patience = npc.definition().patience;
    let is_firing = npc.is_under_attack()
        || threat.last_shot_time.is_some_and(|time| npc.now() - time < f64::from(patience));
    npc.stalemate() > patience * if is_firing { UNDER_FIRE_PATIENCE } else { 1.0 }
}

/// Whether it has seen that the target is not where it was, and none of the squad has it in sight.
fn is_lost(npc: &Npc, threat: PerceptionEntry) -> bool {
    threat.is_gone && npc.squad().is_none_or(|squad| squad.current_visibility_count() == 0)
}

/// Answers a squadmate who is still doing what it called.
fn offer_cover(npc: &mut Npc) -> bool {
    let is_held = |slot| npc.squad().is_some_and(|squad| squad.holder(slot).is_some());
    let calls = [(FLANK, is_held(FLANK)), (ADVANCE, is_held(ADVANCE))];
    calls.iter().any(|(call, is_held)| *is_held && npc.answer(call, "covering"))
}
