//! Two squads fight on a grid, with no engine: `cargo run -p ai --example grid`.

use std::collections::{BTreeMap, VecDeque};

use ai::glam::{IVec2, Vec3, Vec3Swizzles};
use ai::*;

const TICK: f32 = 1.0 / 30.0;
/// A cell is a metre square. `r` and `b` are where the two squads start.
const MAP: [&str; 9] = [
    "################################",
    "#.......#..............#.......#",
    "#.r.....#.....####.....#.....b.#",
    "#.............####.............#",
    "#..r.....##..........##.....b..#",
    "#.............####.............#",
    "#.r.....#.....####.....#.....b.#",
    "#.......#..............#.......#",
    "################################",
];

fn cell(point: Vec3) -> IVec2 {
    point.xz().round().as_ivec2()
}

fn is_open(at: IVec2) -> bool {
    let mark = MAP.get(at.y as usize).and_then(|row| row.as_bytes().get(at.x as usize));
    mark.is_some_and(|mark| *mark != b'#')
}

struct Grid;

impl Host for Grid {
    fn is_sight_clear(&self, from: Vec3, to: Vec3) -> bool {
        let steps = (from.distance(to) * 4.0).ceil().max(1.0);
        (0..=steps as u32).all(|step| is_open(cell(from.lerp(to, step as f32 / steps))))
    }

    /// Searches breadth first from the goal, so that each cell learns its next step.
    fn find_path(&self, _: &Body, from: Vec3, to: Vec3) -> Option<Path> {
        let goal = Some(cell(to)).filter(|goal| is_open(*goal))?;
        let (mut next, mut queue) =
            (BTreeMap::from([(goal.to_array(), None)]), VecDeque::from([goal]));
        while let Some(at) = queue.pop_front() {
            for side in [IVec2::X, IVec2::NEG_X, IVec2::Y, IVec2::NEG_Y].map(|step| at + step) {
                if is_open(side) && !next.contains_key(&side.to_array()) {
                    next.insert(side.to_array(), Some(at));
                    queue.push_back(side);
                }
            }
        }
        let cells =
            std::iter::successors(*next.get(&cell(from).to_array())?, |at| next[&at.to_array()]);
        let corners =
            [from].into_iter().chain(cells.map(|at| Vec3::new(at.x as f32, 0.0, at.y as f32)));
        Some(Path::new(corners.collect(), true))
    }
}

/// Roams until someone in its squad sights an enemy. Then one holds still and the rest close in.
#[derive(Default, serde::Serialize, serde::Deserialize)]
struct Soldier;

impl NpcController for Soldier {
    fn create_definition(&self) -> NpcDefinition {
        NpcDefinition { wander_home_radius: 25.0, lost_target_timeout: 4.0, ..Default::default() }
    }

    fn on_setup(&self, setup: &mut Setup<Self>) {
        setup.add_bark_line("contact", "There they are!", None);
        setup.define_state("idle").tick(|_, npc, _| {
            if let Some(point) = npc.should_rewander().then(|| npc.pick_wander_point()).flatten() {
                npc.move_to(point);
            }
            let threat = npc.best_threat().filter(|threat| threat.is_recent)?;
            Some(to("combat").because(format!("{:?}", threat.source).to_lowercase()))
        });
        setup.define_state("combat").combat().exit(|_, npc| npc.release_all()).tick(|_, npc, _| {
            let Some(threat) = npc.best_threat().filter(|threat| threat.is_recent) else {
                return Some(to("idle").because("no enemy is about"));
            };
            if threat.is_currently_visible {
                npc.bark("contact");
                npc.fire_at(threat);
            }
            if threat.is_currently_visible && npc.try_claim("hold") {
                npc.stop_moving();
            } else {
                npc.release("hold");
                npc.follow(threat.entity);
            }
            None
        });
    }
}

