// wits.h, declared for .NET.
using System;
using System.Runtime.InteropServices;
using System.Text;
using UnityEngine;

#pragma warning disable 649 // The library fills in these fields.

namespace Wits
{
    /// <summary>A call that the library refused, with its reason.</summary>
    public sealed class WitsException : Exception
    {
        internal WitsException(string message) : base(message) { }
    }

    internal static class Native
    {
        const string Library = "wits";
        const CallingConvention C = CallingConvention.Cdecl; // Which is not the default on 32-bit Windows.
        internal const int Stale = 3;

        /// <summary>Wits is right-handed, so X changes sign, as it does when Unity imports glTF.</summary>
        internal struct Vec3
        {
            public float x, y, z;

            public static implicit operator Vector3(Vec3 v) => new Vector3(-v.x, v.y, v.z);
            public static implicit operator Vec3(Vector3 v) => new Vec3 { x = -v.x, y = v.y, z = v.z };
        }

        internal static float ToYaw(float degrees) => -degrees * Mathf.Deg2Rad;
        internal static float ToDegrees(float yaw) => -yaw * Mathf.Rad2Deg;

        [UnmanagedFunctionPointer(C)]
        internal delegate void Batch(IntPtr user, IntPtr items, UIntPtr count, UIntPtr stride);

        /// <summary>Only as far as this binding needs it; its size tells the library so.</summary>
        internal struct Options
        {
            public UIntPtr size;
            public IntPtr scenePath, sceneText;
            public ulong seed;
            public IntPtr kinds;
            public UIntPtr kindCount, kindStride;
            public IntPtr memoryFile;
            public uint threads;
            public IntPtr user, rays;
        }

        internal struct Ray
        {
            public Vec3 from, to;
            public Passage passage;
            public int blocked;
        }

        internal struct Pose
        {
            public ulong entity;
            public Vec3 position;
            public float yaw;
        }

        internal struct Event
        {
            public EventType type;
            public float amount;
            public ulong entity, other, ticket;
            public IntPtr name, from, to, text;
            public Vec3 position;
            public int line;
            public IntPtr file;
        }

        internal struct Bearing
        {
            public UIntPtr size;
            public IntPtr name, team, preset, state, label, pose;
            public float alert, health, maxHealth;
            public int dead, phase;
        }

        internal struct Shape
        {
            public int form, topic;
            public ulong entity;
            public Color32 color, backing;
            public IntPtr points;
            public UIntPtr count;
        }

        [DllImport(Library, CallingConvention = C)]
        static extern IntPtr wits_message();

        [DllImport(Library, CallingConvention = C)]
        internal static extern int wits_create(ref Options options, out ulong world);

        [DllImport(Library, CallingConvention = C)]
        internal static extern int wits_destroy(ulong world);

        [DllImport(Library, CallingConvention = C)]
        internal static extern int wits_send(ulong world, byte[] json, IntPtr ticket);

        [DllImport(Library, CallingConvention = C)]
        internal static extern int wits_spawn(ulong world, byte[] node, ulong userData, out ulong entity);

        [DllImport(Library, CallingConvention = C)]
        internal static extern int wits_set_poses(ulong world, Pose[] poses, UIntPtr count, UIntPtr stride);

        [DllImport(Library, CallingConvention = C)]
        internal static extern int wits_step(ulong world, double seconds);

        [DllImport(Library, CallingConvention = C)]
        internal static extern int wits_find(ulong world, byte[] name, out ulong entity);

        [DllImport(Library, CallingConvention = C)]
        internal static extern int wits_bearing(ulong world, ulong entity, ref Bearing bearing);

        [DllImport(Library, CallingConvention = C)]
        internal static extern int wits_save(ulong world, out IntPtr bytes, out UIntPtr size);

        [DllImport(Library, CallingConvention = C)]
        internal static extern int wits_restore(ulong world, byte[] bytes, UIntPtr size, int adapt);

        [DllImport(Library, CallingConvention = C)]
        internal static extern int wits_bodies(ulong world, [Out] Body[] bodies, UIntPtr capacity, UIntPtr stride, out UIntPtr count);

        [DllImport(Library, CallingConvention = C)]
        internal static extern int wits_events(ulong world, [Out] Event[] events, UIntPtr capacity, UIntPtr stride, out UIntPtr count);

        [DllImport(Library, CallingConvention = C)]
        internal static extern int wits_debug_shapes(
            ulong world, Vec3 centre, int style, [Out] Shape[] shapes, UIntPtr capacity, UIntPtr stride, out UIntPtr count);

        internal static void Check(int status)
        {
            if (status != 0) throw new WitsException(Message);
        }

        internal static string Message => Text(wits_message());

        internal static UIntPtr SizeOf<T>() => (UIntPtr)Marshal.SizeOf<T>();
        internal static byte[] Utf8(string text) => Encoding.UTF8.GetBytes(text + "\0");
        internal static string Text(IntPtr utf8) =>
            utf8 == IntPtr.Zero || Marshal.ReadByte(utf8) == 0 ? "" : Marshal.PtrToStringUTF8(utf8);
    }
}
