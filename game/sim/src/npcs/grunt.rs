//! The ordinary enemy. A squad of them fights from cover: one suppresses while another advances and a
//! third goes round the side, and a target that stays put gets a grenade.

use ai::{
    Cover, CoverStatus, CoverUse, Damage, Npc, NpcController, NpcDefinition, PerceptionEntry,
    Position, Setup, Signal, SpeedPreset, Transition,
};
use glam::Vec3;
use serde::{Deserialize, Serialize};

use super::grenadier::{self, Grenadier};
use super::guard::{self, Guard};
use super::soldier::{self, CLOSEST, Radio, rate_cover};

/// Each is a slot and a bark.
const SUPPRESS: &str = "suppress";
const ADVANCE: &str = "advance";
const FLANK: &str = "flank";
/// It looks for cover within a walk of this many metres, and for a flank within this many.
const COVER_REACH: f32 = 12.0;
const FLANK_REACH: f32 = 40.0;
/// An advance gains at least this many metres.
const BOUND: f32 = 3.0;
/// A flank is at least this many radians round the target from the squad.
const FLANK_ANGLE: f32 = 1.2;
/// A target is flanked once it has stayed put for this many seconds, and a squad tries no more often than this.
const FLANK_DELAY: f32 = 2.0;
const FLANK_INTERVAL: f64 = 6.0;
/// Below this share of its health it falls back.
const WOUNDED: f32 = 0.4;
/// Seconds after the last news that a hidden target is still worth firing at.
const WORTH_SUPPRESSING: f32 = 6.0;

const LINES: &[(&str, &[&str])] = &[
    (FLANK, &["Flanking!", "Going round the side!", "Taking the long way round!"]),
    ("covering", &["Go, I'll cover!", "Covering you!", "I have you covered!"]),
    ("flanked", &["Cover's no good!", "They have an angle on me!", "Exposed! Moving!"]),
    ("retreat", &["Falling back!", "Pulling out!", "Giving ground!"]),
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
    /// The target is not where it was.
    Hunt,
}

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub struct GruntController {
    guard: Guard,
    radio: Radio,
    grenadier: Grenadier,
    job: Job,
    /// Seconds until it thinks again about what to do.
    patience: f32,
    next_flank: f64,
    flank_end: Vec3,
    has_lost_a_mate: bool,
    has_fallen_back: bool,
}

impl NpcController for GruntController {
    fn create_definition(&self) -> NpcDefinition {
        NpcDefinition::default()
    }

    fn on_setup(&self, setup: &mut Setup<Self>) {
        super::add_lines(setup, LINES);
        grenadier::add_lines(setup);
        guard::define_states(setup, |me| &mut me.guard);
        setup
            .define_state("combat")
            .combat()
            .enter(|me, _| (me.job, me.patience) = (Job::Hold, 0.0))
            .tick(|me, npc, dt| me.fight(npc, dt).err())
            .exit(|_, npc| npc.release_all());
    }

    fn on_damaged(&mut self, npc: &mut Npc, _: Damage) {
        npc.bark("hurt");
        if npc.cover().is_none() && (npc.is_path_completed() || self.job == Job::Flank)
            || self.must_fall_back(npc)
        {
            self.patience = 0.0;
        }
    }

    fn on_killed(&mut self, npc: &mut Npc, _: Damage) {
        npc.broadcast("bark_down", ());
    }

    fn on_signal(&mut self, npc: &mut Npc, signal: &Signal) {
        self.grenadier.hear(npc, signal);
        match signal.name.as_str() {
            FLANK => self.next_flank = npc.now() + FLANK_INTERVAL,
            "bark_down" => self.has_lost_a_mate = true,
            _ => {}
        }
    }
}

impl GruntController {
    fn fight(&mut self, npc: &mut Npc, dt: f32) -> Result<(), Transition> {
        concentrate_fire(npc);
        let threat = self.radio.track(npc)?;
        self.grenadier.watch(npc, threat);
        if npc.is_in_reach(threat.entity) {
            npc.melee();
        }
        if npc.current_weapon().is_none() {
            npc.set_speed(SpeedPreset::Run);
            npc.follow(threat.entity);
            return Ok(());
        }
        self.patience -= dt;
        if self.patience <= 0.0 {
            self.choose_job(npc, threat);
        }
        if !self.do_job(npc, threat) {
            // Soon, but not every tick.
            self.patience = self.patience.min(0.1);
        }
        self.talk(npc, threat);
        Ok(())
    }

