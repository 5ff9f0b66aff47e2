//! What guards do at ease once a friend has died: they walk in pairs between their own posts and the empty ones.

use ai::Npc;
use serde::{Deserialize, Serialize};

/// Seconds that the leader looks round at each post.
const PAUSE: f32 = 5.0;
/// The follower keeps within this many metres.
const FOLLOW_DISTANCE: f32 = 2.5;
/// It covers no post further than this from its own, in metres.
const REACH: f32 = 30.0;

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Rounds {
    /// How many posts it has been to.
    visited: usize,
    /// Seconds that it has stood at this one.
    waited: f32,
}

impl Rounds {
    /// One tick. False if there is no post to cover.
    pub fn walk(&mut self, npc: &mut Npc, dt: f32) -> bool {
        let home = npc.home();
        let empty = npc.empty_posts().filter(|post| post.distance(home) < REACH);
        let posts = Vec::from_iter(empty.chain([home]));
        if posts.len() == 1 {
            return false;
        }
        npc.state_role("patrol");
        let leader = npc
            .buddy()
            .filter(|buddy| *buddy < npc.body().entity)
            .and_then(|buddy| npc.whereabouts(buddy));
        match leader {
            Some(leader) if leader.distance(npc.position()) > FOLLOW_DISTANCE => {
                npc.move_to(leader)
            }
            Some(_) => npc.stop_moving(),
            None => {
                // Each pair begins at another post.
                npc.move_to(posts[(self.visited + npc.body().entity.0 as usize / 2) % posts.len()]);
                self.waited += dt * f32::from(npc.is_path_completed());
            }
        }
        if self.waited > PAUSE {
            if self.visited == 0 && npc.buddy().is_some() {
                npc.bark("rounds");
            }
            self.waited = 0.0;
            self.visited = (self.visited + 1) % posts.len();
        }
        npc.look_around();
        true
    }
}
