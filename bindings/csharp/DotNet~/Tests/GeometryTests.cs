using System;
using System.Linq;
using System.Numerics;
using static Polyhit.Tests.Shapes;

namespace Polyhit.Tests
{
    internal static class GeometryTests
    {
        public static void VerticesComeBackInBulk()
        {
            Vector3[] vertices = { new(1, 2, 3), new(4, 5, 6), new(7, 8, 9) };
            using var polygon = new Polygon(vertices);
            var (flat, deep) = (new Vector2[3], new Vector3[3]);
            polygon.GetVertices(0, deep);
            polygon.GetVertices(1, flat.AsSpan(0, 2));
            polygon.GetVertices(3, Span<Vector2>.Empty);
            Assert.Sequence(vertices, deep);
            Assert.Sequence(new[] { V(4, 5), V(7, 8), V(0, 0) }, flat);
        }

        public static void ARunOutsideTheVerticesWritesNothing()
        {
            using Polygon box = Box(1, 1);
            Vector2[] pair = { V(9, 9), V(9, 9) };
            foreach (int first in new[] { -1, 3, int.MaxValue, int.MinValue })
            {
                var failure = Assert.Throws<ArgumentOutOfRangeException>(
                    () => box.GetVertices(first, pair), $"2 vertices from index {first}: there are 4");
                Assert.Equal("first", failure.ParamName);
            }
            Assert.Sequence(new[] { V(9, 9), V(9, 9) }, pair);
        }

        public static void ACutDropsItsSpecksOnlyWhenAsked()
        {
            using Polygon kept = Box(10, 10), dropped = Box(10, 10), cutter = Box(4.75f, 12);
            kept.Combine(cutter, Operation.Subtract, 0.5f, At(5, -1));
            dropped.CombineDroppingSpecks(cutter, Operation.Subtract, 0.5f, At(5, -1));
            Assert.True(kept.Contains(V(9.9f, 5)) && !dropped.Contains(V(9.9f, 5)) && dropped.Contains(V(4, 5)));
        }

        public static void AnOutlineRepairsABowTie()
        {
            using Polygon bowTie = new(new[] { V(0, 0), V(4, 2), V(4, 0), V(0, 2) }), result = Ell();
            bowTie.Outline(0, 0, result);
            Assert.Sequence(new float[] { 2, 2 }, SignedAreas(result));
            Assert.Equal(4, bowTie.VertexCount);
        }

        public static void AnOutlineIsTransformedAndThenOffset()
        {
            using Polygon box = Box(2, 1);
            // Doubled to 4 by 2, turned to lie from (8, 0) to (10, 4), then shrunk.
            box.Outline(-0.5f, 0, box, new ShapeTransform(V(10, 0), MathF.PI / 2, V(2, 2)));
            AssertCorners(Corners(8.5f, 0.5f, 9.5f, 3.5f), box);
        }

        public static void AnOutlineStrokesALineAndTakesItsOptions()
        {
            using Polygon rod = Polygon.CreateCapsule(V(0, 0), V(4, 0), 0.5f, PolygonOptions.YDown), result = new();
            rod.Outline(0.5f, 0.001f, result);
            Assert.Equal((0f, false), (result.Radius, result.GetRing(0).IsLine));
            // The area may be out by the tolerance times the perimeter, 8 + 2 pi.
            Assert.True(Math.Abs(SignedAreas(result).Single() - (8 + MathF.PI)) < 0.015f);
            Assert.Equal(Side.Top, result.SideAt(V(2, -1)));
        }

        public static void EachOperationKeepsItsPart()
        {
            // The two overlap from (3, 1) to (4, 2).
            foreach (var (operation, area) in new[]
            {
                (Operation.Union, 8 + 4 - 1f), (Operation.Subtract, 8 - 1f), (Operation.Intersect, 1f),
            })
            {
                using Polygon slab = Box(4, 2), square = Box(2, 2);
                slab.Combine(square, operation, 0, At(3, 1));
                Assert.Sequence(new[] { area }, SignedAreas(slab));
                AssertCorners(Corners(0, 0, 2, 2), square);
            }
        }

