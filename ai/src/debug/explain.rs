//! What an NPC is thinking, in words.

use glam::Vec3;

use super::inspector::Inspector;
use super::journal::Journal;
use super::legend::Legend;
use crate::api::{Candidate, Choice, EntityId};
use crate::movement::PathStatus;
use crate::perception::{Alertness, Danger, Knowledge, Observer, PerceptionEntry, Surroundings};
use crate::roster::Agent;

/// An explanation shows this many of the latest changes of state.
const CHANGES: usize = 6;
/// It shows this many other entries of the journal.
const EVENTS: usize = 6;
/// It shows this many choices.
const CHOICES: usize = 2;
/// A choice shows this many losers for each reason.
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
        let view = self.roster.npcs.get(&npc).zip(around.body(npc)).map(|(agent, body)| NpcView {
            inspector: self,
            agent,
            me: agent.mind.observer(body, around),
            legend,
        });
        let history =
            self.journal.map(|journal| JournalView { journal, npc, dt: around.dt, legend });
        let view = view.as_ref();
        let history = history.as_ref();
        let sections = [
            ("State", view.map(NpcView::state)),
            ("Changes", history.map(|history| history.entries(true, CHANGES))),
            ("Sight", view.map(NpcView::sight)),
            ("Beliefs", view.map(NpcView::beliefs)),
            ("Squad", view.map(NpcView::squad)),
            ("Movement", view.map(NpcView::movement)),
            ("Tree", Some(self.roster.active_path(npc).into_iter().map(str::to_owned).collect())),
            ("Choices", history.map(JournalView::choices)),
            ("Events", history.map(|history| history.entries(false, EVENTS))),
        ];
        let sections = sections.into_iter().filter_map(|(title, lines)| Some((title, lines?)));
        sections
            .filter(|(_, lines)| !lines.is_empty())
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
        let mind = &self.agent.mind;
        let body = self.me.body;
        let job = self.inspector.roster.role(body.entity, mind).map(|role| format!(", to {role}"));
        let seconds = self.me.around.now - mind.state_began;
        let mut lines = vec![if mind.sleep.is_asleep {
            format!("asleep {}", self.inspector.why_asleep(mind, body))
        } else {
            format!("{} for {seconds:.1} s{}", mind.shown_state, job.unwrap_or_default())
        }];
        let weapon = body.weapon().map(|weapon| {
            if weapon.is_reloading {
                ", reloading".to_owned()
            } else {
                format!(", {} rounds", weapon.rounds)
            }
        });
        lines.push(format!("{:.0} health{}", body.hp, weapon.unwrap_or_default()));
        let alertness = match mind.memory.suspicion.alertness() {
            Alertness::Calm => None,
            Alertness::Curious => Some("it is curious"),
            Alertness::Wary => Some("it is on edge, and notices sooner"),
            Alertness::Alarmed => Some("it is alarmed: it notices sooner, and sees further"),
        };
        lines.extend(alertness.map(str::to_owned));
        if mind.stalemate.seconds >= 5.0 {
            lines.push(format!("its attack has got nowhere for {:.0} s", mind.stalemate.seconds));
        }
        let notes = [
            (mind.motor.is_held, "it may not move"),
            (mind.gunner.is_held, "it may not fire"),
            (mind.is_invincible, "it is invincible"),
            (body.is_holstered, "its weapon is holstered"),
            (mind.duty.post.is_some(), "it is tied to its post"),
            (mind.duty.move_order.is_some(), "it has been sent somewhere"),
            (mind.duty.routine.is_some() && mind.is_under_orders(), "it is keeping to its routine"),
            (mind.call.is_some(), "it is calling on its radio"),
            (mind.memory.suppression > 0.0, "it is under fire, which spoils its aim"),
        ];
        lines
            .extend(notes.into_iter().filter(|(holds, _)| *holds).map(|(_, note)| note.to_owned()));
        lines
    }

    /// Whether it sees each player and its best threat, and why not.
    fn sight(&self) -> Vec<String> {
        let threat = self.agent.mind.memory.threats.first();
        let threat = threat
            .and_then(|threat| self.me.around.body(threat.entity))
            .filter(|body| !body.is_player);
        let others = self.me.around.bodies.players.iter().copied().chain(threat);
        others
            .map(|other| format!("{}: {}", self.legend.name(other.entity), self.sighting(other)))
            .collect()
    }

    fn beliefs(&self) -> Vec<String> {
        let memory = &self.agent.mind.memory;
        let heard = memory
            .heard
            .map(|(at, age)| format!("a noise at {}, {age:.1} s ago", self.legend.place(at)));
        let mut lines =
            Vec::from_iter(memory.threats.iter().map(|threat| self.belief(threat)).chain(heard));
        if lines.is_empty() {
            lines.push("it knows of no threat".to_owned());
        }
        let danger = |danger: &Danger| {
            format!(
                "danger at {}, worth {:.1} deaths",
                self.legend.place(danger.position),
                danger.weight
            )
        };
        lines.extend(memory.dangers.0.iter().map(danger));
        lines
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
            (distance > self.me.ranges.attack, "; beyond its attack_range"),
        ];
        format!(
            "{} at {}: {source} {:.1} s ago, level {:.2}{}",
            self.legend.name(threat.entity),
            self.legend.place(threat.last_known_position),
            threat.age,
            threat.threat_level,
            String::from_iter(notes.into_iter().filter(|(holds, _)| *holds).map(|(_, note)| note)),
        )
    }

    fn squad(&self) -> Vec<String> {
        let squads = &self.inspector.roster.squads;
        let me = self.me.body.entity;
        let Some((name, squad)) = squads.name_of(me).zip(squads.of(me)) else {
            return vec!["it is in none".to_owned()];
        };
        let target =
            squad.shared_target().map(|target| format!(", after {}", self.legend.name(target)));
        let member = |mate| {
            let roster = self.inspector.roster;
            let role = roster.mind(mate).and_then(|mind| roster.role(mate, mind));
            self.legend.name(mate) + &role.map_or(String::new(), |role| format!(" [{role}]"))
        };
        let members = Vec::from_iter(squad.members().map(member)).join(", ");
        let plan =
            squad.breach.as_ref().filter(|plan| self.me.around.now < plan.ends).map(|plan| {
                format!(
                    "  its plan: to go in together by the doorway at {}",
                    self.legend.place(plan.door)
                )
            });
        [format!("{}{}", name.trim(), target.unwrap_or_default()), format!("  {members}")]
            .into_iter()
            .chain(plan)
            .collect()
    }

    fn movement(&self) -> Vec<String> {
        let mind = &self.agent.mind;
        let body = self.me.body;
        let motor = &mind.motor;
        let place = |point| self.legend.place(point);
        let mut lines = vec![match (motor.status, motor.goal.map(place)) {
            (PathStatus::Moving, Some(goal)) => {
                let points = Vec::from_iter(motor.way_from(body.position));
                let left: f32 = points.array_windows().map(|[a, b]| a.distance(*b)).sum();
                let gait =
                    format!("{:?}", motor.move_override.map_or(motor.speed, |order| order.speed));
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
            let status = format!("{:?}", mind.cover_state.status).to_lowercase();
            format!("{height} cover at {}: {status}", place(cover.position))
        }));
        lines
    }
}

