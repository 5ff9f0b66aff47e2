//! A little scene: walk there, face that way, play a clip, say a line.

use super::orders::PATH_WAIT;
use crate::api::{Event, Script};
use crate::mind::{Notification, RunningScript};
use crate::npc::Npc;

/// The cosine of the angle within which it has turned to face as it should.
const FACED: f32 = 0.995;
/// Seconds after which one that cannot turn plays its part anyway.
const LONGEST_TURN: f32 = 3.0;
/// To stop further than this from its mark, in metres, is a mistake in the level.
const MISSED: f32 = 2.0;

impl Npc<'_> {
    /// Plays a tick of its script. False if it has none, and is free to think.
    pub(crate) fn perform(&mut self) -> bool {
        let is_hurt = self.mind.inbox.iter().any(|it| matches!(it, Notification::Wound(_)));
        if is_hurt || self.mind.duty.next_script.is_some() {
            self.end_script(false);
        }
        if let Some(script) = self.mind.duty.next_script.take_if(|_| !is_hurt) {
            let resumes =
                (self.mind.shown_state.clone(), std::mem::take(&mut self.mind.is_in_combat));
            self.release_all();
            self.show_state("script", "a script began");
            let position = script.position.or(Some(self.position()));
            self.mind.duty.performance = Some(RunningScript {
                script: Script { position, ..script },
                resumes,
                ..Default::default()
            });
        }
        let Some(mut performance) = self.mind.duty.performance.take() else { return false };
        let is_over = self.act_out(&mut performance);
        self.mind.duty.performance = Some(performance);
        if is_over {
            self.end_script(true);
        }
        true
    }

    /// True when it is over.
    fn act_out(
        &mut self,
        RunningScript { script, balked, turning, acting, .. }: &mut RunningScript,
    ) -> bool {
        if let Some(seconds) = acting {
            *seconds += self.around.dt;
            return *seconds >= script.duration;
        }
        let facing = script.facing.and_then(|it| it.with_y(0.0).try_normalize());
        let mark = script.position.unwrap_or(self.position());
        if !self.strive_for(mark, script.speed, facing, balked) && !self.mind.motor.is_held {
            return false;
        }
        if *balked > PATH_WAIT && mark.distance(self.position()) > MISSED {
            self.complain("cannot get to its script's mark, and plays it where it is");
        }
        script.position = Some(self.position());
        *turning += self.around.dt;
        if facing.is_none_or(|it| it.dot(self.mind.facing) > FACED) || *turning > LONGEST_TURN {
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
        let Some(RunningScript { resumes, .. }) = self.mind.duty.performance.take() else { return };
        self.mind.settle(self.position(), self.mind.facing);
        self.mind.motor.stop();
        self.mind.slumber.rules.wait_for_script = false;
        self.mind.is_in_combat = resumes.1;
        self.show_state(
            &resumes.0,
            if is_complete { "its script ended" } else { "its script was cut short" },
        );
        self.emit(Event::ScriptEnded { is_complete });
    }
}
