//! The presets.

/// How much the picture may cost.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Quality {
    /// Hard edges, matt surfaces, and the shadows of the still world alone; no relief, bloom or clouds.
    Low,
    /// 4× MSAA, soft shadows, normal maps, bloom and clouds.
    Medium,
    /// Also a sharper shadow map close to the camera, more taps, and weathering.
    #[default]
    High,
}

impl Quality {
    pub(super) fn samples(self) -> u32 {
        if self == Self::Low { 1 } else { 4 }
    }
}
