//! Where a player's body can go next. Unlike the navigation mesh, it knows of jumps, water and what moves.

use engine_core::physics::{BodySize, Probe, STEP_HEIGHT, Scene};
use game_sim::{Affordance, Prop, TICK};
use glam::{Vec2, Vec3, Vec3Swizzles, vec3};

use super::step::{Deck, Gait, SPACING, Step};
use super::terrain::Terrain;
use super::trains::{LEAP, Seat};

/// The deepest fall that it takes, in metres.
const DEEPEST: f32 = 60.0;
/// It counts on these shares of a jump's height, and of a sprint.
const CAUTION: (f32, f32) = (0.95, 0.9);
/// It follows a jump for this many places, and a throw for this many ticks.
const LONGEST_FLIGHT: (u8, u32) = (20, 600);
/// It follows a ladder for this many places.
const LONGEST_CLIMB: u8 = 200;
/// It aims this many places onto a ledge.
const LANDING_ROOM: usize = 2;

impl Terrain<'_> {
    /// The steps that can follow one. It saves work by leaving out level steps to places that are `known`.
    pub fn steps_from(&self, from: Step, known: impl Fn(Step) -> bool) -> Vec<Step> {
        if let Some(forced) =
            self.volumes_within(from.feet, 0.0).find_map(|it| self.passage(from.feet, it))
        {
            return Vec::from_iter(forced);
        }
        if let Some(seat) = from.deck.and_then(|it| self.seats.of(it, from.feet)) {
            return self.steps_from_train(seat);
        }
        let is_afloat = self.is_afloat(from.feet);
        let mut steps = Vec::from_iter(self.lift_ride(from));
        if from.deck.is_none() && !is_afloat && !self.is_on_a_track(from.feet) {
            let seats = self.seats.near(from.feet).map(|it| it.step(Gait::Board));
            steps.extend(seats.filter(|it| !known(*it) && self.can_leap(from.feet, it.feet)));
        }
        let centre = (from.feet / SPACING).round().with_y(0.0) * SPACING + Vec3::Y * from.feet.y;
        for way in ways() {
            if known(Step { feet: centre + way, ..from }) {
                continue;
            }
            let walks = self.walk(from, centre + way);
            let is_easy =
                |it: &Step| it.feet.y >= from.feet.y - STEP_HEIGHT && !self.harms(it.feet);
            if is_afloat {
                steps
                    .extend(self.swim(centre + way).or_else(|| self.climb_out(from, centre + way)));
            } else if !walks.iter().any(is_easy) {
                steps.extend(self.jumps(from, centre, way));
            }
            steps.extend(walks);
        }
        let vertical = [SPACING, -SPACING]
            .into_iter()
            .filter(|it| is_afloat && (*it > 0.0 || !self.harms(from.feet)));
        steps.extend(vertical.filter_map(|it| self.swim(from.feet + Vec3::Y * it)));
        steps.extend(self.climbs(from, centre));
        // One that is thin, or set into a wall, may have no place inside it.
        let passages = self.volumes_within(from.feet, SPACING).filter(|it| {
            let (chest, space) = (from.feet + Vec3::Y * self.standing.height / 2.0, it.0.bounds);
            let edge = chest.clamp(space.min, space.max);
            let short = edge.move_towards(chest, self.standing.radius / 2.0);
            matches!(it.1, Affordance::Sends(_))
                && self.scene.is_clear(chest, short, Probe::Movement)
        });
        steps.extend(passages.filter_map(|it| self.passage(from.feet, it)?));
        steps
    }

    /// The floors that can be stepped onto from a ladder that is near.
    fn climbs(&self, from: Step, centre: Vec3) -> Vec<Step> {
        let near = self.standing.at(from.feet).grown(Vec3::new(SPACING, 0.0, SPACING));
        let Some(ladder) = self.world.level().ladder_at(near) else { return Vec::new() };
        let (hold, top) = (from.feet.clamp(ladder.min, ladder.max), ladder.max.y + STEP_HEIGHT);
        let gait = Gait::Climb(if ladder.touches(self.standing.at(from.feet)) {
            ladder.centre()
        } else {
            hold
        });
        let rungs = (2..LONGEST_CLIMB).map(|it| centre + Vec3::Y * SPACING * f32::from(it));
        let rungs = rungs.take_while(|it| it.y < top && self.fits(self.standing, *it));
        let ledges = rungs.flat_map(|rung| {
            let reached = ways().flat_map(move |way| {
                let line = [1.0, 2.0, 3.0].map(|it| rung + way * it).into_iter();
                line.take_while(|it| self.fits(self.standing, *it))
            });
            reached.filter_map(|it| self.scene.floor_below(self.standing, it, SPACING))
        });
        ledges.map(|feet| Step::new(feet, gait, None)).collect()
    }

    /// Whether a jump that is taken with no run gets there.
    fn can_leap(&self, from: Vec3, to: Vec3) -> bool {
        let (line, top) = (to - from, self.jump_height());
        let arc = [0.0, 0.2, 0.4, 0.6, 0.8, 1.0].map(|it| from.lerp(to, it).with_y(from.y + top));
        (-LEAP..top - 0.1).contains(&line.y)
            && line.with_y(0.0).length() < LEAP - line.y.max(0.0)
            && arc.into_iter().chain([to]).all(|it| self.fits(self.standing, it))
    }

    fn jump_height(&self) -> f32 {
        self.jump_height * CAUTION.0
    }

    /// On to the next seat, or off at a run.
    fn steps_from_train(&self, seat: &Seat) -> Vec<Step> {
        let (next, half) = (&self.seats.all[seat.next], seat.space.size() / 2.0);
        let jumps = ways().filter(|it| self.fits(self.standing, seat.feet + it)).flat_map(|way| {
            let brink = seat.feet + way / SPACING * half.x.min(half.z) / 2.0;
            self.jumps(Step::new(brink, Gait::Walk, None), brink, way)
        });
        let ride = self.fits(self.standing, next.feet).then(|| next.step(Gait::Ride));
        jumps.filter(|it| !self.is_on_a_track(it.feet)).chain(ride).collect()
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

    /// It may lead into another push, or a teleporter.
    fn flight(&self, mut feet: Vec3, mut velocity: Vec3) -> Option<Vec3> {
        (0..LONGEST_FLIGHT.1).find_map(|_| {
            let mut is_pushed = false;
            for (_, how) in self.volumes_within(feet, 0.0) {
                match *how {
                    Affordance::Sends(to) => return Some(self.world.settle(self.standing, to)),
                    Affordance::Throws(thrown) => (velocity, is_pushed) = (thrown, true),
                    _ => {}
                }
            }
            let falling = velocity - Vec3::Y * self.gravity * TICK;
            let moved = self.scene.move_body(self.standing, feet, falling, false, TICK);
            (feet, velocity) = (moved.feet, moved.velocity);
            moved.ground.filter(|_| !is_pushed).map(|_| feet)
        })
    }

    fn lift_ride(&self, from: Step) -> Option<Step> {
        let Deck { part, offset: here } = from.deck?;
        let &(_, space, offset) = self.lifts.iter().find(|it| it.0.part == part)?;
        // On its rim, the floor beside it would bear the weight.
        let inner = (space.size().xz() / 2.0 - self.standing.radius - SPACING / 2.0)
            .max(Vec2::splat(SPACING / 2.0));
        (from.feet - space.centre()).xz().abs().cmple(inner).all().then_some(())?;
        let (feet, deck) = (from.feet + offset - here, Some(Deck { part, offset }));
        self.fits(self.standing, feet).then_some(Step::new(feet, Gait::Ride, deck))
    }

    /// To the floors at a place beside it: a stair up, level, or any way down.
    fn walk(&self, from: Step, beside: Vec3) -> Vec<Step> {
        let stances = [(self.standing, Gait::Walk), (self.crouched, Gait::Crawl)].into_iter();
        let mut tries =
            stances.flat_map(|it| [1.0, 0.5, 0.0].map(|share| (it, share * STEP_HEIGHT)));
        let has_room = |&((size, _), rise): &((BodySize, Gait), f32)| {
            [beside, from.feet].iter().all(|it| self.fits(size, it + Vec3::Y * rise))
        };
        let Some(((size, gait), rise)) = tries.find(has_room) else { return Vec::new() };
        self.floors(from, size, beside + Vec3::Y * rise, gait)
    }

    /// What a body at `aloft` would come down on: the ground, and any deck that may be over that.
    fn floors(&self, from: Step, size: BodySize, aloft: Vec3, gait: Gait) -> Vec<Step> {
        // A short look is far quicker, and is mostly enough.
        let ground = [2.0 * STEP_HEIGHT, 4.0, DEEPEST]
            .into_iter()
            .find_map(|it| self.scene.floor_below(size, aloft, it));
        let lowest = ground.map_or(aloft.y - DEEPEST, |it| it.y);
        let column = size.at(aloft).union(size.at(aloft.with_y(lowest - SPACING)));
        let near = self.lifts.iter().filter(|it| it.1.touches(column)).map(|it| it.0);
        let on_deck = |deck: Deck| {
            let alone = Scene::new([(&self.world.level().models[deck.part].solids, deck.offset)]);
            let is_outside =
                from.deck.is_some() || !alone.overlaps(size.at(from.feet), Probe::Movement);
            let is_clear = is_outside && !alone.overlaps(size.at(aloft), Probe::Movement);
            let feet =
                alone.floor_below(size, aloft, aloft.y - lowest + 0.01).filter(|_| is_clear)?;
            Some(Step::new(feet, gait, Some(deck)))
        };
        let mut floors = Vec::from_iter(near.chain(from.deck).filter_map(on_deck));

        let is_covered = floors.iter().any(|it| it.deck == from.deck || it.feet.y < lowest + 0.01);
        let is_firm = |feet: &Vec3| {
            (feet.y - from.feet.y).abs() < 0.01
                || self.scene.move_body(size, *feet, Vec3::ZERO, false, TICK).ground.is_some()
        };
        let ground = ground.filter(|_| !is_covered).filter(is_firm);
        floors.extend(ground.map(|feet| Step::new(feet, gait, None)));
        floors
    }

    /// The floors that a jump one way can come down on, other than the pit that it crosses.
    fn jumps(&self, from: Step, centre: Vec3, way: Vec3) -> Vec<Step> {
        let (rise, speed) =
            (self.stats.jump_speed / self.gravity, self.stats.sprint_speed * CAUTION.1);
        let top = self.jump_height();
        // A slower jump tops out sooner, so only a longer one is lower.
        let aloft = |places: u8| {
            let falling = (f32::from(places) * way.length() / speed - rise).max(0.0);
            centre
                + way * f32::from(places)
                + Vec3::Y * (top - self.gravity * falling.powi(2) / 2.0)
        };
        let is_landing =
            |at: &Vec3, it: &Step| it.feet.y > at.y - top - STEP_HEIGHT && !self.harms(it.feet);
        let arc = (0..LONGEST_FLIGHT.0).map(aloft).take_while(|it| self.fits(self.standing, *it));
        let landings = arc.skip(1).map(|at| {
            let floors = self.floors(from, self.standing, at, Gait::Jump).into_iter();
            Vec::from_iter(floors.filter(|it| is_landing(&at, it)))
        });
        // The very brink is no place to aim for, if there is more.
        let run =
            landings.skip_while(Vec::is_empty).take(LANDING_ROOM).take_while(|it| !it.is_empty());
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
        let is_open = [from.feet, beside].iter().all(|it| self.fits(self.standing, it + leap));
        let is_at_surface = !self.is_afloat(from.feet + Vec3::Y * SPACING);
        let floors = (is_at_surface && is_open)
            .then(|| self.floors(from, self.standing, beside + leap, Gait::Swim));
        floors?.into_iter().find(|it| it.feet.y > from.feet.y)
    }
}

fn ways() -> impl Iterator<Item = Vec3> {
    let ways = [[1, 0], [0, 1], [-1, 0], [0, -1], [1, 1], [1, -1], [-1, 1], [-1, -1_i8]];
    ways.into_iter().map(|[x, z]| vec3(x.into(), 0.0, z.into()) * SPACING)
}