    /// The first job that is free, and that the ground allows. Nobody suppresses or advances twice
    /// running, so a squad leapfrogs.
    fn choose_job(&mut self, npc: &mut Npc, threat: PerceptionEntry) {
        npc.release_all();
        npc.set_speed(SpeedPreset::Run);
        let (last, has_help) =
            (self.job, npc.squad().is_some_and(|squad| squad.combat_count() > 1));
        let is_unseen = npc.squad().is_none_or(|squad| squad.current_visibility_count() == 0);
        // It gives up good cover only for an enemy that it outnumbers, or has lost track of.
        let enemies = npc.threats().iter().filter(|it| it.age < WORTH_SUPPRESSING).count();
        let is_bold = enemies < npc.squad().map_or(1, |it| it.living_count()).max(2);

        (self.job, self.patience) = if self.must_fall_back(npc) && fall_back(npc, threat) {
            self.has_fallen_back = true;
            (Job::FallBack, 6.0)
        } else if threat.is_gone && is_unseen {
            (Job::Hunt, 2.0)
        } else if is_bold && has_help && self.flank(npc, threat) {
            (Job::Flank, 12.0)
        } else if has_help && last != Job::Suppress && suppress(npc, threat) {
            (Job::Suppress, npc.random().between(3.0..4.5))
        } else if is_bold && last != Job::Advance && advance(npc, threat) {
            (Job::Advance, 5.0)
        } else {
            hold(npc, threat);
            (Job::Hold, npc.random().between(1.5..3.0))
        };
    }

