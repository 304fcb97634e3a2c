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

    /// <summary>It may be kept. A text that does not apply is empty.</summary>
    public struct Event
    {
        readonly Native.Event told;

        // The library lets go of these two at its next step. Most events have neither, and so make no garbage.
        public readonly string Text, File;

        internal Event(Native.Event told)
        {
            this.told = told;
            Text = Native.Text(told.text);
            File = Native.Text(told.file);
        }

        public EventType Type => told.type;
        public float Amount => told.amount;
        public ulong Entity => told.entity;
        public ulong Other => told.other;
        public ulong Ticket => told.ticket;
        public string Name => Native.Text(told.name);
        public string From => Native.Text(told.from);
        public string To => Native.Text(told.to);
        public Vector3 Position => told.position;
        public int Line => told.line;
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
