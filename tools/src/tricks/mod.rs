//! The cheap ways in which a player beats NPCs, played by a bot.

mod ground;
mod person;

use anyhow::Result;
use engine_core::units::Angles;
use game_sim::{Event, Shield};
use glam::Vec3;

use crate::trial::{Trial, quoted, words};
use person::{Person, Style};

/// Seconds after which a fight is undecided.
const FIGHT_LIMIT: f32 = 90.0;

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
pub enum Trick {
    /// A player waits beside a doorway for six
    Camp,
    /// A player sprints at six, and punches
    Punch,
    /// A player with a rifle fires at six from 40 m
    Snipe,
    /// A player steps from side to side and fires at four: a fair fight
    Strafe,
    /// A player backs away from three, firing
    Backpedal,
    /// A player stands on a crate before three
    Perch,
    /// A player does nothing before one
    Still,
    /// One is killed in another's view
    Witness,
    /// A player stands 35 m from one that shows its aim
    Stand,
    /// A player runs from side to side 35 m from one
    Run,
}

impl Trick {
    /// The ways in which it can end. The first is the one that is counted.
    pub fn endings(self) -> &'static [&'static str] {
        match self {
            Self::Camp | Self::Punch | Self::Strafe => {
                &["won by the player", "lost", "undecided after 90 s"]
            }
            Self::Snipe => &["won by the player unhurt in 25 s", "not"],
            Self::Backpedal => &["won by the player unhurt", "not"],
            Self::Perch => &["left unhurt for 20 s", "hurt"],
            Self::Still => &["left alive for 45 s", "killed"],
            Self::Witness => &["ignored for 1 s", "noticed"],
            Self::Stand | Self::Run => &["hit by the first shot", "missed"],
        }
    }

    /// Plays it against new NPCs of a class, on ground picked at random. `None` if there is none that fits.
    pub fn play_anywhere(self, trial: &mut Trial, map: &str, class: &str) -> Result<Option<usize>> {
        trial.begin(map)?;
        let (count, ground) = match self {
            Self::Camp => (6, ground::through_a_doorway(trial)),
            Self::Punch => (6, ground::in_view(trial, 15.0..22.0)),
            Self::Snipe => (6, ground::in_view(trial, 36.0..46.0)),
            Self::Strafe => (4, ground::in_view(trial, 12.0..22.0)),
            Self::Backpedal => (3, ground::in_view(trial, 10.0..18.0)),
            Self::Perch => (3, ground::below_a_crate(trial)),
            Self::Still => (1, ground::in_view(trial, 10.0..20.0)),
            Self::Witness => (1, ground::in_view(trial, 3.0..25.0)),
            Self::Stand | Self::Run => (1, ground::in_view(trial, 30.0..40.0)),
        };
        let Some([squad, player]) = ground else { return Ok(None) };
        trial.spawn_group(count, class, [squad, player], "a", "faction=grunts")?;
        if self == Self::Witness {
            trial.spawn(class, player, "targetname=victim squad=a faction=grunts")?;
        }
        trial.run(&format!("setpos {}", words(player)))?;
        self.play(trial)
    }

    /// Plays it against the NPCs that there are, from where the player is.
    pub fn play(self, trial: &mut Trial) -> Result<Option<usize>> {
        let player = trial.player().feet;
        let Some(squad) = trial.npcs().map(|(npc, _)| npc.feet).next() else { return Ok(None) };
        let is_harmless = trial.npcs().all(|(npc, _)| npc.is_harmless());
        let style = match self {
            Self::Witness => return witness(trial),
            _ if is_harmless => return Ok(None),
            Self::Camp => {
                let Some([door, place]) = ground::ambush(trial, [squad, player]) else {
                    return Ok(None);
                };
                trial.run(&format!(
                    "setpos {}; ent_fire npc_* UpdateEnemyMemory player",
                    words(place)
                ))?;
                Some(Style::Camp { place, watched: door + Vec3::Y * 1.2 })
            }
            Self::Punch => Some(Style::Punch),
            Self::Snipe => {
                let weapons = trial.session.content().weapons.iter();
                let Some((rifle, _)) =
                    weapons.max_by(|a, b| a.1.look.zoom.total_cmp(&b.1.look.zoom))
                else {
                    return Ok(None);
                };
                trial.run(&format!("give {}", quoted(rifle)))?;
                Some(Style::Snipe)
            }
            Self::Strafe => Some(Style::Strafe),
            Self::Backpedal => Some(Style::Backpedal),
            Self::Run => Some(Style::Run),
            Self::Perch | Self::Still | Self::Stand => None,
        };
        let yaw = Angles::looking_along(squad - player).yaw.to_degrees();
        trial.run(&format!("god 0; setang 0 {yaw}"))?;
        let shield = Shield::full(&trial.session.content().player);
        let (world, id) = trial.session.game_mut()?;
        if let Some(player) = world.actor_mut(id) {
            player.inventory.shield = Some(shield);
        }
        trial.session.set_bot(style.map(|style| Box::new(Person::new(style, trial.seed)) as _));
        let ending = self.watch(trial);
        trial.session.set_bot(None);
        ending
    }

    fn watch(self, trial: &mut Trial) -> Result<Option<usize>> {
        let player = trial.player().id;
        let (mut is_hurt, mut is_dead, mut has_won, mut is_shot_at) = (false, false, false, false);
        let mut has_warned = false;
        let limit = match self {
            Self::Perch | Self::Stand | Self::Run => 20.0,
            Self::Snipe => 25.0,
            Self::Still => 45.0,
            _ => FIGHT_LIMIT,
        };
        trial.until(limit, |trial, events| {
            for event in events {
                match event {
                    Event::Damage { who, by: Some(_), .. } if *who == player => is_hurt = true,
                    Event::Death { who, .. } if *who == player => is_dead = true,
                    Event::Shot { who, .. } if *who != player => is_shot_at = true,
                    _ => {}
                }
            }
            has_warned |= trial.npcs().any(|(npc, _)| npc.shows_aim);
            has_won = trial.npcs().next().is_none();
            is_dead
                || has_won
                || match self {
                    Self::Snipe | Self::Backpedal | Self::Perch => is_hurt,
                    Self::Stand | Self::Run => is_shot_at,
                    _ => false,
                }
        })?;
        Ok(match self {
            Self::Camp | Self::Punch | Self::Strafe => Some(if is_dead {
                1
            } else if has_won {
                0
            } else {
                2
            }),
            Self::Snipe | Self::Backpedal => Some(usize::from(is_hurt || !has_won)),
            Self::Perch => Some(usize::from(is_hurt)),
            Self::Still => Some(usize::from(is_dead)),
            Self::Stand | Self::Run => (is_shot_at && has_warned).then_some(usize::from(!is_hurt)),
            Self::Witness => None,
        })
    }
}

/// Kills the last NPC, with the player far off, and sees whether the first changes its state.
fn witness(trial: &mut Trial) -> Result<Option<usize>> {
    trial.run("noclip 1; setpos 0 0 16000")?;
    let npcs =
        Vec::from_iter(trial.npcs().map(|(npc, status)| (npc.clone(), status.state.to_owned())));
    let [(witness, state), .., (victim, _)] = &npcs[..] else { return Ok(None) };
    let line = victim.chest() - witness.eye();
    let range = witness.definition.as_ref().map_or(0.0, |stats| stats.sight_range);
    if line.length() > range - 1.0
        || !trial.is_clear(witness.eye(), victim.chest())
        || line.angle_between(witness.view.forward()) > 1.0
    {
        return Ok(None);
    }
    trial.session.game_mut()?.0.slay(victim.id);
    let has_reacted = |trial: &Trial, _: &[Event]| {
        trial.world().ai().status(witness.id).is_some_and(|status| status.state != state)
    };
    Ok(Some(usize::from(trial.until(1.0, has_reacted)?.is_some())))
}
