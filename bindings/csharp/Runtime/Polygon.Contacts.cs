using System;
#if UNITY_5_3_OR_NEWER
using UnityEngine;
#else
using System.Numerics;
#endif

namespace Polyhit
{
    // Queries against the outline: the parts of edges that have fill on one side only.
    public sealed unsafe partial class Polygon
    {
        /// <summary>Finds the outline's nearest point. Its distance is negative from inside.</summary>
        /// <param name="point">A world point.</param>
        /// <param name="transform">Places the polygon.</param>
        /// <param name="maxDistance">
        /// The farthest outside that counts, which makes this a circle test. A negative one asks for that depth.
        /// </param>
        /// <returns>Null if the outline is farther, or there is none.</returns>
        /// <exception cref="ArgumentException">A number is not finite.</exception>
        /// <exception cref="LimitExceededException">The shape is too intricate, or the answer too large.</exception>
        public Hit? Closest(
            Vector2 point, in ShapeTransform transform = default, float maxDistance = float.PositiveInfinity)
        {
            var (x, y) = point;
            using var self = Handle.Read();
            ph_transform matrix;
            ph_hit hit = default;
            int status = Native.ph_polygon_closest(self.Pointer, transform.ToPointer(&matrix), x, y, maxDistance, &hit);
            return Hit.From(Status.Check(status), hit);
        }

        /// <summary>The side at the outline's nearest point, for a contact point that has no normal.</summary>
        /// <returns><see cref="Side.None"/> if there is no outline, or <see cref="Closest"/> would throw.</returns>
        public Side SideAt(Vector2 point, in ShapeTransform transform = default)
        {
            var (x, y) = point;
            using var self = Handle.Read();
            ph_transform matrix;
            return (Side)Native.ph_polygon_hit_side(self.Pointer, transform.ToPointer(&matrix), x, y);
        }

        /// <summary>Moves a point or a circle, and finds where it first meets the outline.</summary>
        /// <param name="origin">Where it starts.</param>
        /// <param name="motion">From the start to the end. Its length is the length of the ray.</param>
        /// <param name="transform">Places the polygon.</param>
        /// <param name="radius">The circle's radius, or 0 for a point.</param>
        /// <returns>Null for a miss.</returns>
        /// <inheritdoc cref="Closest" path="/exception"/>
        public Hit? Raycast(Vector2 origin, Vector2 motion, in ShapeTransform transform = default, float radius = 0)
        {
            var ((x, y), (dx, dy)) = (origin, motion);
            using var self = Handle.Read();
            ph_transform matrix;
            ph_hit hit = default;
            int status = Native.ph_polygon_raycast(
                self.Pointer, transform.ToPointer(&matrix), x, y, dx, dy, radius, &hit);
            return Hit.From(Status.Check(status, Status.RadiusRule), hit);
        }

        /// <summary>Whether the two shapes share a point: they touch, cross, or one is inside the other.</summary>
        /// <returns>False also if a transform is not finite, for which <see cref="Contact"/> throws.</returns>
        public bool Overlaps(Polygon other) => Overlaps(default, other, default);

        /// <inheritdoc cref="Overlaps(Polygon)"/>
        public bool Overlaps(in ShapeTransform transform, Polygon other, in ShapeTransform otherTransform)
        {
            using var a = Handle.Read();
            using var b = Read(other, nameof(other));
            ph_transform aMatrix, bMatrix;
            return Native.ph_polygon_overlaps(
                a.Pointer, transform.ToPointer(&aMatrix), b.Pointer, otherTransform.ToPointer(&bMatrix)) != 0;
        }

        /// <summary>
        /// Finds where another polygon touches this one. In an overlap, moving the other by
        /// <c>Normal * -Distance</c> is the shortest way to free the whole of it.
        /// </summary>
        /// <param name="transform">Places this polygon, the one that is hit.</param>
        /// <param name="other">The polygon that hits it.</param>
        /// <param name="otherTransform">Places the other.</param>
        /// <param name="maxDistance">The widest gap that counts. A negative one asks for that much overlap.</param>
        /// <returns>Null if the gap is wider.</returns>
        /// <inheritdoc cref="Closest" path="/exception"/>
        public Hit? Contact(
            in ShapeTransform transform, Polygon other, in ShapeTransform otherTransform, float maxDistance = 0)
        {
            using var a = Handle.Read();
            using var b = Read(other, nameof(other));
            ph_transform aMatrix, bMatrix;
            ph_hit hit = default;
            int status = Native.ph_polygon_contact(
                a.Pointer, transform.ToPointer(&aMatrix), b.Pointer, otherTransform.ToPointer(&bMatrix),
                maxDistance, &hit);
            return Hit.From(Status.Check(status), hit);
        }

