using System;
using System.Collections.Generic;
using System.Numerics;
using static Polyhit.Tests.Shapes;

namespace Polyhit.Tests
{
    internal static class WalkerTests
    {
        public static void AGaitIsKeptUntilClearedAndABadOneIsRefused()
        {
            using var scene = new Scene();
            BodyId hero = AddBox(scene, 0, 0, 1, 1);
            Assert.True(scene.GetGait(hero) is null && scene.GetFooting(hero) is null);

            scene.SetGait(hero, new Gait(V(-1, 0), maxSlope: 0.5f, stepHeight: 2, cornerNudge: 3));
            Assert.Throws<ArgumentException>(() => scene.SetGait(hero, new Gait(maxSlope: 45)), "radians");
            Assert.Throws<ArgumentException>(() => scene.SetGait(hero, new Gait(V(float.NaN, 1))), "SetGait");
            Gait kept = scene.GetGait(hero)!.Value;
            Assert.Equal((V(-1, 0), 0.5f, 2f, 3f), (kept.Up, kept.MaxSlope, kept.StepHeight, kept.CornerNudge));

            scene.ClearGait(hero);
            Assert.True(scene.GetGait(hero) is null && scene.GetFooting(hero) is null);
            scene.SetGait(hero, default);
            Assert.True(scene.GetGait(hero)?.StepHeight == 0 && scene.GetFooting(hero)?.Stands == false);
        }

        public static void AWalkerClimbsAStairAndStopsAtAWall()
        {
            using var scene = new Scene();
            AddBox(scene, -9, -1, 18, 1);
            AddBox(scene, 6, 0, 1, 9);
            BodyId stair = AddBox(scene, 2, 0, 7, 0.25f), hero = AddBox(scene, 0, 0, 1, 1);
            Assert.Near(1, scene.Walk(hero, V(8, -1)).Position.X);

            scene.SetGait(hero, new Gait(stepHeight: 0.3f));
            QueryResults<Hit> hits = scene.Walk(hero, V(8, -1), new Hit[8], out Footing walked);
            Assert.Equal(stair, hits[hits.Count - 1].Body);
            foreach (Footing footing in new[] { walked, scene.GetFooting(hero)!.Value })
            {
                Assert.Equal((true, stair, false), (footing.Stands, footing.Ground, footing.Crushed));
                Assert.Equal(Side.Bottom | Side.Right, footing.Sides);
                Assert.Near(0, Vector2.Distance(V(5, 0.25f), footing.Position));
                Assert.Near(0, Vector2.Distance(V(0, 1), footing.Normal));
            }

            Footing jumped = scene.Walk(hero, V(0, 1));
            Assert.Equal((false, BodyId.None, Side.None), (jumped.Stands, jumped.Ground, jumped.Sides));
        }

        public static void ADryRunTellsBothWaysToMeasureASlope()
        {
            using var scene = new Scene();
            using var slope = new Polygon(new[] { V(0, 0), V(16, 0), V(16, 12) });
            scene.Add(slope);
            BodyId hero = AddBox(scene, 3, 3, 1, 1);
            Assert.Near(6.75f, scene.Walk(hero, V(5, -1), WalkOptions.DryRun).Position.Y);
            Assert.Near(6, scene.Walk(hero, V(5, -1), WalkOptions.DryRun | WalkOptions.AlongGround).Position.Y);
            Assert.Equal(At(3, 3), scene.GetTransform(hero));
        }

        public static void MoversAndWalkersDropThroughWhenAsked()
        {
            using var scene = new Scene();
            scene.SetSolidSides(AddBox(scene, -9, -1, 18, 1), Side.Top);
            BodyId mover = AddBox(scene, 0, 1, 1, 1), walker = AddBox(scene, 5, 1, 1, 1);
            Assert.Equal(Side.Bottom, scene.Move(mover, V(2, -2), MoveOptions.NoSlide));
            Assert.True(scene.Walk(walker, V(0, -2)).Stands);

            Assert.Equal(Side.None, scene.Move(mover, V(0, -3), MoveOptions.DropThrough));
            Assert.False(scene.Walk(walker, V(0, -3), WalkOptions.DropThrough).Stands);
            Assert.True(IsAt(scene, mover, 1, -3) && IsAt(scene, walker, 5, -3));
        }

        public static void UpwardMakesASteepFaceSolid()
        {
            using var scene = new Scene();
            using var slope = new Polygon(new[] { V(0, 0), V(4, 0), V(4, 12) });
            BodyId ramp = scene.Add(slope), mover = AddBox(scene, 1, 9, 1, 1);
            scene.SetSolidSides(ramp, Side.Upward);
            Assert.Equal(Side.Upward, scene.GetSolidSides(ramp));
            scene.Move(mover, V(0, -5), slide: false);
            Assert.True(IsAt(scene, mover, 1, 6));
        }

