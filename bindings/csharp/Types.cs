// The data that a world reports, in Unity's coordinate system: left-handed, in metres, with angles in degrees.
using System;
using UnityEngine;

#pragma warning disable 169, 649 // The library fills in these fields.

namespace Wits
{
    /// <summary>A collision channel: something that an obstacle can block.</summary>
    public enum Passage { Walk, Sight, Shot, Light, Sound }

    /// <summary>The type of an event, as in wits/events.hpp. Later releases may add values.</summary>
    public enum EventType
    {
        Spotted, Lost, Forgot, Heard, StateChanged, Arrived, Unreachable, Stuck, Emitted, Rejected, Acted, Damaged, Healed,
        Died, Respawned, Said, ActionRequested, ActionCancelled, Hit, ScriptFailed, Reloaded, OwnerChanged,
    }

    /// <summary>
    /// Something that happened during a step. It stays valid after later steps. A string that does not apply to the
    /// event's type is empty.
    /// </summary>
    public struct Event
    {
        readonly Native.Event told;

        /// <summary>
        /// Text is the spoken text, a message, or a custom event's payload as JSON. File is the source file of a
        /// rejected command, a script error or a reloaded document. Both are copied, because the library frees them at
        /// its next step. Most events have neither, and so allocate nothing.
        /// </summary>
        public readonly string Text, File;

        internal Event(Native.Event told)
        {
            this.told = told;
            Text = Native.Text(told.text);
            File = Native.Text(told.file);
        }

        public EventType Type => told.type;
        /// <summary>The amount of damage or healing, or the strength of a noise.</summary>
        public float Amount => told.amount;
        /// <summary>The entity that the event happened to.</summary>
        public ulong Entity => told.entity;
        /// <summary>The perceived entity, the target of an action, or the attacker or healer; 0 if none.</summary>
        public ulong Other => told.other;
        /// <summary>The ticket of a rejected command or a requested action, or the new owner's peer id.</summary>
        public ulong Ticket => told.ticket;
        /// <summary>The noise type, transition reason, custom event name, action, damage type or speech type.</summary>
        public string Name => Native.Text(told.name);
        /// <summary>For StateChanged, the previous state.</summary>
        public string From => Native.Text(told.from);
        /// <summary>For StateChanged, the new state.</summary>
        public string To => Native.Text(told.to);
        /// <summary>The perceived position, or where an action is aimed.</summary>
        public Vector3 Position => told.position;
        /// <summary>The line in File, counted from 1, or 0 if it is unknown.</summary>
        public int Line => told.line;
    }

    /// <summary>The pose and size of an entity after a step.</summary>
    public struct Body
    {
        /// <summary>The entity's id, and the value that was passed to World.Spawn.</summary>
        public readonly ulong Entity, UserData;
        readonly Native.Vec3 position;
        readonly float yaw;
        readonly Native.Vec3 velocity;
        public readonly float Radius, Height;
        readonly Native.Vec3 wantedVelocity;
        readonly float wantedYaw;

        public Vector3 Position => position;
        /// <summary>The rotation about Y in degrees, as in eulerAngles.y.</summary>
        public float Angle => Native.ToDegrees(yaw);
        /// <summary>The velocity, in metres per second.</summary>
        public Vector3 Velocity => velocity;
        /// <summary>For a body that the game moves, the velocity that Wits requests.</summary>
        public Vector3 WantedVelocity => wantedVelocity;
        /// <summary>For a body that the game moves, the rotation about Y that Wits requests.</summary>
        public float WantedAngle => Native.ToDegrees(wantedYaw);
    }

    /// <summary>An NPC's status, for animation and display.</summary>
    public struct Bearing
    {
        /// <summary>
        /// The brain's current state, that state's display name, and an animation hint such as "windUp".
        /// </summary>
        public string State, Label, Pose;
        /// <summary>
        /// Alertness from 0 to 1, and current and maximum health, which are 0 if the NPC has no health.
        /// </summary>
        public float Alert, Health, MaxHealth;
        public bool Dead;
        /// <summary>A number that the brain sets, such as the phase of a boss fight.</summary>
        public int Phase;
    }
}
