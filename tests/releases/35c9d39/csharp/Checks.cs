// Assertions that say where they failed, and let the rest go on.
using System;
using System.Runtime.CompilerServices;
using Keel;

static class Checks
{
    static int made, failed;

    public static void Expect(bool holds, string what = "failed", [CallerMemberName] string test = "",
                              [CallerLineNumber] int line = 0)
    {
        made++;
        if (!holds && ++failed <= 20)
            Console.Error.WriteLine($"{test}, line {line}: {what}");
    }

    public static void Near(double actual, double expected, [CallerMemberName] string test = "",
                            [CallerLineNumber] int line = 0) =>
        Expect(Math.Abs(actual - expected) <= 0.001, $"{actual}, not {expected}", test, line);

    public static void Near(Vec3 actual, Vec3 expected, [CallerMemberName] string test = "",
                            [CallerLineNumber] int line = 0)
    {
        Near(actual.X, expected.X, test, line);
        Near(actual.Y, expected.Y, test, line);
        Near(actual.Z, expected.Z, test, line);
    }

    public static void Near(ShipPose actual, ShipPose expected, [CallerMemberName] string test = "",
                            [CallerLineNumber] int line = 0)
    {
        Near(actual.Position, expected.Position, test, line);
        Near(actual.Heading, expected.Heading, test, line);
    }

    public static int Report()
    {
        Console.WriteLine($"C#: {made - failed} checks passed, {failed} failed");
        return failed == 0 ? 0 : 1;
    }
}
