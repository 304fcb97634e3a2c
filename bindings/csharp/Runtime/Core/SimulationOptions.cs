using System;
using System.Collections.Generic;

namespace Wits.Core
{
    /// <summary>A raycast query. Characters' bodies must not count as blocking.</summary>
    public struct RayQuery
    {
        public Vec3 From, To;
        public CollisionChannel Channel;
        /// <summary>The result, which starts as false.</summary>
        public bool Blocked;
    }

    public enum LogSeverity { Debug, Info, Warning, Error }

    /// <summary>Answers the first <c>count</c> queries of the array.</summary>
    public delegate void RayCaster(RayQuery[] rays, int count);
    /// <summary>
    /// Adds a path's corners to the empty list, without the start and with the goal, or none if there is no path.
    /// Returns false if the path ends short of the goal.
    /// </summary>
    public delegate bool RouteFinder(ulong entity, Vec3 from, Vec3 to, float radius, List<Vec3> corners);
    /// <summary>Returns the damage to apply. A negative amount heals, and 0 is a miss.</summary>
    public delegate float DamageFilter(ulong target, ulong by, string damageType, float amount);

    /// <summary>A level of indexed triangles, from which a navmesh is baked.</summary>
    public sealed class TriangleLevel
    {
        public Vec3[] Vertices;
        /// <summary>Three for each triangle. It is walkable on the side from which its vertices appear anticlockwise.</summary>
        public int[] Indices;
        /// <summary>Null, or a tag for each triangle that a preset's <c>move.costs</c> can price. A null tag is plain ground.</summary>
        public string[] Areas;
        /// <summary>Null, or a JSON object with keys of the <c>navigation</c> component, such as <c>agentRadius</c>.</summary>
        public string Settings;
    }

    /// <summary>
    /// What a Simulation is created from. Everything is optional. A callback must not use the simulation. If one throws,
    /// the call that ran it completes, and then throws that exception.
    /// </summary>
    public sealed class SimulationOptions
    {
        /// <summary>A scene file or project folder. With SceneText, it only names the scene and locates its files.</summary>
        public string ScenePath;
        /// <summary>The scene as JSON.</summary>
        public string SceneText;
        /// <summary>The level. A <c>navigation</c> component of the scene must then have <c>"providedBy": "host"</c>.</summary>
        public TriangleLevel Level;
        public ulong Seed = 1;
        /// <summary>The game's node types and brains, by the name that a tree or a preset uses.</summary>
        public readonly Dictionary<string, NodeType> Nodes = new Dictionary<string, NodeType>();
        /// <summary>The names of the game's own components and preset blocks. Each may have any keys.</summary>
        public string[] Components, PresetBlocks;
        /// <summary>The SQLite file in which Lua brains' <c>memory</c> module persists.</summary>
        public string MemoryFile;
        /// <summary>Whether Simulation.Reload will be used.</summary>
        public bool WatchFiles;
        /// <summary>The number of threads for the library's own pool. Ignored if Jobs is set.</summary>
        public int Threads;

        /// <summary>Performs raycasts for sight, hearing, touch and shots, instead of the level's geometry.</summary>
        public RayCaster Rays;
        /// <summary>Returns the light level at a point, from 0 to 1, instead of the scene's lights.</summary>
        public Func<Vec3, float> Light;
        /// <summary>Finds paths, instead of the built-in pathfinding.</summary>
        public RouteFinder Routes;
        /// <summary>Adjusts damage before it is applied.</summary>
        public DamageFilter Damage;
        /// <summary>A parallel-for: it must call the action for each index below the count, and return when all have finished.</summary>
        public Action<int, Action<int>> Jobs;
        /// <summary>Receives scripts' output, and a message for each rejected command, reload and script failure.</summary>
        public Action<LogSeverity, string> Log;
        /// <summary>Replaces the file system. It returns a file's bytes, or null if there is no such file.</summary>
        public Func<string, byte[]> ReadFile;
        /// <summary>Returns the paths of all files under a folder. It is used with ReadFile, and only for Lua brains.</summary>
        public Func<string, IEnumerable<string>> ListFiles;

        internal SimulationOptions Copy() => (SimulationOptions)MemberwiseClone();
    }
}
