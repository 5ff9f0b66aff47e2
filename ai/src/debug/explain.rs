//! What an NPC is thinking, in words.

use glam::Vec3;

use super::inspector::Inspector;
use super::journal::Journal;
use super::legend::Legend;
use crate::api::{Candidate, Choice, EntityId};
use crate::movement::PathStatus;
use crate::perception::{Knowledge, Observer, PerceptionEntry, Surroundings};
use crate::roster::Agent;

/// So many of its latest changes of state, other entries and choices are told.
const CHANGES: usize = 6;
const EVENTS: usize = 6;
const CHOICES: usize = 2;
/// So many losers are told for each reason.
const LOSERS: usize = 2;

/// One part of an explanation.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Section {
    /// What it is about.
    pub title: &'static str,
    /// Those that begin with spaces belong to the one before.
    pub lines: Vec<String>,
}

impl Inspector<'_> {
    /// See [`AiWorld::explain`](crate::AiWorld::explain).
    pub fn explain(
        &self,
        npc: EntityId,
        around: &Surroundings,
        legend: &dyn Legend,
    ) -> Vec<Section> {
        let subject = self.roster.npcs.get(&npc).zip(around.body(npc)).map(|(agent, body)| {
            NpcView { inspector: self, agent, me: agent.mind.observer(body, around), legend }
        });
        let past = self.journal.map(|journal| JournalView { journal, npc, dt: around.dt, legend });
        let (subject, past) = (subject.as_ref(), past.as_ref());
        let sections = [
            ("State", subject.map(NpcView::state)),
            ("Changes", past.map(|it| it.entries(true, CHANGES))),
            ("Sight", subject.map(NpcView::sight)),
            ("Beliefs", subject.map(NpcView::beliefs)),
            ("Squad", subject.map(NpcView::squad)),
            ("Movement", subject.map(NpcView::movement)),
            ("Tree", Some(self.roster.active_path(npc).into_iter().map(str::to_owned).collect())),
            ("Choices", past.map(JournalView::choices)),
            ("Events", past.map(|it| it.entries(false, EVENTS))),
        ];
        let sections = sections.into_iter().filter_map(|(title, it)| Some((title, it?)));
        sections
            .filter(|it| !it.1.is_empty())
            .map(|(title, lines)| Section { title, lines })
            .collect()
    }
}

/// A living NPC.
pub struct NpcView<'a> {
    inspector: &'a Inspector<'a>,
    pub agent: &'a Agent,
    pub me: Observer<'a>,
    pub legend: &'a dyn Legend,
}

