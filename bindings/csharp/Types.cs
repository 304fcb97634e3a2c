// What a world reports, in Unity's space: left-handed, with angles in degrees.
using System;
using UnityEngine;

#pragma warning disable 169, 649 // The library fills in these fields.

namespace Wits
{
    public enum Passage { Walk, Sight, Shot, Light, Sound }

    /// <summary>More will be added.</summary>
    public enum EventType
    {
        Spotted, Lost, Forgot, Heard, StateChanged, Arrived, Unreachable, Stuck, Emitted, Rejected, Acted, Damaged, Healed,
        Died, Respawned, Said, ActionRequested, ActionCancelled, Hit, ScriptFailed, Reloaded, OwnerChanged,
    }

    /// <summary>Its texts can be read until the next step.</summary>
    public struct Event
    {
        public readonly EventType Type;
        public readonly float Amount;
        public readonly ulong Entity, Other, Ticket;
        readonly IntPtr name, from, to, text;
        readonly Native.Vec3 position;

        public string Name => Native.Text(name);
        public string From => Native.Text(from);
        public string To => Native.Text(to);
        public string Text => Native.Text(text);
        public Vector3 Position => position;
    }

    public struct Body
    {
        public readonly ulong Entity, UserData;
        readonly Native.Vec3 position;
        readonly float yaw;
        readonly Native.Vec3 velocity;
        public readonly float Radius, Height;
        readonly Native.Vec3 wantedVelocity;
        readonly float wantedYaw;

        public Vector3 Position => position;
        public float Angle => Native.ToDegrees(yaw);
        public Vector3 Velocity => velocity;
        public Vector3 WantedVelocity => wantedVelocity;
        public float WantedAngle => Native.ToDegrees(wantedYaw);
    }

    /// <summary>What a character shows of itself, for its animator.</summary>
    public struct Bearing
    {
        public string State, Label, Pose;
        public float Alert, Health, MaxHealth;
        public bool Dead;
        public int Phase;
    }
}
