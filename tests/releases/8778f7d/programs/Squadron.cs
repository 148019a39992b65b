// A scene from Broadside. It prints the time, ship and mount of each salvo.
// With Keel.cs and keel's shared library beside it, and this file as Game.cs:
//
//     mcs Game.cs Keel.cs && mono Game.exe
using System;
using Keel;

static class Game
{
    // Tuning, in metres, seconds and degrees. What is not set has keel's default.

    const double Ship1Gap = 40;

    static KeelCourse Ship0Course()
    {
        var course = KeelCourse.Default;
        course.Plan.Mode = Mode.Waypoints;
        course.Sailing.Speed = 12;
        course.Sailing.Acceleration = 3;
        course.Sailing.StartSpeed = 12;
        return course;
    }

    static void ArmShip0(KeelShip ship)
    {
        KeelMount[] mounts = { KeelMount.Broadside(Side.Left), KeelMount.Broadside(Side.Right) };
        for (int i = 0; i < mounts.Length; i++)
        {
            mounts[i].Range = 150;
            mounts[i].Reload = 2;
        }
        ship.SetMounts(mounts);
    }

    static void ArmShip1(KeelShip ship)
    {
        KeelMount[] mounts = { KeelMount.Broadside(Side.Left), KeelMount.Broadside(Side.Right) };
        for (int i = 0; i < mounts.Length; i++)
        {
            mounts[i].Range = 150;
            mounts[i].Reload = 3;
        }
        ship.SetMounts(mounts);
    }

    static KeelCourse Ship2Course()
    {
        var course = KeelCourse.Default;
        course.Plan.Mode = Mode.Waypoints;
        course.Sailing.Speed = 7;
        return course;
    }

    static KeelCourse Ship2Order0Course()
    {
        var course = Ship2Course();
        course.Plan.Mode = Mode.Stroke;
        course.Sailing.Speed = 9;
        return course;
    }

    static void ArmShip2(KeelShip ship)
    {
        KeelMount[] mounts = { KeelMount.Default(-45) };
        mounts[0].Arc = 200;
        mounts[0].Forward = 4;
        mounts[0].Range = 170;
        mounts[0].Reload = 2.5;
        ship.SetMounts(mounts);
    }

    static KeelCourse Target0Course()
    {
        var course = KeelCourse.Default;
        course.Plan.StartHeading = 90;
        course.Sailing.Speed = 10;
        return course;
    }

    static void ArmTarget0(KeelShip ship)
    {
        KeelMount[] mounts = { KeelMount.Default(0) };
        mounts[0].Range = 150;
        mounts[0].Reload = 3;
        mounts[0].Arc = 300;
        ship.SetMounts(mounts);
    }

    static KeelCourse Target1Course()
    {
        var course = KeelCourse.Default;
        course.Plan.Mode = Mode.Waypoints;
        course.Sailing.Speed = 5;
        return course;
    }

    static void ArmTarget1(KeelShip ship)
    {
        KeelMount[] mounts = { KeelMount.Default(90), KeelMount.Default(-90) };
        for (int i = 0; i < mounts.Length; i++)
        {
            mounts[i].Range = 150;
            mounts[i].Reload = 4;
            mounts[i].Lead = Lead.Linear;
        }
        ship.SetMounts(mounts);
    }

    // The scene. X is east, Y is up and Z is north.

    const int TicksPerSecond = 120, LastTick = 4667, ShipCount = 3;
    const int NoUnit = -1, Ship0 = 0, Ship1 = 1, Ship2 = 2, Target0 = 3, Target1 = 4, UnitCount = 5;

    static readonly Vec3[] Ship0Route = Points(new float[,] {{0, 0, 0}, {0, 0, 400}});
    static readonly Vec3[] Ship2Route = Points(new float[,] {{200, 0, 0}, {200, 0, 300}});
    static readonly Vec3[] Ship2Order0 = Points(new float[,] {{200, 0, 330}});
    static readonly Vec3[] Target0Place = Points(new float[,] {{-70, 0, 60}});
    static readonly Vec3[] Target1Route = Points(new float[,] {{95, 0, 210}, {105, 0, 20}});
    static readonly Vec3[] Island0 = Points(new float[,] {
        {-45, 0, 20}, {-25, 0, 15}, {-28, 0, 42}, {-42, 0, 38}});

