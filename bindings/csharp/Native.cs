// P/Invoke declarations for wits.h, which documents each struct and function.
using System;
using System.Runtime.InteropServices;
using System.Text;
using UnityEngine;

#pragma warning disable 649 // The library fills in these fields.

namespace Wits
{
    /// <summary>Thrown when a call into the library fails. The message gives the reason.</summary>
    public sealed class WitsException : Exception
    {
        internal WitsException(string message) : base(message) { }
    }

    internal static class Native
    {
        const string Library = "wits";
        const CallingConvention C = CallingConvention.Cdecl; // The default is StdCall on 32-bit Windows.
        /// <summary>The status WITS_STALE.</summary>
        internal const int Stale = 3;

        /// <summary>
        /// A vector in Wits space, which is right-handed. Conversion negates X, as Unity's glTF import does.
        /// </summary>
        internal struct Vec3
        {
            public float x, y, z;

            public static implicit operator Vector3(Vec3 v) => new Vector3(-v.x, v.y, v.z);
            public static implicit operator Vec3(Vector3 v) => new Vec3 { x = -v.x, y = v.y, z = v.z };
        }

        /// <summary>Converts a Unity rotation about Y, in degrees, to a Wits yaw in radians.</summary>
        internal static float ToYaw(float degrees) => -degrees * Mathf.Deg2Rad;
        /// <summary>Converts a Wits yaw in radians to a Unity rotation about Y, in degrees.</summary>
        internal static float ToDegrees(float yaw) => -yaw * Mathf.Rad2Deg;

        /// <summary>An engine callback that receives an array of queries, stride bytes apart.</summary>
        [UnmanagedFunctionPointer(C)]
        internal delegate void Batch(IntPtr user, IntPtr items, UIntPtr count, UIntPtr stride);

        /// <summary>
        /// The leading members of WitsOptions. The size member tells the library that the rest are absent.
        /// </summary>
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

        /// <summary>Throws a WitsException unless the status is WITS_OK.</summary>
        internal static void Check(int status)
        {
            if (status != 0) throw new WitsException(Message);
        }

        /// <summary>The errors or warnings of the last call on this thread.</summary>
        internal static string Message => Text(wits_message());

        internal static UIntPtr SizeOf<T>() => (UIntPtr)Marshal.SizeOf<T>();
        /// <summary>Encodes a string as null-terminated UTF-8.</summary>
        internal static byte[] Utf8(string text) => Encoding.UTF8.GetBytes(text + "\0");
        /// <summary>Copies a null-terminated UTF-8 string. A null pointer gives an empty string.</summary>
        internal static string Text(IntPtr utf8) =>
            utf8 == IntPtr.Zero || Marshal.ReadByte(utf8) == 0 ? "" : Marshal.PtrToStringUTF8(utf8);
    }
}
