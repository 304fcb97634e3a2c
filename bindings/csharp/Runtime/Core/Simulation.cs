using System;
using System.Collections.Generic;
using System.Linq;
using System.Runtime.InteropServices;

namespace Wits.Core
{
    /// <summary>
    /// A world of NPCs: send it commands, step it, and read its events. Only one thread may use it at a time. Call Dispose
    /// to free it. A failed call throws WitsException. A query that returns a list reuses that list on its next call.
    /// </summary>
    public sealed unsafe partial class Simulation : IDisposable
    {
        readonly ulong handle;
        /// <summary>The objects that native callbacks find through their <c>user</c> pointers.</summary>
        readonly List<GCHandle> bindings = new List<GCHandle>();
        readonly ListBuffer<Native.Event, SimEvent> eventsBuffer = new ListBuffer<Native.Event, SimEvent>();
        Native.Shape[] shapes = new Native.Shape[1];

        public Simulation(SimulationOptions options) : this(options, null) { }

        Simulation(SimulationOptions options, byte[] recording)
        {
            Commands = new Commands(this);
            Events = eventsBuffer.Convert(UIntPtr.Zero, null);
            ulong created = 0;
            try
            {
                using (var pins = new Pins())
                {
                    Native.Options native = Describe(options, pins);
                    Native.CheckWithCallbacks(recording == null
                        ? Native.wits_create(&native, &created)
                        : Native.wits_open_recording(&native, recording, (UIntPtr)recording.Length, &created));
                }
            }
            catch
            {
                _ = Native.wits_destroy(created);
                FreeBindings();
                throw;
            }
            handle = created;
            Warnings = Native.Message;
        }

        /// <summary>The warnings about the scene, one per line.</summary>
        public string Warnings { get; }
        /// <summary>Sends commands, which are applied at the start of the next step.</summary>
        public Commands Commands { get; }
        /// <summary>The events of the last step. The next step reuses the array.</summary>
        public ArraySegment<SimEvent> Events { get; private set; }
        public bool IsDisposed { get; private set; }

        internal ulong Handle => IsDisposed ? throw new WitsException("the simulation has been disposed") : handle;

        /// <summary>Returns the built-in presets, as a JSON object with each one's settings under its name.</summary>
        public static string BuiltInPresets()
        {
            IntPtr json;
            Native.Check(Native.wits_presets(&json));
            return Utf8.Text(json);
        }

        /// <summary>Destroys the native world. Calling it again has no effect.</summary>
        public void Dispose()
        {
            if (IsDisposed) return;
            Native.Check(Native.wits_destroy(handle));
            IsDisposed = true;
            FreeBindings();
            Native.CheckWithCallbacks(0);
        }

        /// <summary>Queues a JSON command. One that is well formed but cannot be applied produces a Rejected event.</summary>
        public Ticket Send(string commandJson)
        {
            var ticket = new Native.Ticket { size = (UIntPtr)sizeof(Native.Ticket) };
            Native.Check(Native.wits_send(Handle, Utf8.Argument(commandJson), &ticket));
            return new Ticket { Number = ticket.number, Entity = ticket.entity };
        }

        /// <summary>Queues a <c>setPose</c> command for each of the first <c>count</c> poses.</summary>
        public void SetPoses(EntityPose[] poses, int count)
        {
            if (count < 0 || count > poses.Length) throw new ArgumentOutOfRangeException(nameof(count));
            fixed (EntityPose* first = poses) Native.Check(Native.wits_set_poses(Handle, first, (UIntPtr)count, (UIntPtr)sizeof(EntityPose)));
        }

        /// <summary>Applies the commands that are due, advances the simulation, and updates Events.</summary>
        public void Step(double seconds) => FinishStep(Native.wits_step(Handle, seconds));

        /// <summary>
        /// Hot reload: queues the changes to files that have then stayed unchanged for <c>settle</c> seconds of real time.
        /// It needs SimulationOptions.WatchFiles, and may be called on every frame.
        /// </summary>
        public void Reload(double settle = 0.1) => Native.CheckWithCallbacks(Native.wits_reload(Handle, settle));

