// Holds Keel.cs, and the library page's loop in C#, to docs/known-answers.json.
using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using System.Web.Script.Serialization;
using Keel;
using static Checks;

// A value in the file.
struct Json
{
    readonly object value;

    public Json(object value) { this.value = value; }

    public Json this[string key] => new Json(((IDictionary<string, object>)value)[key]);
    public Json[] Items => ((object[])value).Select(item => new Json(item)).ToArray();
    public bool IsNull => value == null;
    public bool Truth => (bool)value;
    public double Number => Convert.ToDouble(value);
    public Vec3 Point => new Vec3((float)Items[0].Number, (float)Items[1].Number, (float)Items[2].Number);
    public Vec3[] Points => Items.Select(item => item.Point).ToArray();
    public ShipPose Pose => new ShipPose { Position = this["position"].Point, Heading = this["heading"].Point };
    public T Word<T>() => (T)Enum.Parse(typeof(T), ((string)value).Replace("_", "").Replace(" ", ""), true);
}

static class Answers
{
    static void SameMotion(ShipMotion actual, Json expected)
    {
        Near(actual.Pose, expected.Pose);
        Near(actual.Distance, expected["distance"].Number);
        Near(actual.Speed, expected["speed"].Number);
    }

    static void SameIntercept(Intercept actual, Json expected)
    {
        Expect(actual.Found != expected["aim"].IsNull);
        if (actual.Found)
        {
            Near(actual.Aim, expected["aim"].Point);
            Near(actual.Flight, expected["flight"].Number);
        }
    }

    static Route RouteIn(Json answer, double tangentSize = PlanOptions.AutoSize)
    {
        var options = PlanOptions.Default;
        options.Mode = Mode.Waypoints;
        options.TangentSize = tangentSize;
        return Route.Plan(answer["waypoints"].Points, answer["waypoints"].Items.Length, options);
    }

    static Sailing SailingIn(Json answer) => new Sailing
    {
        Speed = answer["speed"].Number,
        Acceleration = answer["acceleration"].Number,
        StartSpeed = answer["start_speed"].Number,
        HeadStart = answer["head_start"].Number,
        AtEnd = answer["at_end"].Word<Ending>()
    };

    static Passage PassageIn(Json answer)
    {
        using (var route = RouteIn(answer))
            return Passage.Create(route, SailingIn(answer));
    }

    static void CheckSimplifying(Json answer)
    {
        var points = answer["points"].Points;
        var options = PlanOptions.Default;
        options.Simplify.MaxWaypoints = (uint)answer["max_waypoints"].Number;
        options.Simplify.Tolerance = answer["tolerance"].Number;
        options.Simplify.Metric = answer["metric"].Word<Metric>();
        using (var plan = Plan.Create(points, points.Length, options))
            Expect(plan.Waypoints.SequenceEqual(answer["indices"].Items.Select(i => points[(int)i.Number])));
    }

    static void CheckRoute(Json answer)
    {
        var size = answer["tangent_size"];
        var expected = answer["poses"].Items;
        var poses = new ShipPose[expected.Length];
        using (var route = RouteIn(answer, size.IsNull ? PlanOptions.AutoSize : size.Number))
        {
            Near(route.Length, answer["length"].Number);
            route.Follow(expected.Select(pose => pose["distance"].Number).ToArray(), poses.Length, poses);
            for (int i = 0; i < poses.Length; i++)
            {
                Near(poses[i], expected[i].Pose);
                Near(route.At(expected[i]["distance"].Number), expected[i].Pose);
            }
        }
    }

    static void CheckSide(Json answer)
    {
        var ship = new ShipPose { Position = answer["ship"].Point, Heading = answer["heading"].Point };
        var target = answer["target"].Point;
        var expected = answer["side"].Word<Side>();
        Side[] fromShips = { Side.Error, Side.Error }, ofTargets = { Side.Error, Side.Error };
        Sides.FromShips(new[] { ship, ship }, 2, target, fromShips);
        Sides.OfTargets(ship, new[] { target, target }, 2, ofTargets);
        Expect(Sides.Of(ship, target) == expected && fromShips.Concat(ofTargets).All(side => side == expected));
    }

