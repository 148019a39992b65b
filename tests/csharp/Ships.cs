// Ships, mounts and land through Keel.cs. Routes are straight, so that plain arithmetic says where.
using System;
using System.Linq;
using Keel;
using static Binding;
using static Checks;

static class Ships
{
    public static Vec3 Ground(float x, float z) => new Vec3(x, 0, z);

    static readonly Vec3[] North = { Ground(0, 0), Ground(0, 200) };
    public static readonly Vec3[] Rock = { Ground(20, 40), Ground(30, 40), Ground(30, 60), Ground(20, 60) };

    static void Orders()
    {
        var course = KeelCourse.Default;
        Expect(course.KeepClear && course.Clearance == 3 && course.Sailing.Speed == 10);
        using (var leader = KeelShip.Create(North, course))
        using (var follower = KeelShip.CreateFollower(leader, 30))
        {
            Near(leader.Arrival, 20);
            Near(follower.At(1).Pose.Position, Ground(0, -20));
            course.Sailing.Speed = 5;
            leader.Order(2, new[] { Ground(0, 100) }, course);
            Near(leader.Arrival, 2 + 16);
            Near(leader.Curvature(3), 0);
            leader.Stop(6, 2.5);
            Near(leader.Arrival, 8);
            Near(leader.At(9).Pose.Position, Ground(0, 20 + 20 + 5));
        }
    }

    static void Guns()
    {
        var turret = KeelMount.Default(45);
        turret.Arc = 200;
        turret.Right = 4;
        turret.Forward = 10;
        turret.Range = 60;
        turret.Reload = 3;
        turret.ShellSpeed = 25;
        var shots = new KeelShot[KeelShip.MaxMounts];
        var target = KeelTarget.At(Ground(-26, 50));
        using (var ship = KeelShip.Create(North, KeelCourse.Default))
        {
            ship.SetMounts(KeelMount.Broadside(Side.Right), turret, KeelMount.Broadside(Side.Left));
            Expect(ship.Step(0, 0, KeelTarget.Of(null), out var motion, shots) == 0);
            Expect(ship.Step(0, 0, target, out motion, shots) == 2 && motion.Speed == 10);
            Expect(shots[0].Mount == 1 && shots[1].Mount == 2 && shots[1].Side == Side.Left);
            Near(shots[0].From, Ground(4, 10));
            Near(shots[0].Distance, 50);
            Near(shots[0].Intercept.Flight, 2);
            Near(shots[0].OffBearing, -45 - Math.Atan2(30, 40) * 180 / Math.PI);
            Expect(ship.Aim(1, 0.1, target).State == KeelMountState.Reloading);
            Expect(ship.Aim(0, 0, target).State == KeelMountState.OtherSide);
            Expect(ship.Aim(0, 0, KeelTarget.None).StateText == "no target");

            Expect(Refusal(() => ship.Step(0, 0, target, out motion, new KeelShot[3])) == Status.Argument);
            Expect(Refusal(() => ship.Step(double.NaN, 0, target, out motion, shots)) == Status.NotFinite);
            Expect(Refusal(() => ship.Aim(-1, 0, target)) == Status.Argument);
            Expect(Refusal(() => ship.SetMounts(new KeelMount())) == Status.Argument);

            // A shell of 12.5 m/s from 30 m abeam meets a ship of 10 m/s after 4 s.
            var gun = KeelMount.Default(0);
            gun.ShellSpeed = 12.5;
            var hull = new ShipPose { Position = Ground(30, 0), Heading = Ground(0, 1) };
            Near(gun.Aim(hull, KeelTarget.Of(ship), 0).Intercept.Aim, Ground(0, 40));
            Near(gun.Aim(hull, KeelTarget.At(Ground(0, 0), Ground(0, 10)), 0).Intercept.Aim, Ground(0, 40));
        }
    }

