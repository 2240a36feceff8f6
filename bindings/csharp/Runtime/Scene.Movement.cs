using System;
#if UNITY_5_3_OR_NEWER
using UnityEngine;
#else
using System.Numerics;
#endif

namespace Polyhit
{
    // Moving, walking and driving. Each makes one native call, however short its buffer is.
    public sealed unsafe partial class Scene
    {
        /// <summary>Frees a body if it starts in a solid, then moves it without passing through any.</summary>
        /// <param name="body">The mover.</param>
        /// <param name="motion">How far it would go with nothing in the way.</param>
        /// <param name="slide">Whether it goes on along what it hits, or stops there.</param>
        /// <returns>The mover's own sides that were blocked or pushed: the bottom, when it lands.</returns>
        public Side Move(BodyId body, Vector2 motion, bool slide = true)
        {
            Move(body, motion, Span<Hit>.Empty, out Side blocked, slide);
            return blocked;
        }

        /// <summary>Moves a body likewise, and lists what it hit in the order met.</summary>
        /// <param name="body">The mover.</param>
        /// <param name="motion">How far it would go with nothing in the way.</param>
        /// <param name="buffer">Receives as many hits as fit. Its length does not affect the move.</param>
        /// <param name="blocked">The mover's own sides that were blocked or pushed.</param>
        /// <param name="slide">Whether it goes on along what it hits, or stops there.</param>
        public QueryResults<Hit> Move(
            BodyId body, Vector2 motion, Span<Hit> buffer, out Side blocked, bool slide = true) =>
            Move(body, motion, buffer, out blocked, slide ? MoveOptions.None : MoveOptions.NoSlide);

        /// <summary>Moves a body likewise, with more choices.</summary>
        /// <inheritdoc cref="Move(BodyId, Vector2, bool)" path="/returns"/>
        public Side Move(BodyId body, Vector2 motion, MoveOptions options)
        {
            Move(body, motion, Span<Hit>.Empty, out Side blocked, options);
            return blocked;
        }

        /// <summary>Moves a body with more choices, and lists what it hit in the order met.</summary>
        /// <param name="body">The mover.</param>
        /// <param name="motion">How far it would go with nothing in the way.</param>
        /// <param name="buffer">Receives as many hits as fit. Its length does not affect the move.</param>
        /// <param name="blocked">The mover's own sides that were blocked or pushed.</param>
        /// <param name="options">How it treats solids, one-way faces and triggers.</param>
        public QueryResults<Hit> Move(
            BodyId body, Vector2 motion, Span<Hit> buffer, out Side blocked, MoveOptions options)
        {
            var (dx, dy) = motion;
            using var self = handle.Write();
            fixed (Hit* first = buffer)
            {
                uint sides;
                int total = Native.ph_scene_move(
                    self.Pointer, body.Value, dx, dy, (uint)options, &sides, (ph_hit*)first, (nuint)buffer.Length);
                Status.Check(total, Status.MoveRule);
                blocked = (Side)sides;
                return new QueryResults<Hit>(buffer, total);
            }
        }

        /// <summary>A walker's gait, or null for any other body.</summary>
        public Gait? GetGait(BodyId body)
        {
            using var self = handle.Read();
            ph_gait gait = default;
            int status = Status.Check(Native.ph_scene_get_gait(self.Pointer, body.Value, &gait));
            return status == Native.PH_HIT ? Gait.FromNative(gait) : null;
        }

        /// <summary>Makes a body a walker, or changes how it walks.</summary>
        /// <exception cref="ArgumentException">
        /// A number is not finite, a length or the slope is negative, or the slope is a quarter turn or more.
        /// </exception>
        public void SetGait(BodyId body, in Gait gait)
        {
            using var self = handle.Write();
            ph_gait given = gait.ToNative();
            Status.Check(Native.ph_scene_set_gait(self.Pointer, body.Value, &given), Status.GaitRule);
        }

