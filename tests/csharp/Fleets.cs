// Every call of a fleet through Keel.cs. Routes are straight, so that plain arithmetic says where.
using System;
using System.Linq;
using Keel;
using static Binding;
using static Checks;
using static Ships;

static class Fleets
{
    // North.
    public static ShipPose Facing(float x, float z) => new ShipPose { Position = Ground(x, z), Heading = Ground(0, 1) };

    static KeelUnit AddAt(this KeelFleet fleet, float x, float z) => fleet.Add(Facing(x, z), KeelCourse.Default);

    static void Orders()
    {
        using (var fleet = KeelFleet.Create())
        {
            fleet.Step(100);
            KeelUnit ship = fleet.AddAt(0, 0), astern = fleet.AddAt(500, 500);
            fleet.Order(ship, KeelOrder.Route(Ground(0, 50), Ground(0, 100)));
            fleet.Queue(ship, KeelOrder.Route(new[] { Ground(0, 200), Ground(999, 999) }, 1));
            var station = KeelOrder.Follow(ship, 25);
            station.Places = true;
            fleet.Order(astern, station);
            Near(fleet.Arrival(ship), 120);
            Near(fleet.Forecast(astern, 110).Pose.Position, Ground(0, 75));
            Expect(fleet.State(astern).Leader == ship && fleet.State(astern).Gap == 25);

            using (var before = fleet.Passage(ship))
            {
                fleet.Step(4);
                fleet.Order(ship, KeelOrder.Speed(5));
                fleet.Step(2);
                Near(fleet.Time, 106);
                Near(fleet.Motion(ship).Pose.Position, Ground(0, 50));
                Near(before.At(106).Pose.Position, Ground(0, 60));
                Expect(before.Helm(115).Route == before.Helm(105).Route + 1);
            }

            fleet.Order(ship, KeelOrder.Stop());
            fleet.Step(9);
            Near(fleet.Motion(astern).Pose.Position, Ground(0, 25));
            Expect(Refusal(() => fleet.Order(ship, KeelOrder.Follow(astern, 30))) == Status.Leader);
            Expect(Refusal(() => fleet.Queue(ship, KeelOrder.Stop())) == Status.Argument);
            Expect(Refusal(() => fleet.Order(ship, KeelOrder.Route(new Vec3[1], 2))) == Status.Argument);
            fleet.Order(ship, KeelOrder.Sink());
            Expect(!fleet.Contains(ship) && fleet.Contains(astern) && fleet.Count == 1);
            Expect(Refusal(() => fleet.Motion(ship)) == Status.NoUnit);
            fleet.Remove(astern);
            Expect(Refusal(() => fleet.Remove(astern)) == Status.NoUnit);
            fleet.Dispose();
            Expect(Thrown(() => fleet.Motion(ship)) is ObjectDisposedException);
        }
    }

    static void Courses()
    {
        var course = KeelCourse.Default;
        course.Plan.TurnRadius = 20;
        course.Sailing.Speed = 7;
        course.Sailing.Acceleration = 2;
        course.TurnAcceleration = 3;
        course.RudderLength = 4;
        using (var fleet = KeelFleet.Create())
        {
            KeelUnit ship = fleet.AddAt(0, 0), other = fleet.AddAt(0, 0);
            fleet.SetCourse(other, course);
            Expect(fleet.State(other).Course.Equals(course));
            var order = KeelOrder.Route(Ground(0, 300));
            order.Course = course;
            using (order.Preview = fleet.Preview(ship, order))
            {
                Near(order.Preview.Route.Length, 300);
                fleet.Order(ship, order);
            }
            Expect(Thrown(() => fleet.Order(ship, order)) is ObjectDisposedException);
            using (var next = fleet.Preview(ship, KeelOrder.Route(Ground(0, 340)), queued: true))
                Near(next.Waypoints[0], Ground(0, 300));
            using (var passage = fleet.Passage(ship))
            {
                var helm = passage.Helm(1);
                Expect(helm.OrderedSpeed == 7 && helm.Acceleration == 2 && helm.TurnAcceleration == 3);
                Expect(helm.TurnRadius == 20 && helm.RudderLength == 4);
            }
        }
    }

    static void Many()
    {
        using (var land = KeelLand.Create(Rock))
        using (var fleet = KeelFleet.Create(land))
        {
            KeelUnit last = fleet.AddAt(25, -80), first = fleet.AddAt(25, -40), moored = fleet.AddAt(25, 100);
            KeelUnit[] units = { last, first, moored };
            var order = KeelOrder.Route(Ground(25, 300));
            order.Gap = 40;
            fleet.OrderMany(units, 2, order);
            Expect(units.SequenceEqual(new[] { first, last, moored }) && fleet.State(last).Gap == 40);

            // The rock runs from 40 to 60, and the moored ship is at 100.
            var hazards = new KeelHazard[4];
            Expect(fleet.Hazards(new[] { first, moored }, 2, 30, hazards) == 2);
            Expect(hazards[0].Kind == KeelHazardKind.Aground && hazards[0].Unit == first);
            Expect(Math.Abs(hazards[0].From - 7.7) < 0.02 && Math.Abs(hazards[0].To - 10.3) < 0.02);
            Expect(hazards[1].Kind == KeelHazardKind.Collision && hazards[1].Other == moored);
        }
    }

