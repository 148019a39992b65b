// battle.c through Keel.cs, call for call:  Battle.exe save|load FILE
using System;
using System.IO;
using System.Linq;
using Keel;

static class Battle
{
    const int Seas = 200, SeasInARow = 20, SeaWidth = 700, Line = 5;
    const int Turns = 600, OrdersInATurn = 4, Stroke = 24, SalvosToSink = 150;
    const double TurnSeconds = 0.5;

    static readonly KeelUnit[] afloat = new KeelUnit[Seas * 2 * Line];
    static ulong dice = 1;

    static int Roll(int sides)
    {
        dice = unchecked(dice * 6364136223846793005 + 1442695040888963407);
        return (int)((dice >> 33) % (ulong)sides);
    }

    static Vec3 InSea(int sea, int x, int z) =>
        new Vec3(sea % SeasInARow * SeaWidth + x, 0, sea / SeasInARow * SeaWidth + z);

    static Vec3[] Shore(int sea)
    {
        int[,] outline = { { 4, 0 }, { 2, 3 }, { -2, 3 }, { -4, 0 }, { -2, -3 }, { 2, -3 } };
        var shore = new Vec3[outline.GetLength(0)];
        for (int i = 0; i < shore.Length; i++)
        {
            int reach = 4 + Roll(7);
            shore[i] = InSea(sea, outline[i, 0] * reach, 120 + outline[i, 1] * reach);
        }
        return shore;
    }

    static KeelCourse AnyCourse()
    {
        var course = KeelCourse.Default;
        course.Plan.Tangents = Roll(4) > 0 ? Tangents.Fit : Tangents.Chain;
        course.Plan.TurnRadius = 12 + Roll(14);
        course.Sailing.Speed = 6 + Roll(9);
        course.Sailing.Acceleration = 1 + Roll(3);
        course.TurnAcceleration = 2 * Roll(3);
        course.RudderLength = 5 * Roll(3);
        return course;
    }

    // C# may keep more bits than a float has, until it is cast to one.
    static KeelOrder AnyStroke(ShipPose from)
    {
        int x = (int)(from.Position.X * 16), z = (int)(from.Position.Z * 16);
        int alongX = (int)(float)(from.Heading.X * 200), alongZ = (int)(float)(from.Heading.Z * 200);
        int curl = Roll(21) - 10;
        var stroke = new Vec3[Stroke];
        for (int i = 0; i < Stroke; i++)
        {
            int bend = curl + Roll(21) - 10, turnedX = alongX + alongZ * bend / 64;
            alongZ -= alongX * bend / 64;
            alongX = turnedX;
            x += alongX;
            z += alongZ;
            stroke[i] = new Vec3(x / 16f, 0, z / 16f);
        }
        return KeelOrder.Route(stroke);
    }

    static KeelFleet SetUp(KeelLand land)
    {
        var fleet = KeelFleet.Create(land);
        KeelMount[] guns = { KeelMount.Broadside(Side.Left), KeelMount.Broadside(Side.Right), KeelMount.Default(0) };
        guns[0].Reload = guns[1].Reload = 4;
        guns[2].Reload = 7;
        guns[2].Forward = 5;
        guns[2].MinRange = 30;
        var ships = new KeelUnit[2 * Line];
        for (int sea = 0; sea < Seas; sea++)
        {
            for (int i = 0; i < ships.Length; i++)
            {
                var position = InSea(sea, i < Line ? -60 : 60, i % Line * -30);
                var pose = new ShipPose { Position = position, Heading = new Vec3(0, 0, 1) };
                ships[i] = fleet.Add(pose, AnyCourse());
                fleet.SetMounts(ships[i], guns.Take(2 + Roll(2)).ToArray());
                var order = i % Line == 0 ? AnyStroke(pose) : KeelOrder.Follow(ships[i - 1], 30);
                order.Places = i % Line > 0;
                fleet.Order(ships[i], order);
            }
            for (int i = 0; i < ships.Length; i++)
                fleet.Order(ships[i], KeelOrder.Engage(ships[(i + Line) % ships.Length]));
        }
        return fleet;
    }

    static void GiveAnyOrder(KeelFleet fleet, KeelUnit[] ships)
    {
        var other = ships[1 + Roll(3)];
        var order = AnyStroke(fleet.Motion(ships[0]).Pose);
        switch (Roll(10))
        {
            case 0: fleet.Queue(ships[0], order); return;
            case 1: fleet.OrderMany(ships, 4, order); return;
            case 2:
                var course = AnyCourse();
                course.Plan.Closed = Roll(2) > 0;
                course.Sailing.AtEnd = Roll(2) > 0 ? Ending.Loop : Ending.PingPong;
                order.Course = course;
                break;
            case 3: order = KeelOrder.Route(fleet.Motion(other).Pose.Position); break;
            case 4: order = KeelOrder.Follow(other, 20 + Roll(20)); break;
            case 5: order = KeelOrder.Speed(Roll(15)); break;
            case 6: order = KeelOrder.Engage(other); break;
            case 7: order = KeelOrder.Stop(); break;
        }
        fleet.Order(ships[0], order);
    }

    static void PlayTurn(KeelFleet fleet, int turn)
    {
        int count = fleet.Units(afloat);
        dice = unchecked((ulong)turn * 0x9e3779b97f4a7c15);
        for (int i = 0; i < OrdersInATurn; i++)
            try { GiveAnyOrder(fleet, afloat.Skip(Roll(count - 3)).Take(4).ToArray()); }
            catch (KeelException refusal) when (refusal.Status == Status.Leader) { }
        fleet.Step(TurnSeconds);
        foreach (var salvo in fleet.Salvos)
            if (BitConverter.DoubleToInt64Bits(salvo.Shot.Intercept.Flight) % SalvosToSink == 1 && fleet.Contains(salvo.Target))
                fleet.Remove(salvo.Target);
    }

    static void Main(string[] arguments)
    {
        bool saves = arguments[0] == "save";
        using (var land = KeelLand.Create(Enumerable.Range(0, Seas).Select(Shore).ToArray()))
        using (var fleet = saves ? SetUp(land) : KeelFleet.Load(File.ReadAllBytes(arguments[1]), land))
        {
            for (int turn = (int)(fleet.Time / TurnSeconds); turn < (saves ? Turns / 2 : Turns); turn++)
                PlayTurn(fleet, turn);
            Console.WriteLine($"{fleet.Hash:x16}, with {fleet.Count} ships afloat");
            if (saves)
                File.WriteAllBytes(arguments[1], fleet.Save());
        }
    }
}