        public static void APolygonCombinesWithItself()
        {
            using Polygon box = Box(4, 2);
            box.Combine(box, Operation.Subtract, 0, At(1, 0));
            AssertCorners(Corners(0, 0, 1, 2), box);
            box.Combine(box, Operation.Subtract, 0);
            Assert.Equal(0, box.VertexCount);
        }

        public static void ACutReachesNeitherACloneNorABodyUntilItIsSet()
        {
            using Polygon ground = Box(8, 8), before = ground.Clone(), blast = Polygon.CreateCircle(V(0, 0), 2);
            using var scene = new Scene();
            BodyId body = scene.Add(ground);
            ground.Combine(blast, Operation.Subtract, 0.01f, At(4, 4));
            Assert.True(ground.GetRing(1).IsHole && before.Contains(V(4, 4)) && scene.Pick(V(4, 4)) == body);
            scene.SetPolygon(body, ground);
            Assert.True(scene.Pick(V(4, 5.98f)) is null && scene.Pick(V(4, 6.02f)) == body);
        }

        public static void AnEllIsFourTrianglesOrTwoQuadrilaterals()
        {
            using Polygon ell = Ell(), pieces = new();
            ell.ConvexPieces(3, pieces);
            Assert.Equal((4, 12, 7f), (pieces.RingCount, pieces.VertexCount, SignedAreas(pieces).Sum()));
            Assert.True(SignedAreas(pieces).All(area => area > 0));
            ell.ConvexPieces(0, ell);
            Assert.Sequence(new[] { 3.5f, 3.5f }, SignedAreas(ell));
        }

        public static void IslandsComeLargestFirstWithTheirHoles()
        {
            using Polygon land = Box(1, 1), island = new();
            land.AddBox(V(1, 1), V(5, 5));
            land.BeginHole();
            land.AddBox(V(2, 2), V(3, 4));
            Assert.Equal((2, 0), (land.IslandCount, island.IslandCount));
            land.GetIsland(0, island);
            Assert.Sequence(new float[] { 16, -2 }, SignedAreas(island));
            land.GetIsland(1, land);
            AssertCorners(Corners(0, 0, 1, 1), land);
            Assert.Equal(1, land.IslandCount);
        }

        public static void ABoxIsMeasuredInTheWorld()
        {
            using Polygon box = Box(3, 1);
            // It becomes 6 by 2, and a box's moment is its area times (w^2 + h^2) / 12.
            Measures size = box.Measure(new ShapeTransform(V(10, 20), 0, V(2, 2)))!.Value;
            Assert.Equal((12f, 16f, V(13, 21), 40f), (size.Area, size.Perimeter, size.Centroid, size.Moment));
            Assert.Equal("{ Area = 12, Perimeter = 16, Centroid = <13, 21>, Moment = 40 }", size.ToString());
        }

        public static void ATrianglesDeepestPointIsItsIncenter()
        {
            // The inradius of a 3-4-5 triangle is 1.
            using var triangle = new Polygon(new[] { V(10, 20), V(14, 20), V(10, 23) });
            DeepestPoint label = triangle.DeepestPoint(0.0001f)!.Value;
            Assert.Near(11, label.Point.X);
            Assert.Near(21, label.Point.Y);
            Assert.Near(1, label.Depth);
        }

        public static void AShapeWithNoAreaHasNoMeasuresAndNoDeepestPoint()
        {
            using Polygon empty = new(), line = Polygon.CreateCapsule(V(0, 0), V(4, 0), 0), box = Box(1, 1);
            Assert.True(empty.Measure() is null && empty.DeepestPoint(1) is null);
            Assert.True(line.Measure() is null && line.DeepestPoint(1) is null);
            Assert.True(box.Measure(Matrix3x2.CreateScale(1, 0)) is null);
        }

