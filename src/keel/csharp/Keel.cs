// keel for C#. It needs libkeel.so, keel.dll or libkeel.dylib where the runtime looks for native
// libraries, and nothing else. Each name mirrors one in keel's headers, which have the formulas.
//
// A call that keel refuses throws a KeelException. Only that, and making something, allocates. The
// structs are laid out as C's are, so they cross with no copying; that is why a C bool is a private
// byte here. Start options from Default, since `new` makes them all zero.
//
// Start at KeelFleet. Such names keep their prefix, since a game is likely to have a Fleet of its own.
using System;
using System.Collections;
using System.Collections.Generic;
using System.Runtime.InteropServices;

#pragma warning disable 169, 649 // keel fills these fields

namespace Keel
{
    public enum Status
    {
        Ok, NotFinite, TooLarge, Argument, NoMemory, NoUnit, Leader, QueueFull, DamagedSave, NewerSave, OtherLand
    }

    public enum Side { Right = -1, OnLine = 0, Left = 1, Error = 2 }
    public enum Metric { Segment, Line }
    public enum Mode { Stroke, Waypoints, Bezier, Curves }
    public enum Tangents { Chain, Fit }
    public enum Ending { Stop, Loop, PingPong }
    public enum Lead { None, Linear, Exact }
    public enum Hold { None, OutOfArc, OutOfRange, Crossing, Uncatchable }

    /// <summary>A mount bears when it is Ready or Reloading. OtherSide and Crossing are for a broadside.</summary>
    public enum KeelMountState
    {
        NoTarget, Ready, Reloading, OutOfArc, OutOfRange, Uncatchable, BehindLand, OtherSide, Crossing, TooNear
    }

    public sealed class KeelException : Exception
    {
        public Status Status { get; }

        internal KeelException(Status status)
            : base("keel: " + Marshal.PtrToStringAnsi(Native.keel_status_text(status)))
        {
            Status = status;
        }
    }

    /// <summary>X east, Y up, Z north, as in Unity.</summary>
    public struct Vec3
    {
        public float X, Y, Z;

        public Vec3(float x, float y, float z) { X = x; Y = y; Z = z; }
    }

    public struct Cubic { public Vec3 Start, StartHandle, EndHandle, End; }
    public struct ShipPose { public Vec3 Position, Heading; }
    public struct Place { public double Distance; public ShipPose Pose; public double Gap; }
    public struct Bend { public double Distance, Curvature; }
    public struct Guns { public double Arc, Range; }

    public struct SimplifyOptions
    {
        UIntPtr maxWaypoints;
        public double Tolerance;
        public Metric Metric;

        public uint MaxWaypoints { get => (uint)maxWaypoints; set => maxWaypoints = (UIntPtr)value; }
    }

    public struct PlanOptions
    {
        public const double AutoSize = -1;

        public Mode Mode;
        public SimplifyOptions Simplify;
        public Tangents Tangents;
        public double TangentSize, Jitter;
        byte closed, hasStartHeading;
        double startHeading;
        public double TurnRadius;

        public static PlanOptions Default => Native.keel_plan_default();
        public bool Closed { get => closed != 0; set => closed = Convert.ToByte(value); }

        /// <summary>Degrees clockwise from +Z, as Unity's yaw; null for a free start.</summary>
        public double? StartHeading
        {
            get => hasStartHeading != 0 ? startHeading : (double?)null;
            set { hasStartHeading = Convert.ToByte(value.HasValue); startHeading = value ?? 0; }
        }
    }

    public struct Sailing
    {
        public double Speed, Acceleration, StartSpeed, HeadStart;
        public Ending AtEnd;
        public double TurnRadius;

        public static Sailing Default => Native.keel_sailing_default();
    }

    public struct ShipMotion
    {
        public ShipPose Pose;
        public double Speed, Distance;
        byte returning, comingAbout, arrived;

        public bool Returning => returning != 0;
        public bool ComingAbout => comingAbout != 0;
        public bool Arrived => arrived != 0;
    }

    public struct Passing
    {
        UIntPtr mark;
        public double Time;

        public int Mark => (int)mark;
    }

    public struct Aim
    {
        public Side Side;
        public double Value, Distance, OffBeam;
        byte inArc, inRange, bears;

        public bool InArc => inArc != 0;
        public bool InRange => inRange != 0;
        public bool Bears => bears != 0;
    }

    public struct Intercept
    {
        byte found;
        public Vec3 Aim;
        public double Flight;

        public bool Found => found != 0;

        public static Intercept Of(Vec3 gun, double shellSpeed, Vec3 target, Vec3 velocity) =>
            Native.keel_intercept_steady(gun, shellSpeed, target, velocity, out var found).Then(found);

        public static Intercept Of(Vec3 gun, double shellSpeed, Passage target, double time, double reach) =>
            Native.keel_intercept_passage(gun, shellSpeed, target, time, reach, out var found).Then(found);
    }

    public struct Solution { public Aim Target; public Intercept Intercept; public Aim Aim; public Hold Hold; }

    public struct Gunnery
    {
        public Guns Guns;
        public double ShellSpeed;
        public Lead Lead;

        public static Gunnery Default => Native.keel_gunnery_default();

        public Solution Solve(ShipPose ship, Vec3 target, Vec3 velocity) =>
            Native.keel_solve_steady(ship, target, velocity, this, out var solution).Then(solution);

        public Solution Solve(ShipPose ship, Passage target, double time) =>
            Native.keel_solve_passage(ship, target, time, this, out var solution).Then(solution);
    }

    /// <summary>Starts loaded. Fire changes it, so keep it in an array or a field that is not readonly.</summary>
    public struct Battery
    {
        public double LoadedAt;

        public bool Fire(double reload, double now, double step) =>
            Native.keel_battery_fire(ref this, reload, now, step) != 0;

        public double Loaded(double reload, double now) => Native.keel_battery_loaded(this, reload, now);
    }

    public static class Sides
    {
        public static Side Of(ShipPose ship, Vec3 target) => Native.keel_side_of(ship.Position, ship.Heading, target);

        public static void FromShips(ShipPose[] ships, int count, Vec3 target, Side[] sides) =>
            Native.keel_sides_from_ships(ships, Native.Count(count, ships, sides), target, sides).Check();

