using System;

namespace Polyhit
{
    /// <summary>A set of a body's own sides. They turn and flip with the body.</summary>
    [Flags]
    public enum Side
    {
        /// <summary>No side.</summary>
        None = (int)Native.PH_SIDE_NONE,

        /// <summary>The side that faces the body's -x.</summary>
        Left = (int)Native.PH_SIDE_LEFT,

        /// <summary>The side that faces the body's +x.</summary>
        Right = (int)Native.PH_SIDE_RIGHT,

        /// <summary>The side that faces the body's +y, or its -y where y points down.</summary>
        Top = (int)Native.PH_SIDE_TOP,

        /// <summary>The side opposite the top.</summary>
        Bottom = (int)Native.PH_SIDE_BOTTOM,

        /// <summary>All four sides.</summary>
        All = (int)Native.PH_SIDE_ALL,

        /// <summary>
        /// Only as a solid side: each face that leans toward the top at all, so a steep one-way ramp
        /// holds. It is not one of <see cref="All"/>.
        /// </summary>
        Upward = (int)Native.PH_SIDE_UPWARD,
    }

    /// <summary>How <see cref="HitSide"/> reads a normal.</summary>
    [Flags]
    public enum NormalOptions
    {
        /// <summary>The normal points out of the body, and y points up.</summary>
        None = 0,

        /// <summary>+y points down the screen, so the top faces -y.</summary>
        YDown = (int)Native.PH_Y_DOWN,

        /// <summary>The normal points into the body.</summary>
        Inward = (int)Native.PH_NORMAL_INWARD,
    }

    /// <summary>How a <see cref="Polygon"/> is filled, and which way is up.</summary>
    [Flags]
    public enum PolygonOptions
    {
        /// <summary>Solid rings fill what they wind around, holes cancel them, and y points up.</summary>
        None = 0,

        /// <summary>+y points down the screen, so the top faces -y.</summary>
        YDown = (int)Native.PH_Y_DOWN,

        /// <summary>Fill by the even-odd rule, for outlines whose holes are not marked.</summary>
        EvenOdd = (int)Native.PH_EVEN_ODD,
    }

    /// <summary>What <see cref="Scene.RaycastAll"/> and <see cref="Scene.Sweep"/> leave out.</summary>
    [Flags]
    public enum CastOptions
    {
        /// <summary>List every body's first hit.</summary>
        None = 0,

        /// <summary>See only what would block a mover: no triggers, and only a one-way body's solid faces.</summary>
        SolidOnly = (int)Native.PH_SOLID_ONLY,

        /// <summary>Stop at one hit.</summary>
        FirstOnly = (int)Native.PH_FIRST_ONLY,
    }

    /// <summary>The choices of a move.</summary>
    [Flags]
    public enum MoveOptions
    {
        /// <summary>Slide along solids, and ignore triggers.</summary>
        None = 0,

        /// <summary>Stop at the first solid.</summary>
        NoSlide = (int)Native.PH_NO_SLIDE,

        /// <summary>Leave through the one-way faces that the body is resting on.</summary>
        DropThrough = (int)Native.PH_DROP_THROUGH,

        /// <summary>Also list the triggers along the way, as hits that have <see cref="Hit.Crossed"/>.</summary>
        Triggers = (int)Native.PH_TRIGGERS,
    }

    /// <summary>The choices of a walk.</summary>
    [Flags]
    public enum WalkOptions
    {
        /// <summary>Keep the speed across the level on a slope, and ignore triggers.</summary>
        None = 0,

        /// <inheritdoc cref="MoveOptions.DropThrough"/>
        DropThrough = (int)Native.PH_DROP_THROUGH,

        /// <inheritdoc cref="MoveOptions.Triggers"/>
        Triggers = (int)Native.PH_TRIGGERS,

        /// <summary>Keep the speed along a slope, rather than the speed across the level.</summary>
        AlongGround = (int)Native.PH_ALONG_GROUND,

        /// <summary>Tell what would happen, and leave the scene as it is. It still needs the scene alone.</summary>
        DryRun = (int)Native.PH_DRY_RUN,

        /// <summary>
        /// In the air, let <see cref="Gait.CornerNudge"/> shift it up or down past the corner of a wall too.
        /// </summary>
        NudgeAcross = (int)Native.PH_NUDGE_ACROSS,
    }

    /// <summary>What <see cref="Polygon.Combine"/> keeps.</summary>
    public enum Operation
    {
        /// <summary>What is in either shape.</summary>
        Union = (int)Native.PH_UNION,

        /// <summary>What is in this shape and not in the other.</summary>
        Subtract = (int)Native.PH_SUBTRACT,

        /// <summary>What is in both shapes.</summary>
        Intersect = (int)Native.PH_INTERSECT,
    }

    /// <summary>Where a point is, relative to a polygon.</summary>
    public enum PointLocation
    {
        /// <summary>Not contained.</summary>
        Outside = Native.PH_OUTSIDE,

        /// <summary>Contained, and on no edge.</summary>
        Inside = Native.PH_INSIDE,

        /// <summary>Contained, and on an edge.</summary>
        Boundary = Native.PH_BOUNDARY,
    }
}