    /// False once the job is over.
    fn do_job(&mut self, npc: &mut Npc, threat: PerceptionEntry) -> bool {
        let how = match self.job {
            Job::Hunt => {
                npc.search();
                return threat.is_gone;
            }
            Job::Suppress if threat.age < WORTH_SUPPRESSING => CoverUse::Suppress,
            _ => CoverUse::Bursts,
        };
        if self.job == Job::FallBack {
            npc.state_role("fall back");
        }
        let is_over = if npc.cover().is_none() {
            match self.job {
                Job::Flank => soldier::fight_in_the_open(npc, threat, false),
                _ => soldier::fight_kneeling(npc, threat, how == CoverUse::Suppress),
            }
            // A flank is pointless once the target has moved.
            matches!(self.job, Job::Advance | Job::Flank) && npc.is_path_completed()
                || self.job == Job::Flank && self.grenadier.stillness(npc) < FLANK_DELAY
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

    fn abandon_cover(&mut self, npc: &mut Npc, threat: PerceptionEntry) {
        if npc.is_path_completed() && npc.body().is_crouching && threat.is_currently_visible {
            npc.bark("flanked");
        }
        npc.release_all();
        (self.job, self.patience) = (Job::Hold, 1.0);
        hold(npc, threat);
        if npc.cover().is_none() {
            soldier::get_clear(npc, threat);
        }
    }

    /// Says what it is doing, as soon as the squad's channel is free.
    fn talk(&self, npc: &mut Npc, threat: PerceptionEntry) {
        let (is_moving, is_firing) = (
            !npc.is_path_completed() && npc.body().velocity.length() > 1.5,
            self.job == Job::Suppress && npc.has_shot(threat),
        );
        if is_firing && !is_moving && !soldier::is_reloading(npc) && offer_cover(npc) {
            return;
        }
        let is_far = self.flank_end.distance(npc.position()) > CLOSEST;
        npc.bark(match self.job {
            _ if soldier::is_reloading(npc) => "reload",
            Job::FallBack if is_moving => "retreat",
            _ if !soldier::has_listeners(npc) => return,
            Job::Flank if is_moving && is_far => FLANK,
            Job::Advance if is_moving => ADVANCE,
            Job::Suppress
                if is_firing && npc.squad().is_some_and(|it| it.holder(FLANK).is_none()) =>
            {
                SUPPRESS
            }
            _ => return,
        });
    }

    fn must_fall_back(&self, npc: &Npc) -> bool {
        let is_last = self.has_lost_a_mate && !soldier::has_listeners(npc);
        !self.has_fallen_back && (is_last || npc.body().hp < WOUNDED * npc.definition().max_hp)
    }

    /// Sets off, out of the target's view, for a place from which its cover is no use.
    fn flank(&mut self, npc: &mut Npc, threat: PerceptionEntry) -> bool {
        let is_due = npc.now() >= self.next_flank && self.grenadier.stillness(npc) > FLANK_DELAY;
        if !is_due || self.has_fallen_back || npc.suppression() > 0.0 || !npc.try_claim(FLANK) {
            return false;
        }
        self.next_flank = npc.now() + FLANK_INTERVAL;
        npc.broadcast(FLANK, ());
        let (target, range) = (threat.last_known_position, npc.definition().optimal_combat_range);
        let squad = npc.squad().into_iter().flat_map(|it| it.members());
        let front: Vec3 =
            squad.filter_map(|it| (npc.whereabouts(it)? - target).try_normalize()).sum();
        let route = npc.find_position(FLANK_REACH, |_, it: Position| {
            let line = it.position - target;
            match it.has_shot
                && line.angle_between(front) > FLANK_ANGLE
                && (CLOSEST..2.0 * range).contains(&line.length())
            {
                true => -0.3 * it.walk - it.exposed - 0.3 * (line.length() - range).abs(),
                false => f32::NEG_INFINITY,
            }
        });
        let Some(route) = route else {
            npc.release(FLANK);
            return false;
        };
        npc.leave_cover();
        self.flank_end = route.end.position;
        npc.take_route(route);
        true
    }
}

/// Answers a squadmate who is still doing what it called.
fn offer_cover(npc: &mut Npc) -> bool {
    let is_held = |slot| npc.squad().is_some_and(|it| it.holder(slot).is_some());
    let calls = [(FLANK, is_held(FLANK)), (ADVANCE, is_held(ADVANCE))];
    calls.iter().any(|(call, is_true)| *is_true && npc.answer(call, "covering"))
}

fn hold(npc: &mut Npc, threat: PerceptionEntry) {
    let range = npc.definition().optimal_combat_range;
    let is_in_range = |it: &Cover| {
        it.position.distance(threat.last_known_position) < npc.definition().attack_range
    };
    let kept = npc.cover().filter(|it| it.peek.is_some() && is_in_range(it));
    let score = |_: &Npc, it: Cover| {
        if is_in_range(&it) { rate_cover(it, threat, range) } else { f32::NEG_INFINITY }
    };
    match kept.or_else(|| npc.find_cover(COVER_REACH, score)) {
        Some(cover) => npc.take_cover(cover),
        None => {
            npc.leave_cover();
            soldier::skirmish(npc, threat, npc.has_shot(threat));
        }
    }
}

fn suppress(npc: &mut Npc, threat: PerceptionEntry) -> bool {
    let has_line = npc.cover().is_some_and(|it| it.peek.is_some()) || npc.has_shot(threat);
    let is_claimed = has_line && threat.age < WORTH_SUPPRESSING && npc.try_claim(SUPPRESS);
    if is_claimed {
        hold(npc, threat);
        if npc.cover().is_none() {
            npc.stop_moving();
        }
    }
    is_claimed
}

/// To the next cover, under a squadmate's fire; or, with none near, across the open.
fn advance(npc: &mut Npc, threat: PerceptionEntry) -> bool {
    let (target, range) = (threat.last_known_position, npc.definition().optimal_combat_range);
    let distance = npc.position().distance(target);
    let is_covered =
        npc.squad().is_some_and(|squad| squad.holder(SUPPRESS).is_some()) || threat.age > 3.0;
    if distance < range + BOUND || !is_covered || !npc.try_claim(ADVANCE) {
        return false;
    }
    let score = |_: &Npc, it: Cover| match (CLOSEST..distance - BOUND)
        .contains(&it.position.distance(target))
    {
        true => rate_cover(it, threat, range),
        false => f32::NEG_INFINITY,
    };
    match npc.find_cover(COVER_REACH, score) {
        Some(cover) => npc.take_cover(cover),
        None if npc.cover().is_none() => {
            soldier::take_position(npc, threat, (distance * 0.6).max(range), 7.0)
        }
        None => {
            npc.release(ADVANCE);
            return false;
        }
    }
    true
}

fn fall_back(npc: &mut Npc, threat: PerceptionEntry) -> bool {
    let distance = |feet: Vec3| feet.distance(threat.last_known_position);
    let least = distance(npc.position()) + BOUND;
    let cover = npc.find_cover(COVER_REACH * 1.5, |_, it| match distance(it.position) > least {
        true => 4.0 * f32::from(it.peek.is_some()) - 0.5 * it.walk - 4.0 * f32::from(it.exposure),
        false => f32::NEG_INFINITY,
    });
    cover.map(|cover| npc.take_cover(cover)).is_some()
}

/// Each member picks whoever is nearest to the middle of the squad, so they all pick the same.
fn concentrate_fire(npc: &mut Npc) {
    let members =
        npc.squad().into_iter().flat_map(|it| it.members()).filter_map(|it| npc.whereabouts(it));
    let (sum, count) = members.fold((Vec3::ZERO, 0.0), |all, it| (all.0 + it, all.1 + 1.0));
    let distance = |it: &&PerceptionEntry| it.last_known_position.distance(sum / count);
    let visible = npc.threats().iter().filter(|it| it.is_currently_visible && count > 1.0);
    if let Some(threat) = visible.min_by(|a, b| distance(a).total_cmp(&distance(b))) {
        npc.focus_on(threat.entity);
    }
}
