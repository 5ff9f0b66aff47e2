//! Fitting a model that is shaped like a person: it gets our skeleton, and our clips for whatever it lacks.

use std::ops::RangeInclusive;
use std::path::Path;

use ai::{Locomotion, NpcDefinition};
use engine_core::Problem;
use engine_core::humanoid::{self, HEIGHT, JointMap};
use engine_core::model::Model;

use super::{Blame, Character, guess};

/// With no `scale`, a humanoid that is not within these shares of its `bounds` is fitted to them.
const FITTING: RangeInclusive<f32> = 0.85..=1.2;
/// Its own clips are not guessed at for these purposes, since ours keep both hands on the gun.
const WITH_A_GUN: [&str; 9] =
    ["weapon_", "look_", "reload", "draw", "holster", "flinch", "recoil", "melee", "throw"];

impl Character {
    /// Gives it our skeleton if it is a humanoid, and returns whether it then has it.
    pub(super) fn make_humanoid(
        &mut self,
        definition: &NpcDefinition,
        blame: Blame,
    ) -> Result<bool, Problem> {
        if humanoid::has_skeleton(&self.model) {
            return Ok(true);
        }
        let rig = &definition.rig;
        let mut corrections = Vec::new();
        for (ours, theirs) in &rig.joints {
            if JointMap::names().all(|name| name != ours) {
                return Err(blame(ours, ai::unknown("joint", ours, JointMap::names())));
            }
            corrections.push((ours.as_str(), self.joint(Some(theirs), None, blame)?));
        }
        let Some(map) = JointMap::find(&self.model, &corrections) else { return Ok(false) };
        // An archetype or a model that puts the gun anywhere but in the right hand has its own way.
        let hand = self.joint(rig.hand.as_deref(), None, blame)?;
        let spine = self.joint(rig.spine.as_deref(), Some(0), blame)?;
        let is_on_right_arm = |node: usize| {
            self.model
                .ancestry(node)
                .any(|each| map.pairs().any(|pair| pair == ("upper_arm.r", each)))
        };
        let has_own_way = rig.hand.is_some() && !hand.is_some_and(is_on_right_arm)
            || spine.is_none()
            || self.model.node("weapon").is_some();
        if has_own_way || definition.locomotion != Locomotion::Walk {
            return Ok(false);
        }

        self.joints =
            map.pairs().map(|(ours, node)| (ours, self.model.nodes[node].name.clone())).collect();
        self.resized = humanoid::conform(&mut self.model, &map);
        self.scale /= self.resized;
        let is_unmeasured = definition.scale == 1.0 && rig.hit_shapes.is_empty();
        if is_unmeasured && !FITTING.contains(&(self.scale * HEIGHT / definition.bounds.height)) {
            self.scale = definition.bounds.height / HEIGHT;
        }
        Ok(true)
    }

    /// Chooses a clip for each purpose: the one that is named, or its own by a like name, or that of the `library`.
    pub(super) fn assign_humanoid_clips(&mut self, definition: &NpcDefinition, library: &Path) {
        let mut lacking = Vec::new();
        for (purpose, wanted) in definition.animations.clips() {
            let is_guessed = !WITH_A_GUN.iter().any(|prefix| purpose.starts_with(prefix));
            if wanted.is_empty() || self.model.clip(wanted).is_some() {
                self.clips.set(purpose, wanted);
            } else if is_guessed && let Some(own) = guess::by_words(purpose, &self.model) {
                self.clips.set(purpose, own);
                self.stand_ins.push((purpose.to_owned(), own.to_owned()));
            } else {
                lacking.push(purpose);
            }
        }
        // A clip that has a purpose's name is played for that, or not at all.
        let more_gaits = |model: &Model, taken: &ai::NpcAnimationConfig| {
            let mut gaits = guess::gaits(model);
            gaits.retain(|(name, _)| {
                taken.clips().all(|(purpose, clip)| name != purpose && name != clip)
            });
            gaits
        };
        self.gaits = more_gaits(&self.model, &self.clips);
        for index in 0..self.model.clips.len() {
            let clip = &self.model.clips[index];
            if self.gaits.iter().any(|(name, _)| name == clip.name()) {
                self.model.clips[index] = humanoid::hold_in_place(&self.model, clip);
            }
        }

        let library = (!lacking.is_empty()).then(|| Model::read_clips(library).ok()).flatten();
        let Some(library) = library.filter(humanoid::has_skeleton) else { return };
        let mut gaits = more_gaits(&library, &self.clips);
        gaits.retain(|(name, _)| self.model.clip(name).is_none());
        for clip in &library.clips {
            let name = clip.name();
            if lacking.contains(&name) {
                self.clips.set(name, name);
            } else if gaits.iter().all(|(gait, _)| gait != name) {
                continue;
            }
            let clip = humanoid::retarget(clip, &library, &self.model);
            self.model.clips.push(clip);
        }
        self.gaits.extend(gaits);
    }
}
