using System;
using Keel;

static class Game
{
    static void Main()
    {
        Vec3[] stroke = { new Vec3(60, 0, -20), new Vec3(65, 0, 20), new Vec3(90, 0, 55) };
        var enemy = KeelTarget.At(new Vec3(0, 0, 0));
        var course = KeelCourse.Default;
        course.Plan.TurnRadius = 4;
        var shots = new KeelShot[KeelShip.MaxMounts];
        using (var ship = KeelShip.Create(stroke, course))
        {
            for (int frame = 0; frame < 200; frame++)
            {
                double time = frame / 60.0;
                if (frame == 70) ship.Order(time, new[] { new Vec3(90, 0, -60) }, course);
                int count = ship.Step(time, 1 / 60.0, enemy, out var now, shots);
                for (int i = 0; i < count; i++) Console.Write($"{shots[i].Side} at {time:F1} s; ");
            }
            Console.WriteLine($"arrives at {ship.Arrival:F0} s");
        }
    }
}
