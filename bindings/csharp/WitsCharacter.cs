using System;
using System.Linq;
using UnityEngine;

namespace Wits
{
    /// <summary>
    /// Makes a game object an NPC with a preset's brain, or a player that NPCs can perceive. The entity is spawned when
    /// the component is enabled, and despawned when it is disabled.
    /// </summary>
    public sealed class WitsCharacter : MonoBehaviour
    {
        /// <summary>The world to spawn in. It must be set before the component is enabled.</summary>
        public WitsWorld world;

        /// <summary>
        /// If true, the game moves this object and Wits reads its transform. Otherwise Wits sets the transform.
        /// </summary>
        [Tooltip("The game moves a player, and Wits moves the rest")]
        public bool isPlayer;

        /// <summary>The name of the NPC's preset. Ignored for a player.</summary>
        public string preset = "guard";
        /// <summary>The waypoints of the NPC's patrol route, read when it is spawned.</summary>
        public Transform[] route = new Transform[0];

        /// <summary>Raised in FixedUpdate for each of this entity's events, such as Spotted or StateChanged.</summary>
        public event Action<Event> Happened;

        /// <summary>The entity's id, for use in commands. It changes each time that the component is enabled.</summary>
        public ulong Entity { get; private set; }
        /// <summary>The NPC's current status, for animation and display.</summary>
        public Bearing Bearing => world.World.BearingOf(Entity);

        void OnEnable() => Entity = world.Add(this);
        void OnDisable() => world.Remove(Entity);

        internal void Raise(Event happened) => Happened?.Invoke(happened);

        internal string NodeJson()
        {
            string name = string.Concat(preset.Select(letter => "\\u" + ((int)letter).ToString("x4")));
            string stops = string.Join(", ", route.Select(stop => Json(stop.position)));
            string component = isPlayer
                ? "{\"component\": \"player\"}"
                : "{\"component\": \"brain\", \"preset\": \"" + name + "\", \"route\": [" + stops + "]}";
            string turn = Json(new Vector3(0, Native.ToYaw(transform.eulerAngles.y), 0));
            return "{\"transform\": {\"position\": " + Json(transform.position) + ", \"rotation\": " + turn + "}, \"components\": [" + component + "]}";
        }

        static string Json(Native.Vec3 v) => FormattableString.Invariant($"[{v.x:R}, {v.y:R}, {v.z:R}]");
    }
}
