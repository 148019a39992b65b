// The loop on this release's library page.
using System;
using Keel;

sealed class Ship : IDisposable
{
    public ShipMotion Now;
    readonly Battery[] batteries = new Battery[2];
    Passage passage;
    double time, orderedAt;

    public void Order(Vec3[] stroke, int count)
    {
        stroke[0] = Now.Pose.Position;
        var options = PlanOptions.Default;
        options.StartHeading = Math.Atan2(Now.Pose.Heading.X, Now.Pose.Heading.Z) * 180 / Math.PI;
        var sailing = Sailing.Default;
        sailing.Acceleration = 2;
        sailing.StartSpeed = Now.Speed;
        using (var route = Route.Plan(stroke, count, options))
        {
            passage?.Dispose();
            passage = Passage.Create(route, sailing);
        }
        orderedAt = time;
    }

    public bool Frame(double step, Vec3 enemy, Vec3 velocity, out Solution shot)
    {
        time += step;
        Now = passage?.At(time - orderedAt) ?? Now;
        shot = Gunnery.Default.Solve(Now.Pose, enemy, velocity);
        int battery = shot.Target.Side == Side.Left ? 1 : 0;
        return shot.Hold == Hold.None && batteries[battery].Fire(2, time, step);
    }

    public void Dispose() => passage?.Dispose();
}
