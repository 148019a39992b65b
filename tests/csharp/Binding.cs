// What the known answers can't show of Keel.cs: errors, lifetimes, garbage and the other fields.
using System;
using System.Linq;
using System.Runtime.InteropServices;
using System.Threading;
using Keel;
using static Checks;

static class Binding
{
    static readonly Vec3[] Corner = { new Vec3(0, 0, 0), new Vec3(0, 0, 100), new Vec3(100, 0, 100) };

    delegate IntPtr Allocate(IntPtr context, UIntPtr size);
    delegate void Release(IntPtr context, IntPtr memory, UIntPtr size);

    // As keel_allocator: its functions, then its context.
    [DllImport("keel")]
    static extern Status keel_set_allocator(IntPtr[] allocator);

    public static Exception Thrown(Action action)
    {
        try { action(); }
        catch (Exception exception) { return exception; }
        return null;
    }

    public static Status? Refusal(Action action) => (Thrown(action) as KeelException)?.Status;

    static void Errors()
    {
        var options = PlanOptions.Default;
        Expect(Refusal(() => Route.Plan(new[] { new Vec3(float.NaN, 0, 0) }, 1, options)) == Status.NotFinite);
        Expect(Refusal(() => Route.Plan(Corner, 4, options)) == Status.Argument);
        Expect(Refusal(() => Plan.Create(Corner, -1, options)) == Status.Argument);
        Expect(Thrown(() => Route.Plan(Corner, 3, new PlanOptions())).Message.Contains("out of range"));
        var route = Route.Plan(Corner, 3, options);
        Expect(Refusal(() => route.Follow(new double[2], 2, new ShipPose[1])) == Status.Argument);
        Expect(Refusal(() => Passage.Create(route, new Sailing())) == Status.Argument);
        route.Dispose();
        Expect(Thrown(() => route.At(0)) is ObjectDisposedException);
    }

    static void OtherFields()
    {
        Expect(Library.Version >= 10100 && PlanOptions.Default.Simplify.MaxWaypoints == 3);
        var options = PlanOptions.Default;
        options.TurnRadius = 40;
        using (var route = Route.Plan(Corner, 3, options))
            Expect(Math.Abs(route.Tightest.Curvature) <= 1.01 / 40);

        options = PlanOptions.Default;
        options.Tangents = Tangents.Fit;
        options.Jitter = 3;
        using (var plan = Plan.Create(Corner.Append(new Vec3(99, 0, 101)).ToArray(), 4, options))
            Expect(plan.Waypoints.SequenceEqual(Corner) && plan.Curves[0].StartHandle.Z > 0);

        var sailing = Sailing.Default;
        sailing.AtEnd = Ending.PingPong;
        sailing.TurnRadius = 5;
        using (var route = Route.Plan(Corner, 2, PlanOptions.Default))
        using (var passage = Passage.Create(route, sailing))
            Expect(passage.At(11).ComingAbout && !passage.At(9).ComingAbout);

        var gunnery = Gunnery.Default;
        gunnery.Guns.Range = 40;
        gunnery.Lead = Lead.None;
        var shot = gunnery.Solve(new ShipPose { Heading = new Vec3(0, 0, 1) }, new Vec3(-40, 0, 30), Corner[1]);
        Expect(shot.Hold == Hold.OutOfRange && shot.Aim.InArc && !shot.Aim.InRange && !shot.Aim.Bears);
        Near(shot.Aim.Value, 40);
        Near(shot.Aim.Distance, 50);
        Near(shot.Aim.OffBeam, Math.Atan2(30, 40) * 180 / Math.PI);
    }

    static void Garbage()
    {
        var distances = new double[8];
        var poses = new ShipPose[8];
        var sides = new Side[8];
        var passings = new Passing[4];
        using (var plan = Plan.Create(Corner, 3, PlanOptions.Default))
        using (var passage = Passage.Create(plan.Route, Sailing.Default))
            for (int frame = 0; frame < 100; frame++)
            {
                long before = GC.GetAllocatedBytesForCurrentThread();
                plan.Route.Follow(distances, 8, poses);
                Sides.FromShips(poses, 8, Corner[2], sides);
                Sides.OfTargets(plan.Route.At(frame), Corner, 3, sides);
                passage.Passed(plan.PassedAt, frame, frame + 1, passings);
                plan.Route.Curvature(plan.Route.Nearest(Corner[1]).Distance);
                Gunnery.Default.Solve(poses[0], passage, frame);
                Expect(GC.GetAllocatedBytesForCurrentThread() == before || frame == 0);
            }
        long start = GC.GetAllocatedBytesForCurrentThread();
        GC.KeepAlive(new object());
        Expect(GC.GetAllocatedBytesForCurrentThread() > start, "the count misses an object");
    }

    // Whatever the order, nothing is freed while a passage needs it, and everything is afterwards.
    static void Lifetimes()
    {
        int live = 0;
        Allocate allocate = (context, size) => { live++; return Marshal.AllocHGlobal((int)size); };
        // What is freed too soon must not go on working.
        Release release = (context, memory, size) =>
        {
            live--;
            Marshal.Copy(new byte[(int)size], 0, memory, (int)size);
            Marshal.FreeHGlobal(memory);
        };
        Expect(keel_set_allocator(new[] { Marshal.GetFunctionPointerForDelegate(allocate),
                                          Marshal.GetFunctionPointerForDelegate(release), IntPtr.Zero }) == Status.Ok);
        foreach (bool fromPlan in new[] { false, true })
        {
            var plan = fromPlan ? Plan.Create(Corner, 3, PlanOptions.Default) : null;
            var route = plan?.Route ?? Route.Plan(Corner, 3, PlanOptions.Default);
            var passage = Passage.Create(route, Sailing.Default);
            int made = live;
            (plan ?? (KeelHandle)route).Dispose();
            Expect(made > 0 && live == made);
            Near(passage.At(100).Pose.Position, Corner[2]);
            passage.Dispose();
            passage.Dispose();
            Expect(live == 0);
        }
        Ships.DisposeInEveryOrder(() => live);
        // On a thread that ends, so that no stale reference is left on this stack.
        var forgetful = new Thread(() =>
        {
            Passage.Create(Plan.Create(Corner, 3, PlanOptions.Default).Route, Sailing.Default);
            Ships.MakeHandles();
        });
        forgetful.Start();
        forgetful.Join();
        for (int tries = 0; tries < 100 && live > 0; tries++)
        {
            Thread.Sleep(10);
            GC.Collect();
            GC.WaitForPendingFinalizers();
        }
        Expect(live == 0, "the collector frees nothing");
        keel_set_allocator(null);
        GC.KeepAlive(allocate);
        GC.KeepAlive(release);
    }

    public static void CheckAll()
    {
        Errors();
        OtherFields();
        Garbage();
        Ships.CheckAll();
        Fleets.CheckAll();
        Lifetimes();
    }
}
