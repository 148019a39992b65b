// A game's own types must still compile beside `using Keel;`, in a namespace or not.
using Fleet;
using Keel;

namespace Fleet
{
    public class Ship { }
    public class Course { }
    public class Mount { }
    public class MountState { }
    public class Target { }
    public class Shot { }
    public class Land { }
    public class Island { }
    public class Stretch { }
    public class Unit { }
    public class Order { }
    public class Salvo { }
    public class Hazard { }
}

public class Route { }

public static class OwnNames
{
    public static object[] Make() => new object[]
    {
        new Ship(), new Course(), new Mount(), new MountState(), new Target(), new Shot(), new Land(),
        new Island(), new Stretch(), new Unit(), new Order(), new Salvo(), new Hazard(), new Route(),
        KeelShip.Create(new Vec3[1], KeelCourse.Default)
    };
}
