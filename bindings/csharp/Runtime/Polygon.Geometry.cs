using System;
#if UNITY_5_3_OR_NEWER
using UnityEngine;
#else
using System.Numerics;
#endif

namespace Polyhit
{
    // New shapes from old, and their measures.
    public sealed unsafe partial class Polygon
    {
        /// <summary>How many separate parts the fill has, leaving out any radius and lines.</summary>
        /// <remarks>
        /// Parts that touch only at points are separate. They are found on first use, and kept until the next edit.
        /// </remarks>
        /// <exception cref="LimitExceededException">The shape is too intricate.</exception>
        public int IslandCount
        {
            get
            {
                using var self = Handle.Read();
                nuint count;
                Status.Check(Native.ph_polygon_count_islands(self.Pointer, &count));
                return (int)count;
            }
        }

        /// <summary>
        /// Writes the shape as the queries see it, transformed and then grown or shrunk. So one call
        /// repairs a shape, bakes a transform, offsets, strokes or simplifies.
        /// </summary>
        /// <remarks>
        /// The result is clean. It has no radius and no lines, and no ring crosses another or touches
        /// itself. Each island has a positive signed area and is followed by its holes, whose areas are
        /// negative. Parts thinner than rounding may vanish.
        /// </remarks>
        /// <param name="offset">How far to grow it, with round corners. A negative one shrinks it.</param>
        /// <param name="tolerance">
        /// How far the boundary may stray, to save vertices. That removes no island or hole. At 0 nothing
        /// is simplified, and no arc can be made.
        /// </param>
        /// <param name="destination">Its contents and its options are replaced. It may be this polygon.</param>
        /// <param name="transform">Places the polygon, before the offset.</param>
        /// <exception cref="ArgumentException">A number is not finite, or the tolerance is negative.</exception>
        /// <exception cref="LimitExceededException">
        /// The shape is too intricate, or its arcs would need too many vertices.
        /// </exception>
        public void Outline(float offset, float tolerance, Polygon destination, in ShapeTransform transform = default)
        {
            using var result = Write(destination, nameof(destination));
            using var self = Handle.ReadDuring(result);
            ph_transform matrix;
            Status.Check(
                Native.ph_polygon_outline(
                    self.Pointer, transform.ToPointer(&matrix), offset, tolerance, result.Pointer),
                Status.ToleranceRule);
        }

        /// <summary>Replaces this shape with its union, difference or intersection with another.</summary>
        /// <remarks>
        /// Its rings are clean, as for <see cref="Outline"/>, and lines with no width are clipped and follow them.
        /// Corners that stay on the boundary do not move and keep their z, and new ones have a z of 0. A body
        /// keeps the shape that it was given, so hand it the new one with <see cref="Scene.SetPolygon"/>.
        /// </remarks>
        /// <param name="other">The second shape. It may be this polygon.</param>
        /// <param name="operation">What to keep.</param>
        /// <param name="tolerance">How far edges may stray from the arcs of a radius. 0 allows no arc.</param>
        /// <param name="otherTransform">Takes the other shape into this one's own space.</param>
        /// <inheritdoc cref="Outline" path="/exception"/>
        public void Combine(
            Polygon other, Operation operation, float tolerance, in ShapeTransform otherTransform = default)
        {
            using var a = Handle.Write();
            using var b = (other ?? throw new ArgumentNullException(nameof(other))).Handle.ReadDuring(a);
            ph_transform matrix;
            Status.Check(
                Native.ph_polygon_combine(
                    a.Pointer, b.Pointer, otherTransform.ToPointer(&matrix), (uint)operation, tolerance),
                "The operation must be an Operation, and the tolerance must not be negative.");
        }

