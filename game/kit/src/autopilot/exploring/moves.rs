//! Where a player's body can go next. Unlike the navigation mesh, it knows of jumps, water and what moves.

use engine_core::physics::{BodySize, Probe, STEP_HEIGHT, Scene};
use game_sim::{Affordance, Prop, TICK};
use glam::{Vec2, Vec3, Vec3Swizzles, vec3};

use super::step::{Deck, Gait, SPACING, Step};
use super::terrain::Terrain;
use super::trains::{LEAP, Seat};

/// The deepest fall that it takes, in metres.
const MAX_FALL: f32 = 60.0;
/// The share of a jump's height that a plan counts on.
const JUMP_SHARE: f32 = 0.95;
/// The share of sprinting speed that a plan counts on.
const SPRINT_SHARE: f32 = 0.9;
/// A jump is followed for this many places.
const MAX_JUMP_PLACES: u8 = 20;
/// A throw is followed for this many ticks.
const MAX_THROW_TICKS: u32 = 600;
/// It follows a ladder for this many places.
const MAX_CLIMB_PLACES: u8 = 200;
/// It aims this many places onto a ledge.
const LANDING_ROOM: usize = 2;

impl Terrain<'_> {
    /// The steps that can follow one. It saves work by leaving out level steps to places that are `known`.
    pub fn steps_from(&self, from: Step, known: impl Fn(Step) -> bool) -> Vec<Step> {
        if let Some(forced) =
            self.volumes_within(from.feet, 0.0).find_map(|volume| self.passage(from.feet, volume))
        {
            return Vec::from_iter(forced);
        }
        if let Some(seat) = from.deck.and_then(|deck| self.seats.of(deck, from.feet)) {
            return self.steps_from_train(seat);
        }
        let is_afloat = self.is_afloat(from.feet);
        let mut steps = Vec::from_iter(self.lift_ride(from));
        if from.deck.is_none() && !is_afloat && !self.is_on_a_track(from.feet) {
            let seats = self.seats.near(from.feet).map(|seat| seat.step(Gait::Board));
            steps.extend(seats.filter(|step| !known(*step) && self.can_leap(from.feet, step.feet)));
        }
        let centre = (from.feet / SPACING).round().with_y(0.0) * SPACING + Vec3::Y * from.feet.y;
        for way in directions() {
            if known(Step { feet: centre + way, ..from }) {
                continue;
            }
            let walks = self.walk(from, centre + way);
            let is_easy =
                |step: &Step| step.feet.y >= from.feet.y - STEP_HEIGHT && !self.harms(step.feet);
            if is_afloat {
                steps
                    .extend(self.swim(centre + way).or_else(|| self.climb_out(from, centre + way)));
            } else if !walks.iter().any(is_easy) {
                steps.extend(self.jumps(from, centre, way));
            }
            steps.extend(walks);
        }
        if is_afloat {
            steps.extend(self.swim(from.feet + Vec3::Y * SPACING));
            if !self.harms(from.feet) {
                steps.extend(self.swim(from.feet + Vec3::Y * -SPACING));
            }
        }
        steps.extend(self.climbs(from, centre));
        // A teleporter that is thin, or set into a wall, may have no place inside it.
        let passages = self.volumes_within(from.feet, SPACING).filter(|(prop, how)| {
            let chest = from.feet + Vec3::Y * self.standing.height / 2.0;
            let space = prop.bounds;
            let edge = chest.clamp(space.min, space.max);
            let short = edge.move_towards(chest, self.standing.radius / 2.0);
            matches!(how, Affordance::Sends(_))
                && self.scene.is_clear(chest, short, Probe::Movement)
        });
        steps.extend(passages.filter_map(|volume| self.passage(from.feet, volume)?));
        steps
    }

    /// The floors that can be stepped onto from a ladder that is near.
    fn climbs(&self, from: Step, centre: Vec3) -> Vec<Step> {
        let near = self.standing.at(from.feet).grown(Vec3::new(SPACING, 0.0, SPACING));
        let Some(ladder) = self.world.level().ladder_at(near) else { return Vec::new() };
        let hold = from.feet.clamp(ladder.min, ladder.max);
        let top = ladder.max.y + STEP_HEIGHT;
        let gait = Gait::Climb(if ladder.touches(self.standing.at(from.feet)) {
            ladder.centre()
        } else {
            hold
        });
        let rungs = (2..MAX_CLIMB_PLACES).map(|rung| centre + Vec3::Y * SPACING * f32::from(rung));
        let rungs = rungs.take_while(|rung| rung.y < top && self.fits(self.standing, *rung));
        let ledges = rungs.flat_map(|rung| {
            let reached = directions().flat_map(move |way| {
                let line = [1.0, 2.0, 3.0].map(|places| rung + way * places).into_iter();
                line.take_while(|feet| self.fits(self.standing, *feet))
            });
            reached.filter_map(|feet| self.scene.floor_below(self.standing, feet, SPACING))
        });
        ledges.map(|feet| Step::new(feet, gait, None)).collect()
    }

    /// Whether a jump that is taken with no run gets there.
    fn can_leap(&self, from: Vec3, to: Vec3) -> bool {
        let line = to - from;
        let top = self.jump_height();
        let arc =
            [0.0, 0.2, 0.4, 0.6, 0.8, 1.0].map(|share| from.lerp(to, share).with_y(from.y + top));
        (-LEAP..top - 0.1).contains(&line.y)
            && line.with_y(0.0).length() < LEAP - line.y.max(0.0)
            && arc.into_iter().chain([to]).all(|feet| self.fits(self.standing, feet))
    }

    fn jump_height(&self) -> f32 {
        self.jump_height * JUMP_SHARE
    }

    /// The steps from a train: on to the next seat, or off at a run.
    fn steps_from_train(&self, seat: &Seat) -> Vec<Step> {
        let next = &self.seats.all[seat.next];
        let half = seat.space.size() / 2.0;
        let jumps =
            directions().filter(|way| self.fits(self.standing, seat.feet + way)).flat_map(|way| {
                let brink = seat.feet + way / SPACING * half.x.min(half.z) / 2.0;
                self.jumps(Step::new(brink, Gait::Walk, None), brink, way)
            });
        let ride = self.fits(self.standing, next.feet).then(|| next.step(Gait::Ride));
        jumps.filter(|step| !self.is_on_a_track(step.feet)).chain(ride).collect()
    }

    /// Where a teleporter or a push leaves one who is in it, if anywhere. `None` for anything else.
    fn passage(&self, feet: Vec3, (prop, how): &(&Prop, Affordance)) -> Option<Option<Step>> {
        let end = match *how {
            Affordance::Sends(to) => Some(self.world.settle(self.standing, to)),
            Affordance::Throws(velocity) => self.flight(feet, velocity),
            _ => return None,
        };
        Some(end.map(|feet| Step::new(feet, Gait::Enter(prop.bounds.centre()), None)))
    }

    /// Where a throw comes down. It may lead into another push, or a teleporter.
    fn flight(&self, mut feet: Vec3, mut velocity: Vec3) -> Option<Vec3> {
        for _ in 0..MAX_THROW_TICKS {
            let mut is_pushed = false;
            for (_, how) in self.volumes_within(feet, 0.0) {
                match *how {
                    Affordance::Sends(to) => return Some(self.world.settle(self.standing, to)),
                    Affordance::Throws(thrown) => {
                        velocity = thrown;
                        is_pushed = true;
                    }
                    _ => {}
                }
            }
            let falling = velocity - Vec3::Y * self.gravity * TICK;
            let moved = self.scene.move_body(self.standing, feet, falling, false, TICK);
            feet = moved.feet;
            velocity = moved.velocity;
            if moved.ground.is_some() && !is_pushed {
                return Some(feet);
            }
        }
        None
    }

    fn lift_ride(&self, from: Step) -> Option<Step> {
        let Deck { part, offset: here } = from.deck?;
        let &(_, space, offset) = self.lifts.iter().find(|(deck, ..)| deck.part == part)?;
        // On its rim, the floor beside it would bear the weight.
        let inner = (space.size().xz() / 2.0 - self.standing.radius - SPACING / 2.0)
            .max(Vec2::splat(SPACING / 2.0));
        if !(from.feet - space.centre()).xz().abs().cmple(inner).all() {
            return None;
        }
        let feet = from.feet + offset - here;
        let deck = Some(Deck { part, offset });
        self.fits(self.standing, feet).then_some(Step::new(feet, Gait::Ride, deck))
    }

    /// The steps to the floors at a neighbouring place: a stair up, level, or any way down.
    fn walk(&self, from: Step, beside: Vec3) -> Vec<Step> {
        let stances = [(self.standing, Gait::Walk), (self.crouched, Gait::Crawl)].into_iter();
        let mut tries =
            stances.flat_map(|stance| [1.0, 0.5, 0.0].map(|share| (stance, share * STEP_HEIGHT)));
        let has_room = |&((size, _), rise): &((BodySize, Gait), f32)| {
            [beside, from.feet].iter().all(|feet| self.fits(size, feet + Vec3::Y * rise))
        };
        let Some(((size, gait), rise)) = tries.find(has_room) else { return Vec::new() };
        self.floors(from, size, beside + Vec3::Y * rise, gait)
    }

    /// What a body at `aloft` would come down on: the ground, and any deck that may be over that.
    fn floors(&self, from: Step, size: BodySize, aloft: Vec3, gait: Gait) -> Vec<Step> {
        // A short look is far quicker, and is mostly enough.
        let ground = [2.0 * STEP_HEIGHT, 4.0, MAX_FALL]
            .into_iter()
            .find_map(|depth| self.scene.floor_below(size, aloft, depth));
        let lowest = ground.map_or(aloft.y - MAX_FALL, |feet| feet.y);
        let column = size.at(aloft).union(size.at(aloft.with_y(lowest - SPACING)));
        let near =
            self.lifts.iter().filter(|(_, space, _)| space.touches(column)).map(|(deck, ..)| *deck);
        let on_deck = |deck: Deck| {
            let alone = Scene::new([(&self.world.level().models[deck.part].solids, deck.offset)]);
            let is_outside = from.deck.is_some() || alone.fits(size, from.feet);
            let is_clear = is_outside && alone.fits(size, aloft);
            if !is_clear {
                return None;
            }
            let feet = alone.floor_below(size, aloft, aloft.y - lowest + 0.01)?;
            Some(Step::new(feet, gait, Some(deck)))
        };
        let mut floors = Vec::from_iter(near.chain(from.deck).filter_map(on_deck));

        let is_covered =
            floors.iter().any(|floor| floor.deck == from.deck || floor.feet.y < lowest + 0.01);
        let is_firm = |feet: &Vec3| {
            (feet.y - from.feet.y).abs() < 0.01
                || self.scene.move_body(size, *feet, Vec3::ZERO, false, TICK).ground.is_some()
        };
        if !is_covered && let Some(feet) = ground.filter(is_firm) {
            floors.push(Step::new(feet, gait, None));
        }
        floors
    }

    /// The floors that a jump one way can come down on, other than the pit that it crosses.
    fn jumps(&self, from: Step, centre: Vec3, way: Vec3) -> Vec<Step> {
        let rise = self.stats.jump_speed / self.gravity;
        let speed = self.stats.sprint_speed * SPRINT_SHARE;
        let top = self.jump_height();
        // A slower jump tops out sooner, so only a longer one is lower.
        let aloft = |places: u8| {
            let falling = (f32::from(places) * way.length() / speed - rise).max(0.0);
            centre
                + way * f32::from(places)
                + Vec3::Y * (top - self.gravity * falling.powi(2) / 2.0)
        };
        let is_landing = |at: &Vec3, floor: &Step| {
            floor.feet.y > at.y - top - STEP_HEIGHT && !self.harms(floor.feet)
        };
        let arc =
            (0..MAX_JUMP_PLACES).map(aloft).take_while(|feet| self.fits(self.standing, *feet));
        let landings = arc.skip(1).map(|at| {
            let floors = self.floors(from, self.standing, at, Gait::Jump).into_iter();
            Vec::from_iter(floors.filter(|floor| is_landing(&at, floor)))
        });
        // The very brink is no place to aim for, if there is more.
        let run = landings
            .skip_while(Vec::is_empty)
            .take(LANDING_ROOM)
            .take_while(|floors| !floors.is_empty());
        run.last().unwrap_or_default()
    }

    fn swim(&self, feet: Vec3) -> Option<Step> {
        (self.is_afloat(feet) && self.fits(self.standing, feet)).then_some(Step::new(
            feet,
            Gait::Swim,
            None,
        ))
    }

    /// A leap from the surface to the bank.
    fn climb_out(&self, from: Step, beside: Vec3) -> Option<Step> {
        let leap = Vec3::Y * (self.standing.height + SPACING);
        let is_open = [from.feet, beside].iter().all(|feet| self.fits(self.standing, feet + leap));
        let is_at_surface = !self.is_afloat(from.feet + Vec3::Y * SPACING);
        if !is_at_surface || !is_open {
            return None;
        }
        let floors = self.floors(from, self.standing, beside + leap, Gait::Swim);
        floors.into_iter().find(|floor| floor.feet.y > from.feet.y)
    }
}

fn directions() -> impl Iterator<Item = Vec3> {
    let directions = [[1, 0], [0, 1], [-1, 0], [0, -1], [1, 1], [1, -1], [-1, 1], [-1, -1_i8]];
    directions.into_iter().map(|[x, z]| vec3(x.into(), 0.0, z.into()) * SPACING)
}
