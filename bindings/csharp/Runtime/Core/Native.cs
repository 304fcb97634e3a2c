// The parts of wits.h that are not generated. That header documents each struct and function.
using System;
using System.Runtime.ExceptionServices;
using System.Runtime.InteropServices;

#pragma warning disable 649 // The library fills in these fields.

namespace Wits.Core
{
    internal static unsafe partial class Native
    {
#if (UNITY_IOS || UNITY_TVOS || UNITY_VISIONOS || UNITY_WEBGL) && !UNITY_EDITOR
        const string Library = "__Internal"; // These platforms link plug-ins into the program.
#else
        const string Library = "wits";
#endif
        internal const CallingConvention Cdecl = CallingConvention.Cdecl; // The default is StdCall on 32-bit Windows.
        const int Stale = 3;

        internal struct Value
        {
            public ValueKind type;
            public int sensed;
            public long integer;
            public double number;
            public IntPtr text;
            public ulong entity;
            public Vec3 vector;
        }

        internal struct Party { public ulong entity; public IntPtr team; }
        internal struct Ticket { public UIntPtr size; public ulong number, entity; }
        internal struct Ray { public Vec3 from, to; public CollisionChannel passage; public int blocked; }
        internal struct LightProbe { public Vec3 point; public float level; }
        internal struct Blow { public ulong target, by; public IntPtr damage_type; public float amount; }
        internal struct Recording { public UIntPtr size; public ulong first_step, last_step, step, first_difference; }
        internal struct Arrival { public ArrivalKind kind; public int peer; public IntPtr bytes; public UIntPtr byte_count; public IntPtr reason; }

        internal struct Route
        {
            public const int MostCorners = 32;

            public ulong entity;
            public Vec3 from, to;
            public float radius;
            public int partial;
            public uint count;
            public fixed float corners[3 * MostCorners];
        }

        internal struct Tick
        {
            public UIntPtr size;
            public IntPtr user, state, parameters;
            public ulong mind, entity;
            public double now, dt;
            public Vec3 position;
            public float yaw;
            public ulong target;
            public Vec3 target_position;
            public int sees_target;
            public ulong seed;
        }

        internal struct Kind
        {
            public IntPtr name, parameters;
            public UIntPtr state_size;
            public IntPtr user, tick, abort;
            public int role, thread_safe;
            public IntPtr peek, start, finish, update, is_valid;
        }

        internal struct Level
        {
            public UIntPtr size;
            public IntPtr vertices;
            public UIntPtr vertex_count, vertex_stride;
            public IntPtr indices;
            public UIntPtr triangle_count;
            public IntPtr areas, area_tags;
            public UIntPtr area_tag_count;
            public IntPtr settings;
        }

        internal struct Options
        {
            public UIntPtr size;
            public IntPtr scene_path, scene_text;
            public ulong seed;
            public IntPtr kinds;
            public UIntPtr kind_count, kind_stride;
            public IntPtr memory_file;
            public uint threads;
            public IntPtr user, rays, light, routes, damage, jobs, log, read_file, list_files;
            public IntPtr level, components, preset_blocks;
            public int watch_files;
        }

        internal struct Event
        {
            public WitsEventType type;
            public float amount;
            public ulong entity, other, ticket;
            public IntPtr name, from, to, text;
            public Vec3 position;
            public int line;
            public IntPtr file;
        }

        internal struct Shape
        {
            public DebugForm form;
            public int topic;
            public ulong entity;
            public Rgba color, backing;
            public Vec3* points;
            public UIntPtr count;
            public IntPtr text;
        }

        internal struct RoomOptions
        {
            public UIntPtr size;
            public IntPtr user, self, send, flush, receive, drop, player;
            public Vec3* spawn_player_at;
            public IntPtr guests_may;
        }

