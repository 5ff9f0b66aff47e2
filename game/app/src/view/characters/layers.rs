//! Clips that are played over the gait. Each fades in and out, so one may cut another short.

use engine_core::animation::Pose;
use engine_core::model::Model;
use game_sim::TICK;

use super::fade::Fade;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Purpose {
    /// These play once.
    Melee,
    Throw,
    /// These play once, and are added to the pose.
    Flinch,
    Recoil,
    /// These last until they are stopped. A scene loops.
    Reload,
    Scene,
    Death,
}

impl Purpose {
    fn is_added(self) -> bool {
        matches!(self, Self::Flinch | Self::Recoil)
    }

    /// In seconds.
    fn fade(self) -> f32 {
        match self {
            Self::Scene => 0.35,
            Self::Reload => 0.25,
            _ => 0.16,
        }
    }
}

struct Layer {
    purpose: Purpose,
    clip: usize,
    /// The share of the clip that has been played, and that is played in a second.
    share: f32,
    rate: f32,
    is_stopped: bool,
    fade: Fade,
}

/// The clips that play over a gait, with the latest on top.
#[derive(Default)]
pub struct Layers(Vec<Layer>);

impl Layers {
    /// Starts a clip, and makes it take `seconds`.
    pub fn play(&mut self, purpose: Purpose, clip: usize, seconds: f32) {
        // A hail of bullets must not add up to a somersault.
        let is_fresh = |layer: &Layer| layer.purpose == purpose && layer.share < 0.4;
        if !(purpose.is_added() && self.0.iter().any(is_fresh)) {
            let rate = 1.0 / seconds.max(TICK);
            let fade = Fade::default();
            self.0.push(Layer { purpose, clip, share: 0.0, rate, is_stopped: false, fade });
        }
    }

    /// Keeps a clip playing for a purpose, or none. One that has to be started takes the seconds
    /// that come with it, and has had `elapsed` of them.
    pub fn keep(&mut self, purpose: Purpose, wanted: Option<(usize, f32)>, elapsed: f32) {
        let mut is_playing = false;
        for layer in self.0.iter_mut().filter(|layer| layer.purpose == purpose) {
            layer.is_stopped |= wanted.is_none_or(|(clip, _)| clip != layer.clip);
            is_playing |= !layer.is_stopped;
        }
        if let Some((clip, seconds)) = wanted
            && !is_playing
        {
            let rate = 1.0 / seconds.max(TICK);
            let fade = Fade::new(elapsed > purpose.fade());
            self.0.push(Layer {
                purpose,
                clip,
                share: elapsed * rate,
                rate,
                is_stopped: false,
                fade,
            });
        }
    }

    pub fn advance(&mut self) {
        self.0.retain_mut(|layer| {
            layer.share += layer.rate * TICK;
            let left = (1.0 - layer.share) / layer.rate;
            layer.is_stopped |=
                matches!(layer.purpose, Purpose::Melee | Purpose::Throw) && left < 0.1;
            layer.fade.advance(!layer.is_stopped, layer.purpose.fade());
            if layer.purpose.is_added() { left > 0.0 } else { layer.fade.weight() > 0.0 }
        });
    }

    /// From 1 down to 0, as clips with these purposes take over.
    pub fn spared_by(&self, purposes: &[Purpose]) -> f32 {
        let layers = self.0.iter().filter(|layer| purposes.contains(&layer.purpose));
        layers.map(|layer| 1.0 - layer.fade.weight()).product()
    }

    /// Applies the layers that replace the joints that they animate.
    pub fn blend(&self, model: &Model, pose: &mut Pose) {
        for layer in self.0.iter().filter(|layer| !layer.purpose.is_added()) {
            let share =
                if layer.purpose == Purpose::Scene { layer.share.fract() } else { layer.share };
            let clip = &model.clips[layer.clip];
            pose.blend(clip, share * clip.duration(), layer.fade.weight());
        }
    }

    /// Applies the layers that are added to the pose.
    pub fn add(&self, model: &Model, pose: &mut Pose) {
        for layer in self.0.iter().filter(|layer| layer.purpose.is_added()) {
            let clip = &model.clips[layer.clip];
            pose.add(clip, layer.share * clip.duration(), 1.0);
        }
    }
}
