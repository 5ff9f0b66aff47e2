//! The time, and what is lying about in the level.

use std::collections::BTreeMap;
use std::sync::Arc;
use std::sync::atomic::AtomicU32;

use serde::{Deserialize, Serialize};

use crate::api::{FactionManager, Settings, Waypoint};
use crate::catalog::Catalog;
use crate::host::{Blast, Host, LiveGrenade};
use crate::perception::{BodyGrid, Corpses, NoiseLog, Outage, RadioCall, Surroundings};

/// The time, and what is lying about.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Scene {
    pub now: f64,
    /// The length of the last tick, in seconds.
    pub dt: f32,
    pub noises: NoiseLog,
    pub blasts: Vec<Blast>,
    /// Those shown since the last tick.
    #[serde(skip)]
    pub grenades: Vec<LiveGrenade>,
    /// The planning that has been done in this tick.
    #[serde(skip)]
    pub plans_made: Arc<AtomicU32>,
    pub corpses: Corpses,
    pub calls: Vec<RadioCall>,
    pub outages: Vec<Outage>,
    pub waypoints: BTreeMap<String, Waypoint>,
}

impl Scene {
    pub fn surroundings<'a>(
        &'a self,
        host: &'a dyn Host,
        bodies: &'a BodyGrid,
        factions: &'a FactionManager,
        settings: Settings,
        catalog: &Catalog,
    ) -> Surroundings<'a> {
        let Self {
            now,
            dt,
            noises,
            blasts,
            grenades,
            plans_made,
            corpses,
            calls,
            outages,
            waypoints,
        } = self;
        Surroundings {
            host,
            bodies,
            factions,
            noises,
            blasts,
            grenades,
            plans_made,
            corpses,
            calls,
            outages,
            waypoints,
            settings,
            difficulty: catalog.difficulty.get(settings.difficulty),
            choices: None,
            now: *now,
            dt: *dt,
        }
    }
}
