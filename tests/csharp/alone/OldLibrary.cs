// Runs on a library that has only keel_version, which gives 1.1.0.
using System;
using Keel;
using static Checks;

static class OldLibrary
{
    static int Main()
    {
        Action[] newCalls =
        {
            () => GC.KeepAlive(KeelCourse.Default),
            () => KeelMount.Default(0),
            () => KeelMount.Broadside(Side.Left),
            () => new KeelMount().Aim(new ShipPose(), KeelTarget.None, 0),
            () => KeelLand.Create(),
            () => KeelShip.Create(new Vec3[1], new KeelCourse()),
            () => Plan.CreateClear(new Vec3[1], 1, new PlanOptions(), null, 0),
            () => KeelFleet.Create(),
            () => KeelFleet.Load(new byte[1])
        };
        foreach (var call in newCalls)
        {
            string message = "nothing was thrown";
            try { call(); }
            catch (NotSupportedException refusal) { message = refusal.Message; }
            Expect(message.Contains("version 1.1.0, which is older than the 1.3.0"), message);
        }
        return Report();
    }
}