        public static void OfTargets(ShipPose ship, Vec3[] targets, int count, Side[] sides) =>
            Native.keel_sides_of_targets(ship, targets, Native.Count(count, targets, sides), sides).Check();
    }

    public static class Library
    {
        /// <summary>Of the native library: 1.2.3 is 10203.</summary>
        public static int Version => Native.keel_version();

        /// <summary>The version that fleets, ships, mounts and land need.</summary>
        public const int NeededVersion = 10300;

        /// <summary>Throws a NotSupportedException that names both versions, if the library is older.
        /// Whatever needs the newer one calls this itself.</summary>
        public static void CheckVersion()
        {
            if (Version < NeededVersion)
                throw new NotSupportedException(
                    $"keel: the native library is version {Dotted(Version)}, which is older than the " +
                    $"{Dotted(NeededVersion)} that Keel.cs needs. Replace it with the one that came with Keel.cs.");
        }

        static string Dotted(int version) => $"{version / 10000}.{version / 100 % 100}.{version % 100}";
    }

    /// <summary>Something that keel made. It keeps what it was made from alive, so these may be
    /// disposed of in any order, or left to the collector.</summary>
    public abstract class KeelHandle : SafeHandle
    {
        readonly List<KeelHandle> parents = new List<KeelHandle>();

        internal KeelHandle() : base(IntPtr.Zero, true) { }

        public override bool IsInvalid => handle == IntPtr.Zero;

        internal void Keep(KeelHandle needed)
        {
            if (parents.Contains(needed))
                return;
            bool kept = false;
            needed.DangerousAddRef(ref kept);
            parents.Add(needed);
        }

        internal abstract void Destroy();

        protected sealed override bool ReleaseHandle()
        {
            Destroy();
            foreach (var parent in parents)
                parent.DangerousRelease();
            return true;
        }
    }

    public sealed class Route : KeelHandle
    {
        readonly bool belongsToPlan;

        Route() { }

        internal Route(Plan plan, IntPtr route)
        {
            belongsToPlan = true;
            SetHandle(route);
            Keep(plan);
        }

        public static Route Plan(Vec3[] points, int count, PlanOptions options) =>
            Native.keel_route_plan(points, Native.Count(count, points, points), options, out var route).Then(route);

        /// <summary>The shortest way from one pose to another that turns no tighter than the radius.</summary>
        public static Route TurnBetween(ShipPose from, ShipPose to, double radius)
        {
            var curves = new Cubic[Native.MostTurnCurves];
            Native.keel_turn_between(from, to, radius, curves, out var count).Check();
            return Native.keel_route_create(curves, count, out var route).Then(route);
        }

        public double Length => Native.keel_route_length(this);
        public Bend Tightest => Native.keel_route_tightest(this, out var bend).Then(bend);
        public ShipPose At(double distance) => Native.keel_route_at(this, distance, out var pose).Then(pose);
        public Place Nearest(Vec3 point) => Native.keel_route_nearest(this, point, out var place).Then(place);

        public double Curvature(double distance) =>
            Native.keel_route_curvature(this, distance, out var curvature).Then(curvature);

        public void Follow(double[] distances, int count, ShipPose[] poses) =>
            Native.keel_route_follow(this, distances, Native.Count(count, distances, poses), poses).Check();

        internal override void Destroy() => Native.keel_route_destroy(belongsToPlan ? IntPtr.Zero : handle);
    }

    /// <summary>A route with its waypoints and curves. Disposing of the plan disposes of its route.</summary>
    public sealed class Plan : KeelHandle
    {
        // The start of keel_plan.
        struct Fields
        {
            public IntPtr Route, Kept, KeptCount, Waypoints, Picks, WaypointCount, PassedAt, MissedBy;
            public IntPtr Joins, JoinCount, Curves, CurveCount;
        }

        Plan() { }

        public Route Route { get; private set; }
        public Vec3[] Waypoints { get; private set; }
        public Cubic[] Curves { get; private set; }

        /// <summary>For each waypoint, its distance along the route: the marks for Passage.Passed.</summary>
        public double[] PassedAt { get; private set; }

        public static Plan Create(Vec3[] points, int count, PlanOptions options) =>
            Filled(Native.keel_plan_create(points, Native.Count(count, points, points), options, out var plan), plan);

        /// <summary>The same, with waypoints added where a stroke's route would be aground.</summary>
        public static Plan CreateClear(Vec3[] points, int count, PlanOptions options, KeelLand land, double clearance) =>
            Filled(Native.keel_plan_create_clear(points, Native.Count(count, points, points), options,
                                                 KeelLand.OrSea(land), clearance, out var plan), plan);

        /// <summary>Whether that waypoint was added to keep clear of land.</summary>
        public bool WasAdded(int waypoint)
        {
            Library.CheckVersion();
            return waypoint >= 0 && Native.keel_plan_waypoint_was_added(this, (UIntPtr)waypoint) != 0;
        }

        internal static Plan Filled(Status status, Plan plan)
        {
            status.Check();
            var fields = Native.Item<Fields>.At(plan.handle, 0);
            plan.Waypoints = Native.Item<Vec3>.All(fields.Waypoints, fields.WaypointCount);
            plan.Curves = Native.Item<Cubic>.All(fields.Curves, fields.CurveCount);
            plan.PassedAt = Native.Item<double>.All(fields.PassedAt, fields.WaypointCount);
            plan.Route = new Route(plan, fields.Route);
            return plan;
        }

        protected override void Dispose(bool disposing)
        {
            if (disposing)
                Route?.Dispose();
            base.Dispose(disposing);
        }

        internal override void Destroy() => Native.keel_plan_destroy(handle);
    }

    /// <summary>Which route a unit is on, counted from its first, and how it is told to sail it.</summary>
    public struct KeelHelm
    {
        UIntPtr route;
        public double OrderedSpeed, Acceleration, TurnAcceleration, TurnRadius, RudderLength;

        public int Route => (int)route;
    }

    public sealed class Passage : KeelHandle
    {
        Passage() { }

        public static Passage Create(Route route, Sailing sailing)
        {
            Native.keel_passage_create(route, sailing, out var passage).Check();
            passage.Keep(route);
            return passage;
        }

        public double Arrival => Native.keel_passage_arrival(this);
        public ShipMotion At(double time) => Native.keel_passage_at(this, time, out var motion).Then(motion);
        public KeelHelm Helm(double time) => Native.keel_passage_helm(this, time, out var helm).Then(helm);