        public static void AMoveOrWalkHappensOnceThoughItsBufferIsFull()
        {
            using var scene = new Scene();
            BodyId near = AddBox(scene, 2, 0, 1, 1), far = AddBox(scene, 5, 0, 1, 1), hero = AddBox(scene, 0, 0, 1, 1);
            scene.SetSolidSides(near, Side.None);
            scene.SetSolidSides(far, Side.None);

            QueryResults<Hit> hits = scene.Move(hero, V(9, 0), new Hit[1], out _, MoveOptions.Triggers);
            Assert.Equal((1, 2, near, true), (hits.Count, hits.Total, hits[0].Body, hits[0].Crossed));
            Assert.True(IsAt(scene, hero, 9, 0));

            hits = scene.Walk(hero, V(-9, 0), new Hit[1], out _, WalkOptions.Triggers);
            Assert.Equal((1, 2, far, true), (hits.Count, hits.Total, hits[0].Body, hits[0].Crossed));
            Assert.True(IsAt(scene, hero, 0, 0));
        }

        public static void TheHitsThatDidNotFitRemain()
        {
            using var scene = new Scene();
            BodyId floor = AddBox(scene, -9, -1, 999, 1), hero = AddBox(scene, 0, 0, 1, 1);
            for (int i = 1; i <= 300; i++)
            {
                scene.SetSolidSides(AddBox(scene, 2 * i, 0, 1, 1), Side.None);
            }

            QueryResults<Hit> first = scene.Walk(hero, V(700, -1), new Hit[64], out _, WalkOptions.Triggers);
            Assert.Equal((true, 301), (first.IsTruncated, first.Total));
            QueryResults<Hit> rest = scene.GetRemainingHits(new Hit[first.Total - first.Count]);
            Assert.Equal((false, 237, floor), (rest.IsTruncated, rest.Count, rest[236].Body));
            Assert.True(rest[0].Crossed && rest[0].Distance > first[63].Distance);
        }

        public static void ANudgeAcrossEntersAPassageThatItOnlyJustMissed()
        {
            using var scene = new Scene();
            AddBox(scene, 1, -9, 8, 9);
            AddBox(scene, 1, 1, 8, 8);
            BodyId hero = AddBox(scene, 0, -0.125f, 1, 1);
            scene.SetGait(hero, new Gait(cornerNudge: 0.25f));
            Assert.Near(0, scene.Walk(hero, V(0.5f, -0.01f), WalkOptions.DryRun).Position.X);
            Assert.Near(0.5f, scene.Walk(hero, V(0.5f, -0.01f), WalkOptions.NudgeAcross).Position.X);
        }

        public static void ADriveHappensOnceAndCarriesRidersThatItCannotList()
        {
            using var scene = new Scene();
            BodyId lift = AddBox(scene, 0, -1, 9, 1);
            BodyId first = AddBox(scene, 1, 0, 1, 1), second = AddBox(scene, 4, 0, 1, 1);
            scene.Walk(first, V(0, -1));
            scene.Walk(second, V(0, -1));

            // A second drive to the same place would move nobody, and so list nobody.
            QueryResults<Hit> hits = scene.Drive(lift, At(3, 4), new Hit[1]);
            Assert.Equal((1, 2, lift, first), (hits.Count, hits.Total, hits[0].Body, hits[0].OtherBody));
            Assert.True(hits[0].Carried && IsAt(scene, second, 7, 5));
            Assert.Equal(2, scene.Drive(lift, default).Total);
            Assert.True(IsAt(scene, second, 4, 1));
        }

        public static void ACrusherFlagsTheHitAndTheFooting()
        {
            using var scene = new Scene();
            AddBox(scene, -20, -1, 40, 1);
            BodyId crusher = AddBox(scene, -20, 2, 40, 2), hero = AddBox(scene, 0, 0, 1, 1);
            scene.Walk(hero, V(0, -1));
            Hit hit = scene.Drive(crusher, At(-20, 0.5f), new Hit[1])[0];
            Assert.Equal((true, false, true), (hit.Crushed, hit.Carried, scene.GetFooting(hero)!.Value.Crushed));
        }

        public static void BadInputIsNamed()
        {
            var scene = new Scene();
            BodyId hero = AddBox(scene, 0, 0, 1, 1);
            Assert.Throws<ArgumentException>(() => scene.Walk(hero, V(float.NaN, 0)), "Walk failed");
            Assert.Throws<ArgumentException>(() => scene.Walk(hero, default, (WalkOptions)8), "WalkOptions");
            Assert.Throws<ArgumentException>(() => scene.Move(hero, default, (MoveOptions)64), "MoveOptions");
            scene.Remove(hero);
            Assert.Throws<KeyNotFoundException>(() => scene.Drive(hero, default), "Drive failed");
            Assert.Throws<KeyNotFoundException>(() => scene.GetGait(hero));
            Assert.Throws<KeyNotFoundException>(() => scene.GetFooting(hero));
            Assert.Throws<KeyNotFoundException>(() => scene.ClearGait(hero));
            scene.Dispose();
            Assert.Throws<ObjectDisposedException>(() => scene.Walk(hero, default));
        }

        private static bool IsAt(Scene scene, BodyId body, float x, float y) =>
            Vector2.Distance(V(x, y), scene.GetTransform(body).Position) < 1e-3;
    }
}