fn bearing(direction: Vec3, facing: Vec3) -> &'static str {
    let ahead = direction.dot(facing);
    let right = direction.dot(facing.cross(Vec3::Y));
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

    fn entries(&self, of_state: bool, limit: usize) -> Vec<String> {
        let entries =
            self.journal.entries(self.npc).filter(|entry| entry.is_change_of_state() == of_state);
        let told = entries
            .take(limit)
            .map(|entry| (self.ago(entry.tick), self.legend.describe(&entry.happening)));
        told.map(|(when, what)| format!("{when}, {what}")).collect()
    }

    /// The latest for each purpose.
    fn choices(&self) -> Vec<String> {
        let mut purposes = std::collections::BTreeSet::new();
        let latest =
            self.journal.choices(self.npc).filter(|(_, choice)| purposes.insert(choice.purpose));
        latest.take(CHOICES).flat_map(|(tick, choice)| self.choice(tick, choice)).collect()
    }

    fn choice(&self, tick: u64, choice: &Choice) -> Vec<String> {
        let outcome =
            choice.winner.map_or("nothing would do".to_owned(), |winner| self.candidate(winner));
        let mut lines = vec![format!("{}, {}: {outcome}", self.ago(tick), choice.purpose)];
        for (why, count) in &choice.counts {
            lines.push(format!("  {count} {why}"));
            let losers = choice
                .losers
                .iter()
                .filter(|(reason, loser)| reason == why && loser.score.is_some());
            lines.extend(
                losers.take(LOSERS).map(|(_, loser)| format!("    {}", self.candidate(*loser))),
            );
        }
        lines
    }

    fn candidate(&self, Candidate { position, score, facts }: Candidate) -> String {
        let facts = facts.map(|(name, value)| format!("{name} {}", (value * 10.0).round() / 10.0));
        let score = score.unwrap_or_default();
        format!("{} scores {score:.1} ({})", self.legend.place(position), facts.join(", "))
    }
}
