using System;
using UnityEngine;
using Wits.Core;

namespace Wits
{
    /// <summary>
    /// A Simulation whose most used calls are in Unity's coordinate system. JSON is not converted: there, X has the
    /// opposite sign. Only one thread may use it at a time. Call Dispose to free it. Failed calls throw WitsException.
    /// </summary>
    public sealed class World : IDisposable
    {
        /// <summary>
        /// A raycast, such as Physics.Linecast. Returns true if anything blocks the given collision channel between the
        /// two points. It must not use the world.
        /// </summary>
        public delegate bool Blocked(Vector3 from, Vector3 to, Passage passage);

        EntityPose[] poses = new EntityPose[16];
        int poseCount;
        Body[] bodies = new Body[0];
        Event[] events = new Event[0];

        /// <summary>
        /// Creates a world from a scene's JSON text. The path names the scene in messages, and locates the files that
        /// it refers to. If blocked is given, it replaces the scene's geometry for raycasts.
        /// </summary>
        public World(string sceneJson, string path = "", Blocked blocked = null, ulong seed = 1)
            : this(new SimulationOptions { SceneText = sceneJson, ScenePath = path, Rays = RaysOf(blocked), Seed = seed }) { }

        World(SimulationOptions options)
        {
            Simulation = new Simulation(options);
            if (Simulation.Warnings != "") Debug.LogWarning(Simulation.Warnings);
        }

        /// <summary>Creates a world with any options. Throws WitsException if the scene has errors. Warnings go to the console.</summary>
        public static World Create(SimulationOptions options) => new World(options);

        /// <summary>The whole API, in the coordinate system of Wits: see Coordinates.</summary>
        public Simulation Simulation { get; }
        /// <summary>The bodies after the last step. The next step reuses the array, to avoid allocation.</summary>
        public ArraySegment<Body> Bodies { get; private set; }
        /// <summary>The events of the last step, each of which converts to a WitsEvent. The next step reuses the array.</summary>
        public ArraySegment<Event> Events { get; private set; }

        /// <summary>Destroys the native world. Calling it again has no effect.</summary>
        public void Dispose() => Simulation.Dispose();

        /// <summary>Queues a JSON command for the next step. One that cannot be applied produces a Rejected event.</summary>
        public void Send(string commandJson) => Simulation.Send(commandJson);

        /// <summary>
        /// Queues the spawn of a scene node that is given as JSON, and returns the new entity's id. The entity exists
        /// after the next step. The user data is returned in Body.UserData.
        /// </summary>
        public ulong Spawn(string nodeJson, ulong userData = 0) =>
            Simulation.Send(FormattableString.Invariant($"{{\"do\": \"spawn\", \"userData\": {unchecked((long)userData)}, \"node\": {nodeJson}\n}}")).Entity;

        /// <summary>Returns the id of the entity with the given name, or 0 if there is none.</summary>
        public ulong Find(string name) => Simulation.IsDisposed || name == null ? 0 : Simulation.Find(name);

        /// <summary>
        /// Reports the pose of an entity that the game moves. The angle is eulerAngles.y. Poses are sent to the library
        /// in one batch at the next step.
        /// </summary>
        public void SetPose(ulong entity, Vector3 position, float angle)
        {
            if (poseCount == poses.Length) Array.Resize(ref poses, 2 * poseCount);
            poses[poseCount++] = new EntityPose { Entity = entity, Position = position.ToWits(), Yaw = Coordinates.AngleToYaw(angle) };
        }

        /// <summary>Applies queued commands and poses, advances the simulation, and updates Bodies and Events.</summary>
        public void Step(double seconds)
        {
            Simulation.SetPoses(poses, poseCount);
            poseCount = 0;
            try
            {
                Simulation.Step(seconds);
            }
            catch (Exception thrown) when (!(thrown is WitsException))
            {
                Debug.LogException(thrown); // A callback threw it, and the step is complete.
            }
            Bodies = Convert(Simulation.Bodies(), ref bodies, state => new Body(state));
            Events = Convert(Simulation.Events, ref events, told => new Event(new WitsEvent(told)));
        }

        /// <summary>Returns an entity's status. It is empty if the entity is gone, or is waiting for the next step to spawn.</summary>
        public Bearing BearingOf(ulong entity)
        {
            EntityStatus status = Simulation.IsDisposed ? default(EntityStatus) : Simulation.Bearing(entity);
            return new Bearing
            {
                State = status.State ?? "", Label = status.Label ?? "", Pose = status.Pose ?? "", Alert = status.Alert,
                Health = status.Health ?? 0, MaxHealth = status.MaxHealth, Dead = status.Dead, Phase = status.Phase,
            };
        }

        /// <summary>Calls drawLine for each line segment of the debug view within 70 m of centre. Labels are omitted.</summary>
        public void DrawDebug(Vector3 centre, Action<Vector3, Vector3, Color32> drawLine) =>
            Simulation.DrawDebug(centre.ToWits(), DebugStyle.Full, shape => DrawOutline(shape, drawLine));

        /// <summary>Returns a snapshot of the world's state.</summary>
        public byte[] Save() => Simulation.Save();

        /// <summary>
        /// Restores a snapshot from Save. With adapt, a snapshot from an earlier version of the game is migrated to
        /// this world's level and definitions. On failure it throws WitsException, and the world is unchanged.
        /// </summary>
        public void Restore(byte[] snapshot, bool adapt = false) => Simulation.Restore(snapshot, adapt);

        internal static void DrawOutline(DebugShape shape, Action<Vector3, Vector3, Color32> drawLine)
        {
            var color = new Color32(shape.Color.R, shape.Color.G, shape.Color.B, shape.Color.A);
            Vec3[] points = shape.Points.Array;
            for (int index = 1; index < shape.Points.Count; ++index) drawLine(points[index - 1].ToUnity(), points[index].ToUnity(), color);
        }

        internal static RayCaster RaysOf(Blocked blocked)
        {
            if (blocked == null) return null;
            return (rays, count) =>
            {
                for (int index = 0; index < count; ++index)
                    rays[index].Blocked = blocked(rays[index].From.ToUnity(), rays[index].To.ToUnity(), (Passage)rays[index].Channel);
            };
        }

        static ArraySegment<TTo> Convert<TFrom, TTo>(ArraySegment<TFrom> items, ref TTo[] buffer, Func<TFrom, TTo> convert)
        {
            if (buffer.Length < items.Count) buffer = new TTo[2 * items.Count];
            for (int index = 0; index < items.Count; ++index) buffer[index] = convert(items.Array[index]);
            return new ArraySegment<TTo>(buffer, 0, items.Count);
        }
    }
}
