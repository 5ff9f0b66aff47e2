//! What one NPC costs in crowds of the same density, and what sleepers add: `cargo bench -p ai`.

use std::time::{Duration, Instant};

use ai::glam::Vec3;
use ai::*;

const TICK: f32 = 1.0 / 60.0;
/// Metres between neighbours.
const SPACING: f32 = 6.0;

struct Plain;

impl Host for Plain {
    fn is_sight_clear(&self, _: Vec3, _: Vec3) -> bool {
        true
    }

    fn find_path(&self, _: &Body, from: Vec3, to: Vec3) -> Option<Path> {
        Some(Path::new(vec![from, to], true))
    }
}

/// Two sides, mixed, that wander and fire at each other, with `asleep` more in a field nearby.
fn muster(awake: u32, asleep: u32) -> Result<(AiWorld, Vec<Body>), Error> {
    let mut catalog = Catalog::default();
    catalog.read([
        ("trees/skirmish.ron", r#"Service("fire", Action("wander"))"#),
        ("npcs/soldier.ron", r#"(tree: "skirmish")"#),
    ])?;
    let (mut world, mut bodies, side) = (AiWorld::new(1, catalog), Vec::new(), awake.isqrt());
    for index in 0..awake + asleep {
        let (entity, faction) =
            (EntityId(index), [FactionId::GRUNTS, FactionId::REBELS][index as usize % 2]);
        world.add_npc(entity, "soldier", "soldier")?;
        world.join_squad(entity, &format!("{} {}", index % 2, index / 8));
        let state = if index < awake { SleepState::Awake } else { SleepState::UntilWoken };
        world.set_sleep_rules(entity, SleepRules { state, ..Default::default() });
        let position = Vec3::new((index % side) as f32, 0.0, (index / side) as f32) * SPACING;
        bodies.push(Body {
            entity,
            faction,
            position,
            inventory: vec![WeaponStatus::default()],
            ..Body::default()
        });
    }
    world.tick(&Plain, &bodies, TICK);
    bodies.truncate(awake as usize);
    Ok((world, bodies))
}

fn main() -> Result<(), Error> {
    let sizes = [(9, 0), (100, 0), (1024, 0), (10_000, 0), (100, 10_000)];
    let mut crowds = sizes.iter().map(|it| muster(it.0, it.1)).collect::<Result<Vec<_>, _>>()?;
    let (mut times, mut shots) = (sizes.map(|_| Duration::ZERO), sizes.map(|_| 0));
    // In turn, a second each, so that the machine's mood is the same for all.
    for index in (0..sizes.len()).cycle().take(5 * sizes.len()) {
        let ((world, bodies), start) = (&mut crowds[index], Instant::now());
        for _ in 0..60 {
            for (entity, command) in world.tick(&Plain, bodies, TICK).commands {
                let body = &mut bodies[entity.0 as usize];
                (body.velocity, body.look) = (command.velocity, command.look);
                body.position += command.velocity * TICK;
                shots[index] += u32::from(command.fire);
            }
        }
        times[index] += start.elapsed();
    }
    let each = |index: usize| times[index].as_secs_f64() / f64::from(sizes[index].0);
    for (index, (awake, asleep)) in sizes.iter().enumerate() {
        let ratio = each(index) / each(1);
        println!(
            "{awake} awake, {asleep} asleep: {ratio:.2} times the cost for each of 100; {} ticks of fire",
            shots[index]
        );
    }
    Ok(())
}
