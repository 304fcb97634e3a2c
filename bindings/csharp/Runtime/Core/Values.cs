// The small values that the binding passes around.
using System;

namespace Wits.Core
{
    /// <summary>A position or direction in metres, right-handed with Y up, as in glTF and Godot.</summary>
    public struct Vec3
    {
        public float X, Y, Z;

        public Vec3(float x, float y, float z) { X = x; Y = y; Z = z; }

        public static Vec3 operator +(Vec3 a, Vec3 b) => new Vec3(a.X + b.X, a.Y + b.Y, a.Z + b.Z);
        public static Vec3 operator -(Vec3 a, Vec3 b) => new Vec3(a.X - b.X, a.Y - b.Y, a.Z - b.Z);
        public static Vec3 operator *(Vec3 a, float k) => new Vec3(a.X * k, a.Y * k, a.Z * k);

        /// <summary>Returns the vector as JSON.</summary>
        public override string ToString() => FormattableString.Invariant($"[{X:R}, {Y:R}, {Z:R}]");
    }

    /// <summary>The position and facing of an entity that the game moves. A yaw of 0 faces +Z, and π/2 faces +X.</summary>
    public struct EntityPose
    {
        public ulong Entity;
        public Vec3 Position;
        public float Yaw;
    }

    /// <summary>Identifies a queued command. A command that a node sends has none.</summary>
    public struct Ticket
    {
        /// <summary>What a Rejected event reports as its Ticket.</summary>
        public ulong Number;
        /// <summary>For a spawn, the id of the new entity, which exists after the next step.</summary>
        public ulong Entity;
    }

    /// <summary>The target of a shot or a throw: an entity's id, or a point.</summary>
    public struct Aim
    {
        internal ulong entity;
        internal Vec3 point;

        public static implicit operator Aim(ulong entity) => new Aim { entity = entity };
        public static implicit operator Aim(Vec3 point) => new Aim { point = point };
    }

    /// <summary>One side of a relation: an entity's id, or the name of a team.</summary>
    public struct Party
    {
        ulong entity;
        string team;

        public static implicit operator Party(ulong entity) => new Party { entity = entity };
        public static implicit operator Party(string team) => new Party { team = team };

        internal Native.Party ToNative() => new Native.Party { entity = entity, team = Utf8.Argument(team) };
    }

    public enum ValueKind { None, Boolean, Integer, Number, Text, Vector, Entity }

    /// <summary>A blackboard value. A property for another kind is false, zero or empty.</summary>
    public struct Value
    {
        Native.Value plain;
        string text;

        internal Value(Native.Value native)
        {
            plain = native;
            text = Utf8.Text(native.text);
        }

        public ValueKind Kind => plain.type;
        public bool Boolean => Kind == ValueKind.Boolean && plain.integer != 0;
        public long Integer => Kind == ValueKind.Integer ? plain.integer : 0;
        /// <summary>The number, or the integer.</summary>
        public double Number => plain.number;
        public string Text => text ?? "";
        public Vec3 Vector => plain.vector;
        public ulong Entity => plain.entity;
        /// <summary>Whether an NPC finds the entity at its last known position, and not at its true one.</summary>
        public bool IsSensed => plain.sensed != 0;

        public static implicit operator Value(bool value) => Of(new Native.Value { type = ValueKind.Boolean, integer = value ? 1 : 0 });
        public static implicit operator Value(long value) => Of(new Native.Value { type = ValueKind.Integer, integer = value, number = value });
        public static implicit operator Value(double value) => Of(new Native.Value { type = ValueKind.Number, number = value });
        public static implicit operator Value(Vec3 value) => Of(new Native.Value { type = ValueKind.Vector, vector = value });
        public static implicit operator Value(string value) =>
            new Value { plain = new Native.Value { type = value != null ? ValueKind.Text : ValueKind.None }, text = value };
        /// <summary>An unsigned long may be a count or an entity's id, so it must be cast to long or passed to OfEntity.</summary>
        [Obsolete("Use Value.OfEntity for an entity, or cast a count to long.", true)]
        public static implicit operator Value(ulong value) => throw new InvalidCastException();
        public static implicit operator Value(int value) => (long)value;
        public static implicit operator Value(uint value) => (long)value;
        public static Value OfEntity(ulong entity) => Of(new Native.Value { type = ValueKind.Entity, entity = entity });
        public static Value Sensed(ulong entity) => Of(new Native.Value { type = ValueKind.Entity, entity = entity, sensed = 1 });

        static Value Of(Native.Value plain) => new Value { plain = plain };

        internal Native.Value ToNative()
        {
            Native.Value native = plain;
            native.text = Kind == ValueKind.Text ? Utf8.Argument(text) : IntPtr.Zero;
            return native;
        }
    }

    public partial struct Gait
    {
        public static implicit operator Gait(float speed) => new Gait { Speed = speed };
    }

    public partial struct Spot
    {
        internal Native.Spot ToNative() => new Native.Spot { who = Who, position = Position };
    }

    /// <summary>
    /// Something that happened during a step. It stays valid after later steps. The properties, such as Who and Action,
    /// say which types they are for, and share these fields.
    /// </summary>
    public partial struct SimEvent
    {
        public readonly WitsEventType Type;
        /// <summary>The entity that the event happened to, and the other one involved. Either may be 0.</summary>
        public readonly ulong Entity, Other;
        public readonly ulong Ticket;
        public readonly float Amount;
        public readonly Vec3 Position;
        /// <summary>A string that does not apply to the event's type is empty.</summary>
        public readonly string Name, From, To, Text, File;
        public readonly int Line;

        internal SimEvent(Native.Event native)
        {
            Type = native.type;
            Entity = native.entity;
            Other = native.other;
            Ticket = native.ticket;
            Amount = native.amount;
            Position = native.position;
            Name = Utf8.Text(native.name);
            From = Utf8.Text(native.from);
            To = Utf8.Text(native.to);
            Text = Utf8.Text(native.text);
            File = Utf8.Text(native.file);
            Line = native.line;
        }
    }

    /// <summary>How much of the debug view to draw: everything, only each NPC's state, or only view cones.</summary>
    public enum DebugStyle { Full, Minimal, Cones }

    /// <summary>A triangle fan around the first point, a line strip, a dashed one, or text above the only point.</summary>
    public enum DebugForm { Fill, Line, DashedLine, Label }

    /// <summary>An sRGB colour with straight alpha.</summary>
    public struct Rgba { public byte R, G, B, A; }

    /// <summary>One shape of the debug view. Its points are valid only while it is being drawn.</summary>
    public struct DebugShape
    {
        public DebugForm Form;
        public ulong Entity;
        public Rgba Color;
        public ArraySegment<Vec3> Points;
        public string Text;
    }
}