        /// <summary>Calls <c>draw</c> for each shape of the debug view within 70 m of <c>centre</c>, in drawing order.</summary>
        public void DrawDebug(Vec3 centre, DebugStyle style, Action<DebugShape> draw)
        {
            var count = UIntPtr.Zero;
            do
            {
                if ((int)count > shapes.Length) shapes = new Native.Shape[2 * (int)count];
                fixed (Native.Shape* first = shapes)
                    Native.CheckWithCallbacks(Native.wits_debug_shapes(Handle, centre, style, first, (UIntPtr)shapes.Length, (UIntPtr)sizeof(Native.Shape), &count));
            }
            while ((int)count > shapes.Length);
            for (int index = 0; index < (int)count; ++index)
            {
                Native.Shape shape = shapes[index];
                draw(new DebugShape { Form = shape.form, Entity = shape.entity, Color = shape.color, Points = Native.Copy(shape.points, shape.count), Text = Utf8.Text(shape.text) });
            }
        }

        void FinishStep(int status)
        {
            if (status != 0) Native.CheckWithCallbacks(status);
            UIntPtr count;
            do
            {
                fixed (Native.Event* first = eventsBuffer.Raw)
                    Native.Check(Native.wits_events(Handle, first, eventsBuffer.Capacity, (UIntPtr)sizeof(Native.Event), &count));
            }
            while (eventsBuffer.Grow(count));
            Events = eventsBuffer.Convert(count, item => new SimEvent(item));
            Native.CheckWithCallbacks(status);
        }

        IntPtr Bind(object binding)
        {
            bindings.Add(GCHandle.Alloc(binding));
            return GCHandle.ToIntPtr(bindings[bindings.Count - 1]);
        }

        void FreeBindings()
        {
            foreach (GCHandle each in bindings) each.Free();
        }

        Native.Options Describe(SimulationOptions options, Pins pins)
        {
            Native.Kind[] kinds = options.Nodes.Select(each =>
            {
                var node = new NodeBinding(each.Value);
                return node.Describe(each.Key, Bind(node), pins);
            }).ToArray();
            var native = new Native.Options
            {
                size = (UIntPtr)sizeof(Native.Options),
                scene_path = pins.Text(options.ScenePath),
                scene_text = pins.Text(options.SceneText),
                seed = options.Seed,
                kinds = pins.Array(kinds),
                kind_count = (UIntPtr)kinds.Length,
                kind_stride = (UIntPtr)sizeof(Native.Kind),
                memory_file = pins.Text(options.MemoryFile),
                threads = (uint)Math.Max(options.Threads, 0),
                level = options.Level == null ? IntPtr.Zero : pins.Array(new[] { Describe(options.Level, pins) }),
                components = pins.Lines(options.Components),
                preset_blocks = pins.Lines(options.PresetBlocks),
                watch_files = options.WatchFiles ? 1 : 0,
            };
            var host = new HostBinding(options);
            host.Describe(Bind(host), ref native);
            return native;
        }

        static Native.Level Describe(TriangleLevel level, Pins pins)
        {
            if (level.Vertices == null || level.Indices == null || level.Indices.Length % 3 != 0)
                throw new ArgumentException("A level needs vertices, and three indices for each triangle.");
            string[] tags = level.Areas?.Distinct().ToArray() ?? Array.Empty<string>();
            if (level.Areas != null && (level.Areas.Length != level.Indices.Length / 3 || tags.Length > byte.MaxValue))
                throw new ArgumentException("A level needs one area tag for each triangle, and at most 64 different ones.");
            return new Native.Level
            {
                size = (UIntPtr)sizeof(Native.Level),
                vertices = pins.Array(level.Vertices),
                vertex_count = (UIntPtr)level.Vertices.Length,
                vertex_stride = (UIntPtr)sizeof(Vec3),
                indices = pins.Array(level.Indices),
                triangle_count = (UIntPtr)(level.Indices.Length / 3),
                areas = pins.Array(level.Areas?.Select(tag => (byte)Array.IndexOf(tags, tag)).ToArray()),
                area_tags = pins.Array(tags.Select(pins.Text).ToArray()),
                area_tag_count = (UIntPtr)tags.Length,
                settings = pins.Text(level.Settings),
            };
        }
    }
}
