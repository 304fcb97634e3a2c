// The data that a world reports, in Unity's coordinate system: left-handed, in metres, with angles in degrees.
using UnityEngine;
using Wits.Core;

namespace Wits
{
    /// <summary>A collision channel: something that an obstacle can block.</summary>
    public enum Passage { Walk, Sight, Shot, Light, Sound }

    /// <summary>Something that happened during a step. It is a SimEvent whose position is in Unity's space.</summary>
    public partial struct WitsEvent
    {
        readonly SimEvent told;

        public WitsEvent(SimEvent told) => this.told = told;

        public WitsEventType Type => told.Type;
        /// <summary>The entity that the event happened to.</summary>
        public ulong Entity => told.Entity;
        /// <summary>The perceived entity, the target of an action, or the attacker or healer; 0 if none.</summary>
        public ulong Other => told.Other;
        /// <summary>The amount of damage or healing, or the strength of a noise.</summary>
        public float Amount => told.Amount;
        /// <summary>The ticket of a rejected command or a requested action, or the new owner's peer id.</summary>
        public ulong Ticket => told.Ticket;
        /// <summary>The noise type, transition reason, custom event name, action, damage type or speech type.</summary>
        public string Name => told.Name ?? "";
        /// <summary>For StateChanged, the previous state.</summary>
        public string From => told.From ?? "";
        /// <summary>For StateChanged, the new state.</summary>
        public string To => told.To ?? "";
        /// <summary>The spoken text, a message, or a custom event's payload as JSON.</summary>
        public string Text => told.Text;
        /// <summary>The source file of a rejected command, a script error or a reloaded document.</summary>
        public string File => told.File;
        /// <summary>The line in File, counted from 1, or 0 if it is unknown.</summary>
        public int Line => told.Line;
        /// <summary>The perceived position, or where an action is aimed.</summary>
        public Vector3 Position => told.Position.ToUnity();
    }

    /// <summary>An older form of WitsEvent. Its name and that of EventType clash with UnityEngine's, so prefer WitsEvent.</summary>
    public struct Event
    {
        readonly WitsEvent told;
        public readonly string Text, File;

        internal Event(WitsEvent told)
        {
            this.told = told;
            Text = told.Text;
            File = told.File;
        }

        public static implicit operator WitsEvent(Event older) => older.told;

        public EventType Type => (EventType)told.Type;
        public float Amount => told.Amount;
        public ulong Entity => told.Entity;
        public ulong Other => told.Other;
        public ulong Ticket => told.Ticket;
        public string Name => told.Name;
        public string From => told.From;
        public string To => told.To;
        public Vector3 Position => told.Position;
        public int Line => told.Line;
    }

    /// <summary>The pose and size of an entity after a step.</summary>
    public struct Body
    {
        /// <summary>The entity's id, and the value that was passed to World.Spawn.</summary>
        public readonly ulong Entity, UserData;
        public readonly float Radius, Height;
        readonly BodyState state;

        internal Body(BodyState state)
        {
            this.state = state;
            Entity = state.Entity;
            UserData = state.UserData;
            Radius = state.Radius;
            Height = state.Height;
        }

        public Vector3 Position => state.Position.ToUnity();
        /// <summary>The rotation about Y in degrees, as in eulerAngles.y.</summary>
        public float Angle => Coordinates.YawToAngle(state.Yaw);
        /// <summary>The velocity, in metres per second.</summary>
        public Vector3 Velocity => state.Velocity.ToUnity();
        /// <summary>For a body that the game moves, the velocity that Wits requests.</summary>
        public Vector3 WantedVelocity => state.WantedVelocity.ToUnity();
        /// <summary>For a body that the game moves, the rotation about Y that Wits requests.</summary>
        public float WantedAngle => Coordinates.YawToAngle(state.WantedYaw);
    }

    /// <summary>An NPC's status, for animation and display. Simulation.Bearing has the rest of its fields.</summary>
    public struct Bearing
    {
        /// <summary>The brain's current state, that state's display name, and an animation hint such as "windUp".</summary>
        public string State, Label, Pose;
        /// <summary>Alertness from 0 to 1, and current and maximum health, which are 0 if the NPC has no health.</summary>
        public float Alert, Health, MaxHealth;
        public bool Dead;
        /// <summary>A number that the brain sets, such as the phase of a boss fight.</summary>
        public int Phase;
    }
}
