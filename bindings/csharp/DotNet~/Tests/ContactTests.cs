using System;
using System.Numerics;
using static Polyhit.Tests.Shapes;

namespace Polyhit.Tests
{
    internal static class ContactTests
    {
        public static void ClosestGivesASignedDistance()
        {
            using Polygon box = Box(10, 4);
            Hit hit = box.Closest(V(103, 7), At(100, 0))!.Value;
            Assert.Equal((V(103, 4), V(0, 1), 3f), (hit.Point, hit.Normal, hit.Distance));
            Assert.Equal((Side.Top, 2, BodyId.None, Side.None), (hit.Side, hit.Edge, hit.Body, hit.OtherSide));
            Assert.Near(-1, box.Closest(V(9, 2))!.Value.Distance);
            Assert.True(box.Closest(V(3, 7), maxDistance: 2.5f) is null);
        }

        public static void APaddlesSideFollowsItsOutline()
        {
            using Polygon up = Box(100, 2), down = new(Corners(0, 0, 100, 2), PolygonOptions.YDown);
            Assert.Equal(Side.Top, up.SideAt(V(95, 2)));
            Assert.Equal(Side.Bottom, down.SideAt(V(95, 2)));
            Assert.Equal(Side.Right, up.SideAt(V(110, 1), At(10, 0)));
        }

        public static void RaysAndCirclesStopAtTheOutline()
        {
            using Polygon ell = Ell();
            Hit hit = ell.Raycast(V(5, 3), V(-8, 0))!.Value;
            Assert.Equal((V(1, 3), V(1, 0), Side.Right, 3), (hit.Point, hit.Normal, hit.Side, hit.Edge));
            Assert.Equal((4f, 0.5f, false), (hit.Distance, hit.Fraction, hit.StartedInside));
            Assert.Near(4.5f, ell.Raycast(V(5, 3), V(-8, 0), At(-1, 0), radius: 0.5f)!.Value.Distance);
            Assert.True(ell.Raycast(V(5, 3), V(-3, 0)) is null);
            Assert.True(ell.Raycast(V(0.5f, 3), V(1, 0))!.Value.StartedInside);
        }

        public static void OverlapsSeesTheNotch()
        {
            using Polygon ell = Ell(), box = Box(1, 1);
            Assert.True(ell.Overlaps(box));
            Assert.True(ell.Overlaps(ell));
            Assert.False(ell.Overlaps(default, box, At(2, 2)));
            Assert.True(ell.Overlaps(At(10, 0), box, At(12, 1)));
        }

        public static void OverlapsAnswersWhereContactThrows()
        {
            using Polygon lattice = TooIntricate(), box = Box(2, 2);
            Assert.True(lattice.Contains(V(1, 1)) && box.Contains(V(1, 1)));
            Assert.True(lattice.Overlaps(box));
            Assert.False(lattice.Overlaps(default, box, At(900, 900)));
            Assert.Throws<LimitExceededException>(() => lattice.Contact(default, box, default));

            ShapeTransform broken = Matrix3x2.CreateScale(float.NaN);
            Assert.False(box.Overlaps(default, box, broken));
            Assert.Throws<ArgumentException>(() => box.Contact(default, box, broken), "NaN");
        }

        public static void OnlyEventsRefuseANegativeDistance()
        {
            using Polygon box = Box(10, 4);
            Assert.True(box.Closest(V(5, 1), maxDistance: -0.5f) is not null);
            Assert.True(box.Closest(V(5, 1), maxDistance: -1.5f) is null);
            Assert.True(box.Contact(default, box, At(0, 3), maxDistance: -0.5f) is not null);
            Assert.True(box.Contact(default, box, At(0, 3), maxDistance: -1.5f) is null);
            using var scene = new Scene();
            Assert.Throws<ArgumentException>(() => scene.UpdateEvents(-1), "for events must not be negative");
        }

        public static void AContactPushesTheOtherOut()
        {
            using Polygon floor = Box(10, 4), crate = Box(2, 2);
            Hit hit = floor.Contact(At(0, -4), crate, At(3, -0.5f))!.Value;
            Assert.Near(0, Vector2.Distance(V(0, 0.5f), hit.Normal * -hit.Distance));
            Assert.Equal((Side.Top, Side.Bottom, 2, 0), (hit.Side, hit.OtherSide, hit.Edge, hit.OtherEdge));
            Assert.False(hit.NotShortest);
            Assert.True(floor.Contact(At(0, -4), crate, At(3, 1)) is null);
            Assert.Near(1, floor.Contact(At(0, -4), crate, At(3, 1), maxDistance: 2)!.Value.Distance);
        }

        public static void ASweepMovesTheOther()
        {
            using Polygon wall = Box(1, 10), crate = Box(2, 2);
            Hit hit = wall.Sweep(At(1, 0), crate, At(7, 3), V(-20, 0))!.Value;
            Assert.Near(0.25f, hit.Fraction);
            Assert.Equal((Side.Right, Side.Left, 1, 3), (hit.Side, hit.OtherSide, hit.Edge, hit.OtherEdge));
            Assert.True(wall.Sweep(At(1, 0), crate, At(7, 3), V(20, 0)) is null);
        }

        public static void BadInputIsNamedAndReleasesBothPolygons()
        {
            using Polygon box = Box(1, 1);
            Polygon gone = Box(1, 1);
            gone.Dispose();
            Assert.Throws<ArgumentException>(() => box.Raycast(V(0, 0), V(1, 0), radius: -1), "radius");
            Assert.Throws<ArgumentException>(() => box.Closest(V(float.NaN, 0)), "Closest failed: a number is NaN");
            Assert.Throws<ArgumentException>(() => box.Sweep(default, box, default, V(1 / 0f, 0)), "infinite");
            Assert.Throws<ArgumentNullException>(() => box.Overlaps(null!), "other");
            Assert.Throws<ObjectDisposedException>(() => box.Contact(default, gone, default));
            box.Clear();
            Assert.True(box.Closest(V(0, 0)) is null);
        }
    }
}
