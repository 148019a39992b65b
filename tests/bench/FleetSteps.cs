// For rival_fleet.c: plays a saved fleet, and prints the median seconds of a step with every motion
// read.  FleetSteps.exe SAVE ROUNDS STEPS_IN_A_ROUND
using System;
using System.Globalization;
using System.IO;
using System.Runtime.InteropServices;
using Keel;

static class FleetSteps
{
    public static double Sum;

    // Processor time, in microseconds.
    [DllImport("libc")]
    static extern long clock();

    static void Main(string[] arguments)
    {
        var times = new double[int.Parse(arguments[1])];
        int steps = int.Parse(arguments[2]);
        using (var fleet = KeelFleet.Load(File.ReadAllBytes(arguments[0])))
        {
            var ships = new KeelUnit[fleet.Count];
            fleet.Units(ships);
            for (int round = 0; round < times.Length; round++)
            {
                long start = clock();
                for (int step = 0; step < steps; step++)
                {
                    fleet.Step(1 / 60.0);
                    foreach (var ship in ships)
                        Sum += fleet.Motion(ship).Speed;
                    foreach (var salvo in fleet.Salvos)
                        Sum += salvo.Shot.Distance;
                }
                times[round] = (clock() - start) * 1e-6 / steps;
            }
        }
        Array.Sort(times);
        Console.WriteLine(times[times.Length / 2].ToString("R", CultureInfo.InvariantCulture));
    }
}
