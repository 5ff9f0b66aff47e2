//! A little scene: walk there, face that way, play a clip, say a line.

use super::orders::PATH_WAIT;
use crate::api::{Event, Script};
use crate::mind::{Notification, RunningScript};
use crate::npc::Npc;

/// The cosine of the angle within which it has turned to face as it should.
const FACED: f32 = 0.995;
/// Seconds after which one that cannot turn plays its part anyway.
const MAX_TURN_TIME: f32 = 3.0;
/// Stopping more than this many metres from its mark is reported as a mistake in the level.
const MISSED: f32 = 2.0;

impl Npc<'_> {
    /// Plays a tick of its script. False if it has none, and is free to think.
    pub(crate) fn tick_script(&mut self) -> bool {
        let is_hurt = self.mind.inbox.iter().any(|item| matches!(item, Notification::Damage(_)));
        if is_hurt || self.mind.duty.next_script.is_some() {
            self.end_script(false);
        }
        if !is_hurt && let Some(script) = self.mind.duty.next_script.take() {
            let resumes =
                (self.mind.shown_state.clone(), std::mem::take(&mut self.mind.is_in_combat));
            self.release_all();
            self.show_state("script", "a script began");
            let position = script.position.or(Some(self.position()));
            self.mind.duty.running_script = Some(RunningScript {
                script: Script { position, ..script },
                resumes,
                ..Default::default()
            });
        }
        let Some(mut running_script) = self.mind.duty.running_script.take() else { return false };
        let is_over = self.advance_script(&mut running_script);
        self.mind.duty.running_script = Some(running_script);
        if is_over {
            self.end_script(true);
        }
        true
    }

    /// Walks, turns, and then acts. Returns true when the script is over.
    fn advance_script(
        &mut self,
        RunningScript { script, blocked_for, turning, acting, .. }: &mut RunningScript,
    ) -> bool {
        if let Some(seconds) = acting {
            *seconds += self.around.dt;
            return *seconds >= script.duration;
        }
        let facing = script.facing.and_then(|facing| facing.with_y(0.0).try_normalize());
        let mark = script.position.unwrap_or(self.position());
        if !self.override_goal_and_wait(mark, script.speed, facing, blocked_for)
            && !self.mind.motor.is_held
        {
            return false;
        }
        if *blocked_for > PATH_WAIT && mark.distance(self.position()) > MISSED {
            self.report_error("cannot get to its script's mark, and plays it where it is");
        }
        script.position = Some(self.position());
        *turning += self.around.dt;
        if facing.is_none_or(|facing| facing.dot(self.mind.facing) > FACED)
            || *turning > MAX_TURN_TIME
        {
            *acting = Some(0.0);
            self.emit(Event::ScriptBegan);
            if script.line.is_some() || script.audio.is_some() {
                self.emit(Event::Bark {
                    category: "script".to_owned(),
                    text: script.line.clone().unwrap_or_default(),
                    audio: script.audio.clone(),
                    caption_duration: script.duration.max(self.definition().bark_caption_duration),
                    interrupts: None,
                });
            }
        }
        false
    }

    pub(crate) fn end_script(&mut self, is_complete: bool) {
        let Some(RunningScript { resumes: (state, is_in_combat), .. }) =
            self.mind.duty.running_script.take()
        else {
            return;
        };
        self.mind.settle_at(self.position(), self.mind.facing);
        self.mind.motor.stop();
        self.mind.sleep.rules.wait_for_script = false;
        self.mind.is_in_combat = is_in_combat;
        self.show_state(
            &state,
            if is_complete { "its script ended" } else { "its script was cut short" },
        );
        self.emit(Event::ScriptEnded { is_complete });
    }
}