    static void Land()
    {
        Expect(Refusal(() => KeelLand.Create(Rock, North)) == Status.Argument);
        Expect(Refusal(() => KeelLand.Create(Rock, null)) == Status.Argument);
        using (var land = KeelLand.Create(Rock.Select(p => Ground(-p.X, 500 + p.Z)).ToArray(), Rock))
        using (var ship = KeelShip.Create(North, KeelCourse.Default, land))
        using (var across = Route.Plan(new[] { Ground(0, 50), Ground(50, 50) }, 2, PlanOptions.Default))
        {
            Near(land.Distance(Ground(0, 50)), 20);
            Expect(land.Blocks(Ground(0, 50), Ground(50, 50)) && !land.Blocks(Ground(0, 0), Ground(50, 0)));
            Expect(ship.Aim(1, 5, KeelTarget.At(Ground(50, 50))).State == KeelMountState.BehindLand);
            var stretches = new KeelStretch[2];
            Expect(land.Aground(across, 3, stretches) == 1);
            Expect(Math.Abs(stretches[0].From - 17) < 0.1 && Math.Abs(stretches[0].To - 33) < 0.1);

            Vec3[] round = { Ground(0, 50), Ground(10, 75), Ground(25, 80), Ground(40, 75), Ground(50, 50) };
            var options = PlanOptions.Default;
            options.Simplify.MaxWaypoints = 2;
            using (var plan = Plan.CreateClear(round, round.Length, options, land, 3))
                Expect(plan.WasAdded(1) && !plan.WasAdded(0) && land.Aground(plan.Route, 3, stretches) == 0);
        }
    }

    static void NoGarbage()
    {
        var shots = new KeelShot[KeelShip.MaxMounts];
        int fired = 0;
        using (var land = KeelLand.Create(Rock))
        using (var ship = KeelShip.Create(North, KeelCourse.Default, land))
        using (var enemy = KeelShip.Create(new[] { Ground(60, 0), Ground(60, 90) }, KeelCourse.Default))
            for (int frame = 0; frame < 100; frame++)
            {
                long before = GC.GetAllocatedBytesForCurrentThread();
                var target = frame % 3 == 0 ? KeelTarget.Of(enemy) : frame % 3 == 1 ? KeelTarget.At(Rock[0]) : KeelTarget.None;
                fired += ship.Step(frame / 10.0, 0.1, target, out var motion, shots);
                ship.Aim(1, frame, target);
                KeelMount.Default(0).Aim(motion.Pose, target, frame, land);
                land.Distance(enemy.At(frame + 1).Pose.Position);
                Expect(GC.GetAllocatedBytesForCurrentThread() == before || frame == 0);
            }
        Expect(fired > 0);
    }

    // The follower needs its leader, and all need the land.
    public static KeelHandle[] MakeHandles()
    {
        var land = KeelLand.Create(Rock);
        var leader = KeelShip.Create(North, KeelCourse.Default, land);
        var fleet = KeelFleet.Create(land);
        fleet.Order(fleet.Add(Fleets.Facing(0, 50), KeelCourse.Default),
                    KeelOrder.Engage(fleet.Add(Fleets.Facing(50, 50), KeelCourse.Default)));
        return new KeelHandle[] { land, fleet, fleet.Copy(), leader, KeelShip.CreateFollower(leader, 30) };
    }

    public static void DisposeInEveryOrder(Func<int> liveBlocks)
    {
        for (int order = 0; order < 5 * 4 * 3 * 2; order++)
        {
            var handles = MakeHandles().ToList();
            var follower = (KeelShip)handles.Last();
            var units = new KeelUnit[2];
            for (int rest = order; handles.Count > 0; rest /= handles.Count + 1)
            {
                if (handles.Contains(follower))
                    Expect(follower.Aim(1, 8, KeelTarget.At(Ground(50, 50))).State == KeelMountState.BehindLand);
                foreach (var fleet in handles.OfType<KeelFleet>())
                    Expect(fleet.Units(units) == 2 && fleet.Aim(units[0], 1, out _).State == KeelMountState.BehindLand);
                handles[rest % handles.Count].Dispose();
                handles.RemoveAt(rest % handles.Count);
            }
            Expect(liveBlocks() == 0);
            using (var ship = KeelShip.Create(North, KeelCourse.Default))
                Expect(Thrown(() => ship.Aim(0, 0, KeelTarget.Of(follower))) is ObjectDisposedException);
        }
    }

    public static void CheckAll()
    {
        Orders();
        Guns();
        Land();
        NoGarbage();
    }
}
