using System;
using System.Collections.Generic;
using System.Linq;
using UnityEngine;
using Wits.Core;

namespace Wits
{
    /// <summary>
    /// Owns a Wits world and steps it in FixedUpdate. It synchronises the transforms of its WitsCharacter components, and
    /// raises their events.
    /// </summary>
    [DefaultExecutionOrder(-100)]
    public sealed class WitsWorld : MonoBehaviour
    {
        /// <summary>A file that the scene names, as an asset.</summary>
        [Serializable]
        public struct SceneFile
        {
            [Tooltip("The path by which the scene names the file, such as brains/hound.tree.json")]
            public string path;
            public TextAsset asset;
        }

        [Tooltip("A Wits scene: the level's navigation, presets and factions. It is loaded in Awake")]
        public TextAsset scene;

        [Tooltip("The folder under StreamingAssets that holds the files that the scene names")]
        public string folder = "";

        [Tooltip("If there are any, they are used instead of the folder. Android and the web need this")]
        public SceneFile[] files = new SceneFile[0];

        [Tooltip("The layers whose colliders become the level. The scene must then have no level of its own")]
        public LayerMask ground;

        [Tooltip("The layers that stop sight, sound and shots. With none, the level's own walls do")]
        public LayerMask walls;

        [Tooltip("Whether to draw the debug view around this object as gizmos")]
        public bool drawDebugView = true;

        static readonly List<WitsWorld> awake = new List<WitsWorld>();

        readonly Dictionary<ulong, WitsCharacter> characters = new Dictionary<ulong, WitsCharacter>();

        /// <summary>The world that a character joins if it names none: the latest to have awoken. It may be null.</summary>
        public static WitsWorld Current => awake.LastOrDefault();

        /// <summary>The underlying world. Null before Awake and after OnDestroy.</summary>
        public World World { get; private set; }

        internal ulong Add(WitsCharacter character)
        {
            ulong entity = World.Spawn(character.NodeJson());
            characters[entity] = character;
            return entity;
        }

        internal void Remove(ulong entity)
        {
            if (characters.Remove(entity) && World != null) World.Simulation.Commands.Despawn(entity);
        }

        SimulationOptions MakeOptions()
        {
            var options = new SimulationOptions { SceneText = scene != null ? scene.text : "{\"nodes\": []}", ScenePath = "scene.json" };
            if (files.Length == 0)
            {
                options.ScenePath = System.IO.Path.Combine(Application.streamingAssetsPath, folder, options.ScenePath);
            }
            else
            {
                Dictionary<string, byte[]> contents = files.ToDictionary(file => file.path, file => file.asset.bytes);
                options.ReadFile = path => contents.TryGetValue(path, out byte[] bytes) ? bytes : null;
                options.ListFiles = under => contents.Keys.Where(path => path.StartsWith(under + "/", StringComparison.Ordinal));
            }
            if (walls.value != 0) options.Rays = World.RaysOf((from, to, passage) => Physics.Linecast(from, to, walls, QueryTriggerInteraction.Ignore));
            if (ground.value != 0)
            {
                options.Level = ColliderLevel.From(gameObject.scene.GetRootGameObjects()
                    .SelectMany(root => root.GetComponentsInChildren<Collider>())
                    .Where(each => each.gameObject.activeInHierarchy && (ground.value & 1 << each.gameObject.layer) != 0));
            }
            foreach (IWitsSetup setup in GetComponents<IWitsSetup>()) setup.Configure(options);
            return options;
        }

        void Awake()
        {
            World = World.Create(MakeOptions());
            awake.Add(this);
            WitsCharacter.JoinWaiting();
        }

        void FixedUpdate()
        {
            if (World == null) return; // Awake has thrown, and has logged why.
            foreach (WitsCharacter each in characters.Values)
            {
                if (each.IsMovedByGame) World.SetPose(each.Entity, each.transform.position, each.transform.eulerAngles.y);
            }
            World.Step(Time.fixedDeltaTime);
            ArraySegment<Body> bodies = World.Bodies;
            ArraySegment<Event> events = World.Events;
            for (int index = 0; index < bodies.Count; ++index)
            {
                if (characters.TryGetValue(bodies.Array[index].Entity, out WitsCharacter moved)) moved.Follow(bodies.Array[index]);
            }
            for (int index = 0; index < events.Count; ++index) Raise(events.Array[index]);
        }

        void Raise(Event happened)
        {
            if (happened.Type == EventType.Rejected || happened.Type == EventType.ScriptFailed)
                Debug.LogWarning(happened.File == "" ? happened.Text : $"{happened.File}:{happened.Line}: {happened.Text}");
            if (characters.TryGetValue(happened.Entity, out WitsCharacter subject)) subject.Raise(happened);
        }

        void OnDrawGizmos()
        {
            if (World == null || !drawDebugView) return;
            World.Simulation.DrawDebug(transform.position.ToWits(), DebugStyle.Full, shape =>
            {
#if UNITY_EDITOR
                if (shape.Form == DebugForm.Label) UnityEditor.Handles.Label(shape.Points.Array[0].ToUnity(), shape.Text);
#endif
                if (shape.Form != DebugForm.Fill) World.DrawOutline(shape, DrawGizmoLine);
            });
        }

        static void DrawGizmoLine(Vector3 from, Vector3 to, Color32 color)
        {
            Gizmos.color = color;
            Gizmos.DrawLine(from, to);
        }

        void OnDestroy()
        {
            awake.Remove(this);
            World?.Dispose();
            World = null;
        }
    }

    /// <summary>A component beside a WitsWorld that adds the game's nodes and callbacks before the world is created.</summary>
    public interface IWitsSetup
    {
        void Configure(SimulationOptions options);
    }
}
