//! Why an NPC does or does not see someone. It asks what the senses ask, in the same order.

use std::collections::BTreeSet;

use super::explain::NpcView;
use crate::api::{Body, Identity};
use crate::perception::seconds_to_notice;

impl NpcView<'_> {
    pub fn sighting(&self, other: &Body) -> String {
        let mind = &self.agent.mind;
        let me = self.me;
        let line = other.eye() - me.body.eye();
        let metres = line.length();
        let degrees = line.angle_between(me.body.look).to_degrees();
        let range = me.ranges.sight;
        let cone = mind.definition.sight_fov_degrees / 2.0;
        let obstacle = self.inattention().or_else(|| self.indifference(other)).map(str::to_owned);
        let obstacle = obstacle.or_else(|| match me.place_in_view(other) {
            None if metres > range => Some(format!("{metres:.1} m away, and it sees {range} m")),
            None if degrees <= cone && metres > me.range_in_the_dark(other, metres) => {
                Some(format!(
                    "{metres:.1} m away in a light of {:.2}, in which it sees {:.1} m",
                    other.exposure(),
                    me.range_in_the_dark(other, metres)
                ))
            }
            None => Some(format!("{degrees:.0}° off its gaze, and it sees {cone}° to each side")),
            Some(_) if me.visible_height(other).is_none() => {
                Some(format!("{} is in the way", self.legend.obstacle(me.body.eye(), other.eye())))
            }
            Some(_) if other.is_player && !me.might_see(other) => {
                Some("outside its potentially visible set".into())
            }
            Some(_) => None,
        });
        let is_seen =
            mind.memory.threat(other.entity).is_some_and(|threat| threat.is_currently_visible);
        let place = format!("{metres:.1} m away, {degrees:.0}° off its gaze");
        let clarity = me.clarity(other.exposure(), metres).max(0.1);
        let seconds = seconds_to_notice(me, &mind.memory, other).unwrap_or_default();
        let delay = if clarity < 1.0 {
            format!("; the dark adds {:.1} s to a sighting", seconds * (1.0 - clarity))
        } else {
            String::new()
        };
        match (obstacle, is_seen) {
            (Some(why), true) => format!("seen at its last look, but no longer: {why}"),
            (Some(why), false) => format!("not seen: {why}"),
            (None, true) => format!("seen, {place}{delay}"),
            (None, false) => format!(
                "in view, {place}; {:.0}% noticed, which takes {seconds:.1} s{delay}",
                mind.senses.glimpses.get(&other.entity).unwrap_or(&0.0) * 100.0,
            ),
        }
    }

    /// Why it senses nothing at all.
    fn inattention(&self) -> Option<&'static str> {
        let mind = &self.agent.mind;
        first_that_holds([
            (self.me.around.settings.disabled, "every NPC is frozen"),
            (mind.sleep.is_asleep, "it is asleep"),
            (mind.sleep.rules.wait_for_script, "it waits for a script"),
            (mind.sleep.rules.wait_till_seen, "it waits to be looked at"),
            (mind.duty.is_scripted(), "it is playing a script"),
            (mind.is_down, "it is down"),
        ])
    }

    /// Why it does not look for this one.
    fn indifference(&self, other: &Body) -> Option<&'static str> {
        let filter = self.agent.built.brain.sense_filter(&BTreeSet::from([Identity::of(other)]));
        first_that_holds([
            (!self.me.is_hostile(other), "it looks only for hostiles"),
            (other.is_down, "it ignores those who are down"),
            (other.is_harmless, "it ignores those who are no fighters"),
            (!self.me.is_target(other), "notarget is on"),
            (!filter.tracks(other), "its controller does not track that kind"),
        ])
    }
}

fn first_that_holds<const N: usize>(reasons: [(bool, &'static str); N]) -> Option<&'static str> {
    reasons.into_iter().find_map(|(holds, reason)| holds.then_some(reason))
}