    static readonly Vec3[][] Islands =
    {
        Island0,
    };

    enum Kind { Sail, Stop, Engage }

    struct Order
    {
        public double At;
        public int Unit;
        public Kind Kind;
        public Vec3[] Points;
        public Func<KeelCourse> Course;
        public int Target;
    }

    static readonly Order[] Orders =
    {
        new Order { At = 8, Unit = Ship0, Kind = Kind.Engage, Target = Target1 },
        new Order { At = 10, Unit = Ship2, Kind = Kind.Sail, Points = Ship2Order0,
            Course = Ship2Order0Course },
        new Order { At = 12, Unit = Target1, Kind = Kind.Engage, Target = Ship2 },
        new Order { At = 17, Unit = Ship0, Kind = Kind.Stop, Course = Ship0Course },
        new Order { At = 20, Unit = Ship2, Kind = Kind.Engage, Target = NoUnit },
    };

    static Vec3[] Points(float[,] rows)
    {
        var points = new Vec3[rows.GetLength(0)];
        for (int i = 0; i < points.Length; i++)
            points[i] = new Vec3(rows[i, 0], rows[i, 1], rows[i, 2]);
        return points;
    }

    static void Main()
    {
        var land = KeelLand.Create(Islands);
        var ships = new KeelShip[UnitCount];
        ships[Ship0] = KeelShip.Create(Ship0Route, Ship0Course(), land);
        ArmShip0(ships[Ship0]);
        ships[Ship1] = KeelShip.CreateFollower(ships[Ship0], Ship1Gap);
        ArmShip1(ships[Ship1]);
        ships[Ship2] = KeelShip.Create(Ship2Route, Ship2Course(), land);
        ArmShip2(ships[Ship2]);
        ships[Target0] = KeelShip.Create(Target0Place, Target0Course(), land);
        ArmTarget0(ships[Target0]);
        ships[Target1] = KeelShip.Create(Target1Route, Target1Course(), land);
        ArmTarget1(ships[Target1]);

        var engaged = new KeelTarget[UnitCount]; // a new one holds fire
        engaged[Ship0] = KeelTarget.Of(ships[Target0]);
        engaged[Ship1] = KeelTarget.Of(ships[Target0]);
        engaged[Ship2] = KeelTarget.Of(ships[Target1]);
        engaged[Target0] = KeelTarget.Of(ships[Ship1]);
        engaged[Target1] = KeelTarget.Of(ships[Ship0]);

        const double step = 1.0 / TicksPerSecond;
        var shots = new KeelShot[KeelShip.MaxMounts];
        int next = 0;
        for (int tick = 0; tick <= LastTick; tick++)
        {
            double time = (double)tick / TicksPerSecond;
            for (; next < Orders.Length && Orders[next].At < time + step / 2; next++)
            {
                var order = Orders[next];
                var ship = ships[order.Unit];
                switch (order.Kind)
                {
                    case Kind.Sail:
                        ship.Order(time, order.Points, order.Course());
                        break;
                    case Kind.Stop:
                        ship.Stop(time, order.Course().Sailing.Acceleration);
                        break;
                    case Kind.Engage:
                        var enemy = order.Target == NoUnit ? null : ships[order.Target];
                        engaged[order.Unit] = KeelTarget.Of(enemy);
                        break;
                }
            }
            for (int unit = 0; unit < UnitCount; unit++)
            {
                // Draw the ship at motion.Pose. Each shot flies from From to Intercept.Aim.
                int count = ships[unit].Step(time, step, engaged[unit], out var motion, shots);
                for (int i = 0; i < count; i++)
                    if (unit < ShipCount) // not the enemy's
                        Print(time, unit, shots[i]);
            }
        }

        foreach (var made in ships)
            made.Dispose();
        land.Dispose();
    }

    static void Print(double time, int ship, KeelShot shot) =>
        Console.WriteLine(FormattableString.Invariant($"{time:F6} {ship} {shot.Mount}"));
}