        public double Curvature(double time) =>
            Native.keel_passage_curvature(this, time, out var curvature).Then(curvature);

        /// <summary>Writes the marks passed after one time and up to another, and returns how many.</summary>
        public int Passed(double[] marks, double from, double to, Passing[] passings) =>
            (int)Native.keel_passage_passed(this, marks, (UIntPtr)marks.Length, from, to, passings,
                                            (UIntPtr)passings.Length, out var count).Then(count);

        internal override void Destroy() => Native.keel_passage_destroy(handle);
    }

    /// <summary>Distances along a route.</summary>
    public struct KeelStretch { public double From, To; }

    /// <summary>Islands, seen from above. Wherever land is asked for, null is open sea.</summary>
    public sealed class KeelLand : KeelHandle
    {
        static readonly KeelLand OpenSea = new KeelLand();

        KeelLand() { }

        // Every call that takes land is one that an old library lacks.
        internal static KeelLand OrSea(KeelLand land)
        {
            Library.CheckVersion();
            return land ?? OpenSea;
        }

        /// <summary>Copies the outlines, each of 3 or more points.</summary>
        public static KeelLand Create(params Vec3[][] outlines)
        {
            Library.CheckVersion();
            var count = Native.Count(outlines);
            var pins = new GCHandle[outlines.Length];
            var islands = new Native.Island[outlines.Length];
            try
            {
                for (int i = 0; i < outlines.Length; i++)
                {
                    islands[i].Count = Native.Count(outlines[i]);
                    pins[i] = GCHandle.Alloc(outlines[i], GCHandleType.Pinned);
                    islands[i].Points = pins[i].AddrOfPinnedObject();
                }
                return Native.keel_land_create(islands, count, out var land).Then(land);
            }
            finally
            {
                foreach (var pin in pins)
                    if (pin.IsAllocated)
                        pin.Free();
            }
        }

        /// <summary>To the nearest island; 0 on land.</summary>
        public double Distance(Vec3 point) => Native.keel_land_distance(this, point);

        /// <summary>Whether an island lies between the two, not counting one that either stands on.</summary>
        public bool Blocks(Vec3 gun, Vec3 aim) => Native.keel_land_blocks(this, gun, aim) != 0;

        /// <summary>Writes as many of the route's stretches within the clearance of land as fit, and
        /// returns how many there are.</summary>
        public int Aground(Route route, double clearance, KeelStretch[] stretches) =>
            (int)Native.keel_land_aground(this, route, clearance, stretches, Native.Count(stretches), out var count)
                       .Then(count);

        internal override void Destroy() => Native.keel_land_destroy(handle);
    }

    /// <summary>How points become a route, and how that is sailed. The plan's TurnRadius serves for both.</summary>
    public struct KeelCourse
    {
        public PlanOptions Plan;
        public Sailing Sailing;
        public double Clearance;
        byte keepClear;
        public double TurnAcceleration, RudderLength;
        double reserved0, reserved1;

        public bool KeepClear { get => keepClear != 0; set => keepClear = Convert.ToByte(value); }

        public static KeelCourse Default
        {
            get
            {
                Library.CheckVersion();
                return Native.keel_course_default();
            }
        }
    }

    /// <summary>A gun on a hull. Bearing is in degrees clockwise from the bow, and Arc is centred on it.</summary>
    public struct KeelMount
    {
        public double Bearing, Arc, Right, Forward, Range, Reload, ShellSpeed;
        public Lead Lead;
        byte isBroadside;
        public double MinRange;
        double reserved0, reserved1, reserved2;

        public bool IsBroadside { get => isBroadside != 0; set => isBroadside = Convert.ToByte(value); }

        public static KeelMount Default(double bearing)
        {
            Library.CheckVersion();
            return Native.keel_mount_default(bearing);
        }

        public static KeelMount Broadside(Side side)
        {
            Library.CheckVersion();
            return Native.keel_mount_broadside(side);
        }

        /// <summary>Where it would fire from a hull at that pose if it were loaded, or why it would not.</summary>
        public KeelShot Aim(ShipPose hull, KeelTarget target, double time, KeelLand land = null)
        {
            using (var held = new Native.HeldTarget(target))
                return Native.keel_mount_aim(ref this, hull, held.Pointer, KeelLand.OrSea(land), time, out var shot)
                             .Then(shot);
        }
    }

    /// <summary>A ship or a passage, which is led by its orders so far, or anything with a steady velocity.</summary>
    public struct KeelTarget
    {
        internal KeelHandle Sailed;
        internal Vec3 Position, Velocity;
        internal bool Exists;

        /// <summary>Holds fire, as a new KeelTarget does, and one of a null ship.</summary>
        public static KeelTarget None => new KeelTarget();

        public static KeelTarget Of(KeelShip ship) => new KeelTarget { Sailed = ship, Exists = ship != null };
        public static KeelTarget On(Passage passage) => new KeelTarget { Sailed = passage, Exists = passage != null };

        public static KeelTarget At(Vec3 position, Vec3 velocity = default(Vec3)) =>
            new KeelTarget { Position = position, Velocity = velocity, Exists = true };
    }

    public struct KeelShot
    {
        public int Mount;
        public KeelMountState State;
        public Side Side;
        public Vec3 From;
        public Intercept Intercept;
        public double Distance, OffBearing;
        double reserved0, reserved1, reserved2, reserved3;

        /// <summary>Such as "out of arc". This makes a string.</summary>
        public string StateText => Marshal.PtrToStringAnsi(Native.keel_mount_state_text(State));
    }

    /// <summary>A value to store and send, as a ulong. It outlasts a save, and is never used twice.</summary>
    public enum KeelUnit : ulong { None }

    public enum KeelOrderKind { Route, Stop, Speed, Follow, Engage, Sink }

    /// <summary>Plain data, copied when it is given. Start from one of the static methods.</summary>
    public struct KeelOrder
    {
        public KeelOrderKind Kind;
        public Vec3[] Points;
        public int Count;
        public double OrderedSpeed, Gap;

        /// <summary>The leader, or the enemy.</summary>
        public KeelUnit Other;

        /// <summary>For a route, in place of the unit's. A speed of 0 in it is the unit's speed.</summary>
        public KeelCourse? Course;

        /// <summary>For setting a battle up: the unit is put at its route's start, or on station.</summary>
        public bool Places;