    static void Events()
    {
        var gun = KeelMount.Default(90);
        gun.MinRange = 20;
        gun.Reload = 4;
        gun.ShellSpeed = 12.5;
        using (var fleet = KeelFleet.Create())
        {
            KeelUnit fort = fleet.AddAt(0, 0), enemy = fleet.AddAt(10, 0);
            fleet.SetMounts(fort, KeelMount.Broadside(Side.Left), gun);
            Expect(fleet.State(fort).MountCount == 2 && fleet.Mounts(fort)[1].Equals(gun));
            fleet.Order(fort, KeelOrder.Engage(enemy));
            Expect(fleet.State(fort).Engaged == enemy && fleet.Aim(fort, 1, out _).State == KeelMountState.TooNear);
            Expect(Refusal(() => fleet.Aim(fort, -1, out _)) == Status.Argument);

            // A shell of 12.5 m/s from 30 m abeam meets a ship of 10 m/s after 4 s.
            fleet.Move(enemy, Facing(30, 0), Ground(0, 10));
            using (var passage = fleet.Passage(enemy))
                Near(gun.Aim(Facing(0, 0), KeelTarget.On(passage), 0).Intercept.Aim, Ground(30, 40));
            fleet.Step(1);
            var salvo = fleet.Salvos.Single();
            Expect(salvo.Unit == fort && salvo.Target == enemy && salvo.Time == 0 && salvo.Shot.Mount == 1);
            Near(salvo.Shot.Intercept.Aim, Ground(30, 40));
            fleet.Aim(fort, 1, out double loaded);
            Near(loaded, 0.25);
            Expect(Thrown(() => GC.KeepAlive(fleet.Salvos[1])) is ArgumentOutOfRangeException);

            var course = KeelCourse.Default;
            course.Plan.Mode = Mode.Waypoints;
            fleet.SetCourse(fort, course);
            fleet.Order(fort, KeelOrder.Route(Ground(0, 30), Ground(0, 50)));
            fleet.Step(10);
            var passed = fleet.WaypointsPassed.Single(waypoint => waypoint.Waypoint == 1);
            Expect(passed.Unit == fort && fleet.Arrivals.Count == 1 && fleet.Arrivals[0].Unit == fort);
            Near(passed.Time, 1 + 3);
            Near(fleet.Arrivals[0].Time, 1 + 5);
        }
    }

    static void Saves()
    {
        using (var land = KeelLand.Create(Rock))
        using (var fleet = KeelFleet.Create(land))
        using (var spare = KeelFleet.Create())
        {
            var ship = fleet.AddAt(0, 0);
            fleet.Order(ship, KeelOrder.Route(Ground(0, 100)));
            fleet.Step(3);
            byte[] bytes = fleet.Save(), roomy = new byte[bytes.Length + 9];
            Expect(fleet.Save(new byte[1]) == bytes.Length && fleet.Save(roomy) == bytes.Length);
            foreach (var twin in new[] { KeelFleet.Load(roomy, bytes.Length, land), fleet.Copy(), fleet.Copy(spare) })
                using (twin)
                {
                    Expect(twin.Hash == fleet.Hash);
                    twin.Step(1);
                    Near(twin.Motion(ship).Pose.Position, Ground(0, 40));
                    Expect(twin.Hash != fleet.Hash);
                }
            Expect(Thrown(() => fleet.Copy(spare)) is ObjectDisposedException);
            Expect(Refusal(() => KeelFleet.Load(bytes)) == Status.OtherLand);
            bytes[bytes.Length / 2] ^= 1;
            Expect(Refusal(() => KeelFleet.Load(bytes, land)) == Status.DamagedSave);
        }
    }

    // The first round warms the runtime up.
    static void NoGarbage()
    {
        var goal = new Vec3[1];
        var bytes = new byte[1 << 16];
        var units = new KeelUnit[2];
        var hazards = new KeelHazard[4];
        int salvos = 0, waypoints = 0, arrivals = 0;
        using (var fleet = KeelFleet.Create())
        using (var spare = KeelFleet.Create())
        {
            KeelUnit ship = fleet.AddAt(0, 0), enemy = fleet.AddAt(60, 0);
            for (int frame = 0; frame < 100; frame++)
            {
                long before = GC.GetAllocatedBytesForCurrentThread();
                goal[0] = Ground(0, 5 + 5 * frame);
                fleet.Order(ship, KeelOrder.Route(goal));
                fleet.Order(ship, KeelOrder.Engage(enemy));
                fleet.Move(enemy, Facing(60, 5 * frame), Ground(0, 5));
                fleet.Step(1);
                foreach (var salvo in fleet.Salvos)
                    salvos += salvo.Unit == ship ? 1 : 0;
                foreach (var passed in fleet.WaypointsPassed)
                    waypoints += passed.Waypoint;
                foreach (var arrival in fleet.Arrivals)
                    arrivals += arrival.Unit == ship ? 1 : 0;
                fleet.Forecast(fleet.State(ship).Engaged, fleet.Time + fleet.Motion(ship).Speed);
                fleet.Aim(ship, 0, out _);
                fleet.Hazards(units, fleet.Units(units), fleet.Arrival(ship) + 1, hazards);
                fleet.Copy(spare).Save(bytes);
                Expect(GC.GetAllocatedBytesForCurrentThread() == before || frame == 0);
            }
        }
        Expect(salvos == 100 && waypoints == 100 && arrivals == 100, $"{salvos}, {waypoints} and {arrivals} events");
    }

    public static void CheckAll()
    {
        Orders();
        Courses();
        Many();
        Events();
        Saves();
        NoGarbage();
    }
}
