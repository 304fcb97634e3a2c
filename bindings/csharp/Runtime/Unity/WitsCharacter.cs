using System;
using System.Collections.Generic;
using System.Linq;
using UnityEngine;
using Wits.Core;

namespace Wits
{
    /// <summary>
    /// Makes a game object an NPC with a preset's brain, or a player that NPCs can perceive. The entity is spawned when
    /// the component is enabled, and despawned when it is disabled.
    /// </summary>
    public sealed class WitsCharacter : MonoBehaviour
    {
        [Tooltip("The world to spawn in. If it is empty, as in a prefab, the character joins the scene's")]
        public WitsWorld world;

        [Tooltip("The game moves a player, and NPCs can perceive it")]
        public bool isPlayer;

        [Tooltip("The name of the NPC's preset")]
        public string preset = "guard";

        [Tooltip("The waypoints of the NPC's patrol route, read when it is spawned")]
        public Transform[] route = new Transform[0];

        [Tooltip("Wits only requests a velocity for this NPC. Its CharacterController applies it, or else the game's own code must")]
        public bool movedByGame;

        /// <summary>The enabled characters whose world has not awoken yet.</summary>
        static readonly List<WitsCharacter> waiting = new List<WitsCharacter>();

        CharacterController controller;

        /// <summary>Raised in FixedUpdate for each of this entity's events, such as Spotted or StateChanged.</summary>
        public event Action<WitsEvent> EventRaised;
        /// <summary>Like EventRaised, with the older type.</summary>
        public event Action<Event> Happened;

        /// <summary>The entity's id, for use in commands, or 0 until it has a world. It changes each time that the component is enabled.</summary>
        public ulong Entity { get; private set; }
        /// <summary>The NPC's current status, for animation and display.</summary>
        public Bearing Bearing => world != null && world.World != null ? world.World.BearingOf(Entity) : new Bearing { State = "", Label = "", Pose = "" };
        /// <summary>The entity's pose after the last step. With movedByGame, it has the velocity and angle that Wits requests.</summary>
        public Body Body { get; private set; }

        internal bool IsMovedByGame => isPlayer || movedByGame;

        internal static void JoinWaiting()
        {
            foreach (WitsCharacter each in waiting.ToArray())
            {
                if (each.TryToJoin()) waiting.Remove(each);
            }
        }

        bool TryToJoin()
        {
            if (world == null) world = WitsWorld.Current;
            if (world == null || world.World == null) return false;
            Entity = world.Add(this);
            return true;
        }

        void OnEnable()
        {
            controller = GetComponent<CharacterController>();
            Entity = 0;
            if (!TryToJoin()) waiting.Add(this);
        }

        void OnDisable()
        {
            if (!waiting.Remove(this) && world != null) world.Remove(Entity);
        }

        void OnDrawGizmosSelected()
        {
            Vector3[] stops = route.Where(stop => stop != null).Select(stop => stop.position).ToArray();
            for (int index = 0; index < stops.Length; ++index) Gizmos.DrawLine(stops[index], stops[(index + 1) % stops.Length]);
        }

        internal void Follow(Body body)
        {
            Body = body;
            if (!IsMovedByGame)
            {
                transform.position = body.Position;
                transform.eulerAngles = new Vector3(0, body.Angle, 0);
            }
            else if (!isPlayer && controller != null && controller.enabled)
            {
                controller.SimpleMove(body.WantedVelocity);
                transform.eulerAngles = new Vector3(0, body.WantedAngle, 0);
            }
        }

        internal void Raise(Event happened)
        {
            EventRaised?.Invoke(happened);
            Happened?.Invoke(happened);
        }

        internal string NodeJson()
        {
            string escaped = string.Concat(preset.Select(letter => "\\u" + ((int)letter).ToString("x4")));
            string stops = string.Join(", ", route.Select(stop => stop.position.ToWits()));
            string components = isPlayer
                ? "{\"component\": \"player\"}"
                : "{\"component\": \"brain\", \"preset\": \"" + escaped + "\", \"route\": [" + stops + "]}";
            if (movedByGame && !isPlayer) components += ", {\"component\": \"body\", \"movedBy\": \"host\"}";
            var turn = new Vec3(0, Coordinates.AngleToYaw(transform.eulerAngles.y), 0);
            return "{\"transform\": {\"position\": " + transform.position.ToWits() + ", \"rotation\": " + turn + "}, \"components\": [" + components + "]}";
        }
    }
}