        internal struct Room
        {
            public UIntPtr size;
            public int ready, self, host;
            public ulong player;
            public IntPtr refusal, news;
            public ulong bytes_sent;
        }

        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern IntPtr wits_message();
        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern int wits_create(Options* options, ulong* world);
        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern int wits_open_recording(Options* options, byte[] bytes, UIntPtr size, ulong* world);
        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern int wits_destroy(ulong world);
        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern int wits_send(ulong world, IntPtr json, Ticket* ticket);
        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern int wits_send_commands(ulong world, int type, void* commands, UIntPtr count, UIntPtr stride, Ticket* ticket);
        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern int wits_mind_send_commands(ulong mind, int type, void* commands, UIntPtr count, UIntPtr stride);
        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern int wits_mind_param(ulong mind, IntPtr name, Value* result);
        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern int wits_set_poses(ulong world, EntityPose* poses, UIntPtr count, UIntPtr stride);
        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern int wits_step(ulong world, double seconds);
        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern int wits_reload(ulong world, double settle);
        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern int wits_events(ulong world, Event* events, UIntPtr capacity, UIntPtr stride, UIntPtr* count);
        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern int wits_presets(IntPtr* json);
        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern int wits_debug_shapes(ulong world, Vec3 centre, DebugStyle style, Shape* shapes, UIntPtr capacity, UIntPtr stride, UIntPtr* count);
        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern int wits_save(ulong world, IntPtr* bytes, UIntPtr* size);
        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern int wits_restore(ulong world, byte[] bytes, UIntPtr size, int adapt);
        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern int wits_save_character(ulong world, ulong entity, IntPtr* bytes, UIntPtr* size);
        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern int wits_restore_character(ulong world, byte[] bytes, UIntPtr size, Vec3 offset, ulong* entity);
        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern int wits_record(ulong world, IntPtr name, UIntPtr rewindBytes);
        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern int wits_stop_recording(ulong world);
        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern int wits_save_recording(ulong world, IntPtr* bytes, UIntPtr* size);
        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern int wits_recording(ulong world, Recording* recording);
        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern int wits_seek(ulong world, ulong step);
        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern int wits_start_debugger(ulong world, int port, IntPtr* address);
        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern int wits_debugger_wants_pause(ulong world, int* wantsPause);
        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern int wits_stop_debugger(ulong world);
        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern int wits_host(ulong world, RoomOptions* options);
        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern int wits_join(ulong world, RoomOptions* options);
        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern int wits_leave(ulong world);
        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern int wits_room(ulong world, Room* room);
        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern int wits_peers(ulong world, int* peers, UIntPtr capacity, UIntPtr* count);

        [ThreadStatic] static ExceptionDispatchInfo thrownInCallback;
        [ThreadStatic] static Vec3[] copiedPoints;

        /// <summary>The errors or warnings of the last call on this thread.</summary>
        internal static string Message => Utf8.Text(wits_message());

        internal static void Check(int status)
        {
            if (status != 0) throw new WitsException(Message);
        }

        /// <summary>Checks a call that may have run the game's callbacks, and rethrows what they threw.</summary>
        internal static void CheckWithCallbacks(int status)
        {
            ExceptionDispatchInfo thrown = thrownInCallback;
            thrownInCallback = null;
            thrown?.Throw();
            Check(status);
        }

        /// <summary>A query about an entity that does not exist leaves its result empty.</summary>
        internal static void CheckQuery(int status) => CheckWithCallbacks(status == Stale ? 0 : status);

        /// <summary>Keeps the first exception of a call's callbacks, since it must not unwind through native code.</summary>
        internal static void Defer(Exception thrown) => thrownInCallback = thrownInCallback ?? ExceptionDispatchInfo.Capture(thrown);

        /// <summary>Copies points into an array that the next call on this thread reuses.</summary>
        internal static ArraySegment<Vec3> Copy(Vec3* points, UIntPtr count)
        {
            if (copiedPoints == null || copiedPoints.Length < (int)count) copiedPoints = new Vec3[2 * (int)count];
            for (int index = 0; index < (int)count; ++index) copiedPoints[index] = points[index];
            return new ArraySegment<Vec3>(copiedPoints, 0, (int)count);
        }

        internal static byte[] Copy(IntPtr bytes, UIntPtr size)
        {
            var copy = new byte[(int)size];
            Marshal.Copy(bytes, copy, 0, copy.Length);
            return copy;
        }
    }

    /// <summary>IL2CPP finds the methods that native code may call by this attribute's name, in any namespace.</summary>
    [AttributeUsage(AttributeTargets.Method)]
    internal sealed class MonoPInvokeCallbackAttribute : Attribute
    {
        public MonoPInvokeCallbackAttribute(Type type) { }
    }
}