impl NpcView<'_> {
    fn state(&self) -> Vec<String> {
        let (mind, body) = (&self.agent.mind, self.me.body);
        let job = self.inspector.roster.role(body.entity, mind).map(|it| format!(", to {it}"));
        let seconds = self.me.around.now - mind.state_began;
        let mut lines = vec![match mind.slumber.is_asleep {
            true => format!("asleep {}", self.inspector.why_asleep(mind, body)),
            false => format!("{} for {seconds:.1} s{}", mind.shown_state, job.unwrap_or_default()),
        }];
        let weapon = body.weapon().map(|it| match it.is_reloading {
            true => ", reloading".to_owned(),
            false => format!(", {} rounds", it.rounds),
        });
        lines.push(format!("{:.0} health{}", body.hp, weapon.unwrap_or_default()));
        let notes = [
            (mind.motor.is_held, "it may not move"),
            (mind.gunner.is_held, "it may not fire"),
            (mind.is_invincible, "it is invincible"),
            (body.is_holstered, "its weapon is holstered"),
            (mind.duty.ground.is_some(), "it is tied to its post"),
            (mind.duty.errand.is_some(), "it is on an errand"),
            (mind.duty.routine.is_some() && mind.is_led(), "it is keeping to its routine"),
            (mind.memory.wariness > 0.0, "it is on edge, and notices sooner"),
            (mind.memory.suppression > 0.0, "it is under fire, which spoils its aim"),
        ];
        lines.extend(notes.into_iter().filter(|it| it.0).map(|it| it.1.to_owned()));
        lines
    }

    /// Of each player, and of its best threat.
    fn sight(&self) -> Vec<String> {
        let threat = self.agent.mind.memory.threats.first();
        let threat =
            threat.and_then(|it| self.me.around.body(it.entity)).filter(|it| !it.is_player);
        let others = self.me.around.bodies.players.iter().copied().chain(threat);
        others.map(|it| format!("{}: {}", self.legend.name(it.entity), self.sighting(it))).collect()
    }

    fn beliefs(&self) -> Vec<String> {
        let memory = &self.agent.mind.memory;
        let heard = memory
            .heard
            .map(|(at, age)| format!("a noise at {}, {age:.1} s ago", self.legend.place(at)));
        let lines = Vec::from_iter(memory.threats.iter().map(|it| self.belief(it)).chain(heard));
        if lines.is_empty() { vec!["it knows of no threat".to_owned()] } else { lines }
    }

    fn belief(&self, threat: &PerceptionEntry) -> String {
        let source = match threat.source {
            Knowledge::Seen => "seen",
            Knowledge::Heard => "heard",
            Knowledge::Hurt => "felt by a wound",
            Knowledge::Told => "told",
            Knowledge::Guessed => "guessed",
        };
        let distance = threat.last_known_position.distance(self.me.body.position);
        let notes = [
            (threat.is_gone, "; it has looked, and nobody is there"),
            (!threat.is_recent, "; lost"),
            (distance > self.me.definition.attack_range, "; beyond its attack_range"),
        ];
        format!(
            "{} at {}: {source} {:.1} s ago, level {:.2}{}",
            self.legend.name(threat.entity),
            self.legend.place(threat.last_known_position),
            threat.age,
            threat.threat_level,
            String::from_iter(notes.into_iter().filter(|it| it.0).map(|it| it.1)),
        )
    }

    fn squad(&self) -> Vec<String> {
        let (squads, me) = (&self.inspector.roster.squads, self.me.body.entity);
        let Some((name, squad)) = squads.name_of(me).zip(squads.of(me)) else {
            return vec!["it is in none".to_owned()];
        };
        let target = squad.shared_target().map(|it| format!(", after {}", self.legend.name(it)));
        let member = |it| {
            let slots = String::from_iter(squad.slots_of(it).map(|slot| format!(" [{slot}]")));
            self.legend.name(it) + &slots
        };
        let members = Vec::from_iter(squad.members().map(member)).join(", ");
        vec![format!("{}{}", name.trim(), target.unwrap_or_default()), format!("  {members}")]
    }

    fn movement(&self) -> Vec<String> {
        let (mind, body) = (&self.agent.mind, self.me.body);
        let (motor, place) = (&mind.motor, |point| self.legend.place(point));
        let mut lines = vec![match (motor.status, motor.goal.map(place)) {
            (PathStatus::Moving, Some(goal)) => {
                let points = Vec::from_iter(motor.way_from(body.position));
                let left: f32 = points.array_windows().map(|[a, b]| a.distance(*b)).sum();
                let gait = format!("{:?}", motor.lead.map_or(motor.speed, |it| it.speed));
                format!("to {goal}, at a {}: {left:.1} m to go", gait.to_lowercase())
            }
            (PathStatus::Arrived, Some(goal)) => format!("it has arrived at {goal}"),
            (PathStatus::Unreachable, Some(goal)) => format!("it cannot get to {goal}"),
            _ => "it has nowhere to go".to_owned(),
        }];
        lines.extend(motor.last_votes.cast().map(|(voter, push)| {
            format!("  {voter}: {:.2} {}", push.length(), bearing(push, mind.facing))
        }));
        lines.extend(self.inspector.roster.squads.claims.get(&body.entity).map(|cover| {
            let height = if cover.is_low { "low" } else { "high" };
            let status = format!("{:?}", mind.holding.status).to_lowercase();
            format!("{height} cover at {}: {status}", place(cover.position))
        }));
        lines
    }
}

fn bearing(direction: Vec3, facing: Vec3) -> &'static str {
    let (ahead, right) = (direction.dot(facing), direction.dot(facing.cross(Vec3::Y)));
    match (ahead.abs() >= right.abs(), ahead > 0.0, right > 0.0) {
        (true, true, _) => "ahead",
        (true, false, _) => "backward",
        (false, _, true) => "to its right",
        (false, _, false) => "to its left",
    }
}

/// One NPC's part of a journal.
struct JournalView<'a> {
    journal: &'a Journal,
    npc: EntityId,
    /// A tick's length, in seconds.
    dt: f32,
    legend: &'a dyn Legend,
}

impl JournalView<'_> {
    fn ago(&self, tick: u64) -> String {
        format!("{:.1} s ago", (self.journal.now() - tick) as f32 * self.dt)
    }

    fn entries(&self, of_state: bool, most: usize) -> Vec<String> {
        let entries =
            self.journal.entries(self.npc).filter(|it| it.is_change_of_state() == of_state);
        let told =
            entries.take(most).map(|it| (self.ago(it.tick), self.legend.describe(&it.happening)));
        told.map(|(when, what)| format!("{when}, {what}")).collect()
    }

    /// The latest for each purpose.
    fn choices(&self) -> Vec<String> {
        let mut purposes = std::collections::BTreeSet::new();
        let latest = self.journal.choices(self.npc).filter(|it| purposes.insert(it.1.purpose));
        latest.take(CHOICES).flat_map(|(tick, choice)| self.choice(tick, choice)).collect()
    }

    fn choice(&self, tick: u64, choice: &Choice) -> Vec<String> {
        let outcome = choice.winner.map_or("nothing would do".to_owned(), |it| self.candidate(it));
        let mut lines = vec![format!("{}, {}: {outcome}", self.ago(tick), choice.purpose)];
        for (why, count) in &choice.counts {
            lines.push(format!("  {count} {why}"));
            let losers = choice.losers.iter().filter(|it| it.0 == *why && it.1.score.is_some());
            lines.extend(losers.take(LOSERS).map(|it| format!("    {}", self.candidate(it.1))));
        }
        lines
    }

    fn candidate(&self, Candidate { position, score, facts }: Candidate) -> String {
        let facts = facts.map(|(name, value)| format!("{name} {}", (value * 10.0).round() / 10.0));
        let score = score.unwrap_or_default();
        format!("{} scores {score:.1} ({})", self.legend.place(position), facts.join(", "))
    }
}