        /// <summary>From KeelFleet.Preview, so that the same route is not planned twice.</summary>
        public Plan Preview;

        /// <summary>From where the unit is, in its heading and at its speed. One point is a plain move.</summary>
        public static KeelOrder Route(params Vec3[] points) => Route(points, points?.Length ?? 0);

        public static KeelOrder Route(Vec3[] points, int count) => new KeelOrder { Points = points, Count = count };
        public static KeelOrder Stop() => new KeelOrder { Kind = KeelOrderKind.Stop };
        public static KeelOrder Sink() => new KeelOrder { Kind = KeelOrderKind.Sink };

        /// <summary>0 waits on the route until another is given.</summary>
        public static KeelOrder Speed(double speed) => new KeelOrder { Kind = KeelOrderKind.Speed, OrderedSpeed = speed };

        public static KeelOrder Follow(KeelUnit leader, double gap) =>
            new KeelOrder { Kind = KeelOrderKind.Follow, Other = leader, Gap = gap };

        /// <summary>KeelUnit.None holds fire.</summary>
        public static KeelOrder Engage(KeelUnit enemy) => new KeelOrder { Kind = KeelOrderKind.Engage, Other = enemy };
    }

    public struct KeelSalvo { public KeelUnit Unit, Target; public double Time; public KeelShot Shot; }
    public struct KeelArrival { public KeelUnit Unit; public double Time; }

    public struct KeelWaypointPassed
    {
        public KeelUnit Unit;
        public double Time;
        UIntPtr route, waypoint;

        public int Route => (int)route;
        public int Waypoint => (int)waypoint;
    }

    public enum KeelHazardKind { Aground, Collision }
    public struct KeelHazard { public KeelHazardKind Kind; public KeelUnit Unit, Other; public double From, To; }

    public struct KeelUnitState
    {
        public KeelCourse Course;
        internal IntPtr Mounts, MountTotal;
        public KeelUnit Engaged, Leader;
        public double Gap;
        internal IntPtr Passage;

        public int MountCount => (int)MountTotal;
    }

    /// <summary>One kind of event, as of a fleet's latest step. A foreach makes no garbage.</summary>
    public struct KeelEvents<T> : IReadOnlyList<T> where T : struct
    {
        internal KeelFleet Fleet;

        // Asked for afresh, since a step or an order may have moved the list.
        Native.List List
        {
            get
            {
                var all = Native.keel_fleet_events(Fleet);
                return typeof(T) == typeof(KeelSalvo) ? all.Salvos
                     : typeof(T) == typeof(KeelArrival) ? all.Arrivals : all.Waypoints;
            }
        }

        public int Count => (int)List.Count;

        public T this[int index]
        {
            get
            {
                var list = List;
                if (index < 0 || index >= (int)list.Count)
                    throw new ArgumentOutOfRangeException(nameof(index));
                return Fleet.Outliving(Native.Item<T>.At(list.Items, index));
            }
        }

        public Enumerator GetEnumerator() => new Enumerator { Events = this };
        IEnumerator<T> IEnumerable<T>.GetEnumerator() => GetEnumerator();
        IEnumerator IEnumerable.GetEnumerator() => GetEnumerator();

        public struct Enumerator : IEnumerator<T>
        {
            internal KeelEvents<T> Events;
            int taken;

            public T Current => Events[taken - 1];
            object IEnumerator.Current => Current;
            public bool MoveNext() => taken++ < Events.Count;
            public void Reset() => taken = 0;
            public void Dispose() { }
        }
    }

    /// <summary>A battle: its units, its clock and their orders. The same calls give the same bits on
    /// every platform. After an exception it is as it was. It keeps its land alive.</summary>
    public sealed class KeelFleet : KeelHandle
    {
        KeelLand land;

        KeelFleet() { }

        public static KeelFleet Create(KeelLand land = null) =>
            Native.keel_fleet_create(KeelLand.OrSea(land), out var fleet).Then(fleet).Among(land);

        /// <summary>A unit at rest there, with two broadsides.</summary>
        public KeelUnit Add(ShipPose pose, KeelCourse course) =>
            Native.keel_fleet_add(this, pose, course, out var unit).Then(unit);

        public void Remove(KeelUnit unit) => Order(unit, KeelOrder.Sink());
        public bool Contains(KeelUnit unit) => Native.keel_fleet_unit(this, unit, out _) == Status.Ok;

        /// <summary>In force from now. A route, a stop or a follow empties the queue.</summary>
        public void Order(KeelUnit unit, KeelOrder order)
        {
            using (var held = new Native.HeldOrder(order))
                Native.keel_fleet_order(this, unit, held.Order).Check();
        }

        /// <summary>Puts a route after the present one, and any that are queued.</summary>
        public void Queue(KeelUnit unit, KeelOrder order)
        {
            using (var held = new Native.HeldOrder(order))
                Native.keel_fleet_queue(this, unit, held.Order).Check();
        }

        /// <summary>For a route they form a line, order.Gap apart, and the array is sorted into its order.</summary>
        public void OrderMany(KeelUnit[] units, int count, KeelOrder order)
        {
            using (var held = new Native.HeldOrder(order))
                Native.keel_fleet_order_many(this, units, Native.Count(count, units, units), held.Order).Check();
        }

        /// <summary>The plan that a route order would give, with nothing changed.</summary>
        public Plan Preview(KeelUnit unit, KeelOrder order, bool queued = false)
        {
            using (var held = new Native.HeldOrder(order))
                return Plan.Filled(Native.keel_fleet_preview(this, unit, held.Order, Convert.ToByte(queued), out var plan),
                                   plan);
        }

        /// <summary>For a unit that the game moves itself: it is there now, and keeps that velocity.</summary>
        public void Move(KeelUnit unit, ShipPose pose, Vec3 velocity) =>
            Native.keel_fleet_move(this, unit, pose, velocity).Check();

        /// <summary>Fires each gun that bears and is loaded, and then runs the clock on.</summary>
        public void Step(double seconds) => Native.keel_fleet_step(this, seconds).Check();

        public double Time => Native.keel_fleet_time(this);
        public KeelEvents<KeelSalvo> Salvos => new KeelEvents<KeelSalvo> { Fleet = this };
        public KeelEvents<KeelWaypointPassed> WaypointsPassed => new KeelEvents<KeelWaypointPassed> { Fleet = this };
        public KeelEvents<KeelArrival> Arrivals => new KeelEvents<KeelArrival> { Fleet = this };