        /// <summary>Combines likewise, then drops the specks that this has made or changed.</summary>
        /// <remarks>Islands are removed first, and then holes are filled. Other specks stay, however small.</remarks>
        /// <param name="other">The second shape. It may be this polygon.</param>
        /// <param name="operation">What to keep.</param>
        /// <param name="tolerance">As for arcs. An island or hole is a speck if no disc this wide fits in it.</param>
        /// <param name="otherTransform">Takes the other shape into this one's own space.</param>
        /// <inheritdoc cref="Outline" path="/exception"/>
        public void CombineDroppingSpecks(
            Polygon other, Operation operation, float tolerance, in ShapeTransform otherTransform = default) =>
            Combine(other, (Operation)((uint)operation | Native.PH_DROP_SPECKS), tolerance, otherTransform);

        /// <summary>Writes convex rings that tile the fill with no overlap, leaving out any radius and lines.</summary>
        /// <remarks>
        /// Each ring has a positive signed area. Vertices keep their z, and are added only where edges cross.
        /// </remarks>
        /// <param name="maxVertices">The most in a ring: 3 gives a mesh, 8 suits Box2D, and 0 is no limit.</param>
        /// <param name="destination">Its contents and its options are replaced. It may be this polygon.</param>
        /// <exception cref="ArgumentException">The limit is negative, 1 or 2.</exception>
        /// <exception cref="LimitExceededException">The shape is too intricate.</exception>
        public void ConvexPieces(int maxVertices, Polygon destination)
        {
            using var result = Write(destination, nameof(destination));
            using var self = Handle.ReadDuring(result);
            Status.Check(
                Native.ph_polygon_convex_pieces(
                    self.Pointer, NotNegative(maxVertices, nameof(maxVertices)), result.Pointer),
                "maxVertices must be at least 3, or 0 for no limit.");
        }

        /// <summary>Writes one island with its holes. The result is clean, as for <see cref="Outline"/>.</summary>
        /// <param name="index">Below <see cref="IslandCount"/>. They are numbered from the largest area down.</param>
        /// <param name="destination">Its contents and its options are replaced. It may be this polygon.</param>
        /// <exception cref="ArgumentOutOfRangeException">There is no such island.</exception>
        /// <exception cref="LimitExceededException">The shape is too intricate.</exception>
        public void GetIsland(int index, Polygon destination)
        {
            using var result = Write(destination, nameof(destination));
            using var self = Handle.ReadDuring(result);
            Status.Check(Native.ph_polygon_get_island(self.Pointer, (uint)index, result.Pointer));
        }

        /// <summary>Measures the shape in the world: exact to rounding, and within 0.1% if it has a radius.</summary>
        /// <returns>Null if it has no area.</returns>
        /// <exception cref="ArgumentException">The transform is not finite.</exception>
        /// <exception cref="LimitExceededException">The shape is too intricate, or the answer too large.</exception>
        public Measures? Measure(in ShapeTransform transform = default)
        {
            using var self = Handle.Read();
            ph_transform matrix;
            ph_measures measures = default;
            int status = Native.ph_polygon_measure(self.Pointer, transform.ToPointer(&matrix), &measures);
            return Status.Check(status) == Native.PH_HIT ? new Measures(measures) : null;
        }

        /// <summary>Finds where a label goes: the point inside that is farthest from the boundary.</summary>
        /// <param name="tolerance">How far its depth may fall short of the greatest. It must be above 0.</param>
        /// <returns>Null if the shape has no area.</returns>
        /// <exception cref="ArgumentException">The tolerance is not finite, or not above 0.</exception>
        /// <exception cref="LimitExceededException">The shape is too intricate for that tolerance.</exception>
        public DeepestPoint? DeepestPoint(float tolerance)
        {
            using var self = Handle.Read();
            Vector3 found = default;
            int status = Status.Check(
                Native.ph_polygon_deepest_point(self.Pointer, tolerance, (float*)&found),
                "The tolerance must be above 0.");
            var (x, y, depth) = found;
            return status == Native.PH_HIT ? new DeepestPoint(new Vector2(x, y), depth) : null;
        }

        /// <summary>Leases a polygon that was passed as an argument, to be replaced.</summary>
        internal static NativeHandle<ph_polygon>.Lease Write(Polygon polygon, string parameter) =>
            (polygon ?? throw new ArgumentNullException(parameter)).Handle.Write();
    }
}
