using System;
using System.Linq;
using UnityEngine;

namespace Wits
{
    /// <summary>Gives a game object a preset's brain; or, as a player, lets characters sense it.</summary>
    public sealed class WitsCharacter : MonoBehaviour
    {
        public WitsWorld world;

        [Tooltip("The game moves a player, and Wits moves the rest")]
        public bool isPlayer;

        public string preset = "guard";
        public Transform[] route = new Transform[0];

        /// <summary>All that happens to it, such as Spotted or StateChanged.</summary>
        public event Action<Event> Happened;

        public ulong Entity { get; private set; }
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