        public static void ARefusedCallSaysWhyAndChangesNothing()
        {
            using Polygon box = Box(2, 1), ball = Polygon.CreateCircle(V(0, 0), 1);
            Assert.Throws<ArgumentException>(() => ball.Outline(0, -1, box), "tolerance must not be negative");
            Assert.Throws<ArgumentException>(() => ball.Outline(float.NaN, 1, box), "Outline failed");
            Assert.Throws<LimitExceededException>(() => box.Outline(1, 0, box));
            Assert.Throws<ArgumentException>(() => box.Combine(ball, (Operation)3, 1), "must be an Operation");
            Assert.Throws<ArgumentException>(() => box.Combine(ball, Operation.Union, -1), "must not be negative");
            Assert.Throws<LimitExceededException>(() => box.Combine(ball, Operation.Union, 0));
            Assert.Throws<ArgumentException>(() => box.ConvexPieces(2, box), "at least 3");
            Assert.Throws<ArgumentOutOfRangeException>(() => box.ConvexPieces(-1, box), "maxVertices");
            Assert.Throws<ArgumentOutOfRangeException>(() => box.GetIsland(1, box), "GetIsland failed");
            Assert.Throws<ArgumentOutOfRangeException>(() => box.GetIsland(-1, box));
            Assert.Throws<ArgumentException>(() => box.Measure(Matrix3x2.CreateScale(float.NaN)), "Measure failed");
            Assert.Throws<LimitExceededException>(() => box.Measure(Matrix3x2.CreateScale(1e30f)));
            Assert.Throws<ArgumentException>(() => box.DeepestPoint(0), "above 0");
            Assert.Throws<ArgumentNullException>(() => box.Combine(null!, Operation.Union, 0), "other");
            Assert.Throws<ArgumentNullException>(() => box.Outline(0, 0, null!), "destination");
            Assert.Throws<ArgumentNullException>(() => box.ConvexPieces(0, null!), "destination");
            Assert.Throws<ArgumentNullException>(() => box.GetIsland(0, null!), "destination");
            AssertCorners(Corners(0, 0, 2, 1), box);
        }

        public static void ADisposedPolygonIsRefusedInEitherRole()
        {
            using Polygon live = Box(1, 1);
            Polygon dead = Box(1, 1);
            dead.Dispose();
            foreach (var (source, target) in new[] { (live, dead), (dead, live), (dead, dead) })
            {
                foreach (Action call in CallsThatWrite(source, target))
                {
                    Assert.Throws<ObjectDisposedException>(call, "Polygon");
                }
            }
            Assert.Throws<ObjectDisposedException>(() => _ = dead.IslandCount);
            Assert.Throws<ObjectDisposedException>(() => dead.Measure());
            Assert.Throws<ObjectDisposedException>(() => dead.DeepestPoint(1));
            Assert.Throws<ObjectDisposedException>(() => dead.GetVertices(0, new Vector2[1]));
            // An edit would throw if a refused call had kept its lease.
            live.Clear();
        }

        public static void ASourceMayBeSharedButATargetMayNot()
        {
            using Polygon shared = Box(2, 1), own = new();
            using var query = shared.Handle.Read();
            foreach (Action call in CallsThatWrite(own, shared).Concat(CallsThatWrite(shared, shared)))
            {
                Assert.Throws<InvalidOperationException>(call, "another thread");
            }
            foreach (Action call in CallsThatWrite(shared, own))
            {
                own.Clear();
                call();
                AssertCorners(Corners(0, 0, 2, 1), own);
            }
        }

        private static Action[] CallsThatWrite(Polygon source, Polygon target) => new Action[]
        {
            () => source.Outline(0, 0, target),
            () => source.ConvexPieces(0, target),
            () => source.GetIsland(0, target),
            () => target.Combine(source, Operation.Union, 0),
        };

        // A ring may start at any of its corners.
        private static void AssertCorners(Vector2[] expected, Polygon polygon)
        {
            var actual = new Vector2[polygon.VertexCount];
            polygon.GetVertices(0, actual);
            int start = Math.Max(0, Array.IndexOf(actual, expected[0]));
            Assert.Sequence(expected, actual.Skip(start).Concat(actual.Take(start)).ToArray());
        }

        // The shoelace formula, so that no test leans on Measure.
        private static float[] SignedAreas(Polygon polygon) => Enumerable.Range(0, polygon.RingCount).Select(index =>
        {
            Ring ring = polygon.GetRing(index);
            var corners = new Vector2[ring.VertexCount];
            polygon.GetVertices(ring.FirstVertex, corners);
            return corners.Zip(corners.Skip(1).Append(corners[0]), (a, b) => (a.X * b.Y) - (a.Y * b.X)).Sum() / 2;
        }).ToArray();
    }
}
