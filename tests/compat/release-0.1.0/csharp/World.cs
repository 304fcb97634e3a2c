using System;
using System.Runtime.InteropServices;
using UnityEngine;

namespace Wits
{
    /// <summary>A world of characters. Commands are JSON, in Wits's own space, where X has the other sign.</summary>
    public sealed class World : IDisposable
    {
        /// <summary>Whether something stops that passage between two points, such as by Physics.Linecast.</summary>
        public delegate bool Blocked(Vector3 from, Vector3 to, Passage passage);

        // Static, since IL2CPP can call back into nothing else.
        static readonly Native.Batch raysCallback = AnswerRays;

        readonly ulong handle;
        GCHandle rays;
        Native.Pose[] poses = new Native.Pose[16];
        int poseCount;
        Body[] bodies = new Body[0];
        Native.Event[] told = new Native.Event[0];
        Event[] events = new Event[0];
        Native.Shape[] shapes = new Native.Shape[0];

        /// <summary>Of the last step. Both are reused, so a frame makes no garbage.</summary>
        public ArraySegment<Body> Bodies { get; private set; }
        public ArraySegment<Event> Events { get; private set; }

        /// <param name="path">Names the scene in errors, and says where the files that it names are.</param>
        public World(string sceneJson, string path = "", Blocked blocked = null, ulong seed = 1)
        {
            var options = new Native.Options
            {
                size = Native.SizeOf<Native.Options>(),
                scenePath = Marshal.StringToCoTaskMemUTF8(path),
                sceneText = Marshal.StringToCoTaskMemUTF8(sceneJson),
                seed = seed,
            };
            if (blocked != null)
            {
                rays = GCHandle.Alloc(blocked);
                options.user = GCHandle.ToIntPtr(rays);
                options.rays = Marshal.GetFunctionPointerForDelegate(raysCallback);
            }
            int status = Native.wits_create(ref options, out handle);
            Marshal.FreeCoTaskMem(options.scenePath);
            Marshal.FreeCoTaskMem(options.sceneText);
            if (status != 0 && rays.IsAllocated) rays.Free();
            Native.Check(status);
            if (Native.Message != "") Debug.LogWarning(Native.Message);
        }

        public void Dispose()
        {
            if (Native.wits_destroy(handle) == 0 && rays.IsAllocated) rays.Free();
        }

        public void Send(string commandJson) => Native.Check(Native.wits_send(handle, Native.Utf8(commandJson), IntPtr.Zero));

        public ulong Spawn(string nodeJson, ulong userData = 0)
        {
            Native.Check(Native.wits_spawn(handle, Native.Utf8(nodeJson), userData, out ulong entity));
            return entity;
        }

        /// <returns>0 if nothing has that name.</returns>
        public ulong Find(string name) => Native.wits_find(handle, Native.Utf8(name), out ulong entity) == 0 ? entity : 0;

        /// <summary>Poses cross to the library together, at the next step.</summary>
        public void SetPose(ulong entity, Vector3 position, float angle)
        {
            if (poseCount == poses.Length) Array.Resize(ref poses, 2 * poseCount);
            poses[poseCount++] = new Native.Pose { entity = entity, position = position, yaw = Native.ToYaw(angle) };
        }

        public void Step(double seconds)
        {
            Native.Check(Native.wits_set_poses(handle, poses, (UIntPtr)poseCount, Native.SizeOf<Native.Pose>()));
            poseCount = 0;
            Native.Check(Native.wits_step(handle, seconds));
            Bodies = Read(ref bodies, readBodies);
            int count = Read(ref told, readEvents).Count;
            if (events.Length < count) events = new Event[told.Length];
            for (int index = 0; index < count; ++index) events[index] = new Event(told[index]);
            Events = new ArraySegment<Event>(events, 0, count);
        }

        /// <summary>Empty for one that is gone, or whose spawn still waits for the next step.</summary>
        public Bearing BearingOf(ulong entity)
        {
            var shown = new Native.Bearing { size = Native.SizeOf<Native.Bearing>() };
            int status = Native.wits_bearing(handle, entity, ref shown);
            if (status != Native.Stale) Native.Check(status);
            return new Bearing
            {
                State = Native.Text(shown.state), Label = Native.Text(shown.label), Pose = Native.Text(shown.pose),
                Alert = shown.alert, Health = shown.health, MaxHealth = shown.maxHealth, Dead = shown.dead != 0, Phase = shown.phase,
            };
        }

        /// <summary>The outlines of the debug view about a point, a line at a time.</summary>
        public void DrawDebug(Vector3 centre, Action<Vector3, Vector3, Color32> drawLine)
        {
            Reader<Native.Shape> reader = (ulong world, Native.Shape[] into, UIntPtr capacity, UIntPtr stride, out UIntPtr count) =>
                Native.wits_debug_shapes(world, centre, 0, into, capacity, stride, out count);
            foreach (Native.Shape shape in Read(ref shapes, reader))
            {
                Func<int, Vector3> point = index => Marshal.PtrToStructure<Native.Vec3>(shape.points + index * Marshal.SizeOf<Native.Vec3>());
                for (int index = 1; index < (int)shape.count; ++index) drawLine(point(index - 1), point(index), shape.color);
            }
        }

        public byte[] Save()
        {
            Native.Check(Native.wits_save(handle, out IntPtr bytes, out UIntPtr size));
            var copy = new byte[(int)size];
            Marshal.Copy(bytes, copy, 0, copy.Length);
            return copy;
        }

        public void Restore(byte[] snapshot, bool adapt = false) =>
            Native.Check(Native.wits_restore(handle, snapshot, (UIntPtr)snapshot.Length, adapt ? 1 : 0));

        delegate int Reader<T>(ulong world, T[] into, UIntPtr capacity, UIntPtr stride, out UIntPtr count);

        static readonly Reader<Body> readBodies = Native.wits_bodies;
        static readonly Reader<Native.Event> readEvents = Native.wits_events;

        ArraySegment<T> Read<T>(ref T[] buffer, Reader<T> reader)
        {
            while (true)
            {
                Native.Check(reader(handle, buffer, (UIntPtr)buffer.Length, Native.SizeOf<T>(), out UIntPtr count));
                if ((int)count <= buffer.Length) return new ArraySegment<T>(buffer, 0, (int)count);
                buffer = new T[2 * (int)count];
            }
        }

        [AOT.MonoPInvokeCallback(typeof(Native.Batch))]
        static void AnswerRays(IntPtr user, IntPtr items, UIntPtr count, UIntPtr stride)
        {
            try
            {
                var blocked = (Blocked)GCHandle.FromIntPtr(user).Target;
                for (int index = 0; index < (int)count; ++index)
                {
                    IntPtr place = items + index * (int)stride;
                    var ray = Marshal.PtrToStructure<Native.Ray>(place);
                    ray.blocked = blocked(ray.from, ray.to, ray.passage) ? 1 : 0;
                    Marshal.StructureToPtr(ray, place, false);
                }
            }
            catch (Exception thrown)
            {
                Debug.LogException(thrown); // It cannot pass through the library.
            }
        }
    }
}
