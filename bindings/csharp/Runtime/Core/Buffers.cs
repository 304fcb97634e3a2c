// The reusable memory that keeps a steady frame free of allocation.
using System;
using System.Collections.Generic;
using System.Runtime.InteropServices;

namespace Wits.Core
{
    /// <summary>A list that the library fills, and its converted copy.</summary>
    internal sealed class ListBuffer<TNative, TItem>
    {
        internal TNative[] Raw = new TNative[8];
        TItem[] items = new TItem[8];

        internal UIntPtr Capacity => (UIntPtr)Raw.Length;

        /// <summary>Makes room for that many items. Returns true if there was none, so the call must be repeated.</summary>
        internal bool Grow(UIntPtr count)
        {
            if ((int)count <= Raw.Length) return false;
            Raw = new TNative[2 * (int)count];
            items = new TItem[Raw.Length];
            return true;
        }

        internal ArraySegment<TItem> Convert(UIntPtr count, Func<TNative, TItem> convert)
        {
            for (int index = 0; index < (int)count; ++index) items[index] = convert(Raw[index]);
            return new ArraySegment<TItem>(items, 0, (int)count);
        }
    }

    /// <summary>A block of native memory that grows on demand.</summary>
    internal sealed class NativeBuffer
    {
        IntPtr memory;
        int capacity;

        ~NativeBuffer() => Marshal.FreeHGlobal(memory);

        /// <summary>Returns at least that many bytes, and never null. The earlier contents are lost.</summary>
        internal IntPtr Reserve(int size)
        {
            if (size < capacity) return memory;
            IntPtr larger = Marshal.AllocHGlobal(size + size / 2 + 64);
            Marshal.FreeHGlobal(memory);
            capacity = size + size / 2 + 64;
            return memory = larger;
        }

        internal IntPtr Fill(ArraySegment<byte> bytes)
        {
            IntPtr start = Reserve(bytes.Count);
            if (bytes.Count > 0) Marshal.Copy(bytes.Array, bytes.Offset, start, bytes.Count);
            return start;
        }
    }

    /// <summary>Arrays and strings that stay in place until the end of one call.</summary>
    internal sealed class Pins : IDisposable
    {
        readonly List<GCHandle> handles = new List<GCHandle>();

        internal IntPtr Array(Array items)
        {
            if (items == null) return IntPtr.Zero;
            handles.Add(GCHandle.Alloc(items, GCHandleType.Pinned));
            return handles[handles.Count - 1].AddrOfPinnedObject();
        }

        internal IntPtr Text(string text) => text == null ? IntPtr.Zero : Array(System.Text.Encoding.UTF8.GetBytes(Utf8.Checked(text) + "\0"));
        internal IntPtr Lines(IEnumerable<string> lines) => lines == null ? IntPtr.Zero : Text(string.Join("\n", lines));

        public void Dispose()
        {
            foreach (GCHandle each in handles) each.Free();
        }
    }
}
