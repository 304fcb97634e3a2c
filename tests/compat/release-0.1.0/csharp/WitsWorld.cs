using System.Collections.Generic;
using UnityEngine;

namespace Wits
{
    /// <summary>Runs a Wits scene in FixedUpdate, for the WitsCharacters that name it.</summary>
    [DefaultExecutionOrder(-100)]
    public sealed class WitsWorld : MonoBehaviour
    {
        [Tooltip("A Wits scene: the level's navigation, presets and factions")]
        public TextAsset scene;

        [Tooltip("The layers that stop sight, sound and shots. With none, the scene's own walls do")]
        public LayerMask walls;

        public bool drawDebugView = true;

        readonly Dictionary<ulong, WitsCharacter> characters = new Dictionary<ulong, WitsCharacter>();

        public World World { get; private set; }

        internal ulong Add(WitsCharacter character)
        {
            ulong entity = World.Spawn(character.NodeJson());
            characters[entity] = character;
            return entity;
        }

        internal void Remove(ulong entity)
        {
            if (characters.Remove(entity) && World != null) World.Send("{\"do\": \"despawn\", \"entity\": " + entity + "}");
        }

        void Awake()
        {
            World.Blocked linecast = (from, to, passage) => Physics.Linecast(from, to, walls);
            World = new World(scene.text, blocked: walls.value != 0 ? linecast : null);
        }

        void FixedUpdate()
        {
            foreach (WitsCharacter each in characters.Values)
            {
                if (each.isPlayer) World.SetPose(each.Entity, each.transform.position, each.transform.eulerAngles.y);
            }
            World.Step(Time.fixedDeltaTime);
            foreach (Body body in World.Bodies)
            {
                if (!characters.TryGetValue(body.Entity, out WitsCharacter moved) || moved.isPlayer) continue;
                moved.transform.position = body.Position;
                moved.transform.eulerAngles = new Vector3(0, body.Angle, 0);
            }
            foreach (Event happened in World.Events)
            {
                if (happened.Type == EventType.Rejected || happened.Type == EventType.ScriptFailed)
                    Debug.LogWarning(happened.File == "" ? happened.Text : $"{happened.File}:{happened.Line}: {happened.Text}");
                if (characters.TryGetValue(happened.Entity, out WitsCharacter subject)) subject.Raise(happened);
            }
        }

        void OnDrawGizmos()
        {
            if (World == null || !drawDebugView) return;
            World.DrawDebug(transform.position, (from, to, color) =>
            {
                Gizmos.color = color;
                Gizmos.DrawLine(from, to);
            });
        }

        void OnDestroy()
        {
            World?.Dispose();
            World = null;
        }
    }
}