fn muster(world: &mut AiWorld) -> Result<Vec<Body>, Error> {
    let mut bodies = Vec::new();
    for (z, row) in MAP.iter().enumerate() {
        for (x, side) in row.match_indices(['r', 'b']) {
            let entity = EntityId(bodies.len() as u32);
            let hp = world.add_npc(entity, side, "soldier")?.definition.max_hp;
            world.join_squad(entity, side);
            let faction = if side == "r" { FactionId::GRUNTS } else { FactionId::REBELS };
            let (position, inventory) =
                (Vec3::new(x as f32, 0.0, z as f32), vec![WeaponStatus::default()]);
            let class = side.to_owned();
            bodies.push(Body {
                entity,
                class,
                faction,
                hp,
                position,
                inventory,
                ..Body::default()
            });
        }
    }
    Ok(bodies)
}

/// The engine's side of a shot: make the noise, find who is hit, and say so.
fn shoot(world: &mut AiWorld, bodies: &mut Vec<Body>, shooter: &Body) {
    world.make_noise(Noise::new(NoiseKind::Gunfire, shooter, shooter.eye(), 60.0));
    let mut flight = (2..120_u8).map(|step| shooter.eye() + shooter.look * f32::from(step) / 4.0);
    let body_at =
        |at: Vec3| bodies.iter().position(|it| it.position.xz().distance(at.xz()) < it.radius);
    let end = flight.find(|at| !is_open(cell(*at)) || body_at(*at).is_some());
    let Some(victim) = end.and_then(body_at) else { return };

    let (entity, damage) = (bodies[victim].entity, Damage::new(3.0, Some(shooter.entity)));
    bodies[victim].hp -= damage.amount;
    if bodies[victim].hp > 0.0 {
        world.hurt(entity, damage, shooter.position);
    } else {
        world.kill(&Grid, bodies, entity, damage);
        println!("{} is killed by {}", bodies.remove(victim).entity.0, shooter.entity.0);
    }
}

/// Returns the survivors, once a squad is wiped out or five minutes have passed.
fn battle(seed: u64) -> Result<Vec<Body>, Error> {
    let mut catalog = Catalog::default();
    catalog.add_controller::<Soldier>("soldier");
    let mut world = AiWorld::new(seed, catalog);
    let mut bodies = muster(&mut world)?;
    for tick in 0..9000 {
        let output = world.tick(&Grid, &bodies, TICK);
        for (EntityId(who), event) in output.events {
            match event {
                Event::StateChanged { to, why, .. } => println!("{who} goes to {to}: {why}"),
                Event::Bark { text, .. } => println!("{who} says \"{text}\""),
                _ => {}
            }
        }
        for (entity, command) in output.commands {
            let Some(body) = bodies.iter_mut().find(|body| body.entity == entity) else { continue };
            (body.velocity, body.look) = (command.velocity, command.look);
            for axis in [Vec3::X, Vec3::Z] {
                let step = command.velocity * axis * TICK;
                body.position += step * f32::from(is_open(cell(body.position + step)));
            }
            if let Some(shooter) = command.fire.then(|| body.clone()) {
                shoot(&mut world, &mut bodies, &shooter);
            }
        }
        let is_over = world.squad("r").is_none() || world.squad("b").is_none();
        if tick % 120 == 0 || is_over {
            draw(&bodies, tick as f32 * TICK);
        }
        if is_over {
            break;
        }
    }
    Ok(bodies)
}

fn draw(bodies: &[Body], seconds: f32) {
    let mut rows = MAP.map(|row| row.replace(['r', 'b', '.'], " "));
    for (at, body) in bodies.iter().map(|body| (cell(body.position).as_usizevec2(), body)) {
        rows[at.y].replace_range(at.x..=at.x, &body.class);
    }
    println!("\nAfter {seconds:.0} s:\n{}\n", rows.join("\n"));
}

fn main() -> Result<(), Error> {
    battle(1).map(|survivors| println!("{} left standing.", survivors.len()))
}

#[test]
fn one_squad_wins() {
    for survivors in (0..10).map(|seed| battle(seed).unwrap()) {
        assert!(survivors.iter().all(|body| body.faction == survivors[0].faction));
    }
}