        /// <summary>Makes a walker a plain body again, which <see cref="Drive"/> neither carries nor pushes.</summary>
        public void ClearGait(BodyId body)
        {
            using var self = handle.Write();
            Status.Check(Native.ph_scene_set_gait(self.Pointer, body.Value, null));
        }

        /// <summary>How the latest walk or drive left a walker, or null for any other body.</summary>
        public Footing? GetFooting(BodyId body)
        {
            using var self = handle.Read();
            ph_footing footing = default;
            int status = Status.Check(Native.ph_scene_get_footing(self.Pointer, body.Value, &footing));
            return status == Native.PH_HIT ? new Footing(footing) : null;
        }

        /// <summary>Moves a platformer's character for one frame, over slopes and stairs.</summary>
        /// <param name="body">The walker. Any other body becomes one, with the default <see cref="Gait"/>.</param>
        /// <param name="motion">Its velocity, gravity included, times the length of the frame.</param>
        /// <param name="options">How it treats slopes and one-way faces, and whether it only looks ahead.</param>
        /// <returns>Where it ends, and on what.</returns>
        public Footing Walk(BodyId body, Vector2 motion, WalkOptions options = WalkOptions.None)
        {
            Walk(body, motion, Span<Hit>.Empty, out Footing footing, options);
            return footing;
        }

        /// <summary>Walks a body likewise, and lists what it hit. If it stands, its ground comes last.</summary>
        /// <param name="body">The walker. Any other body becomes one, with the default <see cref="Gait"/>.</param>
        /// <param name="motion">Its velocity, gravity included, times the length of the frame.</param>
        /// <param name="buffer">Receives as many hits as fit. Its length does not affect the walk.</param>
        /// <param name="footing">Where it ends, and on what.</param>
        /// <param name="options">How it treats slopes, one-way faces and triggers.</param>
        public QueryResults<Hit> Walk(
            BodyId body, Vector2 motion, Span<Hit> buffer, out Footing footing, WalkOptions options = WalkOptions.None)
        {
            var (dx, dy) = motion;
            using var self = handle.Write();
            fixed (Hit* first = buffer)
            {
                ph_footing reached = default;
                int total = Native.ph_scene_walk(
                    self.Pointer, body.Value, dx, dy, (uint)options, &reached, (ph_hit*)first, (nuint)buffer.Length);
                Status.Check(total, Status.WalkRule);
                footing = new Footing(reached);
                return new QueryResults<Hit>(buffer, total);
            }
        }

        /// <summary>
        /// Takes a lift, door or crusher to a new place, carrying the walkers on it and pushing those in
        /// its way. Each of them is the <see cref="Hit.OtherBody"/> of one hit.
        /// </summary>
        /// <param name="body">The body to drive. It always arrives.</param>
        /// <param name="to">Where it ends.</param>
        /// <param name="buffer">Receives as many hits as fit. Its length does not affect the drive.</param>
        public QueryResults<Hit> Drive(BodyId body, in ShapeTransform to, Span<Hit> buffer = default)
        {
            using var self = handle.Write();
            ph_transform matrix = to.ToNative();
            fixed (Hit* first = buffer)
            {
                int total = Native.ph_scene_drive(
                    self.Pointer, body.Value, &matrix, (ph_hit*)first, (nuint)buffer.Length);
                return new QueryResults<Hit>(buffer, Status.Check(total));
            }
        }

        /// <summary>Lists the hits that did not fit in the buffer of the latest move, walk or drive.</summary>
        /// <param name="buffer">Receives as many of them as fit. They stay until the next such call.</param>
        public QueryResults<Hit> GetRemainingHits(Span<Hit> buffer)
        {
            using var self = handle.Read();
            fixed (Hit* first = buffer)
            {
                int total = Native.ph_scene_remaining_hits(self.Pointer, (ph_hit*)first, (nuint)buffer.Length);
                return new QueryResults<Hit>(buffer, Status.Check(total));
            }
        }
    }
}