        public ShipMotion Motion(KeelUnit unit) =>
            Outliving(Native.keel_fleet_motion(Live, unit, out var motion).Then(motion));

        // A bare pointer crosses faster than a SafeHandle, and Motion is called for every ship on every frame.
        IntPtr Live => IsClosed ? throw new ObjectDisposedException(nameof(KeelFleet)) : handle;

        /// <summary>Where it will be at a later time, by the orders given so far.</summary>
        public ShipMotion Forecast(KeelUnit unit, double time) =>
            Outliving(Native.keel_passage_at(State(unit).Passage, time, out var motion).Then(motion));

        public double Arrival(KeelUnit unit) => Outliving(Native.keel_passage_arrival(State(unit).Passage));

        /// <summary>A copy, which later orders leave alone.</summary>
        public Passage Passage(KeelUnit unit) =>
            Outliving(Native.keel_passage_copy(State(unit).Passage, out var copy).Then(copy));

        public KeelUnitState State(KeelUnit unit) => Native.keel_fleet_unit(this, unit, out var state).Then(state);
        public int Count => (int)Native.keel_fleet_units(this, null, UIntPtr.Zero);

        /// <summary>Writes as many of its units as fit, and returns how many it has.</summary>
        public int Units(KeelUnit[] units) => (int)Native.keel_fleet_units(this, units, Native.Count(units));

        /// <summary>For later orders.</summary>
        public void SetCourse(KeelUnit unit, KeelCourse course) => Native.keel_fleet_set_course(this, unit, course).Check();

        public KeelMount[] Mounts(KeelUnit unit)
        {
            var state = State(unit);
            return Outliving(Native.Item<KeelMount>.All(state.Mounts, state.MountTotal));
        }

        public void SetMounts(KeelUnit unit, params KeelMount[] mounts) =>
            Native.keel_fleet_set_mounts(this, unit, mounts, Native.Count(mounts)).Check();

        /// <summary>Why a mount would or would not fire now. It is loaded from 0, just after a salvo, to 1.</summary>
        public KeelShot Aim(KeelUnit unit, int mount, out double loaded) =>
            Native.keel_fleet_aim(this, unit, Native.Mount(mount), out var shot, out loaded).Then(shot);

        /// <summary>What will befall those units until the clock reads that time. Writes as many as fit,
        /// and returns how many there are.</summary>
        public int Hazards(KeelUnit[] units, int count, double until, KeelHazard[] hazards) =>
            (int)Native.keel_fleet_hazards(this, units, Native.Count(count, units, units), until, hazards,
                                           Native.Count(hazards), out var found).Then(found);

        /// <summary>Returns the size needed, and writes only if that fits.</summary>
        public int Save(byte[] bytes) => (int)Native.keel_fleet_save(this, bytes, Native.Count(bytes));

        public byte[] Save()
        {
            var bytes = new byte[(int)Native.keel_fleet_save(this, null, UIntPtr.Zero)];
            Save(bytes);
            return bytes;
        }

        public static KeelFleet Load(byte[] bytes, KeelLand land = null) => Load(bytes, bytes?.Length ?? 0, land);

        public static KeelFleet Load(byte[] bytes, int size, KeelLand land = null) =>
            Native.keel_fleet_load(bytes, Native.Count(size, bytes, bytes), KeelLand.OrSea(land), out var fleet)
                  .Then(fleet).Among(land);

        /// <summary>Of all that a save holds.</summary>
        public ulong Hash => Native.keel_fleet_hash(this);

        /// <summary>As a save and a load, but far quicker. Given a fleet, it overwrites and returns that.</summary>
        public KeelFleet Copy(KeelFleet into = null)
        {
            into = into ?? new KeelFleet();
            var made = into.Live;
            into.SetHandle(Native.keel_fleet_copy(this, ref made).Then(made));
            return into.Among(land);
        }

        KeelFleet Among(KeelLand islands)
        {
            land = KeelLand.OrSea(islands);
            Keep(land);
            return this;
        }

        // The collector must not free the fleet while a result is read through a pointer into it.
        internal T Outliving<T>(T result)
        {
            GC.KeepAlive(this);
            return result;
        }

        internal override void Destroy() => Native.keel_fleet_destroy(handle);
    }

    /// <summary>One ship on the game's own clock, outside any fleet. Ships that follow or fire at each
    /// other share that clock. It keeps its land and its leader alive.</summary>
    public sealed class KeelShip : KeelHandle
    {
        /// <summary>An array for shots is at least this long.</summary>
        public const int MaxMounts = 8;

        // One lock for a line, since an order reads the list of followers that the collector may change.
        object line = new object();

        KeelShip() { }

        /// <summary>With two broadsides, setting out along the points at time 0.</summary>
        public static KeelShip Create(Vec3[] points, KeelCourse course, KeelLand land = null) =>
            Create(points, points?.Length ?? 0, course, land);

        public static KeelShip Create(Vec3[] points, int count, KeelCourse course, KeelLand land = null)
        {
            land = KeelLand.OrSea(land);
            Native.keel_ship_create(points, Native.Count(count, points, points), course, land, out var ship).Check();
            ship.Keep(land);
            return ship;
        }

        /// <summary>In line astern: that far behind the leader, along the leader's own track.</summary>
        public static KeelShip CreateFollower(KeelShip leader, double gap)
        {
            if (leader == null)
                throw new KeelException(Status.Argument);
            lock (leader.line)
            {
                Native.keel_ship_create_follower(leader, gap, out var ship).Check();
                ship.line = leader.line;
                ship.Keep(leader);
                return ship;
            }
        }

        /// <summary>When it first reaches the end of its last route, or is at rest after a stop.</summary>
        public double Arrival => Native.keel_ship_arrival(this);

        public void SetMounts(params KeelMount[] mounts) =>
            Native.keel_ship_set_mounts(this, mounts, Native.Count(mounts)).Check();

        /// <summary>A new route, from where it is at that time and with no jump in heading or speed.</summary>
        public void Order(double time, Vec3[] points, KeelCourse course) =>
            Order(time, points, points?.Length ?? 0, course);