    static void CheckPlan(Json answer)
    {
        var options = PlanOptions.Default;
        options.Mode = answer["mode"].Word<Mode>();
        options.Closed = answer["closed"].Truth;
        options.StartHeading = answer["start_heading"].IsNull ? (double?)null : answer["start_heading"].Number;
        using (var plan = Plan.Create(answer["points"].Points, answer["points"].Items.Length, options))
        {
            Expect(plan.Waypoints.SequenceEqual(answer["waypoints"].Points));
            Expect(plan.Curves.Length == answer["curves"].Items.Length);
            Near(plan.Route.Length, answer["length"].Number);
            for (int i = 0; i < plan.Waypoints.Length; i++)
                Near(plan.PassedAt[i], answer["passed_at"].Items[i].Number);
            for (int i = 0; i < plan.Curves.Length; i++)
            {
                var curve = plan.Curves[i];
                Vec3[] control = { curve.Start, curve.StartHandle, curve.EndHandle, curve.End };
                for (int k = 0; k < 4; k++)
                    Near(control[k], answer["curves"].Items[i].Points[k]);
            }
        }
    }

    static void CheckSurvey(Json answer)
    {
        using (var route = RouteIn(answer))
        using (var passage = Passage.Create(route, Sailing.Default))
        {
            foreach (var expected in answer["curvatures"].Items)
            {
                double distance = expected["distance"].Number, curvature = expected["curvature"].Number;
                Near(route.Curvature(distance), curvature);
                Near(passage.Curvature(distance / Sailing.Default.Speed), curvature);
                Expect(Math.Abs(route.Tightest.Curvature) >= Math.Abs(curvature));
            }
            Near(route.Curvature(route.Tightest.Distance), route.Tightest.Curvature);
            foreach (var expected in answer["nearest"].Items)
            {
                var place = route.Nearest(expected["point"].Point);
                Near(place.Distance, expected["distance"].Number);
                Near(place.Gap, expected["gap"].Number);
                Near(place.Pose, expected.Pose);
            }
        }
    }

    static void CheckTurn(Json answer)
    {
        using (var route = Route.TurnBetween(answer["from"].Pose, answer["to"].Pose, answer["radius"].Number))
            Near(route.Length, answer["length"].Number);
    }

    static void CheckPassage(Json answer)
    {
        using (var passage = PassageIn(answer))
        using (var route = RouteIn(answer))
        {
            var passings = new Passing[2];
            Expect(passage.Passed(new[] { route.Length / 2, route.Length }, 0, 60, passings) == 2);
            Expect(passings[0].Mark == 0 && passings[1].Mark == 1);
            Near(passings[0].Time, answer["passes_middle"].Number);
            Near(passage.Arrival, answer["arrival"].Number);
            foreach (var expected in answer["motions"].Items)
            {
                var motion = passage.At(expected["time"].Number);
                SameMotion(motion, expected);
                Expect(motion.Returning == motion.Pose.Heading.X < 0 && motion.Arrived == (motion.Speed == 0));
            }
        }
    }

    static void CheckBattery(Json answer)
    {
        double reload = answer["reload"].Number, step = answer["step"].Number;
        var battery = new Battery();
        var fired = new List<double>();
        foreach (var burst in answer["asked"].Items)
            for (double frame = burst.Items[0].Number; frame <= burst.Items[1].Number; frame++)
            {
                bool loaded = battery.Loaded(reload, frame * step) == 1;
                Expect(battery.Fire(reload, frame * step, step) == loaded);
                if (loaded)
                    fired.Add(frame);
            }
        Expect(fired.SequenceEqual(answer["fired"].Items.Select(frame => frame.Number)));
    }

    static void CheckSteadyIntercept(Json answer) => SameIntercept(
        Intercept.Of(answer["gun"].Point, answer["shell_speed"].Number, answer["target"].Point,
                     answer["velocity"].Point), answer);