        /// <summary>Moves another polygon, and finds where it first hits this one.</summary>
        /// <param name="transform">Places this polygon, which stays still.</param>
        /// <param name="other">The polygon that moves.</param>
        /// <param name="otherTransform">Where the other starts.</param>
        /// <param name="otherMotion">How far the other moves.</param>
        /// <returns>Null for a miss.</returns>
        /// <inheritdoc cref="Closest" path="/exception"/>
        public Hit? Sweep(
            in ShapeTransform transform, Polygon other, in ShapeTransform otherTransform, Vector2 otherMotion)
        {
            var (dx, dy) = otherMotion;
            using var a = Handle.Read();
            using var b = Read(other, nameof(other));
            ph_transform aMatrix, bMatrix;
            ph_hit hit = default;
            int status = Native.ph_polygon_sweep(
                a.Pointer, transform.ToPointer(&aMatrix), b.Pointer, otherTransform.ToPointer(&bMatrix),
                dx, dy, &hit);
            return Hit.From(Status.Check(status), hit);
        }

        /// <summary>Whether another polygon is not empty and lies wholly in this one, to within rounding.</summary>
        /// <inheritdoc cref="Overlaps(Polygon)" path="/returns"/>
        public bool Covers(Polygon other) => Covers(default, other, default);

        /// <inheritdoc cref="Covers(Polygon)"/>
        public bool Covers(in ShapeTransform transform, Polygon other, in ShapeTransform otherTransform)
        {
            using var a = Handle.Read();
            using var b = Read(other, nameof(other));
            ph_transform aMatrix, bMatrix;
            return Native.ph_polygon_covers(
                a.Pointer, transform.ToPointer(&aMatrix), b.Pointer, otherTransform.ToPointer(&bMatrix)) != 0;
        }

        /// <summary>
        /// Lists the contact manifold, deepest first. A box on a floor gives the two ends of the span
        /// that they share, and a ball in a V gives one place for each wall.
        /// </summary>
        /// <param name="transform">Places this polygon, which the points are on.</param>
        /// <param name="other">The polygon that hits it.</param>
        /// <param name="otherTransform">Places the other.</param>
        /// <param name="buffer">Receives as many as fit.</param>
        /// <param name="maxDistance">The widest gap that counts as a contact.</param>
        /// <inheritdoc cref="Closest" path="/exception"/>
        public QueryResults<Hit> FindContactPoints(
            in ShapeTransform transform, Polygon other, in ShapeTransform otherTransform,
            Span<Hit> buffer, float maxDistance = 0)
        {
            using var a = Handle.Read();
            using var b = Read(other, nameof(other));
            ph_transform aMatrix, bMatrix;
            fixed (Hit* first = buffer)
            {
                int total = Native.ph_polygon_contact_points(
                    a.Pointer, transform.ToPointer(&aMatrix), b.Pointer, otherTransform.ToPointer(&bMatrix),
                    maxDistance, (ph_hit*)first, (nuint)buffer.Length);
                return new QueryResults<Hit>(buffer, Status.Check(total));
            }
        }

        /// <summary>Moves and turns both polygons, and finds their first touch.</summary>
        /// <param name="transform">Where this polygon starts.</param>
        /// <param name="motion">How this polygon moves. The default is not at all.</param>
        /// <param name="other">The polygon that hits it.</param>
        /// <param name="otherTransform">Where the other starts.</param>
        /// <param name="otherMotion">How the other moves.</param>
        /// <returns>The point, normal and sides at that moment, or null for a miss.</returns>
        /// <exception cref="ArgumentException">A number is not finite.</exception>
        /// <exception cref="LimitExceededException">One turns more than 16 times, or is too intricate.</exception>
        public Hit? Impact(
            in ShapeTransform transform, in ShapeMotion motion,
            Polygon other, in ShapeTransform otherTransform, in ShapeMotion otherMotion)
        {
            using var a = Handle.Read();
            using var b = Read(other, nameof(other));
            ph_transform aMatrix, bMatrix;
            ph_motion aMotion = motion.ToNative(), bMotion = otherMotion.ToNative();
            ph_hit hit = default;
            int status = Native.ph_polygon_impact(
                a.Pointer, transform.ToPointer(&aMatrix), &aMotion,
                b.Pointer, otherTransform.ToPointer(&bMatrix), &bMotion, &hit);
            return Hit.From(Status.Check(status), hit);
        }

        /// <summary>Leases a polygon that was passed as an argument.</summary>
        internal static NativeHandle<ph_polygon>.Lease Read(Polygon polygon, string parameter) =>
            (polygon ?? throw new ArgumentNullException(parameter)).Handle.Read();
    }
}
