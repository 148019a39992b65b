// keel for C#. It needs libkeel.so, keel.dll or libkeel.dylib where the runtime looks for native
// libraries, and nothing else. Each name mirrors one in keel's headers, which have the formulas.
//
// A call that keel refuses throws a KeelException. Only that, and making a Route, Plan or Passage,
// allocates. The structs are laid out as C's are, so they cross with no copying; that is why a C
// bool is a private byte here. Start options from Default, since `new` makes them all zero.
using System;
using System.Runtime.InteropServices;

#pragma warning disable 169, 649 // keel fills these fields

namespace Keel
{
    public enum Status { Ok, NotFinite, TooLarge, Argument, NoMemory }
    public enum Side { Right = -1, OnLine = 0, Left = 1, Error = 2 }
    public enum Metric { Segment, Line }
    public enum Mode { Stroke, Waypoints, Bezier, Curves }
    public enum Tangents { Chain, Fit }
    public enum Ending { Stop, Loop, PingPong }
    public enum Lead { None, Linear, Exact }
    public enum Hold { None, OutOfArc, OutOfRange, Crossing, Uncatchable }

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
    }

    /// <summary>Something that keel made. It keeps what it was made from alive, so these may be
    /// disposed of in any order, or left to the collector.</summary>
    public abstract class KeelHandle : SafeHandle
    {
        KeelHandle parent;

        internal KeelHandle() : base(IntPtr.Zero, true) { }

        public override bool IsInvalid => handle == IntPtr.Zero;

        internal void Keep(KeelHandle needed)
        {
            bool kept = false;
            needed.DangerousAddRef(ref kept);
            parent = needed;
        }

        internal abstract void Destroy();

        protected sealed override bool ReleaseHandle()
        {
            Destroy();
            parent?.DangerousRelease();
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

        public static Plan Create(Vec3[] points, int count, PlanOptions options)
        {
            Native.keel_plan_create(points, Native.Count(count, points, points), options, out var plan).Check();
            var fields = Marshal.PtrToStructure<Fields>(plan.handle);
            plan.Waypoints = Copy<Vec3>(fields.Waypoints, fields.WaypointCount);
            plan.Curves = Copy<Cubic>(fields.Curves, fields.CurveCount);
            plan.PassedAt = Copy<double>(fields.PassedAt, fields.WaypointCount);
            plan.Route = new Route(plan, fields.Route);
            return plan;
        }

        static T[] Copy<T>(IntPtr items, IntPtr count) where T : struct
        {
            var copy = new T[(int)count];
            for (int i = 0; i < copy.Length; i++)
                copy[i] = Marshal.PtrToStructure<T>(items + i * Marshal.SizeOf<T>());
            return copy;
        }

        protected override void Dispose(bool disposing)
        {
            if (disposing)
                Route?.Dispose();
            base.Dispose(disposing);
        }

        internal override void Destroy() => Native.keel_plan_destroy(handle);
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

        public double Curvature(double time) =>
            Native.keel_passage_curvature(this, time, out var curvature).Then(curvature);

        /// <summary>Writes the marks passed after one time and up to another, and returns how many.</summary>
        public int Passed(double[] marks, double from, double to, Passing[] passings) =>
            (int)Native.keel_passage_passed(this, marks, (UIntPtr)marks.Length, from, to, passings,
                                            (UIntPtr)passings.Length, out var count).Then(count);

        internal override void Destroy() => Native.keel_passage_destroy(handle);
    }

    static class Native
    {
        public const int MostTurnCurves = 32;
        const string Name = "keel";
        const CallingConvention C = CallingConvention.Cdecl;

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
    }
}