        public void Order(double time, Vec3[] points, int count, KeelCourse course)
        {
            lock (line)
                Native.keel_ship_order(this, time, points, Native.Count(count, points, points), course).Check();
        }

        /// <summary>Brakes to rest along its route: at once for an acceleration of 0.</summary>
        public void Stop(double time, double acceleration) => Native.keel_ship_stop(this, time, acceleration).Check();

        public ShipMotion At(double time) => Native.keel_ship_at(this, time, out var motion).Then(motion);

        public double Curvature(double time) =>
            Native.keel_ship_curvature(this, time, out var curvature).Then(curvature);

        /// <summary>One frame, which ends at that time. Fires each mount that bears and is loaded, and
        /// returns how many shots it wrote.</summary>
        public int Step(double time, double step, KeelTarget target, out ShipMotion motion, KeelShot[] shots)
        {
            Native.Count(MaxMounts, shots, shots);
            motion = new ShipMotion { Speed = double.NaN };
            using (var held = new Native.HeldTarget(target))
            {
                int count = (int)Native.keel_ship_step(this, time, step, held.Pointer, ref motion, shots);
                // keel leaves the motion alone if it refuses the time, and At then says why.
                if (double.IsNaN(motion.Speed))
                    motion = At(time);
                return count;
            }
        }

        /// <summary>Why a mount would or would not fire, with nothing changed.</summary>
        public KeelShot Aim(int mount, double time, KeelTarget target)
        {
            using (var held = new Native.HeldTarget(target))
                return Native.keel_ship_aim(this, Native.Mount(mount), time, held.Pointer, out var shot).Then(shot);
        }

        internal override void Destroy()
        {
            lock (line)
                Native.keel_ship_destroy(handle);
        }
    }

    static class Native
    {
        public const int MostTurnCurves = 32;
        const CallingConvention C = CallingConvention.Cdecl;

        // Where Unity links plug-ins into the program. Define KEEL_STATIC for any other such place.
#if KEEL_STATIC || (!UNITY_EDITOR && (UNITY_IOS || UNITY_TVOS || UNITY_VISIONOS || UNITY_WEBGL))
        const string Name = "__Internal";
#else
        const string Name = "keel";
#endif

        public struct Island { public IntPtr Points; public UIntPtr Count; }
        public struct Target { public IntPtr Ship; public Vec3 Position, Velocity; public Room Room; }
        public struct List { public IntPtr Items; public UIntPtr Count; }
        public struct Events { public List Salvos, Waypoints, Arrivals; }

        [StructLayout(LayoutKind.Explicit)]
        public struct Room { [FieldOffset(0)] public IntPtr Passage; [FieldOffset(8)] double reserved; }

        public struct Order
        {
            public KeelOrderKind Kind;
            public byte Places, HasCourse;
            public KeelCourse Course;
            public IntPtr Points;
            public UIntPtr Count;
            public KeelUnit Other;
            public double Speed, Gap;
            public IntPtr Preview;
        }

        // The caller releases it. Zero for null.
        static IntPtr Hold(KeelHandle made)
        {
            bool kept = false;
            made?.DangerousAddRef(ref kept);
            return kept ? made.DangerousGetHandle() : IntPtr.Zero;
        }

        // A keel_target for one call, with what it sails kept alive. An array of one is a pointer that
        // can be null, with no `unsafe`.
        public struct HeldTarget : IDisposable
        {
            [ThreadStatic] static Target[] slot;
            readonly KeelHandle sailed;
            public readonly Target[] Pointer;

            public HeldTarget(KeelTarget target)
            {
                sailed = target.Sailed;
                slot = slot ?? new Target[1];
                slot[0] = new Target
                {
                    Ship = Hold(sailed as KeelShip),
                    Room = new Room { Passage = Hold(sailed as Passage) },
                    Position = target.Position,
                    Velocity = target.Velocity
                };
                Pointer = target.Exists ? slot : null;
            }

            public void Dispose() => sailed?.DangerousRelease();
        }

        // A keel_order for one call, with its points pinned and its preview kept alive.
        public struct HeldOrder : IDisposable
        {
            readonly Plan preview;
            GCHandle pin;
            public readonly Order Order;

            public HeldOrder(KeelOrder order)
            {
                var points = order.Points ?? Array.Empty<Vec3>();
                preview = order.Preview;
                Order = new Order
                {
                    Kind = order.Kind,
                    Places = Convert.ToByte(order.Places),
                    HasCourse = Convert.ToByte(order.Course.HasValue),
                    Course = order.Course.GetValueOrDefault(),
                    Count = Count(order.Count, points, points),
                    Other = order.Other,
                    Speed = order.OrderedSpeed,
                    Gap = order.Gap,
                    Preview = Hold(preview)
                };
                pin = GCHandle.Alloc(points, GCHandleType.Pinned);
                Order.Points = pin.AddrOfPinnedObject();
            }

            public void Dispose()
            {
                pin.Free();
                preview?.DangerousRelease();
            }
        }

        // Reads from one of keel's arrays, by way of bytes. Marshal.PtrToStructure would make garbage.
        public static class Item<T> where T : struct
        {
            static readonly int Size = Marshal.SizeOf<T>();
            [ThreadStatic] static byte[] bytes;
            [ThreadStatic] static T[] slot;

            public static T At(IntPtr items, int index)
            {
                bytes = bytes ?? new byte[Size];
                slot = slot ?? new T[1];
                Marshal.Copy(items + index * Size, bytes, 0, Size);
                var pin = GCHandle.Alloc(slot, GCHandleType.Pinned);
                Marshal.Copy(bytes, 0, pin.AddrOfPinnedObject(), Size);
                pin.Free();
                return slot[0];
            }

            public static T[] All(IntPtr items, IntPtr count)
            {
                var copy = new T[(int)count];
                for (int i = 0; i < copy.Length; i++)
                    copy[i] = At(items, i);
                return copy;
            }
        }

        public static void Check(this Status status)
        {
            if (status != Status.Ok)
                throw new KeelException(status);
        }

        public static T Then<T>(this Status status, T result)
        {
            status.Check();
            return result;
        }

        // keel can't see how long an array is.
        public static UIntPtr Count(int count, Array read, Array written)
        {
            if (read == null || written == null || count < 0 || count > Math.Min(read.Length, written.Length))
                throw new KeelException(Status.Argument);
            return (UIntPtr)count;
        }