    static void CheckPassageIntercept(Json answer)
    {
        var ship = new ShipPose { Position = answer["gun"].Point, Heading = new Vec3(1, 0, 0) };
        var gunnery = Gunnery.Default;
        gunnery.ShellSpeed = answer["shell_speed"].Number;
        using (var target = PassageIn(answer))
        {
            double time = answer["time"].Number;
            SameIntercept(Intercept.Of(ship.Position, gunnery.ShellSpeed, target, time, 1000), answer);
            SameIntercept(gunnery.Solve(ship, target, time).Intercept, answer);
        }
    }

    static void CheckMount(Json answer)
    {
        var mount = KeelMount.Default(answer["bearing"].Number);
        mount.Arc = answer["arc"].Number;
        mount.Right = answer["offset"].Items[0].Number;
        mount.Forward = answer["offset"].Items[1].Number;
        mount.Range = answer["range"].Number;
        mount.ShellSpeed = answer["shell_speed"].Number;
        var shot = mount.Aim(answer.Pose, KeelTarget.At(answer["target"].Point, answer["velocity"].Point), 0);
        Near(shot.From, answer["gun"].Point);
        SameIntercept(shot.Intercept, answer);
        Near(shot.OffBearing, answer["off_bearing"].Number);
        Expect(shot.State == answer["state"].Word<KeelMountState>());
    }

    static void CheckLine(Json answer)
    {
        var course = KeelCourse.Default;
        course.Plan.Mode = Mode.Waypoints;
        course.Sailing = SailingIn(answer);
        using (var leader = KeelShip.Create(answer["waypoints"].Points, course))
        using (var follower = KeelShip.CreateFollower(leader, answer["gap"].Number))
            foreach (var expected in answer["poses"].Items)
                Near(follower.At(expected["time"].Number).Pose, expected.Pose);
    }

    static void CheckGame(Json game)
    {
        Func<string, Dictionary<double, Json>> byTime = list => game[list].Items.ToDictionary(e => e["time"].Number);
        Dictionary<double, Json> orders = byTime("orders"), motions = byTime("motions"), salvos = byTime("salvos");
        Vec3 start = game["enemy"].Point, velocity = game["velocity"].Point;
        double step = game["step"].Number;
        using (var ship = new Ship())
            for (int frame = 1; frame <= game["frames"].Number; frame++)
            {
                if (orders.TryGetValue((frame - 1) * step, out var order))
                    ship.Order(order["stroke"].Points, order["stroke"].Items.Length);
                double time = frame * step;
                var enemy = new Vec3((float)(start.X + velocity.X * time), 0, (float)(start.Z + velocity.Z * time));
                long before = GC.GetAllocatedBytesForCurrentThread();
                bool fired = ship.Frame(step, enemy, velocity, out var shot);
                // Until each call has run once, the runtime is still compiling.
                Expect(GC.GetAllocatedBytesForCurrentThread() == before || frame == 1);
                Expect(fired == salvos.TryGetValue(time, out var salvo));
                if (fired)
                {
                    Expect(shot.Target.Side == salvo["side"].Word<Side>());
                    Near(shot.Intercept.Aim, salvo["aim"].Point);
                }
                if (motions.TryGetValue(time, out var motion))
                    SameMotion(ship.Now, motion);
            }
    }

    static int Main(string[] arguments)
    {
        var checks = new Dictionary<string, Action<Json>>
        {
            ["simplify"] = CheckSimplifying, ["routes"] = CheckRoute, ["sides"] = CheckSide,
            ["plans"] = CheckPlan, ["surveys"] = CheckSurvey, ["turns"] = CheckTurn,
            ["passages"] = CheckPassage, ["batteries"] = CheckBattery,
            ["steady_intercepts"] = CheckSteadyIntercept, ["passage_intercepts"] = CheckPassageIntercept,
            ["mounts"] = CheckMount, ["lines"] = CheckLine, ["games"] = CheckGame
        };
        var file = new Json(new JavaScriptSerializer().DeserializeObject(File.ReadAllText(arguments[0])));
        foreach (var check in checks)
        {
            Expect(file[check.Key].Items.Length > 0);
            Array.ForEach(file[check.Key].Items, check.Value);
        }
        Binding.CheckAll();
        return Report();
    }
}