        public static UIntPtr Count(Array items) => Count(items?.Length ?? 0, items, items);
        public static UIntPtr Mount(int index) => (UIntPtr)(index < 0 ? KeelShip.MaxMounts : index);

        [DllImport(Name, CallingConvention = C)]
        public static extern int keel_version();
        [DllImport(Name, CallingConvention = C)]
        public static extern IntPtr keel_status_text(Status status);
        [DllImport(Name, CallingConvention = C)]
        public static extern PlanOptions keel_plan_default();
        [DllImport(Name, CallingConvention = C)]
        public static extern Status keel_plan_create(Vec3[] points, UIntPtr count, PlanOptions options, out Plan plan);
        [DllImport(Name, CallingConvention = C)]
        public static extern void keel_plan_destroy(IntPtr plan);
        [DllImport(Name, CallingConvention = C)]
        public static extern Status keel_route_plan(Vec3[] points, UIntPtr count, PlanOptions options, out Route route);
        [DllImport(Name, CallingConvention = C)]
        public static extern Status keel_route_create(Cubic[] curves, UIntPtr count, out Route route);
        [DllImport(Name, CallingConvention = C)]
        public static extern void keel_route_destroy(IntPtr route);
        [DllImport(Name, CallingConvention = C)]
        public static extern double keel_route_length(Route route);
        [DllImport(Name, CallingConvention = C)]
        public static extern Status keel_route_at(Route route, double distance, out ShipPose pose);
        [DllImport(Name, CallingConvention = C)]
        public static extern Status keel_route_follow(Route route, double[] distances, UIntPtr count,
            [Out] ShipPose[] poses);
        [DllImport(Name, CallingConvention = C)]
        public static extern Status keel_route_curvature(Route route, double distance, out double curvature);
        [DllImport(Name, CallingConvention = C)]
        public static extern Status keel_route_tightest(Route route, out Bend bend);
        [DllImport(Name, CallingConvention = C)]
        public static extern Status keel_route_nearest(Route route, Vec3 point, out Place place);
        [DllImport(Name, CallingConvention = C)]
        public static extern Status keel_turn_between(ShipPose from, ShipPose to, double radius, [Out] Cubic[] curves,
            out UIntPtr count);
        [DllImport(Name, CallingConvention = C)]
        public static extern Sailing keel_sailing_default();
        [DllImport(Name, CallingConvention = C)]
        public static extern Status keel_passage_create(Route route, Sailing sailing, out Passage passage);
        [DllImport(Name, CallingConvention = C)]
        public static extern void keel_passage_destroy(IntPtr passage);
        [DllImport(Name, CallingConvention = C)]
        public static extern Status keel_passage_at(Passage passage, double time, out ShipMotion motion);
        [DllImport(Name, CallingConvention = C)]
        public static extern Status keel_passage_curvature(Passage passage, double time, out double curvature);
        [DllImport(Name, CallingConvention = C)]
        public static extern double keel_passage_arrival(Passage passage);
        [DllImport(Name, CallingConvention = C)]
        public static extern double keel_passage_arrival(IntPtr passage);
        [DllImport(Name, CallingConvention = C)]
        public static extern Status keel_passage_at(IntPtr passage, double time, out ShipMotion motion);
        [DllImport(Name, CallingConvention = C)]
        public static extern Status keel_passage_copy(IntPtr passage, out Passage copy);
        [DllImport(Name, CallingConvention = C)]
        public static extern Status keel_passage_helm(Passage passage, double time, out KeelHelm helm);
        [DllImport(Name, CallingConvention = C)]
        public static extern Status keel_passage_passed(Passage passage, double[] marks, UIntPtr markCount,
            double from, double to, [Out] Passing[] passings, UIntPtr capacity, out UIntPtr count);
        [DllImport(Name, CallingConvention = C)]
        public static extern Side keel_side_of(Vec3 ship, Vec3 heading, Vec3 target);
        [DllImport(Name, CallingConvention = C)]
        public static extern Status keel_sides_from_ships(ShipPose[] ships, UIntPtr count, Vec3 target,
            [Out] Side[] sides);
        [DllImport(Name, CallingConvention = C)]
        public static extern Status keel_sides_of_targets(ShipPose ship, Vec3[] targets, UIntPtr count,
            [Out] Side[] sides);
        [DllImport(Name, CallingConvention = C)]
        public static extern byte keel_battery_fire(ref Battery battery, double reload, double now, double step);
        [DllImport(Name, CallingConvention = C)]
        public static extern double keel_battery_loaded(Battery battery, double reload, double now);
        [DllImport(Name, CallingConvention = C)]
        public static extern Status keel_intercept_steady(Vec3 gun, double shellSpeed, Vec3 target, Vec3 velocity,
            out Intercept intercept);
        [DllImport(Name, CallingConvention = C)]
        public static extern Status keel_intercept_passage(Vec3 gun, double shellSpeed, Passage target, double time,
            double reach, out Intercept intercept);
        [DllImport(Name, CallingConvention = C)]
        public static extern Gunnery keel_gunnery_default();
        [DllImport(Name, CallingConvention = C)]
        public static extern Status keel_solve_steady(ShipPose ship, Vec3 target, Vec3 velocity, Gunnery gunnery,
            out Solution solution);
        [DllImport(Name, CallingConvention = C)]
        public static extern Status keel_solve_passage(ShipPose ship, Passage target, double time, Gunnery gunnery,
            out Solution solution);
        [DllImport(Name, CallingConvention = C)]
        public static extern Status keel_land_create(Island[] islands, UIntPtr count, out KeelLand land);
        [DllImport(Name, CallingConvention = C)]
        public static extern void keel_land_destroy(IntPtr land);
        [DllImport(Name, CallingConvention = C)]
        public static extern double keel_land_distance(KeelLand land, Vec3 point);
        [DllImport(Name, CallingConvention = C)]
        public static extern byte keel_land_blocks(KeelLand land, Vec3 gun, Vec3 aim);
        [DllImport(Name, CallingConvention = C)]
        public static extern Status keel_land_aground(KeelLand land, Route route, double clearance,
            [Out] KeelStretch[] stretches, UIntPtr capacity, out UIntPtr count);
        [DllImport(Name, CallingConvention = C)]
        public static extern Status keel_plan_create_clear(Vec3[] points, UIntPtr count, PlanOptions options,
            KeelLand land, double clearance, out Plan plan);
        [DllImport(Name, CallingConvention = C)]
        public static extern byte keel_plan_waypoint_was_added(Plan plan, UIntPtr waypoint);
        [DllImport(Name, CallingConvention = C)]
        public static extern KeelMount keel_mount_default(double bearing);
        [DllImport(Name, CallingConvention = C)]
        public static extern KeelMount keel_mount_broadside(Side side);
        [DllImport(Name, CallingConvention = C)]
        public static extern Status keel_mount_aim(ref KeelMount mount, ShipPose hull, Target[] target, KeelLand land,
            double time, out KeelShot shot);
        [DllImport(Name, CallingConvention = C)]
        public static extern IntPtr keel_mount_state_text(KeelMountState state);
        [DllImport(Name, CallingConvention = C)]
        public static extern KeelCourse keel_course_default();
        [DllImport(Name, CallingConvention = C)]
        public static extern Status keel_fleet_create(KeelLand land, out KeelFleet fleet);
        [DllImport(Name, CallingConvention = C)]
        public static extern void keel_fleet_destroy(IntPtr fleet);
        [DllImport(Name, CallingConvention = C)]
        public static extern Status keel_fleet_add(KeelFleet fleet, ShipPose pose, KeelCourse course, out KeelUnit unit);
        [DllImport(Name, CallingConvention = C)]
        public static extern Status keel_fleet_order(KeelFleet fleet, KeelUnit unit, Order order);
        [DllImport(Name, CallingConvention = C)]
        public static extern Status keel_fleet_queue(KeelFleet fleet, KeelUnit unit, Order order);
        [DllImport(Name, CallingConvention = C)]
        public static extern Status keel_fleet_order_many(KeelFleet fleet, [In, Out] KeelUnit[] units, UIntPtr count,
            Order order);
        [DllImport(Name, CallingConvention = C)]
        public static extern Status keel_fleet_preview(KeelFleet fleet, KeelUnit unit, Order order, byte queued,
            out Plan plan);
        [DllImport(Name, CallingConvention = C)]
        public static extern Status keel_fleet_move(KeelFleet fleet, KeelUnit unit, ShipPose pose, Vec3 velocity);
        [DllImport(Name, CallingConvention = C)]
        public static extern Status keel_fleet_step(KeelFleet fleet, double seconds);
        [DllImport(Name, CallingConvention = C)]
        public static extern double keel_fleet_time(KeelFleet fleet);
        [DllImport(Name, CallingConvention = C)]
        public static extern Status keel_fleet_motion(IntPtr fleet, KeelUnit unit, out ShipMotion motion);
        [DllImport(Name, CallingConvention = C)]
        public static extern Events keel_fleet_events(KeelFleet fleet);
        [DllImport(Name, CallingConvention = C)]
        public static extern Status keel_fleet_unit(KeelFleet fleet, KeelUnit unit, out KeelUnitState state);
        [DllImport(Name, CallingConvention = C)]
        public static extern UIntPtr keel_fleet_units(KeelFleet fleet, [Out] KeelUnit[] units, UIntPtr capacity);
        [DllImport(Name, CallingConvention = C)]
        public static extern Status keel_fleet_set_course(KeelFleet fleet, KeelUnit unit, KeelCourse course);
        [DllImport(Name, CallingConvention = C)]
        public static extern Status keel_fleet_set_mounts(KeelFleet fleet, KeelUnit unit, KeelMount[] mounts,
            UIntPtr count);
        [DllImport(Name, CallingConvention = C)]
        public static extern Status keel_fleet_aim(KeelFleet fleet, KeelUnit unit, UIntPtr mount, out KeelShot shot,
            out double loaded);
        [DllImport(Name, CallingConvention = C)]
        public static extern Status keel_fleet_hazards(KeelFleet fleet, KeelUnit[] units, UIntPtr count, double until,
            [Out] KeelHazard[] hazards, UIntPtr capacity, out UIntPtr found);
        [DllImport(Name, CallingConvention = C)]
        public static extern UIntPtr keel_fleet_save(KeelFleet fleet, [Out] byte[] bytes, UIntPtr capacity);
        [DllImport(Name, CallingConvention = C)]
        public static extern Status keel_fleet_load(byte[] bytes, UIntPtr size, KeelLand land, out KeelFleet fleet);
        [DllImport(Name, CallingConvention = C)]
        public static extern ulong keel_fleet_hash(KeelFleet fleet);
        [DllImport(Name, CallingConvention = C)]
        public static extern Status keel_fleet_copy(KeelFleet from, ref IntPtr to);
        [DllImport(Name, CallingConvention = C)]
        public static extern Status keel_ship_create(Vec3[] points, UIntPtr count, KeelCourse course, KeelLand land,
            out KeelShip ship);
        [DllImport(Name, CallingConvention = C)]
        public static extern Status keel_ship_create_follower(KeelShip leader, double gap, out KeelShip ship);
        [DllImport(Name, CallingConvention = C)]
        public static extern void keel_ship_destroy(IntPtr ship);
        [DllImport(Name, CallingConvention = C)]
        public static extern Status keel_ship_set_mounts(KeelShip ship, KeelMount[] mounts, UIntPtr count);
        [DllImport(Name, CallingConvention = C)]
        public static extern Status keel_ship_order(KeelShip ship, double time, Vec3[] points, UIntPtr count,
            KeelCourse course);
        [DllImport(Name, CallingConvention = C)]
        public static extern Status keel_ship_stop(KeelShip ship, double time, double acceleration);
        [DllImport(Name, CallingConvention = C)]
        public static extern Status keel_ship_at(KeelShip ship, double time, out ShipMotion motion);
        [DllImport(Name, CallingConvention = C)]
        public static extern Status keel_ship_curvature(KeelShip ship, double time, out double curvature);
        [DllImport(Name, CallingConvention = C)]
        public static extern double keel_ship_arrival(KeelShip ship);
        [DllImport(Name, CallingConvention = C)]
        public static extern UIntPtr keel_ship_step(KeelShip ship, double time, double step, Target[] target,
            ref ShipMotion motion, [Out] KeelShot[] shots);
        [DllImport(Name, CallingConvention = C)]
        public static extern Status keel_ship_aim(KeelShip ship, UIntPtr mount, double time, Target[] target,
            out KeelShot shot);
    }
}
